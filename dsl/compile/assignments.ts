// Giving a field, or some of its bits, a value.

import { Bits } from "../engine/bits.ts";
import { convertForField } from "../engine/convert.ts";
import { ECHO, EvaluationFault } from "../engine/fault.ts";
import { Assignment, type Home, Pending, type Prototype } from "../engine/prototype.ts";
import { bitsType, isConvertible } from "../engine/types.ts";
import { isResolved, type Raw } from "../engine/value.ts";
import { type LetBinding, type Name, textOf } from "../syntax/ast.ts";
import type { Evaluator } from "./context.ts";
import { type Expr, mismatch, POISON } from "./expr.ts";
import type { LexicalScope } from "./scope.ts";
import { bitPositions, checkPositions } from "./slices.ts";

/** Whether a field without the keyword `field` may hold a value. */
export function isConcrete(value: Raw): boolean {
  return value instanceof Bits ? value.isConcrete() : isResolved(value);
}

export function assignmentOf(node: LetBinding, body: object, scope: LexicalScope): Assignment {
  const bits = node.pieces && bitPositions(node.pieces, scope, node);
  if (bits && node.pieces.length > 1 && new Set(bits).size < bits.length)
    throw new EvaluationFault("this sets a bit twice", node);
  return new Assignment(node.name.text, node, node.value, bits, body);
}

export function assign(
  prototype: Prototype,
  name: Name,
  assignment: Assignment,
  expr: Expr,
  home: Home,
  context: Evaluator,
): void {
  const { layout, cells } = prototype;
  const slot = layout.slotOf(name.text);
  if (slot === undefined) throw layout.damaged ? ECHO : context.unknown("field", name, layout.fieldNames);
  const field = layout.fields[slot];
  if (field.span !== name) context.referred(name, "field", field.span, field.type);
  const { bits, valueSpan } = assignment;
  try {
    if (bits) {
      const { span } = assignment;
      if (field.type.kind !== "bits")
        throw new EvaluationFault(`'${name.text}' has type ${field.type}, so it has no bits to set`, span);
      checkPositions(bits, field.type.width, name, span);
    }
    const type = bits ? bitsType(bits.length) : field.type;
    if (!isConvertible(expr.type, type)) throw mismatch(`'${textOf(assignment.span)}'`, type, expr, valueSpan);
    const value = expr.slot;
    if (bits || typeof value === "function") cells[slot] = new Pending(value, home, assignment, bits && cells[slot]);
    else {
      const stored = type.numeric ? convertForField(value, type, valueSpan) : value;
      // What is unresolved stays pending, so that each record checks whether it may be.
      cells[slot] = isConcrete(stored) ? stored : new Pending(stored, home, assignment);
    }
  } catch (thrown) {
    cells[slot] = new Pending(
      POISON.slot,
      home,
      new Assignment(name.text, name, valueSpan, undefined, assignment.body),
    );
    throw thrown;
  }
}
