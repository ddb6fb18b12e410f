import type { Input } from "../codec/input.ts";

/** Directives that emit integers, and the size of each integer in bytes. */
export const DATA_DIRECTIVES: ReadonlyMap<string, number> = new Map([
  [".byte", 1],
  [".short", 2],
  [".long", 4],
  [".quad", 8],
  [".2byte", 2],
  [".4byte", 4],
  [".int", 4],
  [".8byte", 8],
]);

/** Reads a list of integers, signed or unsigned, that fills the rest of the line. */
export function readData(input: Input, size: number, bigEndian: boolean): Uint8Array | undefined {
  const bytes: number[] = [];
  do {
    input.peek();
    const start = input.at;
    if (!input.integer()) {
      input.expected("a number");
      return undefined;
    }
    if (size < 8 && (input.value < -(2 ** (8 * size - 1)) || input.value >= 2 ** (8 * size))) {
      input.reject(start, `does not fit in ${8 * size} bits`);
      return undefined;
    }
    for (let index = 0; index < size; index++) {
      const byte = bigEndian ? size - 1 - index : index;
      bytes.push((byte < 4 ? input.low : input.high) >>> (8 * byte));
    }
  } while (input.accept(","));
  return input.expectEnd() ? Uint8Array.from(bytes) : undefined;
}
