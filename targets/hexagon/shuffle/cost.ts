// A plan costs its instructions plus its packets. Packets are estimated: there is one permute unit, so most operations
// take a packet, and constants take one more before the first.
import { type Argument, operationsOf, type ShuffleOperation, type Vector } from "./plan.js";

export const OPERATION = 2;
/** Two operations and a table. The search spends no more on an input of a move, as a dearer one seldom pays. */
export const CHEAP = 2 * OPERATION + 3;

const isSource = ({ operation }: Vector): boolean => operation === undefined;

/** The least that some operations, each with a table, add to a plan. */
export function floorOn(sources: readonly Vector[], operations: number): number {
  return operations * (OPERATION + 1) + (sources.every(isSource) ? 2 : 0);
}

/** A look-up that adds to another waits for it, and holds the shifter as well. */
export const ACCUMULATION = OPERATION + 1;
/** A condition is made beside the permutations, and needs no packet of its own. */
export const CONDITION = 1;

const COSTS = new Map([
  ["V6_vlutvvb_oracc", ACCUMULATION],
  ["V6_vlutvvb_oracci", ACCUMULATION],
  ["V6_vandvrt", CONDITION],
]);

export function costOf(vectors: readonly Vector[]): number {
  if (vectors.every(isSource)) return 0;
  const operations = operationsOf(vectors);
  const constants = constantsOf(operations);
  let cost = constants + Math.min(constants, 1);
  for (const { instruction } of operations) cost += COSTS.get(instruction) ?? OPERATION;
  return cost;
}

export function instructionCount(vectors: readonly Vector[]): number {
  const operations = operationsOf(vectors);
  return operations.size + constantsOf(operations);
}

function constantsOf(operations: ReadonlySet<ShuffleOperation>): number {
  const scalars = new Set<number>();
  const tables = new Set<Argument>();
  for (const { args } of operations) {
    for (const arg of args) {
      if (arg.kind === "scalar") scalars.add(arg.value);
      if (arg.kind === "table") tables.add(arg);
    }
  }
  // All tables are loaded from one base address.
  return scalars.size + tables.size + Math.min(tables.size, 1);
}
