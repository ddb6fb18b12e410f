// A fold that builds a list would copy it at every turn. Where nothing else can see the list, it grows in place.
import { type Expression, textOf } from "../syntax/ast.ts";

/** The expressions that can give the result. */
function outcomes(node: Expression): readonly Expression[] {
  if (node.kind !== "operation") return [node];
  if (node.operator === "!if") return node.operands.slice(1).flatMap(outcomes);
  return node.operator === "!cond" ? node.operands.filter((_, at) => at % 2 === 1).flatMap(outcomes) : [node];
}

/** The concatenations in a fold's step, if each outcome is the total or extends it, and nothing else names it. */
export function findAppends(step: Expression, total: Expression): readonly Expression[] {
  const name = textOf(total);
  const isTotal = (node: Expression | undefined): boolean => node?.kind === "name" && node.text === name;
  const extendsTotal = (node: Expression): boolean =>
    (node.kind === "paste" || (node.kind === "operation" && node.operator === "!listconcat")) &&
    isTotal(node.operands[0]);
  const results = outcomes(step);
  const mentions = textOf(step)
    .split(/\W+/)
    .filter((word) => word === name).length;
  const isPrivate = mentions === results.length && results.every((node) => isTotal(node) || extendsTotal(node));
  return isPrivate ? results.filter(extendsTotal) : [];
}
