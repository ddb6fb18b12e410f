// Relaxation gives a branch its long form. That may put another out of reach, and so on. Following such chains here,
// on numbers, saves assembling the source again for each step. The next round still checks the result.

import { remember } from "../../../runtime/memo.ts";
import type { Branch, Input, Relaxation } from "../../../runtime/operands/input.ts";
import { countBefore } from "../../../runtime/sorted.ts";

/** A sweep follows a chain of any length in one direction. */
const MOST_SWEEPS = 64;
/** Alignment may take up a statement's growth, which sweeps cannot see. So they wait for a chain to show itself. */
const EXACT_ROUNDS = 4;
const NO_REACH = { distance: 0, reach: { min: 1, max: 0 } };

interface PlacedStatement {
  readonly at: number;
  readonly shift: number;
  readonly section: object;
  readonly address: number;
  readonly size: number;
}

/** What has been given its long form. It lasts from one round of assembly to the next, and only grows. */
export class Relaxer implements Relaxation {
  private readonly relaxed = new Set<number>();
  /** This round's short branches, by where their operands start. */
  private readonly branches = new Map<number, Branch>();
  /** By where they start, the statements that need more than their shortest form. */
  private readonly leastSizes = new Map<number, number>();
  /** This round's statements that have grown, and its branches that may. */
  private readonly statements: (Branch & { readonly size: number })[] = [];
  private rounds = 0;
  /** Whether this round has relaxed anything, so that its addresses are wrong. */
  hasGrown = false;

  isRelaxed(start: number): boolean {
    return this.relaxed.has(start);
  }

  relax(start: number): void {
    this.hasGrown ||= !this.relaxed.has(start);
    this.relaxed.add(start);
  }

  noteBranch(branch: Branch): void {
    this.branches.set(branch.start, branch);
  }

  leastSize(start: number): number {
    return this.leastSizes.size === 0 ? 0 : (this.leastSizes.get(start) ?? 0);
  }

  /** Notes a statement that was given `size` bytes, and has been read again with every symbol known. */
  noteStatement(placed: PlacedStatement, needed: number, branch: Input["branch"], wordSize: number): void {
    const { at, shift, section, address: from, size } = placed;
    const start = at + shift;
    if (needed > size) {
      this.leastSizes.set(start, needed);
      this.hasGrown = true;
    }
    const span = needed > size ? NO_REACH : branch;
    if (span === undefined || this.rounds < EXACT_ROUNDS) return;
    const growth = needed > size ? needed - size : wordSize;
    this.statements.push({ ...span, start, section, from, label: from + span.distance, growth, size });
  }

  /** Relaxes the branches that will be out of reach once the others have grown. */
  finishRound(): void {
    for (const start of outOfReach(this.branches.values())) this.relaxed.add(start);
    const growing = outOfReach(this.statements);
    for (const { start, size } of this.statements.splice(0))
      if (growing.has(start)) this.leastSizes.set(start, Math.max(this.leastSize(start), size + 1));
    this.branches.clear();
    this.hasGrown = false;
    this.rounds++;
  }
}

/** Where the text of each starts. */
function outOfReach(branches: Iterable<Branch>): Set<number> {
  const starts = new Set<number>();
  const bySection = new Map<object | undefined, Branch[]>();
  for (const branch of branches) remember(bySection, branch.section, () => []).push(branch);
  for (const inSection of bySection.values()) {
    inSection.sort((a, b) => a.from - b.from);
    relaxSection(inSection, starts);
  }
  return starts;
}

function relaxSection(branches: readonly Branch[], relaxed: Set<number>): void {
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
      relaxed.add(branch.start);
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
