// Single precision, on bits. A double holds the exact product of two singles.
const single = new Float32Array(1);
const word = new Uint32Array(single.buffer);
const double = new Float64Array(1);
const doubleWord = new BigInt64Array(double.buffer);

export function toFloat(bits: bigint): number {
  word[0] = Number(bits);
  return single[0];
}

export function floatBits(number: number): bigint {
  single[0] = number;
  return Number.isNaN(number) ? 0x7fc00000n : BigInt(word[0]);
}

export function doubleFromBits(bits: bigint): number {
  doubleWord[0] = bits;
  return double[0];
}

/** Rounds once: an inexact sum is first made odd, so that it cannot look like a tie. */
export function fusedMultiplyAdd(a: number, b: number, c: number): number {
  const product = a * b;
  const sum = product + c;
  const part = sum - product;
  const lost = product - (sum - part) + (c - part);
  if (!Number.isFinite(sum) || lost === 0) return sum;
  double[0] = sum;
  if ((doubleWord[0] & 1n) === 0n) doubleWord[0] += lost > 0 === sum > 0 ? 1n : -1n;
  return double[0];
}
