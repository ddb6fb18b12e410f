// Floats of any format, on bits. Results are rounded to the nearest, ties to even, and every NaN is the usual quiet one.
import type { ScalarType } from "./scalar-types.ts";

const double = new Float64Array(1);
const doubleBits = new BigUint64Array(double.buffer);

/** `whole` times 2 to the power of `exponent`. */
interface ExactNumber {
  readonly whole: bigint;
  readonly exponent: number;
}

export const biasOf = ({ bits, fractionBits }: ScalarType): number => 2 ** (bits - fractionBits - 2) - 1;
export const signOf = ({ bits }: ScalarType): bigint => 1n << BigInt(bits - 1);
export const infinityOf = (type: ScalarType): bigint => signOf(type) - (1n << BigInt(type.fractionBits));
export const nanOf = (type: ScalarType): bigint => infinityOf(type) | (1n << BigInt(type.fractionBits - 1));
export const bitLength = (value: bigint): number => (value === 0n ? 0 : value.toString(2).length);

/** For a finite value. */
export function exactly(bits: bigint, type: ScalarType): ExactNumber {
  const one = 1n << BigInt(type.fractionBits);
  const field = Number((bits & (signOf(type) - 1n)) / one);
  const magnitude = (bits % one) + (field === 0 ? 0n : one);
  const exponent = Math.max(field, 1) - biasOf(type) - type.fractionBits;
  return { whole: bits & signOf(type) ? -magnitude : magnitude, exponent };
}

export function rounded({ whole, exponent }: ExactNumber, type: ScalarType): bigint {
  if (whole === 0n) return 0n;
  const magnitude = whole < 0n ? -whole : whole;
  const least = 1 - biasOf(type) - type.fractionBits;
  const unit = Math.max(least, exponent + bitLength(magnitude) - 1 - type.fractionBits);
  const dropped = BigInt(unit - exponent);
  let kept = magnitude >> dropped;
  if (dropped > 0n) {
    const twiceRest = (magnitude - (kept << dropped)) * 2n;
    if (twiceRest + (kept & 1n) > 1n << dropped) kept++;
  }
  // The leading one, and any carry out of it, add to the exponent's field.
  const bits = (BigInt(unit - least) << BigInt(type.fractionBits)) + kept;
  return (bits < infinityOf(type) ? bits : infinityOf(type)) | (whole < 0n ? signOf(type) : 0n);
}

export function numberOf(bits: bigint, type: ScalarType): number {
  if (type.bits === 64) {
    doubleBits[0] = bits;
    return double[0];
  }
  const magnitude = bits & (signOf(type) - 1n);
  if (magnitude > infinityOf(type)) return Number.NaN;
  const { whole, exponent } = exactly(magnitude, type);
  const size = magnitude === infinityOf(type) ? Number.POSITIVE_INFINITY : Number(whole) * 2 ** exponent;
  return magnitude === bits ? size : -size;
}

export function bitsOf(number: number, type: ScalarType): bigint {
  if (Number.isNaN(number)) return nanOf(type);
  double[0] = number;
  const bits = doubleBits[0];
  if (type.bits === 64) return bits;
  const sign = bits >> 63n ? signOf(type) : 0n;
  if (!Number.isFinite(number)) return sign | infinityOf(type);
  return sign | rounded(exactly(bits, { ...type, bits: 64, fractionBits: 52 }), type);
}

export function multiplyAdd(a: bigint, b: bigint, c: bigint, type: ScalarType): bigint {
  const [x, y, z] = [a, b, c].map((bits) => numberOf(bits, type));
  if (!Number.isFinite(x) || !Number.isFinite(y) || x === 0 || y === 0) return bitsOf(x * y + z, type);
  if (!Number.isFinite(z)) return bitsOf(z, type);
  const [p, q, r] = [a, b, c].map((bits) => exactly(bits, type));
  const exponent = Math.min(p.exponent + q.exponent, r.exponent);
  const product = (p.whole * q.whole) << BigInt(p.exponent + q.exponent - exponent);
  return rounded({ whole: product + (r.whole << BigInt(r.exponent - exponent)), exponent }, type);
}
