// Replaces an operation that no pattern takes. An integer is widened to a word or done in halves, and the description's
// and the prelude's `Expand` rules have the rest.
import { mapList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { integerType, isScalarInteger, type ValueType } from "../../../runtime/match/value-type.ts";
import type { Graph } from "../graph/graph.ts";
import type { Patterns, Stage } from "../patterns/patterns.ts";
import { Support } from "../patterns/support.ts";
import { legalizeAccess } from "./accesses.ts";
import { TypedBuilder } from "./builder.ts";
import { divideByConstant } from "./division.ts";
import { inHalves } from "./halves.ts";
import { legalizeExtension, legalizeSlice } from "./slices.ts";
import { widen } from "./widening.ts";

export class Legalizer {
  /** Whether the load that is offered next is used as signed. */
  prefersSign = false;
  /** The node that an `Expand` rule is replacing. A simplification must not turn the result back into it. */
  expanding: Node | undefined = undefined;
  readonly graph: Graph;
  readonly patterns: Patterns;
  readonly support: Support;
  readonly word: ValueType;
  private readonly expand: Stage;

  constructor(graph: Graph, patterns: Patterns) {
    this.graph = graph;
    this.patterns = patterns;
    this.support = Support.of(patterns);
    this.word = integerType(patterns.table.wordBits);
    this.expand = patterns.stage("expand");
  }

  /** Undefined if the node is to stay. */
  legalize(node: Node): Node | undefined {
    const { op, args } = node;
    if (args.length === 0 && !node.pinned) return undefined;
    if (this.graph.hasVectors && this.patterns.table.hooks?.keeps?.(node, this.patterns)) return undefined;
    if (op === "extract" || op === "concat") return legalizeSlice(this, node);
    if (op === "udiv" || op === "urem" || op === "sdiv" || op === "srem") return this.division(node);
    if (op === "bitcast" || op.endsWith("_sequence") || this.support.takes(node)) return undefined;
    // A pattern may take a wide product of narrow numbers.
    if (op === "mul" && node.type.bits > this.word.bits && this.patterns.match("select", node, this.graph))
      return undefined;
    if (op === "load" || op === "store") return legalizeAccess(this, node);
    if (op === "zext" || op === "sext" || op === "anyext") return legalizeExtension(this, node);
    return this.resize(node) ?? this.expandByRule(node);
  }

  /** The least size that is a word times a power of two, and has room for a type. */
  roomFor({ bits }: ValueType): ValueType {
    let size = this.word.bits;
    while (size < bits) size *= 2;
    return integerType(size);
  }

  private division(node: Node): Node | undefined {
    const { op, type, args } = node;
    const isWhole = type === this.roomFor(type);
    const multiplies = this.support.selects("mul", this.word, [this.word, this.word], node.divergent);
    const byConstant = isWhole && args[1].op === "imm" ? divideByConstant(this.graph, node, multiplies) : undefined;
    if (byConstant || this.support.takes(node)) return byConstant;
    const quotient = op[0] === "u" ? "udiv" : "sdiv";
    if (op === quotient || !this.support.selects(quotient, type, [type, type], node.divergent))
      return this.resize(node) ?? this.expandByRule(node);
    const on = new TypedBuilder(this.graph, type);
    return on.make("sub", args[0], on.make("mul", on.make(quotient, args[0], args[1]), args[1]));
  }

  private resize(node: Node): Node | undefined {
    const { op, args } = node;
    const { graph } = this;
    const type = op.startsWith("set") || op.endsWith("_to_fp") ? args[0].type : node.type;
    if (op === "select" && !isScalarInteger(type) && args[0].type.lanes === 1) {
      const bits = integerType(type.bits);
      const operands = mapList(args, (arg, at) => (at === 0 ? arg : graph.make("bitcast", bits, [arg])));
      return graph.make("bitcast", type, [graph.make(op, bits, operands)]);
    }
    if (!isScalarInteger(type)) return undefined;
    const room = this.roomFor(type);
    return room !== type ? widen(this, node, type, room) : room !== this.word ? inHalves(this, node, type) : undefined;
  }

  private expandByRule(node: Node): Node | undefined {
    const { graph, patterns } = this;
    const match = patterns.match(this.expand, node, graph);
    if (match === undefined || patterns.match("select", node, graph)) return undefined;
    const outer = this.expanding;
    this.expanding = node;
    const result = patterns.resultOf(match, graph);
    this.expanding = outer;
    return result;
  }
}
