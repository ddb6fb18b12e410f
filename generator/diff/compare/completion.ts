// Chooses operands that make a word a valid instruction on both sides.
import { memoize, memoizePair, memoizeWeakly } from "../../../runtime/memo.ts";
import { maskOf, place } from "../table/bits.ts";
import { groupBy } from "../table/collections.ts";
import type { LinkedForm, LinkedOperand } from "../table/linked.ts";
import { holds } from "./conditions.ts";
import { readOperand, samples, typeIn } from "./readings.ts";
import { reorder } from "./words.ts";

interface PlacedOperand {
  readonly form: LinkedForm;
  readonly operand: LinkedOperand;
  /** In memory order. */
  readonly mask: bigint;
}

/** A rule is usually met by a neighbouring register, or by the first of another file. */
const TRIED_OF_EACH_CHOICE = 9;

const placedOperands = memoizeWeakly((form: LinkedForm): PlacedOperand[] =>
  form.operands.map((operand) => ({ form, operand, mask: reorder(form, maskOf(operand.slices)) })),
);

const isValid = (word: bigint, { form, operand }: PlacedOperand): boolean =>
  readOperand(operand, reorder(form, word)) !== undefined;

const withValue = (word: bigint, { form, operand, mask }: PlacedOperand, value: number): bigint =>
  (word & ~mask) | reorder(form, place(operand.slices, value));

/** Undefined if no such word is found that has the `kept` bits of `start`. Meeting the rules is slow, so `isPromising` is asked first. */
export function complete(
  forms: readonly LinkedForm[],
  start: bigint,
  kept: bigint,
  isPromising: (word: bigint) => boolean,
): bigint | undefined {
  const all = forms.flatMap(placedOperands);
  const plain = all.filter(({ operand }) => !operand.lookup?.picks.length);
  const word = withValidOperands(plain, start, kept);
  return word === undefined || !isPromising(word) ? undefined : withRulesMet(forms, all, word, kept);
}

/** An operand's samples in their place in memory, grouped by what they have in some of the bits. */
const sampleBits = memoizePair(({ type, slices }: LinkedOperand, layout: LinkedForm["layout"]) => {
  const all = samples(type).map((value) => reorder({ layout }, place(slices, value)));
  return memoize((mask: bigint) => groupBy(all, (bits) => bits & mask));
});

function withValidOperands(all: readonly PlacedOperand[], start: bigint, kept: bigint): bigint | undefined {
  let word = start;
  for (const [index, placed] of all.entries()) {
    if (isValid(word, placed)) continue;
    const affected = all.slice(0, index + 1).filter(({ mask }) => (mask & placed.mask) !== 0n);
    const [held, rest] = [placed.mask & kept, word & ~placed.mask];
    const { operand, form } = placed;
    const choice = sampleBits(
      operand,
      form.layout,
    )(held)
      .get(word & held)
      ?.find((bits) => affected.every((other) => isValid(rest | bits, other)));
    if (choice === undefined) return undefined;
    word = rest | choice;
  }
  return word;
}

/** Changes one operand at a time, for as long as that leaves fewer rules broken and fewer operands out of step. */
function withRulesMet(
  forms: readonly LinkedForm[],
  all: readonly PlacedOperand[],
  start: bigint,
  kept: bigint,
): bigint | undefined {
  const dependent = all.filter(({ operand }) => operand.lookup !== undefined);
  function faultsIn(word: bigint): number {
    let faults = dependent.filter((placed) => !isValid(word, placed)).length;
    for (const form of forms)
      for (const rule of form.rules ?? []) if (!holds(rule, form, reorder(form, word))) faults++;
    return faults;
  }
  function improved(word: bigint, faults: number): bigint | undefined {
    for (const placed of all.filter(({ mask }) => (mask & ~kept) !== 0n)) {
      const affected = all.filter((other) => (other.mask & placed.mask) !== 0n && !dependent.includes(other));
      const type = typeIn(placed.operand, reorder(placed.form, word));
      for (const value of type === "omitted" ? [0] : firstValues(type)) {
        const changed = withValue(word, placed, value);
        if (((changed ^ word) & kept) !== 0n || !affected.every((other) => isValid(changed, other))) continue;
        if (faultsIn(changed) < faults) return changed;
      }
    }
    return undefined;
  }
  let word: bigint | undefined = start;
  while (word !== undefined) {
    const faults = faultsIn(word);
    if (faults === 0) break;
    word = improved(word, faults);
  }
  return word;
}

const firstValues = memoizeWeakly((type: LinkedOperand["type"]): number[] => [
  ...new Set(type.flatMap((choice) => samples([choice]).slice(0, TRIED_OF_EACH_CHOICE))),
]);
