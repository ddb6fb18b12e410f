// Reads what a description says about debug information.

import type { Def, Records } from "../../../dsl/index.ts";
import type { DwarfConventions } from "../../../tools/elf/types.ts";
import { onlyOne } from "../records/identity.ts";
import { assemblyName, failAt, flag, intIn } from "../records/record-fields.ts";

const LARGEST = 2 ** 31;

export function readDwarf(records: Records): DwarfConventions | undefined {
  const dwarf = onlyOne(records, "Dwarf");
  if (dwarf === undefined) return undefined;
  const dataAlignment = intIn(dwarf, "DataAlignment", -64, 64);
  if (dataAlignment === 0) failAt(dwarf, "DataAlignment", "DataAlignment must not be 0");
  const first = (def: Def): number => intIn(def, "First", 0, LARGEST);
  return {
    codeAlignment: intIn(dwarf, "CodeAlignment", 1, 255),
    dataAlignment,
    returnAddress: intIn(dwarf, "ReturnAddress", 0, 255),
    frameRegister: intIn(dwarf, "FrameRegister", -1, LARGEST),
    hasRelativeFrames: flag(dwarf, "RelativeFrames"),
    registers: records
      .derivedFrom("DwarfNames")
      .map((def) => ({ first: first(def), names: def.strings("Names").map((name) => name.toLowerCase()) })),
    registerRuns: records.derivedFrom("DwarfRegisters").map((def) => ({
      prefix: assemblyName(def, "Prefix").toLowerCase(),
      from: intIn(def, "From", 0, LARGEST),
      count: intIn(def, "Count", 1, LARGEST),
      first: first(def),
    })),
  };
}
