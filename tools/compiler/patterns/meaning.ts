// Evaluates the terms of patterns and meanings to expressions, for the pattern checker and the interpreter.
import type { DagTerm, InstructionTerm } from "../../../runtime/match/types.ts";
import { splatValue, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import type { ScalarOperator } from "../../semantics/operator.ts";
import { refuse } from "../../semantics/table.ts";
import { type BitVector, isZero, number } from "../../symbolic/expression.ts";
import { anyOf, apply, choose, equals, isPoison, not, operate } from "../../symbolic/simplify.ts";
import { fill, join, resize, slice, split } from "../../symbolic/slices.ts";
import { laneOperatorOf, laneTypes } from "../graph/operators.ts";
import { compileType, modifiedInstruction, typeIn } from "./terms.ts";

export interface TypedBits {
  readonly type: ValueType;
  readonly bits: BitVector;
  /** A 1 for each bit that is poison. It spreads to the lanes that are computed from it. */
  readonly poison: BitVector;
  /** A 1 for each bit that may be anything, as `anyext` leaves them. */
  readonly free: BitVector;
  readonly isConstant?: boolean;
  /** For an `add` or an `or`: whether it has no carry out of the top bit, or none at all. */
  readonly isExact?: () => BitVector;
  /** For an instruction: each of its outputs, read at a type. */
  readonly output?: (index: number, type: ValueType) => TypedBits;
  /** For an operand that is given as text. */
  readonly text?: string;
}

/** What terms depend on besides their operands. */
export interface World {
  /** Bits that nothing defines. */
  garbage(bits: number): BitVector;
  /** The value of an operation that is not arithmetic, such as a load. It is asked first. */
  operation(op: string, type: ValueType, args: readonly TypedBits[]): TypedBits | undefined;
  instruction?(term: InstructionTerm, type: ValueType, args: readonly TypedBits[], modifiers: string): TypedBits;
}

/** A type without bits is only compared, so any number can stand for it. */
export const sizeOfType = ({ bits }: ValueType): number => bits || 64;

export function typedBits(type: ValueType, bits: BitVector, more?: Partial<TypedBits>): TypedBits {
  const none = number(0, bits.bits);
  return { type, bits, poison: none, free: none, ...more };
}

export function typedNumber(type: ValueType, value: bigint): TypedBits {
  return typedBits(type, number(splatValue(type, value), sizeOfType(type)), { isConstant: true });
}

export function evaluateTerm(term: DagTerm, slots: TypedBits[], world: World, modifiers = ""): TypedBits {
  const modified = modifiedInstruction(term);
  if (modified) return evaluateTerm(modified.term, slots, world, modified.suffix);
  if ("slot" in term) return slots[term.slot];
  if ("text" in term) {
    const hash = [...term.text].reduce((all, letter) => all * 0x100000001b3n + BigInt(letter.charCodeAt(0)), 1n);
    return { ...typedNumber(UNTYPED, hash), text: term.text };
  }
  const type = typeIn(compileType(term.type), slots);
  if ("value" in term) return typedNumber(type, term.value);
  const args = term.args.map((arg) => evaluateTerm(arg, slots, world));
  const value =
    "op" in term
      ? applyOperation(term.op, type, args, world)
      : (world.instruction?.(term, type, args, modifiers) as TypedBits);
  if (term.keep !== undefined) slots[term.keep] = value;
  return value;
}

/** Those that only move bits about, or ask a size. */
const MOVES = new Set("undef anyext bitcast splat extract concat after output size_of width".split(" "));

export const isArithmetic = (op: string): boolean => MOVES.has(op) || laneOperatorOf(op) !== undefined;

/** Does the same to values' bits and to what is said of each bit. */
function moved(type: ValueType, args: readonly TypedBits[], move: (...parts: BitVector[]) => BitVector): TypedBits {
  const [bits, poison, free] = (["bits", "poison", "free"] as const).map((part) =>
    resize(move(...args.map((arg) => arg[part])), sizeOfType(type)),
  );
  return { type, bits, poison, free, isConstant: args.every(({ isConstant }) => isConstant) };
}

function undefinedBits(type: ValueType, bits: number, world: World): TypedBits {
  return typedBits(type, world.garbage(bits), { free: number(-1, bits) });
}

/** A value as it is read from its registers at another size. An untyped reading keeps the size. */
export function resized(value: TypedBits, type: ValueType, world: World): TypedBits {
  if (type.bits === 0 || type === value.type) return value;
  const spare = type.bits - value.bits.bits;
  return moved(type, spare > 0 ? [value, undefinedBits(type, spare, world)] : [value], (...parts) => join(parts));
}

/** Its bits, with anything in place of poison. */
export function frozen({ bits, poison }: TypedBits, world: World): BitVector {
  return isZero(poison) ? bits : apply("xor", bits, apply("and", poison, world.garbage(bits.bits)));
}

export const isAnySet = (bits: BitVector): BitVector => not(equals(bits, 0));

export function applyOperation(op: string, type: ValueType, args: readonly TypedBits[], world: World): TypedBits {
  const own = world.operation(op, type, args);
  if (own) return own;
  const [first, second] = args;
  switch (op) {
    case "undef":
      return undefinedBits(type, sizeOfType(type), world);
    case "output":
      return first.output?.(Number(second.bits.value), type) ?? refuse("an operation has no definition");
    case "after":
      return second;
    case "size_of":
      return typedNumber(type, BigInt(first.type.bits));
    case "width":
      return typedNumber(type, BigInt(type.laneBits));
    case "bitcast":
    case "concat":
      return moved(type, args, (...parts) => join(parts));
    case "splat":
      return moved(type, args, (lane) => join(Array(type.lanes).fill(resize(lane, type.laneBits))));
    case "extract":
      return moved(type, [first], (whole) => apply("srl", whole, second.bits));
    case "anyext": {
      const spare = type.laneBits - first.type.laneBits;
      if (spare <= 0) break;
      return moved(type, [first, undefinedBits(type, spare * type.lanes, world)], (low, high) =>
        join(split(low, first.type.laneBits).flatMap((lane, at) => [lane, slice(high, at * spare, spare)])),
      );
    }
  }
  return onEachLane(op, laneOperatorOf(op) ?? refuse("an operation has no definition"), type, args);
}

/** A value's lanes. A scalar serves for every lane. */
function lanesOf({ type }: TypedBits, whole: BitVector, count: number): BitVector[] {
  if (type.lanes === 1) return Array(count).fill(whole);
  return type.lanes === count ? split(whole, type.laneBits) : refuse("its types do not fit its operations");
}

function onEachLane(op: string, entry: ScalarOperator, type: ValueType, args: readonly TypedBits[]): TypedBits {
  const sized = (each: ValueType): ValueType => (each.bits > 0 ? each : { ...each, laneBits: sizeOfType(each) });
  const { laneBits } = sized(type);
  if (args.length !== entry.operands.length) refuse("an operation has no definition");
  const argTypes = args.map((arg) => sized(arg.type));
  const types = laneTypes(entry, sized(type), argTypes) ?? refuse("it has a float that semantics do not have");
  const [values, poisons] = (["bits", "poison"] as const).map((part) =>
    args.map((arg) => lanesOf(arg, arg[part], type.lanes)),
  );
  const name = op === "vtrunc" ? "trunc" : op;
  const lanes = (compute: (lane: number) => BitVector): BitVector =>
    join(Array.from({ length: type.lanes }, (_, lane) => compute(lane)));
  const at = (all: readonly BitVector[][], lane: number): BitVector[] => all.map((each) => each[lane]);
  const result = typedBits(
    type,
    lanes((lane) => operate(name, types, at(values, lane))),
    { isConstant: args.every(({ isConstant }) => isConstant) },
  );
  const [a, b] = args;
  if (op === "select") {
    // What is not chosen does no harm.
    const frees = args.map((arg) => lanesOf(arg, arg.free, type.lanes));
    const chosen = (all: readonly BitVector[][], lane: number): BitVector =>
      choose(values[0][lane], all[1][lane], all[2][lane]);
    const poison = lanes((lane) => apply("or", fill(poisons[0][lane], laneBits), chosen(poisons, lane)));
    return { ...result, poison, free: lanes((lane) => chosen(frees, lane)) };
  }
  const isExact = (): BitVector =>
    op === "or" ? equals(apply("and", a.bits, b.bits), 0) : apply("setule", a.bits, result.bits);
  const mayBePoison = entry.poison !== undefined || args.some(({ poison }) => !isZero(poison));
  const isPoisoned = (lane: number): BitVector =>
    anyOf([...at(poisons, lane).map(isAnySet), isPoison(name, at(values, lane))]);
  return {
    ...result,
    poison: mayBePoison ? lanes((lane) => fill(isPoisoned(lane), laneBits)) : result.poison,
    isExact: op === "add" || op === "or" ? isExact : undefined,
  };
}
