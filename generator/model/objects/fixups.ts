import type { Def } from "../../../dsl/index.ts";
import type { RelocationRule } from "../../../runtime/operands/operand.ts";
import { Formulas } from "../../../runtime/text/formula.ts";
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
