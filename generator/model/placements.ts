// How each encoding came by its bits: what `check` needs to know beyond the target model.
import type { Assignment, Def, NumberSlice, Records } from "../../dsl/index.ts";
import type { Findings } from "../findings.ts";
import { decodableInstructions } from "./llvm/encodings.ts";
import { methodsOf } from "./llvm/operands.ts";
import { readSupplement } from "./llvm/supplement.ts";
import { usesLlvmClasses } from "./llvm/target.ts";
import { originOf } from "./records/record-fields.ts";
import type { Origin } from "./types/index.ts";

export interface Placement {
  readonly origin: Origin;
  /** How many bits the encoding has. */
  readonly width: number;
  /** In order of application. */
  readonly assignments: readonly Assignment[];
  /** The bits of an instruction that hold neither a constant nor a field. */
  readonly unset: readonly number[];
  /** The ranges that the record takes from numbers. */
  readonly slices: readonly NumberSlice[];
}

export function readPlacements(records: Records, findings: Findings): Placement[] {
  const read = (defs: readonly Def[], field: string, unsetIn: (def: Def) => number[]): Placement[] =>
    findings.attemptEach(defs, (def) => ({
      origin: originOf(def),
      width: field === "Inst" ? 8 * def.int("Size") : 32,
      assignments: def.assignments(field),
      unset: unsetIn(def),
      slices: records.slicesIn(def),
    }));
  if (!usesLlvmClasses(records)) {
    const compounds = read(records.derivedFrom("Compound"), "Value", () => []);
    return [...read(records.derivedFrom("Format"), "Inst", unsetBits), ...compounds];
  }
  const supplement = readSupplement(records, records.derivedFrom("Target")[0]);
  const encodings = decodableInstructions(records, supplement).map(({ bitsDef }) => bitsDef);
  return read(encodings, "Inst", (def) => {
    const softFail = def.has("SoftFail") ? def.bits("SoftFail") : undefined;
    const isDeclared = (bit: number): boolean =>
      supplement.encoderBits.includes(bit) || (bit < (softFail?.width ?? 0) && softFail?.bit(bit) === 1);
    return methodsOf(def, ["PostEncoderMethod"]) === "" ? unsetBits(def).filter((bit) => !isDeclared(bit)) : [];
  });
}

function unsetBits(def: Def): number[] {
  const bits = def.bits("Inst");
  const unset: number[] = [];
  for (let bit = 0, width = Math.min(bits.width, 8 * def.int("Size")); bit < width; bit++) {
    if (bits.bit(bit) === undefined) unset.push(bit);
  }
  return unset;
}
