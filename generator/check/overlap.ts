// Finds bytes that are a valid instance of each of several instructions: fixed bits and operands' values alike.
import { compatible, fixedBits, withField } from "../model/types/bits.ts";
import type { BitPattern, Instruction } from "../model/types/index.ts";
import { valuesOf } from "../model/types/values.ts";

/** Bytes that all these instructions match, as many as the longest has, or undefined if there are none. */
export function findOverlap(...instructions: readonly Instruction[]): Uint8Array | undefined {
  const choices = instructions.map((instruction) => [fixedBits(instruction)]);
  const found = solve({ mask: [], match: [] }, [...choices, ...instructions.flatMap(operandChoices)]);
  if (found === undefined) return undefined;
  const length = Math.max(...instructions.map(({ form }) => form.layout.size));
  return Uint8Array.from({ length }, (_, index) => found.match[index >> 2] >>> (8 * index));
}

/** For each operand, the patterns of which one must hold. */
function operandChoices({ form: { layout, operands, fixed } }: Instruction): BitPattern[][] {
  const zeros = fixed.mask.map(() => 0);
  return operands.flatMap((operand) => {
    const slices = layout.fields.find(({ name }) => name === operand.name)?.slices;
    if (slices === undefined) return [];
    return [
      valuesOf(operand).map(({ mask, match }) => withField({ mask: zeros, match: zeros }, layout, slices, match, mask)),
    ];
  });
}

/** Backtracks, settling the tightest choice first so that a dead end shows at once. */
function solve(known: BitPattern, choices: readonly (readonly BitPattern[])[]): BitPattern | undefined {
  const [tightest, ...rest] = choices
    .map((patterns) => patterns.filter((pattern) => compatible(known, pattern)))
    .sort((a, b) => a.length - b.length);
  if (tightest === undefined) return known;
  const isIndependent = tightest.length <= 1 || !rest.some((patterns) => touch(tightest, patterns, known));
  for (const pattern of isIndependent ? tightest.slice(0, 1) : tightest) {
    const found = solve({ mask: union(known.mask, pattern.mask), match: union(known.match, pattern.match) }, rest);
    if (found) return found;
  }
  return undefined;
}

/** Whether two choices both bear on a bit that is still open. */
function touch(a: readonly BitPattern[], b: readonly BitPattern[], known: BitPattern): boolean {
  return a[0]?.mask.some((_, word) => (bitsOf(a, word) & bitsOf(b, word) & ~known.mask[word]) !== 0) ?? false;
}

function bitsOf(patterns: readonly BitPattern[], word: number): number {
  let bits = 0;
  for (const { mask } of patterns) bits |= mask[word] ?? 0;
  return bits;
}

function union(a: readonly number[], b: readonly number[]): number[] {
  return (a.length < b.length ? b : a).map((_, index) => (a[index] ?? 0) | (b[index] ?? 0));
}
