// A wave has one program counter, and its threads may call different addresses. A loop calls the first thread's address
// for all the threads that have it, until none is left.
import type { Node } from "../../../runtime/match/node.ts";
import { I1, withLanes } from "../../../runtime/match/value-type.ts";
import { byLane } from "../graph/lanes.ts";
import { type BasicBlock, connect, endInBranch, newParameter } from "../ssa/blocks.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { addBlocksWithin } from "../ssa/inner-loops.ts";

export function mayCallApart({ facts }: SsaFunction, { op }: Node): boolean {
  return op !== "symbol" && op !== "shared_address" && facts.patterns.stage("legalize").has("first_thread");
}

/** Returns the results. */
export function callEach(ssa: SsaFunction, callee: Node, call: (address: Node) => Node[]): Node[] {
  const { graph } = ssa;
  const head = graph.home as BasicBlock;
  const [choosing, calling, latch, tail] = addBlocksWithin(ssa, 3);
  latch.leave = tail.leave;
  connect(head, choosing);
  graph.home = choosing;
  const address = ssa.perform("first_thread", callee.type, [callee]);
  const isServed = graph.make("seteq", I1, [callee, address]);
  endInBranch(graph, choosing, isServed);
  graph.home = calling;
  connect(choosing, calling);
  const results = call(address);
  // Copying an argument may have added a loop.
  const called = graph.home as BasicBlock;
  const lanes = results.flatMap((each) => {
    const lane = withLanes(each.type, 1);
    return Array.from({ length: each.type.lanes }, (_, at) => graph.extract(lane, each, at * lane.bits));
  });
  const unserved = lanes.map(({ type }) => graph.undef(type));
  connect(choosing, latch, unserved);
  connect(called, latch, lanes);
  const kept = results.map(({ type }) => byLane(graph, type, () => newParameter(graph, latch, withLanes(type, 1))));
  connect(latch, tail);
  connect(latch, choosing);
  endInBranch(graph, latch, isServed);
  graph.home = tail;
  return kept;
}
