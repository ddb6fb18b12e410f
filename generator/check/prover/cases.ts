// Splits an obligation into cases, one for each value of something that steers it, such as the amount of a shift.
import { type BitVector, number } from "../../../tools/symbolic/expression.ts";
import { allOf, apply, equals, not } from "../../../tools/symbolic/simplify.ts";
import { replace } from "../../../tools/symbolic/slices.ts";
import { evaluator, partsInOrder, substitution, variablesIn } from "../../../tools/symbolic/walks.ts";
import type { Obligation } from "../patterns/obligations.ts";
import { valuationOf } from "../patterns/search.ts";

export interface CaseSplit {
  cases(): Iterable<Obligation>;
  /** The cases are all that matter if any one of these is refuted. */
  readonly rest: readonly Obligation[];
}

export type CaseSplitter = (obligation: Obligation) => CaseSplit | undefined;

const SHIFTS = new Set(["shl", "srl", "sra", "rotl", "rotr"]);
/** Of a variable's bits, so many are tried at every value. */
const MOST_BITS = 8;

export function changed({ goal, assumptions }: Obligation, from: BitVector, to: BitVector): Obligation {
  const change = substitution((part) => (part === from ? to : undefined));
  return { goal: change(goal), assumptions: assumptions.map(change).filter(({ value }) => value !== 1n) };
}

function everyValue(obligation: Obligation, whole: BitVector, offset: number, bits: number): CaseSplit {
  return {
    rest: [{ goal: number(0, 1), assumptions: [] }],
    *cases() {
      for (let value = 0; value < 2 ** bits; value++)
        yield changed(obligation, whole, replace(whole, offset, number(value, bits)));
    },
  };
}

export const casesOfChoice: CaseSplitter = (obligation) => {
  const choice = partsInOrder([obligation.goal]).find(({ op, args }) => op === "select" && args[0].op === "variable");
  return choice && everyValue(obligation, choice.args[0], 0, 1);
};

export const casesOfShift: CaseSplitter = (obligation) => {
  const shifts = partsInOrder([obligation.goal]).filter(({ op }) => SHIFTS.has(op));
  const amounts = shifts.map(({ args }) => args[1]);
  const [chosen, ...others] = variablesIn(...amounts);
  if (chosen === undefined || others.length > 1) return undefined;
  const uses = partsInOrder(amounts).filter(({ args }) => args.includes(chosen));
  const isSliced = !amounts.includes(chosen) && uses.every(({ op }) => op === "slice");
  const start = isSliced ? Math.min(...uses.map(({ offset }) => offset)) : 0;
  const end = isSliced ? Math.max(...uses.map(({ offset, bits }) => offset + bits)) : chosen.bits;
  if (end - start <= MOST_BITS) return everyValue(obligation, chosen, start, end - start);
  return likelyAmounts(obligation, chosen, Math.max(...shifts.map(({ bits }) => bits)));
};

/** Those below the width, and the powers of two. Guards mostly rule the others out, or they give poison. */
function likelyAmounts(obligation: Obligation, chosen: BitVector, width: number): CaseSplit {
  const count = Math.min(width, 2 ** chosen.bits);
  const powers = Array.from({ length: chosen.bits }, (_, at) => 1n << BigInt(at)).filter((each) => each >= count);
  const isAbove = apply("setult", number(count - 1, chosen.bits), chosen);
  const isOther = allOf([isAbove, ...powers.map((each) => not(equals(chosen, each)))]);
  const own = obligation.assumptions.filter((assumption) => variablesIn(assumption).every((each) => each === chosen));
  return {
    rest: [
      { goal: isOther, assumptions: own },
      { goal: obligation.goal, assumptions: [...obligation.assumptions, isOther] },
    ],
    *cases() {
      const allows = evaluator(own);
      for (const value of [...Array.from({ length: count }, (_, at) => BigInt(at)), ...powers]) {
        const isAllowed = !allows(valuationOf(new Map([[chosen, value]]))).includes(0n);
        if (isAllowed) yield changed(obligation, chosen, number(value, chosen.bits));
      }
    },
  };
}
