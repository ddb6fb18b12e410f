// Breaks an operation on vectors into operations on fewer lanes.
import type { Graph } from "../graph/graph.ts";
import type { Node } from "../graph/node.ts";
import { isLanewise } from "../graph/operators.ts";
import { I1, type ValueType, withLanes } from "../graph/value-type.ts";

export function splitVector(graph: Graph, node: Node): Node | undefined {
  const { op, type, args } = node;
  const lanesOf = (vector: Node, first: number, count: number): Node =>
    graph.extract(withLanes(vector.type, count), vector, first * vector.type.laneBits);
  const isLane = (index: Node, lane: number): Node =>
    graph.make("seteq", I1, [index, graph.constant(index.type, BigInt(lane))]);
  const element = withLanes(type, 1);
  if (op === "extractelement") {
    let chosen = lanesOf(args[0], 0, 1);
    for (let lane = 1; lane < Math.min(args[0].type.lanes, 2 ** args[1].type.bits); lane++) {
      chosen = graph.make("select", type, [isLane(args[1], lane), lanesOf(args[0], lane, 1), chosen]);
    }
    return chosen;
  }
  if (op === "insertelement") {
    return byLane(graph, type, (lane) =>
      lane < 2 ** args[2].type.bits
        ? graph.make("select", element, [isLane(args[2], lane), args[1], lanesOf(args[0], lane, 1)])
        : lanesOf(args[0], lane, 1),
    );
  }
  if (op === "splat") return byLane(graph, type, () => args[0]);
  if (op === "shufflevector") {
    const count = args[0].type.lanes;
    return byLane(graph, type, (lane) => {
      const source = (node.data as readonly number[])[lane];
      return source < 0 ? graph.make("undef", element, []) : lanesOf(args[source < count ? 0 : 1], source % count, 1);
    });
  }
  if (type.lanes === 1 || !isLanewise(op)) return undefined;
  const part = (first: number, count: number): Node =>
    graph.make(
      op,
      withLanes(type, count),
      args.map((arg) => (arg.type.lanes === 1 ? arg : lanesOf(arg, first, count))),
    );
  const low = lowerHalf(type.lanes);
  return graph.make("concat", type, [part(0, low), part(low, type.lanes - low)]);
}

/** The largest power of two below a count. */
function lowerHalf(lanes: number): number {
  return 2 ** (Math.ceil(Math.log2(lanes)) - 1);
}

/** Joins lanes in a balanced tree, so that neighbours that share a register are joined first. */
export function byLane(graph: Graph, type: ValueType, lane: (index: number) => Node, first = 0): Node {
  if (type.lanes === 1) return lane(first);
  const low = lowerHalf(type.lanes);
  return graph.make("concat", type, [
    byLane(graph, withLanes(type, low), lane, first),
    byLane(graph, withLanes(type, type.lanes - low), lane, first + low),
  ]);
}
