// Gives a function the shape that lets a wave visit its blocks in one order: one return, which is last, one edge back
// to each loop's header, from its last block, and each block followed by those that it dominates.
import { remember } from "../../../runtime/memo.ts";
import { BasicBlock, connect, type NaturalLoop, newParameter, splitEdge } from "../ssa/blocks.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { joinEdges } from "../ssa/loops.ts";
import { orderBlocks } from "../ssa/order.ts";
import { giveCyclesOneEntry } from "./single-entry.ts";

/** Each block that threads wait at after a loop takes a mask's registers for the whole of that loop. */
const MOST_EXITS_AWAITED = 4;

export function shapeForWave(ssa: SsaFunction): void {
  giveCyclesOneEntry(ssa);
  const latches = ssa.blocks.flatMap((header) => {
    const back = header.predecessors.filter(({ from }) => from.index >= header.index);
    if (back.length > 1) return joinEdges(ssa, header, back);
    return back.length === 1 && back[0].from.successors.length > 1 ? splitEdge(back[0]) : [];
  });
  const exit = joinReturns(ssa);
  const ordered = orderBlocks([...ssa.blocks, ...latches, ...(exit ? [exit] : [])]);
  const blocks = byDominance(ordered, earlyExits(ordered));
  ssa.blocks = [...blocks.filter(({ returned }) => !returned), ...blocks.filter(({ returned }) => returned)];
  for (const [index, block] of ssa.blocks.entries()) {
    block.index = index;
    if (block.loop?.header === block) block.loop.first = index;
    for (let { loop } = block; loop; loop = loop.parent) loop.last = index;
  }
}

/** Returns the block that it adds, if there are several returns. */
function joinReturns({ blocks, graph }: SsaFunction): BasicBlock | undefined {
  const returning = blocks.filter(({ returned }) => returned);
  if (returning.length < 2) return undefined;
  const exit = new BasicBlock(returning[returning.length - 1].start);
  exit.returned = returning[0].returned?.map((each) => ({ ...each, node: newParameter(graph, exit, each.node.type) }));
  for (const block of returning) {
    connect(
      block,
      exit,
      block.returned?.map(({ node }) => node),
    );
    block.returned = undefined;
  }
  return exit;
}

/** Where a loop has many ways out, the plain blocks on those join it, and so run as soon as a thread leaves. */
function earlyExits(blocks: readonly BasicBlock[]): Set<BasicBlock> {
  const byLoop = new Map<NaturalLoop, BasicBlock[]>();
  for (const block of blocks) {
    const { predecessors, successors, effects } = block;
    if (predecessors.length !== 1 || successors.length !== 1 || successors[0].to.predecessors.length === 1) continue;
    const { loop } = predecessors[0].from;
    // Other effects, such as a barrier, may count on the threads being together again.
    const isPlain = effects.every(({ op }) => op === "store") && successors[0].to.index > block.index;
    if (loop && !loop.has(block) && isPlain && successors[0].to.loop?.header !== successors[0].to)
      remember(byLoop, loop, () => []).push(block);
  }
  return new Set([...byLoop.values()].filter(({ length }) => length > MOST_EXITS_AWAITED).flat());
}

/** A walk of the dominator tree, in which the blocks that a loop leads to come after all of that loop. */
function byDominance(blocks: readonly BasicBlock[], early: ReadonlySet<BasicBlock>): BasicBlock[] {
  const children = new Map<BasicBlock | NaturalLoop, BasicBlock[]>();
  for (const block of early) {
    const dominator = block.dominator as BasicBlock;
    block.loop = dominator.loop;
    block.loopDepth = dominator.loopDepth;
    remember(children, dominator, () => []).push(block);
  }
  for (const block of blocks.slice(1)) {
    const dominator = block.dominator as BasicBlock;
    if (!early.has(block)) remember(children, outermostLeft(dominator, block) ?? dominator, () => []).push(block);
  }
  const order: BasicBlock[] = [];
  const pending = [blocks[0]];
  for (let block = pending.pop(); block; block = pending.pop()) {
    order.push(block);
    for (const parent of block.loop?.header === block ? [block.loop, block] : [block])
      for (const child of children.get(parent)?.toReversed() ?? []) pending.push(child);
  }
  return order;
}

/** Of the loops that have one block and not the other. */
export function outermostLeft(from: BasicBlock, to: BasicBlock): NaturalLoop | undefined {
  let left: NaturalLoop | undefined;
  for (let { loop } = from; loop && !loop.has(to); loop = loop.parent) left = loop;
  return left;
}
