// Looks for values that meet conditions, by trying samples.
import type { BitVector } from "../../../tools/symbolic/expression.ts";
import { evaluator, type Valuation, variablesIn } from "../../../tools/symbolic/walks.ts";
import type { Obligation } from "./obligations.ts";
import type { Sampler } from "./samples.ts";

/** The values of variables. A solver gives those of functions' applications too. */
export type ValueAssignment = ReadonlyMap<BitVector, bigint>;

const SAMPLES = 96;
const MOST_TRIES = 1200;

/** A function that has no value yet gives a hash of its operands. What else has none is 0. */
export function valuationOf(values: ValueAssignment): Valuation {
  return (part, args) => values.get(part) ?? (part.op === "function" ? hashOf(part, args) : 0n);
}

function hashOf({ name, bits }: BitVector, args: readonly bigint[]): bigint {
  const mixed = (hash: bigint, word: bigint): bigint => {
    const product = BigInt.asUintN(64, (hash ^ word) * 0x9e3779b97f4a7c15n + 1n);
    return product ^ (product >> 29n);
  };
  let hash = [...name].reduce((all, letter) => all + BigInt(letter.charCodeAt(0)), 0n);
  for (const arg of args)
    for (let rest = arg, more = true; more; rest >>= 64n, more = rest > 0n) hash = mixed(hash, rest);
  let value = 0n;
  for (let filled = 0; filled < bits; filled += 32) {
    hash = mixed(hash, 1n);
    value = (value << 32n) | (hash >> 32n);
  }
  return value;
}

/** Values that meet the goal, or else whether any sample met the assumptions. Those in `fixed` are not drawn. */
export function search(
  { goal, assumptions }: Obligation,
  sampler: Sampler,
  fixed: ValueAssignment = new Map(),
): ValueAssignment | boolean {
  const values = new Map(fixed);
  const valuation = valuationOf(values);
  const drawn = variablesIn(...assumptions, goal).filter((each) => !fixed.has(each));
  const [assumed, reached] = [evaluator(assumptions), evaluator([goal])];
  let met = 0;
  for (let tries = 0; met < SAMPLES && tries < MOST_TRIES; tries++) {
    sampler.begin();
    for (const each of drawn) values.set(each, sampler.value(each));
    if (!assumed(valuation).includes(0n)) {
      if (reached(valuation)[0]) return values;
      met++;
    }
    if (drawn.length === 0) break;
  }
  return met > 0;
}
