// Evaluates a rule between operands from its text in a table.
import { memoizeWeakly } from "../../../runtime/memo.ts";
import { extract } from "../table/bits.ts";
import { type LinkedForm, type LinkedRule, valueIn } from "../table/linked.ts";
import { read } from "./readings.ts";

/** A word, or an operator and its arguments. */
type ConditionTree = string | ConditionTree[];

const parsed = memoizeWeakly(({ condition = "1" }: LinkedRule): ConditionTree => {
  const open: ConditionTree[][] = [[]];
  for (const token of condition.match(/[()]|[^\s(),]+/g) ?? []) {
    const finished = token === ")" ? open.pop() : token;
    if (token === "(") open.push([]);
    else open.at(-1)?.push(finished ?? "0");
  }
  return open[0]?.[0] ?? "1";
});

/** `word` is in the order of the form's fields. */
export function holds(rule: LinkedRule, { operands, fields }: LinkedForm, word: bigint): boolean {
  function fieldValue(name: string): number {
    const operand = operands.find((each) => each.name === name);
    return operand ? valueIn(operand, word) : extract(fields.find((each) => each.name === name)?.slices ?? [], word);
  }
  function evaluate(expression: ConditionTree): number {
    if (typeof expression === "string") return expression[0] === "$" ? fieldValue(expression.slice(1)) : +expression;
    const [operator, ...terms] = expression;
    if (operator === "distinct") {
      const type = rule.types[Number(terms[0]?.slice(1))] ?? [];
      return new Set(
        terms
          .slice(1)
          .map(evaluate)
          .filter((value) => read(type, value)),
      ).size;
    }
    if (operator === "all_of") return Number(terms.every((term) => evaluate(term) > 0));
    if (operator === "any_of") return Number(terms.some((term) => evaluate(term) > 0));
    const values = terms.map(evaluate);
    const [first, second, third] = values;
    if (operator === "slice") return (first >>> third) % 2 ** (second - third + 1);
    if (operator === "not") return Number(first <= 0);
    if (operator === "equal") return Number(first === second);
    if (operator === "at_most") return Number(first <= second);
    return values.reduce((sum, value) => sum + value, 0);
  }
  return evaluate(parsed(rule)) > 0;
}
