// Ranges, and the bits or elements that they select.

import type { Span } from "../../runtime/diagnostics/index.ts";
import { Bits } from "../engine/bits.ts";
import { spend } from "../engine/budget.ts";
import { asInteger, toBits } from "../engine/convert.ts";
import type { Run } from "../engine/environment.ts";
import { EvaluationFault } from "../engine/fault.ts";
import { readOwnBits } from "../engine/fields.ts";
import type { Integer } from "../engine/integers.ts";
import { RecordField } from "../engine/layout.ts";
import type { NumberSlice } from "../engine/records.ts";
import { showBriefly } from "../engine/show.ts";
import { bitsType, INT, isConvertible } from "../engine/types.ts";
import { isList, type Raw, Unresolved } from "../engine/value.ts";
import { LIMITS } from "../limits.ts";
import type { Expression, RangePiece, ReferenceNode, SliceNode } from "../syntax/ast.ts";
import { derived, type Expr, expectType, isConstant, mismatch, runOf, valueIn } from "./expr.ts";
import { compile } from "./expressions.ts";
import { findLocal } from "./names.ts";
import type { LexicalScope } from "./scope.ts";

function appendRange(into: Raw[], first: Integer, last: Integer, limit: number, span: Span): void {
  const count = Math.abs(Number(last) - Number(first)) + 1;
  if (into.length + count > limit || typeof first === "bigint" || typeof last === "bigint") {
    throw new EvaluationFault(`this range has more than ${limit} members`, span);
  }
  spend(count, span);
  for (let at = 0; at < count; at++) into.push(first < last ? first + at : first - at);
}

function refuseName({ name }: RangePiece): void {
  if (name) throw new EvaluationFault("only the arguments of a class can have names", name);
}

function bound(node: Expression, scope: LexicalScope): Integer {
  const expr = compile(node, scope);

  expectType(expr, INT, node, "the bound of a range");
  const value = typeof expr.slot === "function" ? undefined : asInteger(expr.slot);
  if (value === undefined) throw new EvaluationFault("the bound of this range must be a constant", node);
  if (value < 0) throw new EvaluationFault("the bound of a range cannot be negative", node);
  return value;
}

/** The members of constant ranges, in the order written. */
export function constantRanges(pieces: readonly RangePiece[], scope: LexicalScope, limit: number): number[] {
  const members: number[] = [];
  for (const piece of pieces) {
    refuseName(piece);
    const first = bound(piece.first, scope);
    appendRange(members, first, piece.last ? bound(piece.last, scope) : first, limit, piece.first);
  }
  return members;
}

/** Bit positions, starting with the one that is written last. */
export function bitPositions(pieces: readonly RangePiece[], scope: LexicalScope, span: Span): number[] {
  if (pieces.length === 0) throw new EvaluationFault("expected a bit range", span);
  return constantRanges(pieces, scope, LIMITS.bitsWidth).toReversed();
}

export function checkPositions(positions: readonly number[], width: number, subject: Expression, span: Span): void {
  for (const position of positions) {
    if (position < width) continue;
    const named = subject.kind === "name" ? `'${subject.text}'` : "this value";
    throw new EvaluationFault(`${named} has no bit ${position}: it is ${width} bits wide`, span);
  }
}

export function compileBitSlice(
  node: SliceNode | ReferenceNode,
  subjectNode: Expression,
  scope: LexicalScope,
  asText: boolean,
): Expr {
  const subject = compile(subjectNode, scope, asText);

  const { type } = subject;
  if (type.kind !== "bits" && !(type === INT && isConstant(subject))) {
    const fault = mismatch("what a bit range selects from", "bits", subject, subjectNode);
    throw type === INT ? fault.note(`!cast<bits<N>>(…) makes bits of an int`) : fault;
  }
  const width = type === INT ? 64 : type.width;
  const positions = bitPositions(node.pieces, scope, node);
  checkPositions(positions, width, subjectNode, node);

  const field = subjectNode.kind === "name" && type !== INT ? findLocal(subjectNode.text, scope) : undefined;
  const read: Run =
    field instanceof RecordField
      ? ({ self }) => readOwnBits(self, self.layout.slots.get(field.key) as number, positions)
      : runOf(subject);
  const { slices } = scope.context.records;
  const top = positions.reduce((a, b) => Math.max(a, b), 0);
  // Most records give an operand field no value, and so select from the same bits.
  let lastWhole: Raw = Number.NaN;
  let lastPart: Raw;
  return derived(bitsType(positions.length), [subject], (environment) => {
    const whole = read(environment);
    if (slices && environment.self && whole instanceof Bits && typeof whole.value === "number" && whole.value > 0) {
      const kept: NumberSlice[] = slices.get(environment.self) ?? [];
      slices.set(environment.self, kept);
      kept.push({ span: node, value: whole.value, top });
    }
    if (whole !== lastWhole) {
      spend(positions.length >> 2, node);
      lastPart = toBits(whole, width, subjectNode).select(positions);
      lastWhole = whole;
    }
    return lastPart;
  });
}

function elementAt(list: Raw, indexValue: Raw, span: Span): Raw {
  const index = asInteger(indexValue);
  if (!isList(list) || index === undefined) return new Unresolved(`${showBriefly(list)}[${showBriefly(indexValue)}]`);
  if (index >= 0 && index < list.length) return list[index as number];
  throw new EvaluationFault(`index ${index} is out of range for a list of ${list.length}`, span);
}

export function compileListSlice(node: SliceNode, scope: LexicalScope, asText: boolean): Expr {
  const subject = compile(node.subject, scope, asText);
  if (subject.type.kind !== "list") {
    const fault = mismatch("what an index selects from", "a list", subject, node.subject);
    if (asText && node.subject.kind === "name" && !findLocal(node.subject.text, scope))
      fault.notes.push({ message: "after '#', a global name stands for its own spelling, so use !strconcat" });
    throw fault;
  }
  if (node.pieces.length === 0) throw new EvaluationFault("expected an index", node);
  const operands = [subject];
  const index = (part: Expression, mayBeList: boolean): Expr => {
    const expr = compile(part, scope);
    if (!mayBeList || !isConvertible(expr.type, INT.list)) expectType(expr, INT, part, "an index");
    operands.push(expr);
    return expr;
  };
  const pieces = node.pieces.map((piece) => {
    refuseName(piece);
    return { first: index(piece.first, !piece.last), last: piece.last && index(piece.last, false) };
  });
  const list = runOf(subject);
  const [{ first, last }] = pieces;
  if (pieces.length === 1 && !last && !node.trailingComma && first.type.kind !== "list") {
    return derived(subject.type.element, operands, (environment) =>
      elementAt(list(environment), valueIn(first.slot, environment), node),
    );
  }
  return derived(subject.type, operands, (environment) => {
    const whole = list(environment);
    const indices: Raw[] = [];
    for (const piece of pieces) {
      const from = valueIn(piece.first.slot, environment);
      if (isList(from)) {
        spend(from.length, node);
        for (const item of from) indices.push(item);
      } else {
        const [low, high] = [from, piece.last ? valueIn(piece.last.slot, environment) : from].map(asInteger);
        if (low === undefined || high === undefined) return elementAt(whole, undefined, node);
        appendRange(indices, low, high, LIMITS.listLength, node);
      }
    }
    return isList(whole) ? indices.map((at) => elementAt(whole, at, node)) : elementAt(whole, indices, node);
  });
}
