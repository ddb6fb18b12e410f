// What one phase keeps about each node. A `Map` would hold the same, at several times the cost.
import { emptyList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { Graph } from "./graph.ts";

export class NodeMap<T> {
  private readonly graph: Graph;
  private readonly values = emptyList<T | undefined>();

  constructor(graph: Graph) {
    this.graph = graph;
  }

  get({ index }: Node): T | undefined {
    return index >= 0 && index < this.values.length ? this.values[index] : undefined;
  }

  set(node: Node, value: T): T {
    if (node.index < 0) node.index = this.graph.nextIndex++;
    const { values } = this;
    while (values.length <= node.index) values.push(undefined);
    values[node.index] = value;
    return value;
  }
}
