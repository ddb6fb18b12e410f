// Directives that add numbers other than plain integers: floating-point ones, LEB128, and those of 128 bits.
import type { Input } from "../../../runtime/operands/input.ts";
import { classOf, WORD } from "../../../runtime/text/characters.ts";
import { leb128, storeInteger } from "../../elf/integers.ts";
import type { TranslationUnit } from "../unit.ts";
import { type Directive, type Directives, readWideInteger } from "./arguments.ts";
import { readSettledValue } from "./settled-values.ts";

interface FloatFormat {
  readonly size: number;
  readonly fractionBits: number;
}

const SINGLE: FloatFormat = { size: 4, fractionBits: 23 };
const DOUBLE: FloatFormat = { size: 8, fractionBits: 52 };
const IN_FLOAT = classOf(`${WORD}.+-`);
const LONGEST_FLOAT = 1000;
const DECIMAL = /^(?=\.?\d)(\d*)\.?(\d*)(?:e([-+]?\d*))?$/;
const HEXADECIMAL = /^0x(?=\.?[\da-f])([\da-f]*)\.?([\da-f]*)p([-+]?\d+)$/;
/** Past this exponent, any number of the digits allowed is zero or infinite. */
const LARGEST_EXPONENT = 6000;

export const NUMBER_DIRECTIVES: Directives = {
  ".float": floats(SINGLE),
  ".single": floats(SINGLE),
  ".double": floats(DOUBLE),
  ".uleb128": list((unit) => readLeb(unit, false)),
  ".sleb128": list((unit) => readLeb(unit, true)),
  ".octa": list(({ input, set }) =>
    set.conventions.bigEndian ? readWideInteger(input)?.reverse() : readWideInteger(input),
  ),
};

function list(readItem: (unit: TranslationUnit) => ArrayLike<number> | undefined): Directive {
  return (unit) => {
    const { input, sections } = unit;
    if (input.atEnd()) return true;
    do {
      input.address = sections.current.size;
      const bytes = readItem(unit);
      if (bytes === undefined) return false;
      sections.current.buffer.append(Uint8Array.from(bytes), bytes.length);
    } while (input.accept(","));
    return input.expectEnd();
  };
}

/** It never gets shorter from one round to the next, so that the rounds come to an end. */
function readLeb(unit: TranslationUnit, isSigned: boolean): number[] | undefined {
  const settled = readSettledValue(unit);
  if (settled === undefined) return undefined;
  const bytes = leb128(BigInt.asIntN(64, settled.value), isSigned, settled.size);
  settled.size = bytes.length;
  return bytes;
}

function floats(format: FloatFormat): Directive {
  return list(({ input, set }) => {
    const bits = readFloat(input, format);
    const bytes = new Uint8Array(format.size);
    if (bits !== undefined) storeInteger(bytes, 0, format.size, bits, set.conventions.bigEndian);
    return bits === undefined ? undefined : bytes;
  });
}

function readFloat(input: Input, format: FloatFormat): bigint | undefined {
  const signBit = 1n << BigInt(8 * format.size - 1);
  const sign = input.accept("-") ? signBit : 0n;
  if (sign === 0n) input.accept("+");
  input.peek();
  const start = input.at;
  while (IN_FLOAT[input.bytes[input.at]] === 1 && input.at - start < LONGEST_FLOAT) input.at++;
  if (input.at === start) return void input.expected("a number");
  const text = input.slice(start, input.at).toLowerCase();
  const infinity = signBit - (1n << BigInt(format.fractionBits));
  if (text === "nan") return sign | (signBit - 1n);
  if (text === "inf" || text === "infinity") return sign | infinity;
  const ratio = ratioOf(text);
  if (ratio === undefined) return void input.reject(start, "is not a floating-point number");
  const bits = nearestFloat(...ratio, format);
  return sign | (bits < infinity ? bits : infinity);
}

function ratioOf(text: string): [numerator: bigint, denominator: bigint] | undefined {
  const isHex = text.startsWith("x", 1);
  const [, whole, fraction, written] = (isHex ? HEXADECIMAL : DECIMAL).exec(text) ?? [];
  if (whole === undefined) return undefined;
  const clamped = Math.max(-LARGEST_EXPONENT, Math.min(LARGEST_EXPONENT, Number(written) || 0));
  const exponent = clamped - fraction.length * (isHex ? 4 : 1);
  const digits = BigInt(`${isHex ? "0x" : ""}${whole}${fraction}`);
  const scale = (isHex ? 2n : 10n) ** BigInt(Math.abs(exponent));
  return exponent < 0 ? [digits, scale] : [digits * scale, 1n];
}

/** Rounds once, to even. Going through a double would round twice. */
function nearestFloat(numerator: bigint, denominator: bigint, { size, fractionBits }: FloatFormat): bigint {
  if (numerator === 0n) return 0n;
  const scaled = (power: number): [bigint, bigint] =>
    power < 0 ? [numerator << BigInt(-power), denominator] : [numerator, denominator << BigInt(power)];
  const estimate = numerator.toString(2).length - denominator.toString(2).length;
  const [above, below] = scaled(estimate);
  const least = 2 - 2 ** (8 * size - fractionBits - 2);
  const exponent = Math.max(least, above >= below ? estimate : estimate - 1);
  const [top, bottom] = scaled(exponent - fractionBits);
  const [quotient, twiceRest] = [top / bottom, 2n * (top % bottom)];
  const roundsUp = twiceRest > bottom || (twiceRest === bottom && quotient % 2n === 1n);
  return (BigInt(exponent - least) << BigInt(fractionBits)) + quotient + BigInt(roundsUp);
}
