// A compiled expression: its static type, and its value or the code for it.

import type { Span } from "../../runtime/diagnostics/index.ts";
import { convert } from "../engine/convert.ts";
import { Def } from "../engine/def.ts";
import { Environment, type Run, type VariableSlot } from "../engine/environment.ts";
import { ECHO, EvaluationFault } from "../engine/fault.ts";
import { commonType, isConvertible, type Type, UNSET } from "../engine/types.ts";
import { isList, type Raw } from "../engine/value.ts";
import { textOf } from "../syntax/ast.ts";

export interface Expr {
  readonly type: Type;
  readonly slot: VariableSlot;
}

/** A constant record has its own type, which may be narrower than that of the expression. */
export function constant(type: Type, value: Raw): Expr {
  return { type: value instanceof Def ? value.layout.type : type, slot: value };
}

export function dynamic(type: Type, run: Run): Expr {
  return { type, slot: run };
}

/** Stands for an expression with an error, and causes no more of them. */
export const POISON = dynamic(UNSET, () => {
  throw ECHO;
});

export function isConstant(expr: Expr): boolean {
  return typeof expr.slot !== "function";
}

export function runOf({ slot }: Expr): Run {
  return typeof slot === "function" ? slot : () => slot;
}

export function slotsOf(exprs: readonly Expr[]): VariableSlot[] {
  const slots = new Array<VariableSlot>(exprs.length);
  for (let at = 0; at < exprs.length; at++) slots[at] = exprs[at].slot;
  return slots;
}

export function areValues(slots: readonly VariableSlot[]): slots is readonly Raw[] {
  for (let at = 0; at < slots.length; at++) if (typeof slots[at] === "function") return false;
  return true;
}

export function valueIn(slot: VariableSlot, environment: Environment): Raw {
  return typeof slot === "function" ? slot(environment) : slot;
}

export function valuesIn(slots: readonly VariableSlot[], environment: Environment): Raw[] {
  const values = new Array<Raw>(slots.length);
  for (let at = 0; at < slots.length; at++) {
    const slot = slots[at];
    values[at] = typeof slot === "function" ? slot(environment) : slot;
  }
  return values;
}

/** A list of records that is known has the type of its members, as a record that is known has its own. */
function narrowest(type: Type, value: Raw): Type {
  if (value instanceof Def) return value.layout.type;
  if (!isList(value) || type.kind !== "list" || type.innermost.kind !== "record") return type;
  let element: Type | undefined = UNSET;
  for (const item of value)
    element &&= item === undefined ? element : commonType(element, narrowest(type.element, item));
  return element && element !== UNSET ? element.list : type;
}

/** Evaluates code that reads no variable. What needs a record that is not defined yet is left for later. */
export function fold(type: Type, run: Run): Expr {
  try {
    const value = run(new Environment([]));
    return constant(narrowest(type, value), value);
  } catch (thrown) {
    if (thrown instanceof EvaluationFault && thrown.premature) return dynamic(type, run);
    throw thrown;
  }
}

/** An expression that depends on nothing but its operands. */
export function derived(type: Type, operands: readonly Expr[], run: Run): Expr {
  return operands.every(isConstant) ? fold(type, run) : dynamic(type, run);
}

export function describe(expr: Expr, span: Span): string {
  const text = textOf(span);
  const subject = text.length <= 40 && !text.includes("\n") ? (/^["']/.test(text) ? text : `'${text}'`) : "this";
  return `${subject} has type ${expr.type}`;
}

/** `what` names the place that needs the type. */
export function mismatch(what: string, expected: string | Type, expr: Expr, span: Span): EvaluationFault {
  return new EvaluationFault(`${what} must be ${expected}, but ${describe(expr, span)}`, span);
}

export function expectType(expr: Expr, type: Type, span: Span, what: string): void {
  if (!isConvertible(expr.type, type)) throw mismatch(what, type, expr, span);
}

/** Where nothing says what type is wanted, an empty list must say it. */
export function expectKnownType({ type }: Expr, span: Span): void {
  if (type.innermost === UNSET && type !== UNSET) {
    throw new EvaluationFault("the type of this list is unknown; write it as []<Type>", span);
  }
}

/** Converts to a type that the expression is known to allow. */
export function coerce(expr: Expr, type: Type, span: Span): Expr {
  const { slot } = expr;
  if (!type.numeric || expr.type === type) return expr;
  if (typeof slot !== "function") return constant(type, convert(slot, type, span));
  return dynamic(type, converting(slot, type, span));
}

function converting(run: Run, type: Type, span: Span): Run {
  return (environment) => convert(run(environment), type, span);
}

/** The type that several expressions have in common. */
export function unify(exprs: readonly Expr[], spans: readonly Span[], what: string): Type {
  let type = UNSET;
  for (let at = 0; at < exprs.length; at++) {
    const common = type === UNSET || type === exprs[at].type ? exprs[at].type : commonType(type, exprs[at].type);
    if (!common)
      throw new EvaluationFault(
        `${what} must have one type, but ${describe(exprs[at], spans[at])}, not ${type}`,
        spans[at],
      );
    type = common;
  }
  return type;
}
