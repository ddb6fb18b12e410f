// How each encoding came by its bits: what `check` needs to know beyond the target model.
import type { Assignment, Def, Records } from "../../dsl/index.ts";
import type { Findings } from "../findings.ts";
import { originOf } from "./record-fields.ts";
import type { Origin } from "./types.ts";

export interface Placement {
  readonly origin: Origin;
  /** In order of application. */
  readonly assignments: readonly Assignment[];
  /** The bits of an instruction that hold neither a constant nor a field. */
  readonly unset: readonly number[];
}

export function readPlacements(records: Records, findings: Findings): Placement[] {
  const formats = records.derivedFrom("Format").flatMap((def) => findings.attempt(() => placementOf(def)) ?? []);
  const compounds = records
    .derivedFrom("Compound")
    .map((def) => ({ origin: originOf(def), assignments: def.assignments("Value"), unset: [] }));
  return [...formats, ...compounds];
}

export function placementOf(def: Def): Placement {
  const bits = def.bits("Inst");
  const unset: number[] = [];
  for (let bit = 0, width = Math.min(bits.width, 8 * def.int("Size")); bit < width; bit++) {
    if (bits.bit(bit) === undefined) unset.push(bit);
  }
  return { origin: originOf(def), assignments: def.assignments("Inst"), unset };
}
