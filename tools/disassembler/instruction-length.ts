import type { LengthRule } from "../../runtime/codec/disassembly-rules.ts";
import type { Conventions } from "../../runtime/codec/types.ts";

/** The size of the instruction at `at` by the longest rule that fits it, or 0 if none does. */
export function lengthByRules(
  rules: readonly LengthRule[],
  { wordSize, bigEndian }: Conventions,
  bytes: Uint8Array,
  at: number,
): number {
  const bitsAt = (high: number, low: number): number => {
    let value = 0;
    for (let bit = high; bit >= low; bit--) {
      const byte = bigEndian ? (bit >> 3) ^ (wordSize - 1) : bit >> 3;
      value = 2 * value + ((bytes[at + byte] >> (bit & 7)) & 1);
    }
    return value;
  };
  let longest = 0;
  for (const [size, ...tests] of rules)
    if (size > longest && tests.every(([high, low, value]) => bitsAt(high, low) === value)) longest = size;
  return longest;
}
