// Orders a function's blocks, and finds their dominators and loops. A block comes after those that dominate it, and
// a loop's blocks stand together.
import { emptyList, mapList } from "../../../runtime/match/lists.ts";
import { dominates } from "../graph/graph.ts";
import { type BasicBlock, type FlowEdge, NaturalLoop } from "./blocks.ts";

/** Returns the blocks that can be reached, and takes away the edges from the others. */
export function orderBlocks(blocks: readonly BasicBlock[]): BasicBlock[] {
  for (let at = 0; at < blocks.length; at++) {
    const block = blocks[at];
    block.index = -1;
    block.dominator = undefined;
    block.loop = undefined;
  }
  if (blocks.length === 1 && blocks[0].successors.length === 0) {
    blocks[0].index = 0;
    return [blocks[0]];
  }
  const reached = reversePostorder(blocks[0]);
  for (let at = 0; at < reached.length; at++) {
    const block = reached[at];
    if (!block.predecessors.every(isReached)) block.predecessors = block.predecessors.filter(isReached);
  }
  findDominators(reached);
  numberDominatorTree(reached);
  return findLoops(reached) ? withLoopsTogether(reached) : reached;
}

const isReached = ({ from }: FlowEdge): boolean => from.index >= 0;

/** Where there is a choice, it keeps the order of the input. */
function reversePostorder(entry: BasicBlock): BasicBlock[] {
  const finished: BasicBlock[] = [];
  const path = [entry];
  const pending = [targetsOf(entry)];
  entry.index = 0;
  while (path.length > 0) {
    const next = pending[pending.length - 1].pop();
    if (next === undefined) {
      finished.push(path.pop() as BasicBlock);
      pending.pop();
    } else if (next.index < 0) {
      next.index = 0;
      path.push(next);
      pending.push(targetsOf(next));
    }
  }
  finished.reverse();
  for (let index = 0; index < finished.length; index++) finished[index].index = index;
  return finished;
}

function targetsOf({ successors }: BasicBlock): BasicBlock[] {
  const targets = mapList(successors, ({ to }) => to);
  if (targets.length > 2) return targets.sort((a, b) => a.start - b.start);
  return targets.length === 2 && targets[0].start > targets[1].start ? targets.reverse() : targets;
}

/** As Cooper, Harvey and Kennedy do. */
function findDominators(blocks: readonly BasicBlock[]): void {
  for (let changed = true; changed; ) {
    changed = false;
    for (let index = 1; index < blocks.length; index++) {
      const block = blocks[index];
      const { predecessors } = block;
      let common: BasicBlock | undefined;
      for (let at = 0; at < predecessors.length; at++) {
        const { from } = predecessors[at];
        if (from.index === 0 || from.dominator) common = common ? commonDominator(common, from) : from;
      }
      changed ||= common !== block.dominator;
      block.dominator = common;
    }
  }
}

export function commonDominator(first: BasicBlock, second: BasicBlock): BasicBlock {
  let a = first;
  let b = second;
  while (a !== b) {
    if (a.index > b.index) a = a.dominator as BasicBlock;
    else b = b.dominator as BasicBlock;
  }
  return a;
}

export function numberDominatorTree(blocks: readonly BasicBlock[]): void {
  const sizes = new Int32Array(blocks.length).fill(1);
  for (let index = blocks.length - 1; index > 0; index--)
    sizes[(blocks[index].dominator as BasicBlock).index] += sizes[index];
  // Until its children have their numbers, a block's `leave` is the last that has been given out.
  for (let at = 0; at < blocks.length; at++) {
    const block = blocks[at];
    const { dominator } = block;
    block.enter = dominator ? dominator.leave + 1 : 0;
    block.leave = block.enter;
    if (dominator) dominator.leave += sizes[block.index];
  }
}

/** A cycle that has several entries is no loop. Returns whether there is any. */
function findLoops(blocks: readonly BasicBlock[]): boolean {
  const pending = emptyList<BasicBlock>();
  let found = false;
  for (let index = blocks.length - 1; index >= 0; index--) {
    const header = blocks[index];
    for (let at = 0; at < header.predecessors.length; at++)
      if (dominates(header, header.predecessors[at].from)) pending.push(header.predecessors[at].from);
    if (pending.length === 0) continue;
    found = true;
    const loop = new NaturalLoop(header);
    header.loop = loop;
    for (let block = pending.pop(); block; block = pending.pop()) {
      let inner = block.loop;
      while (inner?.parent) inner = inner.parent;
      if (inner === loop) continue;
      if (inner) inner.parent = loop;
      else block.loop = loop;
      const { predecessors } = inner?.header ?? block;
      for (let at = 0; at < predecessors.length; at++) pending.push(predecessors[at].from);
    }
  }
  for (let at = 0; at < blocks.length; at++) {
    const block = blocks[at];
    const { loop } = block;
    if (loop?.header === block) loop.depth = (loop.parent?.depth ?? 0) + 1;
    block.loopDepth = loop?.depth ?? 0;
  }
  return found;
}

function withLoopsTogether(blocks: readonly BasicBlock[]): BasicBlock[] {
  const sizes = new Map<NaturalLoop, number>();
  for (let index = blocks.length - 1; index >= 0; index--) {
    const { loop } = blocks[index];
    if (loop === undefined) continue;
    const size = (sizes.get(loop) ?? 0) + 1;
    sizes.set(loop, size);
    if (loop.header === blocks[index] && loop.parent) sizes.set(loop.parent, (sizes.get(loop.parent) ?? 0) + size);
  }
  // Until all its blocks have their places, a loop's `last` is the last that has been given out.
  const whole = new NaturalLoop(blocks[0]);
  whole.last = -1;
  const ordered = blocks.slice();
  for (let at = 0; at < blocks.length; at++) {
    const block = blocks[at];
    const loop = block.loop ?? whole;
    if (block.loop?.header === block) {
      const parent = loop.parent ?? whole;
      loop.first = parent.last + 1;
      loop.last = parent.last;
      parent.last += sizes.get(loop) as number;
    }
    block.index = ++loop.last;
    ordered[block.index] = block;
  }
  return ordered;
}
