// Short ways to make the nodes that stand in for another.
import type { Node } from "../../../runtime/match/node.ts";
import { conditionType, integerType, type ValueType } from "../../../runtime/match/value-type.ts";
import type { Graph } from "../graph/graph.ts";

/** Operations on one type, whose operands may be numbers. */
export class TypedBuilder {
  readonly graph: Graph;
  readonly type: ValueType;

  constructor(graph: Graph, type: ValueType) {
    this.graph = graph;
    this.type = type;
  }

  value(operand: Node | number | bigint): Node {
    return typeof operand === "object" ? operand : this.graph.constant(this.type, BigInt(operand));
  }

  make(op: string, ...operands: (Node | number | bigint)[]): Node {
    return this.graph.make(
      op,
      op.startsWith("set") ? conditionType(this.type) : this.type,
      operands.map((each) => this.value(each)),
    );
  }

  /** `count` bits of a node from `offset` up, extended to this type. */
  field(node: Node, offset: number, count: number, extension: string): Node {
    return this.make(extension, this.graph.extract(integerType(count), node, offset));
  }
}
