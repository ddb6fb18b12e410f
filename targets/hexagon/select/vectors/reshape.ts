// Brings an operation on any vectors to the types that patterns take. One that is too long is split, one that is too
// short gets more lanes, and one that HVX lacks is done lane by lane.
import {
  canSplit,
  conditionType,
  fromLanes,
  type Graph,
  I1,
  I32,
  integerType,
  laneOf,
  Node,
  type Patterns,
  splatValue,
  splitAccess,
  splitVector,
  UNTYPED,
  type ValueType,
  withLanes,
} from "tdgen/runtime/isel";
import { vectorLength } from "../../shuffle/machine.js";
import { movesBytes } from "./origins.js";
import { hasHvxLanes, isConditions, isMask, isVector, vectorOf } from "./types.js";

/** With fewer lanes, or no more bits than a scalar pair has, the way to a vector register and back is not worth it. */
const FEWEST_LANES = 8;
const PAIR_BITS = 64;
const EXTENSIONS = new Set(["zext", "sext", "anyext"]);

export function reshape(node: Node, graph: Graph, patterns: Patterns): Node | undefined {
  const { op, type, args } = node;
  if (type.lanes === 1 && args[0].type.lanes === 1) return undefined;
  const reshaper = new Reshaper(graph, patterns);
  if (op === "load" || op === "store") return reshaper.access(node);
  if (op === "extractelement" || op === "insertelement") return reshaper.indexed(node);
  // These are lowered as they are, unless their lanes are neither bits nor bytes.
  if (op === "splat" || op === "shufflevector")
    return type.laneBits === 1 || movesBytes(node) ? undefined : splitVector(graph, node);
  return canSplit(node) ? reshaper.lanewise(node) : undefined;
}

class Reshaper {
  private readonly graph: Graph;
  private readonly patterns: Patterns;
  /** Of a vector register. */
  private readonly bits: number;

  constructor(graph: Graph, patterns: Patterns) {
    this.graph = graph;
    this.patterns = patterns;
    this.bits = 8 * vectorLength(patterns);
  }

  access(node: Node): Node | undefined {
    const { graph, patterns } = this;
    const { op, args } = node;
    const { type } = op === "load" ? node : args[0];
    if (type.bits <= PAIR_BITS) return undefined;
    if (!isVector(type, patterns) || type.bits > 2 * this.bits) return splitAccess(graph, node);
    if (!type.isFloat) return undefined;
    const integers = vectorOf(type.laneBits, type.lanes);
    return op === "load"
      ? graph.make("bitcast", type, [graph.make(op, integers, args)])
      : graph.make(op, UNTYPED, args.with(0, graph.make("bitcast", integers, [args[0]])));
  }

  /** An element whose index is not a constant. */
  indexed(node: Node): Node {
    const { graph, patterns } = this;
    const { op, type, args } = node;
    const [vector] = args;
    const { lanes, laneBits } = vector.type;
    const given = args[args.length - 1];
    if (!isVector(vector.type, patterns) || lanes > 2 ** laneBits) return splitVector(graph, node);
    const index = given.type.bits > I32.bits ? graph.extract(I32, given, 0) : graph.make("zext", I32, [given]);
    const byNumber = (name: string, value: Node, number: number): Node =>
      graph.make(name, name === "setult" ? I1 : I32, [value, graph.constant(I32, BigInt(number))]);
    if (op === "insertelement") {
      const numbers = vectorOf(laneBits, lanes);
      const wanted = graph.make("splat", numbers, [graph.extract(integerType(laneBits), index, 0)]);
      const isLane = graph.make("seteq", conditionType(type), [
        wanted,
        graph.constant(numbers, fromLanes(numbers, BigInt)),
      ]);
      return graph.make("select", type, [isLane, graph.make("splat", type, [args[1]]), vector]);
    }
    if (vector.type.bits > this.bits) {
      const half = withLanes(vector.type, lanes / 2);
      const within = byNumber("and", index, half.lanes - 1);
      const choices = [0, half.bits].map((at) => graph.make(op, type, [graph.extract(half, vector, at), within]));
      return graph.make("select", type, [byNumber("setult", index, half.lanes), ...choices]);
    }
    const byte = byNumber("mul", index, laneBits / 8);
    const whole = graph.make("bitcast", vectorOf(32, this.bits / 32), [this.padded(vector, this.bits / laneBits)]);
    const word = graph.make("word_at", I32, [whole, byte]);
    return graph.extract(type, graph.make("srl", I32, [word, byNumber("shl", byNumber("and", byte, 3), 3)]), 0);
  }

  lanewise(node: Node): Node | undefined {
    const { graph, patterns } = this;
    const { op, type, args } = node;
    const types = [node, ...args].map((each) => each.type).filter(({ lanes }) => lanes > 1);
    const sizes = types.map(({ laneBits }) => laneBits).filter((size) => size > 1);
    const widest = Math.max(...sizes);
    const isWorthIt = type.lanes >= FEWEST_LANES && (sizes.length === 0 || type.lanes * widest > PAIR_BITS);
    if (!isWorthIt || !types.every((each) => isConditions(each) || hasHvxLanes(each))) return this.inScalars(node);
    if (op === "select" && args[0].type === I1)
      return graph.make(op, type, args.with(0, graph.make("splat", conditionType(type), [args[0]])));
    if (op === "anyext") return graph.make("zext", type, args);

    const lanes = sizes.length === 0 ? this.maskLanes(node) : this.bits / Math.min(...sizes);
    if (type.lanes > lanes) {
      // A condition on a pair is the conditions on its halves.
      const isPair = sizes.length === types.length && patterns.match("select", node, graph) !== undefined;
      return isPair ? undefined : splitVector(graph, node);
    }
    if (widest === 4 * Math.min(...sizes) && (op === "vtrunc" || EXTENSIONS.has(op))) {
      if (type.lanes * widest > 2 * this.bits) return splitVector(graph, node);
      return graph.make(op, type, [graph.make(op, vectorOf(widest / 2, type.lanes), args)]);
    }
    if (type.lanes < lanes) {
      const widened = (each: ValueType): ValueType => (each.lanes > 1 ? withLanes(each, lanes) : each);
      const probe = new Node(
        op,
        widened(type),
        args.map((arg) => new Node("argument", widened(arg.type), [])),
      );
      if (!patterns.match("select", probe) && !patterns.match("expand", probe)) return splitVector(graph, node);
      return graph.extract(
        type,
        graph.make(
          op,
          probe.type,
          args.map((arg) => this.padded(arg, lanes)),
        ),
        0,
      );
    }
    if (patterns.match("select", node, graph)) return undefined;
    return patterns.apply("expand", node, graph)?.result ?? splitVector(graph, node);
  }

  private inScalars(node: Node): Node | undefined {
    const { graph, patterns } = this;
    const { op, type, args } = node;
    if (patterns.match("select", node, graph)) return undefined;
    const isBitwise = op === "and" || op === "or" || op === "xor" || (op === "select" && args[0].type === I1);
    if (!isBitwise || type.laneBits === 1 || type.bits > PAIR_BITS) return splitVector(graph, node);
    const whole = integerType(type.bits);
    const operands = args.map((arg) => (arg.type === type ? graph.make("bitcast", whole, [arg]) : arg));
    return graph.make("bitcast", type, [graph.make(op, whole, operands)]);
  }

  /** For logic on conditions: the lanes of the predicate that an operand is already in, or else of the least with room. */
  private maskLanes({ type, args }: Node): number {
    if (
      args.some(({ op, args: [first] }) => op === "concat" && first.type.lanes === type.lanes / 2 && this.fills(first))
    )
      return type.lanes / 2;
    const source = args.find((arg) => isStartOf(arg) && this.fills(arg.args[0]))?.args[0];
    const least = Math.max(2 ** Math.ceil(Math.log2(type.lanes)), this.bits / 32);
    return source && type.lanes < this.bits / 32 ? source.type.lanes : Math.min(least, this.bits / 8);
  }

  private fills({ type }: Node): boolean {
    return isMask(type, this.patterns) && type.lanes >= this.bits / 32;
  }

  /** The lanes that are added hold anything. */
  private padded(node: Node, lanes: number): Node {
    const { graph } = this;
    const { op, type, args, value } = node;
    if (type.lanes === 1 || type.lanes === lanes) return node;
    const wide = withLanes(type, lanes);
    if (op === "splat") return graph.make(op, wide, args);
    if (op === "imm") {
      const first = laneOf(value, type, 0);
      return graph.constant(wide, node.is(first) ? splatValue(wide, first) : value);
    }
    if (isStartOf(node) && args[0].type.bits >= wide.bits && isConditions(args[0].type) === isConditions(type))
      return graph.extract(wide, args[0], 0);
    return graph.make("concat", wide, [node, graph.undef(withLanes(type, lanes - type.lanes))]);
  }
}

const isStartOf = ({ op, args }: Node): boolean => op === "extract" && args[1].value === 0n;
