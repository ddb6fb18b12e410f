// Gives each cycle that has several entries a single one: a new header, which is told where each thread is bound.
// Whatever dominated a block still does, so no value needs another parameter.
import { I1, I32 } from "../../../runtime/match/value-type.ts";
import { dominates } from "../graph/graph.ts";
import { BasicBlock, connect, endInBranch, newParameter, splitEdge } from "../ssa/blocks.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { addPreheaders } from "../ssa/loops.ts";
import { orderBlocks } from "../ssa/order.ts";

export function giveCyclesOneEntry(ssa: SsaFunction): void {
  const { length } = ssa.blocks;
  for (let block = reentered(ssa); block; block = reentered(ssa))
    ssa.blocks = orderBlocks(ssa.blocks.concat(joinEntries(ssa, entriesOfCycle(block))));
  if (ssa.blocks.length > length) addPreheaders(ssa);
}

/** A block on a cycle that it does not dominate. */
function reentered({ blocks }: SsaFunction): BasicBlock | undefined {
  return blocks.find((to) => to.predecessors.some(({ from }) => from.index > to.index && !dominates(to, from)));
}

/** Of all the cycles through a block that avoid its dominator. */
function entriesOfCycle(block: BasicBlock): BasicBlock[] {
  const dominator = block.dominator as BasicBlock;
  const reached = new Set([block]);
  for (const { successors } of reached)
    for (const { to } of successors) if (to !== dominator && dominates(dominator, to)) reached.add(to);
  const cycle = new Set([block]);
  for (const { predecessors } of cycle) for (const { from } of predecessors) if (reached.has(from)) cycle.add(from);
  return [...cycle].filter(({ predecessors }) => predecessors.some(({ from }) => !cycle.has(from)));
}

/** Returns the blocks that it adds. */
function joinEntries({ graph }: SsaFunction, entries: readonly BasicBlock[]): BasicBlock[] {
  const tests = entries.slice(1).map(() => new BasicBlock(entries[0].start));
  const [header] = tests;
  // Until they are ordered, the new blocks dominate nothing.
  for (const test of tests) test.leave = -1;
  graph.start = header.start;
  const choice = newParameter(graph, header, I32);
  const passed = entries.map(({ parameters }) => parameters.map(({ type }) => newParameter(graph, header, type)));
  const added = [...tests];
  for (const [at, entry] of entries.entries()) {
    // A block may branch to two of the entries, and so needs a block on each edge.
    for (const between of entry.predecessors.slice().map(splitEdge)) {
      const [{ args }] = between.successors.splice(0);
      graph.home = between.predecessors[0].from;
      const given = passed.flatMap((each, other) => (other === at ? args : each.map(({ type }) => graph.undef(type))));
      connect(between, header, [graph.constant(I32, BigInt(at)), ...given]);
      added.push(between);
    }
    entry.predecessors = [];
  }
  for (const [at, test] of tests.entries()) {
    connect(test, entries[at], passed[at]);
    if (at + 1 < tests.length) connect(test, tests[at + 1]);
    else connect(test, entries[at + 1], passed[at + 1]);
    graph.home = test;
    endInBranch(graph, test, graph.make("seteq", I1, [choice, graph.constant(I32, BigInt(at))]));
  }
  return added;
}
