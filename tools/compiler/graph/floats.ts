// Single precision, on bits.
const single = new Float32Array(1);
const word = new Uint32Array(single.buffer);
const double = new Float64Array(1);
const doubleWord = new BigInt64Array(double.buffer);

export function floatBits(number: number): bigint {
  single[0] = number;
  return Number.isNaN(number) ? 0x7fc00000n : BigInt(word[0]);
}

export function doubleFromBits(bits: bigint): number {
  doubleWord[0] = bits;
  return double[0];
}
