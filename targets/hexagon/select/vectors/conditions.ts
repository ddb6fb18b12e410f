// Moves the lanes of conditions. No instruction does that, so it is done on a vector with bytes for each.
import { fromLanes, type Graph, I1, I32, type Node, type Patterns, type ValueType } from "tdgen/runtime/isel";
import { vectorLength } from "../../shuffle/machine.js";
import { type BitOrigin, type ByteOrigin, bitOrigin, movesBits } from "./origins.js";
import { intoVector, packIntoScalars } from "./shuffles.js";
import { bytesType, isConditions, isInVectors, isMask, vectorOf } from "./types.js";
import { WORD, wordHolding } from "./words.js";

/** Undefined if it deals only in scalar registers, where shifts can do it. */
export function lowerConditions(node: Node, graph: Graph, patterns: Patterns): Node | undefined {
  const { op, type, args } = node;
  const isNeeded =
    [node, ...args].some((each) => isMask(each.type, patterns) || isInVectors(each, patterns)) ||
    (isConditions(type) && (op === "shufflevector" || op === "splat"));
  if (!isNeeded) return undefined;
  const passes = (each: Node): boolean =>
    movesBits(each) && (each.type.laneBits === 1 || each.args[0].type.laneBits === 1);
  const origins = Array.from({ length: type.bits }, (_, bit) => bitOrigin(node, bit, passes));
  const mover = new ConditionMover(graph, patterns);
  if (type === I1) return mover.single(origins[0]);
  return isMask(type, patterns) ? mover.intoMask(type, origins) : mover.intoBits(type, origins);
}

class ConditionMover {
  private readonly graph: Graph;
  private readonly patterns: Patterns;
  private readonly length: number;
  private readonly bytes: ValueType;
  private readonly spread = new Map<Node, Node>();

  constructor(graph: Graph, patterns: Patterns) {
    this.graph = graph;
    this.patterns = patterns;
    this.length = vectorLength(patterns);
    this.bytes = bytesType(this.length);
  }

  single(origin: BitOrigin): Node {
    const { graph, patterns } = this;
    if (origin === undefined) return graph.undef(I1);
    const held = this.byteHolding(origin, 0);
    const bit = 8 * (held.byte % WORD) + (this.isPacked(origin) ? origin.bit % 8 : 0);
    return this.apply("S2_tstbit_i", I1, wordHolding(held, graph, patterns), bit);
  }

  intoMask(type: ValueType, lanes: readonly BitOrigin[]): Node {
    const { graph, patterns, length, bytes } = this;
    const size = length / type.lanes;
    const first = lanes.find(Boolean);
    if (first?.node.type === type && lanes.every((lane, at) => !lane || (lane.node === first.node && lane.bit === at)))
      return first.node;
    const laneAt = (at: number): BitOrigin => lanes[Math.floor(at / size)];
    const origins = Array.from({ length }, (_, at) => {
      const lane = laneAt(at);
      return lane && this.byteHolding(lane, at % size);
    });
    let vector = intoVector(origins, graph, patterns);
    if (lanes.some((lane) => lane && this.isPacked(lane))) {
      const bits = fromLanes(bytes, (at) => {
        const lane = laneAt(at);
        return lane && this.isPacked(lane) ? 1n << BigInt(lane.bit % 8) : 1n;
      });
      vector = this.apply("V6_vand", bytes, vector, graph.constant(bytes, bits));
    }
    return this.apply("V6_vandvrt", type, vector, -1);
  }

  /** Each four lanes are weighted and summed in a word, and two words make a byte. */
  intoBits(type: ValueType, lanes: readonly BitOrigin[]): Node {
    const { length, bytes } = this;
    const origins: ByteOrigin[] = [];
    for (let first = 0; first < lanes.length; first += length) {
      const mask = this.intoMask(vectorOf(1, length), lanes.slice(first, first + length));
      const sums = this.apply("V6_vrmpyub", bytes, this.apply("V6_vandqrt", bytes, mask, 0x08040201), 0x01010101);
      const node = this.apply("V6_vaslw_acc", bytes, sums, this.apply("V6_valignbi", bytes, sums, sums, WORD), 4);
      for (let byte = 0; byte < Math.min(length, lanes.length - first); byte += 8) origins.push({ node, byte });
    }
    return packIntoScalars(type, origins, this.graph, this.patterns);
  }

  /** Whether it shares its byte with other bits. Otherwise the byte is 0 or odd. */
  private isPacked({ node: { type } }: NonNullable<BitOrigin>): boolean {
    return type !== I1 && !isMask(type, this.patterns);
  }

  /** Where a lane has several bytes, it takes the `nearest`. */
  private byteHolding({ node, bit }: NonNullable<BitOrigin>, nearest: number): NonNullable<ByteOrigin> {
    if (node.type === I1) return { node: this.graph.make("zext", vectorOf(8, 1), [node]), byte: 0 };
    if (!isMask(node.type, this.patterns)) return { node, byte: bit >> 3 };
    const size = this.length / node.type.lanes;
    const vector = this.spread.get(node) ?? this.apply("V6_vandqrt", this.bytes, node, -1);
    this.spread.set(node, vector);
    return { node: vector, byte: bit * size + (nearest % size) };
  }

  private apply(name: string, type: ValueType, ...args: (Node | number)[]): Node {
    const { graph, patterns } = this;
    const nodes = args.map((arg) => (typeof arg === "number" ? graph.constant(I32, BigInt(arg)) : arg));
    return graph.instruction(patterns.instruction(name), type, nodes);
  }
}
