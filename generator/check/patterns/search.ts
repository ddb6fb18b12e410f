// Looks for values that meet conditions, by trying samples.
import type { BitVector } from "../../../tools/symbolic/expression.ts";
import { evaluator, partsInOrder, type Valuation } from "../../../tools/symbolic/walks.ts";
import type { Obligation } from "./obligations.ts";
import { powersOf, type Sampler } from "./samples.ts";

/** The values of variables. A solver gives those of functions' applications too. */
export type ValueAssignment = ReadonlyMap<BitVector, bigint>;

const SAMPLES = 96;
const LEAST_SAMPLES = 8;
/** Of failed assumptions: in all, and for one sample. */
const MOST_TRIES = 3200;
const MOST_REPAIRS = 60;
/** A question of more parts than this gets fewer samples. It is mostly the same for each of its lanes. */
const LARGE = 32;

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
  const isDrawn = (part: BitVector): boolean => part.op === "variable" && !fixed.has(part);
  const parts = partsInOrder([...assumptions, goal]);
  const drawn = parts.filter(isDrawn);
  const samples = drawn.length === 0 ? 1 : Math.max(LEAST_SAMPLES, SAMPLES * Math.min(1, LARGE / parts.length));
  const guards = assumptions.map((each) => ({ holds: evaluator([each]), uses: partsInOrder([each]).filter(isDrawn) }));
  const reached = evaluator([goal]);
  const draw = (each: BitVector): unknown => values.set(each, sampler.value(each));
  let [met, tries] = [0, 0];

  /** Values seldom meet several assumptions by chance, so one that fails has a variable drawn again. */
  function repair(): boolean {
    let unsure = [...guards];
    for (let repairs = 0; unsure.length > 0; ) {
      const [{ holds, uses }] = unsure;
      if (holds(valuation)[0]) unsure.shift();
      else if (++tries > MOST_TRIES || ++repairs > MOST_REPAIRS || uses.length === 0) return false;
      else {
        const again = sampler.pick(uses);
        draw(again);
        unsure = [...new Set([...unsure, ...guards.filter((guard) => guard.uses.includes(again))])];
      }
    }
    return true;
  }

  while (met < samples && tries < (met < LEAST_SAMPLES ? MOST_TRIES : MOST_TRIES / 8)) {
    sampler.begin();
    drawn.forEach(draw);
    if (!repair()) continue;
    if (reached(valuation)[0]) return values;
    met++;
  }
  // A rule for a constant is mostly wrong only at the end of a range, which few samples would find.
  for (const power of drawn.length === 1 && drawn[0].bits <= 64 ? powersOf(drawn[0].bits) : []) {
    values.set(drawn[0], power);
    if (guards.every(({ holds }) => holds(valuation)[0]) && reached(valuation)[0]) return values;
  }
  return met > 0;
}
