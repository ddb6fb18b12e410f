// The way that a wave takes through a function. Where its threads part, some wait at the block that they are bound for,
// and the wave always goes on to the first block that has threads. A block that threads wait at *gathers* them.
import type { BasicBlock, NaturalLoop } from "../ssa/blocks.ts";
import { entryOf } from "../ssa/loops.ts";
import { commonDominator } from "../ssa/order.ts";
import { outermostLeft } from "./shape.ts";

/** In order. */
type BlockList = readonly BasicBlock[];

export class WaveRoute {
  /** The blocks that end in a divergent branch. */
  readonly forks = new Set<BasicBlock>();
  readonly gathering = new Set<BasicBlock>();
  /** Whether a loop has been found to leave more threads waiting than its blocks were visited with. */
  isStale = false;
  private readonly blocks: BlockList;
  /** By index: where threads may be waiting while a block runs. */
  private readonly waiting: BlockList[];
  /** The loops that threads may leave on different trips. */
  private readonly divergentLoops = new Set<NaturalLoop>();
  private readonly regionStarts = new Map<BasicBlock, BasicBlock | undefined>();

  constructor(blocks: BlockList) {
    this.blocks = blocks;
    this.waiting = blocks.map(() => []);
  }

  /** Starts another visit of all blocks in order, which finds their dominators again. */
  restart(): void {
    this.isStale = false;
    for (const block of this.blocks) block.dominator = undefined;
  }

  waitingDuring({ index }: BasicBlock): BlockList {
    return this.waiting[index];
  }

  /** Whether threads are known to get from one block to another on different trips of a loop. */
  isLeftApart(from: BasicBlock, to: BasicBlock): boolean {
    const left = outermostLeft(from, to);
    return left !== undefined && this.divergentLoops.has(left);
  }

  /** Where the wave goes when the threads of a block are bound for these. */
  nextAfter(block: BasicBlock, targets: BlockList): BasicBlock {
    return [...targets, ...this.waiting[block.index].slice(0, 1)].reduce((a, b) => (b.index < a.index ? b : a));
  }

  /**
   * A block's dominator becomes the last block whose values are right for all its threads: the wave cannot get past that
   * one, and does not run it again while they wait.
   */
  leave(block: BasicBlock, isFork: boolean): void {
    const waiting = this.waiting[block.index];
    const targets = block.successors.map(({ to }) => to);
    // The wave skips a block that has gathered no threads.
    if (waiting.length > 0 && this.gathering.has(block) && !this.regionStartOf(block))
      this.arrive(block.dominator as BasicBlock, waiting);
    if (isFork) {
      this.forks.add(block);
      this.arrive(block, union(waiting, targets));
    }
    for (const to of targets) {
      const waits = isFork || this.nextAfter(block, [to]) !== to;
      const left = waits ? outermostLeft(block, to) : undefined;
      if (left) this.divergentLoops.add(left);
      if (waits || waiting.includes(to)) this.gathering.add(to);
      if (!isFork) this.arrive(block, union(waiting, [to]));
      if (to.index > block.index) dominate(left ? entryOf(left).from : block, to);
    }
  }

  /** The block whose threads, and no others, all get to this one, if there is such a block. */
  regionStartOf(end: BasicBlock): BasicBlock | undefined {
    if (!this.regionStarts.has(end)) this.regionStarts.set(end, this.findRegionStart(end));
    return this.regionStarts.get(end);
  }

  private findRegionStart(end: BasicBlock): BasicBlock | undefined {
    let first = end.index;
    for (let index = end.index; index > first || index === end.index; index--) {
      for (const { from } of this.blocks[index].predecessors) {
        const left = outermostLeft(from, end);
        if (from.index >= end.index) return undefined;
        first = Math.min(first, (left ? entryOf(left).from : from).index);
      }
      if (this.blocks[index - 1].successors.some(({ to }) => to.index > end.index)) return undefined;
    }
    return this.blocks[first].loop === end.loop ? this.blocks[first] : undefined;
  }

  /** The wave goes to the first of `bound`, and leaves the others waiting. */
  private arrive(from: BasicBlock, bound: BlockList): void {
    const [next, ...rest] = bound;
    const known = this.waiting[next.index];
    this.waiting[next.index] = union(known, rest);
    if (next.index > from.index) dominate(from, next);
    else this.isStale ||= this.waiting[next.index].length > known.length;
  }
}

function dominate(from: BasicBlock, block: BasicBlock): void {
  block.dominator = block.dominator ? commonDominator(block.dominator, from) : from;
}

function union(a: BlockList, b: BlockList): BlockList {
  return b.every((each) => a.includes(each)) ? a : [...new Set([...a, ...b])].sort((x, y) => x.index - y.index);
}
