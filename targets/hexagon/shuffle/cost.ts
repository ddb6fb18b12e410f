// A plan costs its instructions plus its packets. Packets are estimated: there is one permute unit, so each operation
// takes a packet, and constants take one more before the first.
import { type Argument, operationsOf, type Vector } from "./plan.ts";

export const OPERATION = 2;
/** Two operations and a table. The search spends no more on an input of a move, as a dearer one seldom pays. */
export const CHEAP = 2 * OPERATION + 3;

/** The least that some operations, each with a table, add to a plan. */
export function floorOn(sources: readonly Vector[], operations: number): number {
  const isFirstConstant = sources.every(({ operation }) => operation === undefined);
  return operations * (OPERATION + 1) + (isFirstConstant ? 2 : 0);
}

export function costOf(vectors: readonly Vector[]): number {
  const scalars = new Set<number>();
  const tables = new Set<Argument>();
  const operations = operationsOf(vectors);
  for (const { args } of operations) {
    for (const arg of args) {
      if (arg.kind === "scalar") scalars.add(arg.value);
      if (arg.kind === "table") tables.add(arg);
    }
  }
  // All tables are loaded from one base address.
  const constants = scalars.size + tables.size + Math.min(tables.size, 1);
  return OPERATION * operations.size + constants + Math.min(constants, 1);
}
