// Integers as bytes: of a fixed size, and in LEB128.

const scratchBytes = new Uint8Array(8);
const scratch = new DataView(scratchBytes.buffer);

/** An unsigned integer of `size` bytes. Bytes past the end count as 0. */
export function loadInteger(bytes: Uint8Array, at: number, size: number, bigEndian: boolean): bigint {
  let value = 0n;
  for (let index = 0; index < size; index++)
    value = (value << 8n) | BigInt(bytes[at + (bigEndian ? index : size - 1 - index)] ?? 0);
  return value;
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

/** The number in LEB128 at `at`, and where it ends. */
export function loadUleb128(bytes: Uint8Array, at: number): [value: number, end: number] {
  let [value, end] = [0, at];
  for (let scale = 1; end < bytes.length; scale *= 0x80) {
    value += (bytes[end] & 0x7f) * scale;
    if (bytes[end++] < 0x80) break;
  }
  return [value, end];
}

export function storeInteger(bytes: Uint8Array, at: number, size: number, value: bigint, bigEndian: boolean): void {
  scratch.setBigInt64(0, value, true);
  for (let index = 0; index < size; index++) bytes[at + (bigEndian ? size - 1 - index : index)] = scratchBytes[index];
}

/** Seven bits to a byte, lowest first, in at least `size` bytes. */
export function leb128(number: number | bigint, isSigned = false, size = 1): number[] {
  const bytes: number[] = [];
  for (let rest = isSigned ? BigInt(number) : BigInt.asUintN(64, BigInt(number)); ; ) {
    const low = Number(rest & 0x7fn);
    rest >>= 7n;
    const isLast = rest === (isSigned && low >= 0x40 ? -1n : 0n) && bytes.length + 1 >= size;
    bytes.push(isLast ? low : low | 0x80);
    if (isLast) return bytes;
  }
}
