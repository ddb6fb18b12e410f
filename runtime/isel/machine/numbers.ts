// How an operand holds a constant.
import type { ValueType } from "../graph/value-type.ts";
import type { OperandSpec } from "../tables.ts";

export interface HeldNumber {
  /** As the instruction reads it, which may be wider than the constant. */
  readonly number: bigint;
  readonly text: string;
  readonly isLiteral: boolean;
}

/** A constant that is narrower than the operand may be extended either way. */
export function holdNumber({ inline, numbers }: OperandSpec, type: ValueType, value: bigint): HeldNumber | undefined {
  const signed = type.bits === 0 ? value : BigInt.asIntN(type.bits, value);
  const fits = (bits: number): boolean => BigInt.asIntN(bits, signed) === signed;
  const name = inline && fits(inline.bits) ? inline.texts.get(BigInt.asUintN(inline.bits, signed)) : undefined;
  if (name !== undefined) return { number: signed, text: name, isLiteral: false };
  for (const { min, max, step, hex, literalBits } of numbers) {
    for (const number of [value, signed]) {
      if (number < min || number > max || (number - min) % step !== 0n) continue;
      const shown = literalBits > 0 ? BigInt.asUintN(literalBits, number) : number;
      const text = hex ? `${shown < 0n ? "-" : ""}0x${(shown < 0n ? -shown : shown).toString(16)}` : String(shown);
      return { number, text, isLiteral: literalBits > 0 };
    }
  }
  return undefined;
}
