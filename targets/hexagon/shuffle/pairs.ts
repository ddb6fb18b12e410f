// The cheapest plan for a pair: its halves apart, or both from one instruction.
import { window } from "./align.js";
import { CHEAP, costOf, OPERATION } from "./cost.js";
import { applyMove, inputsFor } from "./fixed.js";
import { applyPass, passMap, perfectPairs } from "./perfect.js";
import { ANY, type Bytes, holders, mapBytes, satisfies, type Vector } from "./plan.js";
import type { Search } from "./search.js";

export function solvePair(search: Search, wanted: Bytes, available: readonly Vector[]): Vector[] {
  const { machine, planner } = search;
  const { length } = machine;
  const halves = [wanted.subarray(0, length), wanted.subarray(length)];
  const sources = holders(available, wanted);
  let best: Vector[] = [];
  let bestCost = Number.POSITIVE_INFINITY;

  function offer(pair: Vector[] | undefined): void {
    if (!pair?.every((vector, half) => satisfies(vector, halves[half]))) return;
    const cost = costOf(pair);
    if (cost >= bestCost) return;
    best = pair;
    bestCost = cost;
  }

  function solveEach(
    needs: readonly Bytes[],
    spent: number,
    depth: number,
    most = Number.POSITIVE_INFINITY,
  ): Vector[] | undefined {
    const low = search.solve(needs[0], available, Math.min(most, bestCost - 1 - spent), depth);
    // The second may share all its constants with the first.
    const high = low && search.solve(needs[1], available, Math.min(most, bestCost - spent - costOf([low]) + 3), depth);
    return low && high && [low, high];
  }

  function endWith(map: Bytes, apply: (low: Vector, high: Vector) => Vector[]): void {
    const needs = bestCost > OPERATION ? inputsFor(map, wanted, length) : undefined;
    const inputs = needs && solveEach(needs, OPERATION, 0, CHEAP);
    if (inputs) offer(apply(inputs[0], inputs[1]));
  }

  for (const pair of perfectPairs({ planner, wanted, sources, budget: bestCost })) offer(pair);
  offer(solveEach(halves, 0, 0));
  offer(repeatPlan(search, halves, available, bestCost));
  for (const move of machine.moves) {
    if (move.bytes.length > length) endWith(move.bytes, (low, high) => applyMove(planner, move, low, high));
  }
  // Interleaving and deinterleaving by each lane size.
  for (let size = 1; size < length; size *= 2) {
    for (const ascending of [true, false]) {
      const pass = { ascending, control: length - size };
      if (bestCost > 2 * OPERATION) endWith(passMap(pass, length), (low, high) => applyPass(planner, pass, low, high));
    }
  }
  offer(solveEach(halves, 0, 1));
  return best;
}

/** Where the high half does to a later window what the low half does to one source, the two share their constants. */
function repeatPlan(
  search: Search,
  [low, high]: readonly Bytes[],
  available: readonly Vector[],
  budget: number,
): Vector[] | undefined {
  const { length } = low;
  const common = low.findIndex((byte, at) => byte !== ANY && high[at] !== ANY);
  if (common < 0) return undefined;
  const distance = high[common] - low[common];
  if (low.some((byte, at) => byte !== ANY && high[at] !== ANY && high[at] - byte !== distance)) return undefined;
  const source = Math.floor(low[common] / length);
  const merged = mapBytes(low, (byte, at) => (byte !== ANY || high[at] === ANY ? byte : high[at] - distance));
  const strays = (byte: number, at: number): boolean =>
    (low[at] !== ANY || high[at] !== ANY) && Math.floor(byte / length) !== source;
  const start = source * length + distance;
  if (start < 0 || merged.some(strays)) return undefined;
  const index = Math.floor(start / length);
  const later = window(search.planner, available[index], available[index + 1] ?? available[index], start % length);
  const shifted = mapBytes(merged, (byte) => (byte === ANY ? ANY : later.bytes[byte % length]));
  const first = search.solve(merged, [available[source]], budget - OPERATION, 1);
  const second = first && search.solve(shifted, [later], costOf([first]), 1);
  return first && second && [first, second];
}
