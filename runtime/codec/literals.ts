// Words and literals, between bytes and numbers.
import type { Input } from "../operands/input.ts";
import type { Context } from "../operands/operand.ts";

/** A little-endian word, with zeros for bytes from `end` on. */
export function loadWord(bytes: Uint8Array, at: number, end: number): number {
  if (at + 4 <= end) return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
  let word = 0;
  for (let index = at; index < end; index++) word |= bytes[index] << (8 * (index - at));
  return word;
}

/** The low `size` bytes of a word, in the other order. */
export function swapBytes(word: number, size: number): number {
  return ((word << 24) | ((word & 0xff00) << 8) | ((word >>> 8) & 0xff00) | (word >>> 24)) >>> (32 - 8 * size);
}

/** Loads the `size` bytes from `start` on as an instruction's literal. */
export function loadLiteral(
  into: Pick<Context, "literalLow" | "literalHigh">,
  bytes: Uint8Array,
  start: number,
  size: number,
  bigEndian: boolean,
): void {
  if (bigEndian) {
    loadLiteral(into, Uint8Array.from(bytes.subarray(start, start + size)).reverse(), 0, size, false);
  } else {
    into.literalLow = loadWord(bytes, start, start + size);
    into.literalHigh = loadWord(bytes, start + 4, start + size);
  }
}

/** Writes the literal that was read, if any, from `start` on. */
export function storeLiteral(input: Input, bytes: Uint8Array, start: number, bigEndian: boolean): void {
  const { literalSize } = input;
  for (let index = 0; index < literalSize; index++) {
    const at = start + (bigEndian ? literalSize - 1 - index : index);
    bytes[at] = (index < 4 ? input.literalLow : input.literalHigh) >>> (8 * index);
  }
}
