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
  const [body, tail] = [new BasicBlock(graph.start), new BasicBlock(graph.start)];
  // Until then, the tail dominates what the head did, and the body nothing.
  body.enter = head.enter;
  body.leave = -1;
  tail.enter = head.enter;
  tail.leave = head.leave;
  tail.successors = head.successors;
  for (const edge of tail.successors) edge.from = tail;
  head.successors = [];
  connect(head, body, [first]);
  if (enters) {
    connect(head, tail);
    endInBranch(graph, head, enters);
  }
  const { next, repeats } = trip(newParameter(graph, body, first.type));
  connect(body, body, [next]);
  connect(body, tail);
  endInBranch(graph, body, repeats);
  ssa.blocks.push(body, tail);
  graph.home = tail;
}
