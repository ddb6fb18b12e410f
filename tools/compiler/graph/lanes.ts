// Breaks an operation on vectors into operations on fewer lanes.

import type { Node } from "../../../runtime/match/node.ts";
import { I1, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import type { Graph } from "./graph.ts";
import { isLanewise } from "./operators.ts";

export function canSplit({ op, type }: Node): boolean {
  if (op === "extractelement" || op === "insertelement" || op === "shufflevector") return true;
  return type.lanes > 1 && (op === "splat" || worksOnLanes(op));
}

/** These work on each lane too, though no operator folds them. */
const UNFOLDED = new Set(
  `addrspacecast fmuladd frem fcopysign fminimum fmaximum fpow fpowi fexp fexp2 fexp10 flog flog2 flog10 fsin fcos ftan fasin
  facos fatan fatan2 fsinh fcosh ftanh fround lround llround lrint llrint fp_to_sint fp_to_uint`.split(/\s+/),
);

function worksOnLanes(op: string): boolean {
  return isLanewise(op) || UNFOLDED.has(op);
}

export function splitVector(graph: Graph, node: Node): Node {
  const { op, type } = node;
  if (!worksOnLanes(op)) return moveLanes(graph, node);
  const low = lowerHalf(type.lanes);
  return graph.make("concat", type, [onLanes(graph, node, 0, low), onLanes(graph, node, low, type.lanes - low)]);
}

function moveLanes(graph: Graph, node: Node): Node {
  const { op, type, args } = node;
  const isLane = (index: Node, lane: number): Node =>
    graph.make("seteq", I1, [index, graph.constant(index.type, BigInt(lane))]);
  const element = withLanes(type, 1);
  if (op === "extractelement") {
    let chosen = lanesOf(graph, args[0], 0, 1);
    for (let lane = 1; lane < Math.min(args[0].type.lanes, 2 ** args[1].type.bits); lane++) {
      chosen = graph.make("select", type, [isLane(args[1], lane), lanesOf(graph, args[0], lane, 1), chosen]);
    }
    return chosen;
  }
  if (op === "insertelement") {
    return byLane(graph, type, (lane) =>
      lane < 2 ** args[2].type.bits
        ? graph.make("select", element, [isLane(args[2], lane), args[1], lanesOf(graph, args[0], lane, 1)])
        : lanesOf(graph, args[0], lane, 1),
    );
  }
  if (op === "splat") return byLane(graph, type, () => args[0]);
  const count = args[0].type.lanes;
  return byLane(graph, type, (lane) => {
    const source = (node.data as readonly number[])[lane];
    return source < 0 ? graph.undef(element) : lanesOf(graph, args[source < count ? 0 : 1], source % count, 1);
  });
}

function lanesOf(graph: Graph, vector: Node, first: number, count: number): Node {
  return graph.extract(withLanes(vector.type, count), vector, first * vector.type.laneBits);
}

function onLanes(graph: Graph, { op, type, args }: Node, first: number, count: number): Node {
  const parts = args.slice();
  for (let index = 0; index < args.length; index++)
    if (args[index].type.lanes > 1) parts[index] = lanesOf(graph, args[index], first, count);
  return graph.make(op, withLanes(type, count), parts);
}

/** The largest power of two below a count. */
export function lowerHalf(lanes: number): number {
  return 1 << (31 - Math.clz32(lanes - 1));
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
