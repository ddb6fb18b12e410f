const double = new Float64Array(1);
const doubleWord = new BigInt64Array(double.buffer);

export function doubleFromBits(bits: bigint): number {
  doubleWord[0] = bits;
  return double[0];
}
