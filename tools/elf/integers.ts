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
