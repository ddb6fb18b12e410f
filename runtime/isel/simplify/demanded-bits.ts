// Which bits of each node its users read, and the simpler nodes that will do where some are not.
import type { Graph } from "../graph/graph.ts";
import { lowMask } from "../graph/known-bits.ts";
import type { Node } from "../graph/node.ts";
import { bitLength, trailingZeros } from "../graph/operators.ts";
import { I32, isScalarInteger } from "../graph/value-type.ts";

/** Only constants narrow a demand. What else is known of a node may stop being true once it is simplified. */
export function markDemandedBits(nodes: readonly Node[], roots: readonly Node[]): void {
  for (const root of roots) root.demand = root.type.mask;
  for (let at = nodes.length - 1; at >= 0; at--) {
    const node = nodes[at];
    for (let index = 0; index < node.args.length; index++) {
      const arg = node.args[index];
      if (arg.op !== "imm" && arg.demand !== arg.type.mask)
        arg.demand |= demandOn(node, index, node.demand) & arg.type.mask;
    }
  }
}

function demandOn({ op, type, args }: Node, index: number, demand: bigint): bigint {
  const [first, second] = args;
  if (op === "bitcast" || op === "xor") return demand;
  if (op === "extract") return index === 0 ? demand << second.value : -1n;
  if (op === "concat") return demand >> BigInt(args.slice(0, index).reduce((sum, part) => sum + part.type.bits, 0));
  if (op === "select") return index === 0 ? -1n : demand;
  const constant = second?.op === "imm" && index === 0 ? second.value : undefined;
  if (op === "and") return demand & (constant ?? -1n);
  if (op === "or") return demand & ~(constant ?? 0n);
  if (type.lanes > 1) return -1n;
  const amount = constant !== undefined && constant < type.bits ? constant : undefined;
  switch (op) {
    case "add":
    case "sub":
    case "mul":
      return lowMask(bitLength(demand));
    case "shl":
      return index === 1 ? -1n : amount === undefined ? lowMask(bitLength(demand)) : demand >> amount;
    case "srl":
      return amount === undefined ? -1n : demand << amount;
    case "sra":
      return amount === undefined ? -1n : withSign(demand << amount, type.bits);
    case "zext":
    case "anyext":
      return demand;
    case "sext":
      return withSign(demand, first.type.bits);
    default:
      return -1n;
  }
}

function withSign(demand: bigint, bits: number): bigint {
  return demand >> BigInt(bits) === 0n ? demand : demand | (1n << BigInt(bits - 1));
}

/** A node that has the demanded bits of `node`, made from its new arguments, if a simpler one does. */
export function narrow(graph: Graph, { op, type }: Node, args: readonly Node[], demand: bigint): Node | undefined {
  if (demand === type.mask) return undefined;
  if (demand === 0n) return graph.make("undef", type, []);
  const [a, b] = args;
  const within = (bits: bigint): boolean => (demand & ~bits) === 0n;
  const either = (leaves: (kept: Node, other: Node) => bigint): Node | undefined =>
    within(leaves(a, b)) ? a : within(leaves(b, a)) ? b : undefined;
  if (op === "and") return either((kept, other) => kept.zeros | other.ones);
  if (op === "or") return either((kept, other) => kept.ones | other.zeros);
  if (op === "xor") {
    const inverts = b.op === "imm" && within(b.value) && b.value !== type.mask;
    return inverts ? graph.make(op, type, [a, graph.constant(type, -1n)]) : either((_, other) => other.zeros);
  }
  if (!isScalarInteger(type)) return undefined;
  const reach = bitLength(demand);
  const isShortShift = op === "shl" && b.op === "imm" && b.value < I32.bits;
  if (type.bits > I32.bits && reach <= I32.bits && (isShortShift || ["add", "sub", "mul"].includes(op))) {
    const halves = args.map((arg) => graph.extract(I32, arg, 0));
    return graph.make("anyext", type, [graph.make(op, I32, halves)]);
  }
  const isZeroBelow = (node: Node): boolean => (lowMask(reach) & ~node.zeros) === 0n;
  if (op === "add" || op === "sub") return isZeroBelow(b) ? a : op === "add" && isZeroBelow(a) ? b : undefined;
  if (op === "zext" || op === "sext") return reach <= a.type.bits ? graph.make("anyext", type, args) : undefined;
  if (op !== "sra" && op !== "srl") return undefined;
  if (op === "sra" && trailingZeros(demand, type.bits) >= type.bits - a.signBits) return a;
  if (b.op !== "imm" || reach + Number(b.value) > type.bits) return undefined;
  if (a.op === "shl" && a.args[1] === b) return a.args[0];
  return op === "sra" ? graph.make("srl", type, args) : undefined;
}
