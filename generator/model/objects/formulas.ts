import type { Def } from "../../../dsl/index.ts";
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import { Complaints } from "../../../runtime/text/complaints.ts";
import { readExpression } from "../../../runtime/text/expression.ts";
import type { Formulas } from "../../../tools/assembler/formula.ts";
import { assemblyText, failAt } from "../records/record-fields.ts";

/** A formula that uses only the names given, or undefined for an empty one. */
export function formulaIn(
  def: Def,
  field: string,
  formulas: Formulas,
  names: readonly string[],
  text?: string,
): string | undefined {
  const formula = assemblyText(def, field, text);
  if (formula === "") return undefined;
  const input = formulas.scannerOf(formula);
  input.complaints = new Complaints();
  const term = readExpression(input, (name) =>
    names.includes(name)
      ? { value: 0n, pending: true }
      : failAt(def, field, `the formula names '${name}', which is not defined before it${didYouMean(name, names)}`),
  );
  if (term === undefined ? input.expected("an expression") : input.expectEnd()) return formula;
  return failAt(def, field, `in the formula, ${input.complaints.verdict(input).message}`);
}
