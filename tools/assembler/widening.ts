// Widening one branch may put another out of reach, and so on. Following that here, on numbers, saves assembling the
// source again for each step. The next round still checks the result.

import { remember } from "../../runtime/memo.ts";
import type { Branch } from "../../runtime/operands/input.ts";
import { countBefore } from "../../runtime/sorted.ts";

/** A sweep follows a chain of any length in one direction. */
const MOST_SWEEPS = 64;

/** Adds to `widened` the branches that will be out of reach once the others have grown. */
export function widenAll(branches: Iterable<Branch>, widened: Set<number>): void {
  const bySection = new Map<object | undefined, Branch[]>();
  for (const branch of branches) remember(bySection, branch.section, () => []).push(branch);
  for (const inSection of bySection.values()) {
    inSection.sort((a, b) => a.from - b.from);
    widenSection(inSection, widened);
  }
}

function widenSection(branches: readonly Branch[], widened: Set<number>): void {
  const growth = new RunningSums(branches.length);
  let short = branches.map((branch, index) => ({
    branch,
    index,
    beforeStart: countBefore(branches, ({ from }) => from < branch.from),
    beforeLabel: countBefore(branches, ({ from }) => from < branch.label),
  }));
  for (let sweep = 0, count = -1; sweep < MOST_SWEEPS && count !== short.length; sweep++) {
    count = short.length;
    short = short.reverse().filter(({ branch, index, beforeStart, beforeLabel }) => {
      const distance = branch.distance + growth.before(beforeLabel) - growth.before(beforeStart);
      if (distance >= branch.reach.min && distance <= branch.reach.max) return true;
      growth.add(index, branch.growth);
      widened.add(branch.start);
      return false;
    });
  }
}

/** A Fenwick tree. */
class RunningSums {
  private readonly sums: Int32Array;

  constructor(count: number) {
    this.sums = new Int32Array(count + 1);
  }

  add(index: number, amount: number): void {
    for (let at = index + 1; at < this.sums.length; at += at & -at) this.sums[at] += amount;
  }

  before(index: number): number {
    let sum = 0;
    for (let at = index; at > 0; at -= at & -at) sum += this.sums[at];
    return sum;
  }
}
