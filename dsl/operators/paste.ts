// The `#` operator, which joins strings or lists.
import { derived, type Expr, mismatch, slotsOf, unify, valueIn, valuesIn } from "../compile/expr.ts";
import { compile } from "../compile/expressions.ts";
import type { LexicalScope } from "../compile/scope.ts";
import { STRING } from "../engine/types.ts";
import type { Paste } from "../syntax/ast.ts";
import { concatenateLists } from "./lists.ts";
import { concatenate, toText } from "./strings.ts";

export function compilePaste(node: Paste, scope: LexicalScope, asText: boolean): Expr {
  const first = compile(node.operands[0], scope, asText);
  const ofLists = first.type.kind === "list";
  const operands = node.operands.map((operand, at) => (at === 0 ? first : compile(operand, scope, !ofLists)));
  const slots = slotsOf(operands);
  if (ofLists) {
    const type = unify(operands, node.operands, "pasted lists");
    return derived(type, operands, (environment) =>
      concatenateLists(valuesIn(slots, environment), node, scope.context),
    );
  }
  operands.forEach((operand, at) => {
    const { kind } = operand.type;
    if (kind === "list" || kind === "dag")
      throw mismatch("what is pasted to a string", "a string, a number or a record", operand, node.operands[at]);
  });
  return derived(STRING, operands, (environment) => {
    let text = toText(valueIn(slots[0], environment));
    for (let at = 1; at < slots.length; at++) text = concatenate(text, toText(valueIn(slots[at], environment)), node);
    return text;
  });
}
