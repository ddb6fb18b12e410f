// Evaluates terms on numbers, for the pattern checker and the interpreter.

import type { DagTerm, InstructionTerm } from "../../../runtime/match/types.ts";
import { splatValue, type ValueType } from "../../../runtime/match/value-type.ts";
import { evaluatorOf } from "../graph/operators.ts";
import { compileType, typeIn } from "./terms.ts";

export interface TypedBits {
  readonly type: ValueType;
  /** Undefined is poison. */
  readonly bits: bigint | undefined;
  readonly isConstant?: boolean;
  /** For an `add` or an `or`: whether it was done with no carry out of the top bit, or none at all. */
  readonly isExact?: boolean;
  /** For an instruction: all its outputs. */
  readonly outputs?: readonly (TypedBits | undefined)[];
}

/** What terms depend on besides their operands. */
export interface World {
  /** Bits that nothing defines. */
  garbage(type: ValueType): bigint;
  /** The value of an operation that is not arithmetic, such as a load. */
  opaque(op: string, type: ValueType, args: readonly bigint[]): bigint;
  instruction?(term: InstructionTerm, type: ValueType, args: readonly TypedBits[]): TypedBits;
}

export function evaluateTerm(term: DagTerm, slots: TypedBits[], world: World): TypedBits {
  if ("slot" in term) return slots[term.slot];
  if ("text" in term) throw new Error("text has no value");
  const type = typeIn(compileType(term.type), slots);
  if ("value" in term) return { type, bits: splatValue(type, term.value), isConstant: true };
  const args = term.args.map((arg) => evaluateTerm(arg, slots, world));
  const value =
    "op" in term ? applyOperation(term.op, type, args, world) : (world.instruction?.(term, type, args) as TypedBits);
  if (term.keep !== undefined) slots[term.keep] = value;
  return value;
}

export function applyOperation(op: string, type: ValueType, args: readonly TypedBits[], world: World): TypedBits {
  const [first, second] = args;
  if (op === "undef") return { type, bits: world.garbage(type) };
  if (op === "no_carry") return { type, bits: first.isExact ? 1n : 0n };
  if (op === "output" && first.outputs) return resized(first.outputs[Number(second.bits)], type, world);
  if (op === "select" && first.type.lanes === 1 && first.bits !== undefined)
    return { type, bits: args[first.bits ? 1 : 2].bits };
  const values: bigint[] = [];
  for (const { bits } of args) {
    if (bits === undefined) return { type, bits };
    values.push(bits);
  }
  const evaluate = evaluatorOf(op);
  if (evaluate === undefined) return { type, bits: world.opaque(op, type, values) & type.mask };
  const types = args.map((arg) => arg.type);
  let bits = evaluate(type, values, types);
  if (op === "anyext" && bits !== undefined)
    bits |= world.garbage(type) & ~splatValue(type, (1n << BigInt(first.type.laneBits)) - 1n);
  const isExact = (op === "add" || op === "or") && bits === values[0] + values[1];
  return { type, bits, isExact, isConstant: args.every(({ isConstant }) => isConstant) };
}

/** A value as it is read from its registers at another size. An untyped reading keeps the size. */
export function resized(value: TypedBits | undefined, wanted: ValueType, world: World): TypedBits {
  const type = wanted.bits === 0 && value ? value.type : wanted;
  if (value === undefined) return { type, bits: world.garbage(type) };
  return {
    type,
    bits: value.bits === undefined ? undefined : (value.bits | (world.garbage(type) & ~value.type.mask)) & type.mask,
  };
}
