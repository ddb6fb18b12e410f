// A shuffle mask to a sequence of instructions. It never falls back on moving lanes one by one.
import { costOf, instructionCount } from "./cost.js";
import { lookupLength } from "./lookup.js";
import { solvePair } from "./pairs.js";
import {
  ANY,
  anyBytes,
  holders,
  MOST_SOURCES,
  operationsOf,
  type ShuffleOperation,
  ShufflePlanner,
  sourcesOf,
  type Vector,
} from "./plan.js";
import type { Machine } from "./router.js";
import { Search } from "./search.js";

export { machineOf } from "./machine.js";
export type { FixedMove, Machine } from "./router.js";

/** One of the sources, or a result of an earlier step: `part` is 1 for the high half of a pair. */
export type ShuffleValue = { readonly source: number } | { readonly step: number; readonly part: number };

export type ShuffleArgument =
  | ShuffleValue
  | { readonly immediate: number }
  /** A number in a scalar register. */
  | { readonly scalar: number }
  /** A vector of constants. */
  | { readonly table: Uint8Array };

export interface ShuffleStep {
  /** The name of the instruction's record. */
  readonly instruction: string;
  readonly inputs: readonly ShuffleArgument[];
}

export interface ShuffleSequence {
  readonly steps: readonly ShuffleStep[];
  /** The result, or the low and the high half of a pair. */
  readonly results: readonly ShuffleValue[];
  /** Its instructions plus an estimate of its packets. */
  readonly cost: number;
}

/**
 * `mask` has a lane number, or -1 for any, for each lane of one vector or of a pair. Lanes are `laneSize` bytes, and
 * are numbered through up to four source vectors.
 */
export function routeShuffle(machine: Machine, mask: readonly number[], laneSize = 1): ShuffleSequence {
  const { length } = machine;
  const size = mask.length * laneSize;
  const lanes = (MOST_SOURCES * length) / laneSize;
  if (size !== length && size !== 2 * length)
    throw new RangeError(`a mask gives ${length} or ${2 * length} bytes, not ${size}`);
  const stray = mask.find((lane) => !Number.isInteger(lane) || lane < ANY || lane >= lanes);
  if (stray !== undefined) throw new RangeError(`a lane is -1 to ${lanes - 1}, not ${stray}`);

  const wanted = anyBytes(size);
  for (let lane = 0, at = 0; lane < mask.length; lane++) {
    for (let byte = 0; byte < laneSize; byte++, at++) if (mask[lane] !== ANY) wanted[at] = mask[lane] * laneSize + byte;
  }
  const planner = new ShufflePlanner(length);
  const sources = sourcesOf(length);
  // Look-ups end in a move, which other plans may spend on something better.
  const search = new Search(machine, planner, 1);
  if (size === length) return sequenceOf([search.solve(wanted, sources, Number.POSITIVE_INFINITY, 1) as Vector]);
  const pair = solvePair(search, wanted, sources);
  const isShort = instructionCount(pair) <= longestPair(machine, holders(sources, wanted).length);
  return sequenceOf(isShort ? pair : solvePair(new Search(machine, planner, 0), wanted, sources));
}

/** By look-ups, with a vmux and its condition for each half of more than two sources. */
function longestPair(machine: Machine, sources: number): number {
  const each = lookupLength(machine, 2) - 1;
  return sources <= 2 ? 2 * each + 1 : 2 * (2 * each + 3) + 2;
}

function sequenceOf(results: readonly Vector[]): ShuffleSequence {
  const operations: readonly ShuffleOperation[] = [...operationsOf(results)];
  const valueFor = ({ operation, part }: Vector): ShuffleValue =>
    operation ? { step: operations.indexOf(operation), part } : { source: part };
  const steps = operations.map(({ instruction, args }) => ({
    instruction,
    inputs: args.map((arg): ShuffleArgument => {
      if (arg.kind === "vector") return valueFor(arg);
      if (arg.kind === "table") return { table: arg.bytes.slice() };
      return arg.kind === "scalar" ? { scalar: arg.value } : { immediate: arg.value };
    }),
  }));
  return { steps, results: results.map(valueFor), cost: costOf(results) };
}
