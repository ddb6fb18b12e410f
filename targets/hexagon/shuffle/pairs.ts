// The cheapest plan for a pair: its halves apart, or both from one instruction.
import { CHEAP, costOf, OPERATION } from "./cost.ts";
import { applyMove, inputsFor } from "./fixed.ts";
import { applyPass, passMap, perfectPairs } from "./perfect.ts";
import { type Bytes, holders, satisfies, type Vector } from "./plan.ts";
import type { Search } from "./search.ts";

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
    const low = search.solve(needs[0], available, Math.min(most, bestCost - spent), depth);
    // The second may share all its constants with the first.
    const high = low && search.solve(needs[1], available, Math.min(most, bestCost - spent - costOf([low]) + 3), depth);
    return low && high && [low, high];
  }

  function endWith(map: ArrayLike<number>, apply: (low: Vector, high: Vector) => Vector[]): void {
    const needs = inputsFor(map, 0, wanted, length);
    const inputs = needs && solveEach(needs, OPERATION, 0, CHEAP);
    if (inputs) offer(apply(inputs[0], inputs[1]));
  }

  for (const pair of perfectPairs({ machine, planner, wanted, sources, budget: bestCost })) offer(pair);
  offer(solveEach(halves, 0, 0));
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
