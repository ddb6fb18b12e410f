// The operands of loads and stores. A pointer is an integer.
import type { Node } from "../../../runtime/match/node.ts";
import type { ValueType } from "../../../runtime/match/value-type.ts";
import type { Graph } from "./graph.ts";

/** The `data` of an access that may not be joined with another. */
export const VOLATILE = "volatile";

export interface MemoryPlace {
  readonly address: Node;
  readonly space: number;
  /** In bytes. */
  readonly alignment: number;
}

export function accessArgs(graph: Graph, address: Node, space: number, alignment: number): Node[] {
  return [address, graph.word(space), graph.word(alignment)];
}

/** The operands for what is `offset` bytes on from a place. */
export function argsAt(graph: Graph, { address, space, alignment }: MemoryPlace, offset: number): Node[] {
  const kept = offset === 0 ? alignment : Math.min(alignment, offset & -offset);
  return accessArgs(graph, offsetBy(graph, address, offset), space, kept);
}

export function offsetBy(graph: Graph, address: Node, offset: number): Node {
  return offset === 0 ? address : graph.make("add", address.type, [address, graph.integer(address.type, offset)]);
}

export function resize(graph: Graph, node: Node, type: ValueType, extension: string): Node {
  return graph.make(type.bits < node.type.bits ? "vtrunc" : extension, type, [node]);
}
