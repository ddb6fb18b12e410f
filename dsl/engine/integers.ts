// Integers have 64 bits. One is a `number` exactly when that is exact, so `===` compares any two.
export type Integer = number | bigint;

export const POWERS = Array.from({ length: 64 }, (_, exponent) => 2 ** exponent);

export function narrow(value: bigint): Integer {
  return value >= Number.MIN_SAFE_INTEGER && value <= Number.MAX_SAFE_INTEGER ? Number(value) : value;
}

export function wrap(value: bigint): Integer {
  return narrow(BigInt.asIntN(64, value));
}

/** Whether `width` bits can hold a value, as unsigned or in two's complement. */
export function fits(value: Integer, width: number): boolean {
  return width >= 64 || (value < POWERS[width] && value >= (width === 0 ? 0 : -POWERS[width - 1]));
}

/** A bit of an integer in two's complement. */
export function bitOf(value: Integer, index: number): 0 | 1 {
  if (typeof value === "bigint") return (value >> BigInt(index)) & 1n ? 1 : 0;
  if (index < 32) return ((value >> index) & 1) as 0 | 1;
  return ((Math.floor(value / 2 ** 32) >> Math.min(index - 32, 31)) & 1) as 0 | 1;
}
