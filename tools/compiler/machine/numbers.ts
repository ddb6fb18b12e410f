// How an operand holds a constant.

import type { Node } from "../../../runtime/match/node.ts";
import type { NumberRange, OperandSpec } from "../../../runtime/match/types.ts";
import type { ValueType } from "../../../runtime/match/value-type.ts";
import { memoize } from "../../../runtime/memo.ts";
import type { OperandMeaning } from "../../../runtime/operands/meaning.ts";

export interface HeldNumber {
  /** As the instruction reads it, which may be wider than the constant. */
  readonly number: bigint;
  /** The width of its literal, or 0 if the instruction's own bits hold it. */
  readonly literalBits: number;
  /** The inline constant that has its bits, if that is a float. */
  readonly float: number | undefined;
}

/** A constant that is narrower than the operand may be extended either way. */
export function heldNumber({ inline, numbers }: OperandSpec, type: ValueType, value: bigint): HeldNumber | undefined {
  if (inline === undefined && numbers.length === 0) return undefined;
  const signed = type.bits === 0 || value < type.signBit ? value : BigInt.asIntN(type.bits, value);
  if (inline && (inline.bits === type.bits || BigInt.asIntN(inline.bits, signed) === signed)) {
    const { integers, floats } = inline;
    for (let index = 0; index < integers.length; index++)
      if (signed >= integers[index][0] && signed <= integers[index][1])
        return { number: signed, literalBits: 0, float: undefined };
    const bits = inline.bits === type.bits ? value : BigInt.asUintN(inline.bits, signed);
    for (let index = 0; index < floats.length; index++)
      if (floats[index][0] === bits) return { number: signed, literalBits: 0, float: floats[index][1] };
  }
  for (let index = 0; index < numbers.length; index++) {
    const choice = numbers[index];
    const number = isWithin(choice, value) ? value : isWithin(choice, signed) ? signed : undefined;
    const { literalBits, step } = choice;
    if (number !== undefined)
      return { number: literalBits && step > 1n ? number / step : number, literalBits, float: undefined };
  }
  return undefined;
}

function isWithin({ min, max, step }: NumberRange, number: bigint): boolean {
  return number >= min && number <= max && (step === 1n || (number - min) % step === 0n);
}

/** One frozen meaning for each, whose text the printer can then keep. */
const floatMeaning = memoize((float: number): OperandMeaning => Object.freeze({ float }));

/** A constant as the codec takes it in this operand. */
export function constantMeaning(spec: OperandSpec, constant: Node): OperandMeaning {
  const held = heldNumber(spec, constant.type, constant.value);
  if (held?.float !== undefined) return floatMeaning(held.float);
  const written = held?.literalBits ? BigInt.asUintN(held.literalBits, held.number) : (held?.number ?? constant.signed);
  return Number.isSafeInteger(Number(written)) ? Number(written) : written;
}
