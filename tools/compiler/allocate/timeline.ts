// Gives each point of a function a time. An instruction reads at an even time and writes at the next, and a block's
// parameters have two times of their own before its code.
import type { MachineBlock } from "../machine/code.ts";
import type { NaturalLoop } from "../ssa/blocks.ts";

/** The time at which a block's instruction reads. */
export const timeOf = ({ start }: MachineBlock, index: number): number => start + 2 + 2 * index;

export class Timeline {
  readonly blocks: readonly MachineBlock[];
  readonly end: number;
  /** These two are by half of a time. */
  private readonly blockIndexes: Int32Array;
  private readonly callsBefore: Int32Array;
  private loops: Map<NaturalLoop, [from: number, to: number]> | undefined = undefined;

  constructor(blocks: readonly MachineBlock[]) {
    this.blocks = blocks;
    let time = 0;
    for (let index = 0; index < blocks.length; index++) {
      const block = blocks[index];
      block.start = time;
      time = timeOf(block, block.code.length);
      block.end = time;
    }
    this.end = time;
    this.blockIndexes = new Int32Array(time / 2);
    this.callsBefore = new Int32Array(time / 2 + 1);
    let calls = 0;
    for (let index = 0; index < blocks.length; index++) {
      const { start, code } = blocks[index];
      for (let at = 0; at <= code.length; at++) {
        if (at > 0 && code[at - 1].flow === "call") calls++;
        this.blockIndexes[start / 2 + at] = index;
        this.callsBefore[start / 2 + at + 1] = calls;
      }
    }
  }

  blockAt(time: number): MachineBlock {
    return this.blocks[this.blockIndexes[time >> 1]];
  }

  /** Whether a call overwrites registers from `from` up to but not including `to`. */
  hasCall(from: number, to: number): boolean {
    return this.callsBefore[to >> 1] > this.callsBefore[from >> 1];
  }

  extentOf(loop: NaturalLoop): readonly [from: number, to: number] {
    if (this.loops === undefined) {
      this.loops = new Map();
      for (const { start, end, loop: innermost } of this.blocks)
        for (let each = innermost; each; each = each.parent)
          this.loops.set(each, [this.loops.get(each)?.[0] ?? start, end]);
    }
    return this.loops.get(loop) as [number, number];
  }
}
