// How an operand holds a constant.

import type { NumberChoice, OperandSpec } from "../../../runtime/match/types.ts";
import type { ValueType } from "../../../runtime/match/value-type.ts";

export interface HeldNumber {
  /** As the instruction reads it, which may be wider than the constant. */
  readonly number: bigint;
  readonly isLiteral: boolean;
  /** An inline constant's name, or the range that has the number. */
  readonly spelling: string | NumberChoice;
}

/** A constant that is narrower than the operand may be extended either way. */
export function heldNumber({ inline, numbers }: OperandSpec, type: ValueType, value: bigint): HeldNumber | undefined {
  if (inline === undefined && numbers.length === 0) return undefined;
  const signed = type.bits === 0 || value < type.signBit ? value : BigInt.asIntN(type.bits, value);
  if (inline && (inline.bits === type.bits || BigInt.asIntN(inline.bits, signed) === signed)) {
    const { integers, floats } = inline;
    for (let index = 0; index < integers.length; index++)
      if (signed >= integers[index][0] && signed <= integers[index][1])
        return { number: signed, isLiteral: false, spelling: String(signed) };
    const bits = inline.bits === type.bits ? value : BigInt.asUintN(inline.bits, signed);
    for (let index = 0; index < floats.length; index++)
      if (floats[index][0] === bits)
        return { number: signed, isLiteral: false, spelling: String(floats[index][1]).replace(/^-?\d+$/, "$&.0") };
  }
  for (let index = 0; index < numbers.length; index++) {
    const choice = numbers[index];
    const number = isWithin(choice, value) ? value : isWithin(choice, signed) ? signed : undefined;
    if (number !== undefined) return { number, isLiteral: choice.literalBits > 0, spelling: choice };
  }
  return undefined;
}

function isWithin({ min, max, step }: NumberChoice, number: bigint): boolean {
  return number >= min && number <= max && (step === 1n || (number - min) % step === 0n);
}

export function numberText({ number, spelling }: HeldNumber): string {
  if (typeof spelling === "string") return spelling;
  const shown = spelling.literalBits > 0 ? BigInt.asUintN(spelling.literalBits, number) : number;
  return spelling.hex ? `0x${shown.toString(16)}`.replace("0x-", "-0x") : String(shown);
}
