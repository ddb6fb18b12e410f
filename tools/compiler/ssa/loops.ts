// Gives each loop a preheader: a block that does nothing but enter it, and so can hold what is moved out of it.
import { BasicBlock, connect, type FlowEdge, type NaturalLoop, newParameter, splitEdge } from "./blocks.ts";
import type { SsaFunction } from "./function.ts";
import { orderBlocks } from "./order.ts";

export function addPreheaders(ssa: SsaFunction): void {
  const added: BasicBlock[] = [];
  for (const header of ssa.blocks) {
    const { loop } = header;
    if (loop?.header !== header) continue;
    // Within a cycle that has several ways in, a loop may be entered from a later block.
    const entries = header.predecessors.filter(({ from }) => !loop.has(from));
    if (entries.length > 1) added.push(joinEdges(ssa, header, entries));
    else if (entries[0].from.successors.length > 1) added.push(splitEdge(entries[0]));
  }
  if (added.length > 0) ssa.blocks = orderBlocks(ssa.blocks.concat(added));
}

/** The edge into a loop, once it has a preheader. */
export function entryOf(loop: NaturalLoop): FlowEdge {
  return loop.header.predecessors.find(({ from }) => !loop.has(from)) as FlowEdge;
}

/** Leads some of the edges into a block through a new one. */
export function joinEdges({ graph }: SsaFunction, to: BasicBlock, edges: readonly FlowEdge[]): BasicBlock {
  const between = new BasicBlock(to.start);
  for (const edge of edges) edge.to = between;
  to.predecessors = to.predecessors.filter((edge) => edge.to === to);
  between.predecessors = [...edges];
  for (const { type } of to.parameters) newParameter(graph, between, type);
  connect(between, to, between.parameters);
  return between;
}
