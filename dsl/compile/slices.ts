// Ranges, and the bits or elements that they select.

import type { Span } from "../../runtime/diagnostics/index.ts";
import { spend } from "../engine/budget.ts";
import { Fault } from "../engine/fault.ts";
import { readOwnBits } from "../engine/fields.ts";
import type { Run } from "../engine/frame.ts";
import { Field } from "../engine/layout.ts";
import type { NumberSlice } from "../engine/records.ts";
import { LIMITS } from "../limits.ts";
import type { Expression, Piece, Reference, Slice } from "../syntax/ast.ts";
import { Bits } from "../values/bits.ts";
import { asInteger, toBits } from "../values/convert.ts";
import type { Integer } from "../values/integers.ts";
import { showBriefly } from "../values/show.ts";
import { bitsType, INT, isConvertible } from "../values/types.ts";
import { isList, type Raw, Unresolved } from "../values/value.ts";
import { derived, type Expr, expectType, isConstant, mismatch, runOf, valueIn } from "./expr.ts";
import { compile } from "./expressions.ts";
import { findLocal } from "./names.ts";
import type { Scope } from "./scope.ts";

function appendRange(into: Raw[], first: Integer, last: Integer, limit: number, span: Span): void {
  const count = Math.abs(Number(last) - Number(first)) + 1;
  if (into.length + count > limit || typeof first === "bigint" || typeof last === "bigint") {
    throw new Fault(`this range has more than ${limit} members`, span);
  }
  spend(count, span);
  for (let at = 0; at < count; at++) into.push(first < last ? first + at : first - at);
}

function refuseName({ name }: Piece): void {
  if (name) throw new Fault("only the arguments of a class can have names", name);
}

function bound(node: Expression, scope: Scope): Integer {
  const expr = compile(node, scope);

  expectType(expr, INT, node, "the bound of a range");
  const value = typeof expr.slot === "function" ? undefined : asInteger(expr.slot);
  if (value === undefined) throw new Fault("the bound of this range must be a constant", node);
  if (value < 0) throw new Fault("the bound of a range cannot be negative", node);
  return value;
}

/** The members of constant ranges, in the order written. */
export function constantRanges(pieces: readonly Piece[], scope: Scope, limit: number): number[] {
  const members: number[] = [];
  for (const piece of pieces) {
    refuseName(piece);
    const first = bound(piece.first, scope);
    appendRange(members, first, piece.last ? bound(piece.last, scope) : first, limit, piece.first);
  }
  return members;
}

/** Bit positions, starting with the one that is written last. */
export function bitPositions(pieces: readonly Piece[], scope: Scope, span: Span): number[] {
  if (pieces.length === 0) throw new Fault("expected a bit range", span);
  return constantRanges(pieces, scope, LIMITS.bitsWidth).toReversed();
}

export function checkPositions(positions: readonly number[], width: number, subject: Expression, span: Span): void {
  for (const position of positions) {
    if (position < width) continue;
    const named = subject.kind === "name" ? `'${subject.text}'` : "this value";
    throw new Fault(`${named} has no bit ${position}: it is ${width} bits wide`, span);
  }
}

export function compileBitSlice(node: Slice | Reference, subjectNode: Expression, scope: Scope, asText: boolean): Expr {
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
    field instanceof Field
      ? ({ self }) => readOwnBits(self, self.layout.slots.get(field.name) as number, positions)
      : runOf(subject);
  const { slices } = scope.context.records;
  const top = positions.reduce((a, b) => Math.max(a, b), 0);
  // Most records give an operand field no value, and so select from the same bits.
  let lastWhole: Raw = Number.NaN;
  let lastPart: Raw;
  return derived(bitsType(positions.length), [subject], (frame) => {
    const whole = read(frame);
    if (slices && frame.self && whole instanceof Bits && typeof whole.value === "number" && whole.value > 0) {
      const kept: NumberSlice[] = slices.get(frame.self) ?? [];
      slices.set(frame.self, kept);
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
  throw new Fault(`index ${index} is out of range for a list of ${list.length}`, span);
}

export function compileListSlice(node: Slice, subject: Expr, scope: Scope): Expr {
  if (subject.type.kind !== "list") throw mismatch("what an index selects from", "a list", subject, node.subject);
  if (node.pieces.length === 0) throw new Fault("expected an index", node);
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
    return derived(subject.type.element, operands, (frame) => elementAt(list(frame), valueIn(first.slot, frame), node));
  }
  return derived(subject.type, operands, (frame) => {
    const whole = list(frame);
    const indices: Raw[] = [];
    for (const piece of pieces) {
      const from = valueIn(piece.first.slot, frame);
      if (isList(from)) {
        spend(from.length, node);
        for (const item of from) indices.push(item);
      } else {
        const [low, high] = [from, piece.last ? valueIn(piece.last.slot, frame) : from].map(asInteger);
        if (low === undefined || high === undefined) return elementAt(whole, undefined, node);
        appendRange(indices, low, high, LIMITS.listLength, node);
      }
    }
    return isList(whole) ? indices.map((at) => elementAt(whole, at, node)) : elementAt(whole, indices, node);
  });
}
