// Short ways to make the nodes that stand in for another.
import type { Node } from "../../../runtime/match/node.ts";
import { conditionType, integerType, splatValue, type ValueType } from "../../../runtime/match/value-type.ts";
import type { Graph } from "../graph/graph.ts";

type BuilderOperand = Node | number | bigint;

/** Operations on one type, whose operands may be numbers. */
export class TypedBuilder {
  readonly graph: Graph;
  readonly type: ValueType;

  constructor(graph: Graph, type: ValueType) {
    this.graph = graph;
    this.type = type;
  }

  /** A number stands in each lane. */
  value(operand: BuilderOperand): Node {
    const { graph, type } = this;
    if (typeof operand === "object") return operand;
    return typeof operand === "number" && type.lanes === 1
      ? graph.integer(type, operand)
      : graph.constant(type, splatValue(type, BigInt(operand)));
  }

  make(op: string, first: BuilderOperand, second?: BuilderOperand, third?: BuilderOperand): Node {
    const { graph } = this;
    const type = op.startsWith("set") ? conditionType(this.type) : this.type;
    if (second === undefined) return graph.make(op, type, [this.value(first)]);
    if (third === undefined) return graph.make(op, type, [this.value(first), this.value(second)]);
    return graph.make(op, type, [this.value(first), this.value(second), this.value(third)]);
  }

  /** `count` bits of a node from `offset` up, extended to this type. */
  field(node: Node, offset: number, count: number, extension: string): Node {
    return this.make(extension, this.graph.extract(integerType(count), node, offset));
  }
}
