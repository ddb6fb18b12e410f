// A vector's first lane is its lowest bits here, in either byte order. In memory it comes first, so on a big-endian
// processor it is the highest bits of the integer that has the same bytes.

import type { Node } from "../../../runtime/match/node.ts";
import { type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import { roundUp } from "../../../runtime/round-up.ts";
import type { Graph } from "./graph.ts";
import { byLane } from "./lanes.ts";

export function reverseLanes(graph: Graph, node: Node): Node {
  const { type } = node;
  const lane = withLanes(type, 1);
  return type.lanes === 1
    ? node
    : byLane(graph, type, (at) => graph.extract(lane, node, type.bits - (at + 1) * lane.bits));
}

/** The value of another type that has the same bytes in memory, as LLVM's `bitcast` is. */
export function reinterpret(graph: Graph, type: ValueType, node: Node, isBigEndian: boolean): Node {
  if (!isBigEndian || type.lanes === node.type.lanes) return graph.make("bitcast", type, [node]);
  return reverseLanes(graph, graph.make("bitcast", type, [reverseLanes(graph, node)]));
}

/** What lies `offset` bytes into the memory that an integer was loaded from. */
export function loadedAt(graph: Graph, type: ValueType, whole: Node, offset: number, isBigEndian: boolean): Node {
  if (!isBigEndian) return graph.extract(type, whole, 8 * offset);
  return reverseLanes(graph, graph.extract(type, whole, whole.type.bits - 8 * offset - roundUp(type.bits, 8)));
}

/** The integer that stores these values one after another. Each is whole bytes. */
export function storedAs(graph: Graph, type: ValueType, values: readonly Node[], isBigEndian: boolean): Node {
  return graph.make("concat", type, isBigEndian ? values.map((each) => reverseLanes(graph, each)).reverse() : values);
}
