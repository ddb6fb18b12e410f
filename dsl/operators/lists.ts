import type { Span } from "../../runtime/diagnostics/index.ts";
import type { Evaluator } from "../compile/context.ts";
import { type Expr, mismatch, unify } from "../compile/expr.ts";
import { spend } from "../engine/budget.ts";
import { asInteger } from "../engine/convert.ts";
import { EvaluationFault } from "../engine/fault.ts";
import type { Integer } from "../engine/integers.ts";
import { DAG, INT, STRING, type Type } from "../engine/types.ts";
import { asString, Dag, isList, type Raw, Unresolved } from "../engine/value.ts";
import { LIMITS } from "../limits.ts";
import { add, comparand } from "./arithmetic.ts";
import {
  anything,
  type BangOperand,
  type Call,
  integer,
  list,
  type Operators,
  STUCK,
  strict,
  variadic,
} from "./operator.ts";
import { byteLength } from "./strings.ts";

/** Pays for a new list. Each step of `cheapness` halves the price, for one that is only copied. */
export function checkLength(length: Integer, span: Span, cheapness = 0): void {
  if (length > LIMITS.listLength)
    throw new EvaluationFault(`this makes a list of more than ${LIMITS.listLength} elements`, span);
  spend(length > 0 ? Number(length) >> cheapness : 0, span);
}

function flatten(lists: readonly Raw[], span: Span): Raw[] | undefined {
  let length = 0;
  for (let at = 0; at < lists.length; at++) {
    const part = lists[at];
    if (!isList(part)) return undefined;
    length += part.length;
  }
  checkLength(length, span, 3);
  return join(lists as readonly Raw[][]);
}

const MOST_ARGUMENTS = 1_000;

/** Much faster than `flat`. */
function join(lists: readonly (readonly Raw[])[]): Raw[] {
  if (lists.length <= MOST_ARGUMENTS) return ([] as Raw[]).concat(...lists);
  const half = lists.length >> 1;
  return join(lists.slice(0, half)).concat(join(lists.slice(half)));
}

function append(list: Raw[], items: readonly Raw[], span: Span): Raw[] {
  checkLength(items.length, span);
  for (const item of items) list.push(item);
  if (list.length > LIMITS.listLength) checkLength(list.length, span);
  return list;
}

export function concatenateLists(lists: readonly Raw[], span: Span, { appends }: Evaluator): Raw {
  if (appends.has(span) && lists.every(isList)) return append(lists[0] as Raw[], join(lists.slice(1)), span);
  return flatten(lists, span) ?? new Unresolved("!listconcat", lists);
}

function stepsBetween(start: Integer, end: Integer, step: Integer): number {
  if (step === 1 && typeof start === "number" && typeof end === "number") return end - start;
  const stride = BigInt(step);
  return Number((BigInt(end) - BigInt(start) + stride - (step > 0 ? 1n : -1n)) / stride);
}

function range(span: Span, first: Integer | readonly Raw[], second?: Integer, step: Integer = 1): Raw {
  const bound = typeof first === "object" ? first.length : first;
  const start = second === undefined ? 0 : bound;
  const end = second ?? bound;
  if (step === 0) throw new EvaluationFault("the step of !range cannot be 0", span);
  const length = Math.max(0, stepsBetween(start, end, step));
  checkLength(length, span);
  const items = new Array<Raw>(length);
  for (let at = 0, item = start; at < length; at++, item = add(item, step)) items[at] = item;
  return items;
}

function splat(span: Span, value: Raw, count: Integer): Raw {
  if (count < 0) throw new EvaluationFault(`a list cannot have ${count} elements`, span);
  checkLength(count, span);
  return new Array<Raw>(Number(count)).fill(value);
}

function remove(span: Span, items: readonly Raw[], unwanted: readonly Raw[]): Raw {
  spend(items.length + 4 * unwanted.length, span);
  const keys = new Set(unwanted.map(comparand));
  keys.delete(undefined);
  return items.filter((item) => !keys.has(comparand(item)));
}

function nonEmpty(items: readonly Raw[], span: Span): readonly Raw[] {
  if (items.length === 0) throw new EvaluationFault("this list is empty", span);
  return items;
}

function tail(span: Span, items: readonly Raw[]): Raw {
  checkLength(items.length, span, 3);
  return nonEmpty(items, span).slice(1);
}

/** What has a size: the elements of a list, the arguments of a dag, or a string. */
function contentOf(value: Raw): string | readonly Raw[] | typeof STUCK {
  return isList(value) ? value : value instanceof Dag ? value.items : (asString(value) ?? STUCK);
}

const sameType = (operands: readonly Expr[], { node }: Call): Type =>
  unify(operands, node.operands, `the operands of ${node.operator}`);

function rangeType(operands: readonly Expr[], { node }: Call): Type {
  if (operands.length > 1 && operands[0].type.kind === "list")
    throw mismatch("operand 1 of !range", INT, operands[0], node.operands[0]);
  return INT.list;
}

export const lists = (): Operators => {
  const sized: BangOperand<string | readonly Raw[]> = {
    expected: "a list, a string or a dag",
    accepts: (type) => list.accepts(type) || type === STRING || type === DAG,
    read: contentOf,
  };
  const listOrInteger: BangOperand<Integer | readonly Raw[]> = {
    expected: "an int or a list",
    accepts: (type) => list.accepts(type) || integer.accepts(type),
    read: (value) => (isList(value) ? value : (asInteger(value) ?? STUCK)),
  };
  return {
    "!size": strict([sized], INT, (span, content) =>
      typeof content === "string" ? byteLength(content, span) : content.length,
    ),
    "!empty": strict([sized], INT, (_, content) => Number(content.length === 0)),
    "!head": strict(
      [list],
      ([{ type }]) => type.element,
      (span, items) => nonEmpty(items, span)[0],
    ),
    "!tail": strict([list], ([{ type }]) => type, tail),
    "!listconcat": variadic(list, sameType, (values, { node, scope }) => concatenateLists(values, node, scope.context)),
    "!listremove": strict([list, list], sameType, remove),
    "!listsplat": strict([{ ...anything, mayBeUnset: false }, integer], ([{ type }]) => type.list, splat),
    "!listflatten": strict(
      [list],
      ([{ type }]) => (type.element.kind === "list" ? type.element : type),
      (span, items) => (items.some(isList) ? (flatten(items, span) ?? STUCK) : items),
    ),
    "!range": strict([listOrInteger, integer, integer], rangeType, range, 2),
  };
};
