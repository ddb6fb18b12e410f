const LOW_MASKS = Array.from({ length: 129 }, (_, bits) => (1n << BigInt(bits)) - 1n);

export function lowMask(bits: number): bigint {
  return LOW_MASKS[bits] ?? (1n << BigInt(bits)) - 1n;
}

export function bitLength(value: bigint): number {
  if (value <= 0xffffffffn) return 32 - Math.clz32(Number(value));
  return value <= 0xffffffffffffffffn ? 64 - Math.clz32(Number(value >> 32n)) : value.toString(2).length;
}

export function trailingZeros(value: bigint, width: number): number {
  return value === 0n ? width : bitLength(value & -value) - 1;
}

export function signBitsOf(value: bigint, width: number): number {
  const number = BigInt.asIntN(width, value);
  return width - bitLength(number < 0n ? ~number : number);
}
