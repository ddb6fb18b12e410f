// Gives each loop a preheader: a block that does nothing but enter it, and so can hold what is moved out of it.
import { BasicBlock, connect, type FlowEdge, type NaturalLoop, newParameter, splitEdge } from "./blocks.ts";
import type { SsaFunction } from "./function.ts";
import { orderBlocks } from "./order.ts";

export function addPreheaders(ssa: SsaFunction): void {
  const added: BasicBlock[] = [];
  for (const header of ssa.blocks) {
    const { loop } = header;
    if (loop?.header !== header) continue;
    const entries = header.predecessors.filter(({ from }) => from.index < header.index);
    if (entries.length > 1) added.push(join(ssa, header, entries));
    else if (entries[0].from.successors.length > 1) added.push(splitEdge(entries[0]));
  }
  if (added.length > 0) ssa.blocks = orderBlocks(ssa.blocks.concat(added));
}

/** The edge into a loop, once it has a preheader. */
export function entryOf({ header }: NaturalLoop): FlowEdge {
  return header.predecessors.find(({ from }) => from.index < header.index) as FlowEdge;
}

function join({ graph }: SsaFunction, header: BasicBlock, entries: readonly FlowEdge[]): BasicBlock {
  const preheader = new BasicBlock(header.start);
  header.predecessors = header.predecessors.filter(({ from }) => from.index >= header.index);
  for (const edge of entries) edge.to = preheader;
  preheader.predecessors = [...entries];
  for (const { type } of header.parameters) newParameter(graph, preheader, type);
  connect(preheader, header, preheader.parameters);
  return preheader;
}
