// Loops that stand in for one instruction of the input. The block that is being read goes on after the loop.
import type { Node } from "../../../runtime/match/node.ts";
import { BasicBlock, connect, endInBranch, newParameter } from "./blocks.ts";
import type { SsaFunction } from "./function.ts";

export interface LoopTrip {
  /** The loop's variable on the next trip, and whether there is one. */
  readonly next: Node;
  readonly repeats: Node;
}

/** Without `enters`, the loop runs at least once, and its values serve after it. The blocks must then be ordered again. */
export function addLoop(ssa: SsaFunction, first: Node, trip: (variable: Node) => LoopTrip, enters?: Node): void {
  const { graph } = ssa;
  const head = graph.home as BasicBlock;
  const [body, tail] = addBlocksWithin(ssa, 1);
  connect(head, body, [first]);
  if (enters) {
    connect(head, tail);
    endInBranch(graph, head, enters);
  }
  const { next, repeats } = trip(newParameter(graph, body, first.type));
  connect(body, body, [next]);
  connect(body, tail);
  endInBranch(graph, body, repeats);
  graph.home = tail;
}

/** Makes so many blocks, and then a tail that takes over the successors of the block that is being read. */
export function addBlocksWithin({ graph, blocks }: SsaFunction, count: number): BasicBlock[] {
  const head = graph.home as BasicBlock;
  const added = Array.from({ length: count + 1 }, () => new BasicBlock(graph.start));
  const tail = added[count];
  // Until the blocks are ordered, the tail dominates what the head did, and the others nothing.
  for (const block of added) {
    block.enter = head.enter;
    block.leave = block === tail ? head.leave : -1;
  }
  tail.successors = head.successors;
  for (const edge of tail.successors) edge.from = tail;
  head.successors = [];
  blocks.push(...added);
  return added;
}
