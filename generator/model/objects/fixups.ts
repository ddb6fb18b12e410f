import type { Def, Records } from "../../../dsl/index.ts";
import type { RelocationRule } from "../../../runtime/operands/operand.ts";
import { Formulas } from "../../../tools/assembler/formula.ts";
import type { ObjectConventions } from "../../../tools/elf/types.ts";
import { assemblyName, failAt, intIn } from "../records/record-fields.ts";
import { formulaIn } from "./formulas.ts";

/** A function that an operand takes, with the relocation for where its value is not known. */
export function readFixup(def: Def): RelocationRule {
  const applied = def.def("Applies");
  const suffix = assemblyName(applied, "Name");
  if (!/^[^@\s(]+$/.test(suffix)) failAt(applied, "Name", "a function's name has no blank, bracket or @");
  const countsFrom = (["zero", "instruction", "pair"] as const).find((each) => each === applied.string("CountsFrom"));
  if (countsFrom === undefined) failAt(applied, "CountsFrom", "use one of the prelude's subclasses of OperandFunction");
  const formula = formulaIn(applied, "Formula", new Formulas(), ["x"]);
  if (formula === undefined && countsFrom === "pair") failAt(applied, "Formula", "a PairedFunction needs a formula");
  const type = intIn(def, "Type", formula === undefined ? 0 : -1, 2 ** 31);
  return { type, suffix, offset: def.int("Offset"), countsFrom, formula };
}

export function readDifferences(records: Records): ObjectConventions["differenceRelocations"] {
  const defs = records.derivedFrom("DifferenceRelocation").filter((def) => def.has("SubtractType"));
  const typeIn = (def: Def, field: string): number => intIn(def, field, 0, 2 ** 31);
  if (defs.length === 0) return undefined;
  return defs.map((def) => [intIn(def, "Size", 1, 8), typeIn(def, "AddType"), typeIn(def, "SubtractType")]);
}
