// Which bits of each node its users read, and the simpler nodes that will do where some are not.

import type { Node } from "../../../runtime/match/node.ts";
import { I32, isScalarInteger } from "../../../runtime/match/value-type.ts";
import { bitLength, lowMask, trailingZeros } from "../graph/bit-counts.ts";
import type { Graph } from "../graph/graph.ts";
import { visitOf } from "./visits.ts";

const ALL = undefined;

/**
 * The nodes' visits have no demand yet. Only constants narrow one, as what else is known of a node may stop being true
 * once it is simplified.
 */
export function markDemandedBits(nodes: readonly Node[], roots: readonly Node[]): void {
  for (let at = 0; at < roots.length; at++) visitOf(roots[at]).demand = ALL;
  for (let at = nodes.length - 1; at >= 0; at--) {
    const node = nodes[at];
    const { demand } = visitOf(node);
    for (let index = 0; index < node.args.length; index++) {
      const arg = visitOf(node.args[index]);
      if (arg.demand === ALL) continue;
      const { mask } = node.args[index].type;
      const added = demandOn(node, demand, index);
      const all = added === ALL ? ALL : (arg.demand | added) & mask;
      arg.demand = all === ALL || all === mask ? ALL : all;
    }
  }
}

function demandOn({ op, type, args }: Node, demand: bigint | undefined, index: number): bigint | undefined {
  if (op === "bitcast" || op === "xor") return demand;
  if (op === "select") return index === 0 ? ALL : demand;
  if (op === "extract") return (demand ?? type.mask) << args[1].value;
  const constant = index === 0 && args.length > 1 && args[1].op === "imm" ? args[1].value : undefined;
  if (demand === ALL && constant === undefined) return ALL;
  const read = demand ?? type.mask;
  if (op === "concat") return read >> BigInt(bitsBefore(args, index));
  if (op === "and") return read & (constant ?? -1n);
  if (op === "or") return read & ~(constant ?? 0n);
  if (type.lanes > 1) return ALL;
  const amount = constant !== undefined && constant < type.bits ? constant : undefined;
  switch (op) {
    case "add":
    case "sub":
    case "mul":
      return demand === ALL ? ALL : lowMask(bitLength(demand));
    case "shl":
      return index === 1 ? ALL : amount === undefined ? lowMask(bitLength(read)) : read >> amount;
    case "srl":
      return amount === undefined ? ALL : read << amount;
    case "sra":
      return amount === undefined ? ALL : withSign(read << amount, type.bits);
    case "zext":
    case "anyext":
      return read;
    case "sext":
      return withSign(read, args[0].type.bits);
    default:
      return ALL;
  }
}

function bitsBefore(parts: readonly Node[], index: number): number {
  let bits = 0;
  for (let at = 0; at < index; at++) bits += parts[at].type.bits;
  return bits;
}

function withSign(demand: bigint, bits: number): bigint {
  return demand >> BigInt(bits) === 0n ? demand : demand | (1n << BigInt(bits - 1));
}

/** A node that has the demanded bits of `node`, made from its new arguments, if a simpler one does. */
export function narrow(graph: Graph, { op, type }: Node, args: readonly Node[], demand: bigint): Node | undefined {
  if (demand === 0n) return graph.undef(type);
  if (op === "and" || op === "or" || op === "xor") return narrowLogic(graph, op, args[0], args[1], demand);
  if (!isScalarInteger(type) || args.length === 0) return undefined;
  const a = args[0];
  const reach = bitLength(demand);
  if (op === "zext" || op === "sext") return reach <= a.type.bits ? graph.make("anyext", type, args) : undefined;
  if (args.length !== 2) return undefined;
  const b = args[1];
  const isShortShift = op === "shl" && b.op === "imm" && b.value < I32.bits;
  const isLowFirst = isShortShift || op === "add" || op === "sub" || op === "mul";
  if (type.bits > I32.bits && reach <= I32.bits && isLowFirst)
    return graph.make("anyext", type, [graph.make(op, I32, [graph.extract(I32, a, 0), graph.extract(I32, b, 0)])]);
  if (op === "add" || op === "sub")
    return isZeroBelow(b, reach) ? a : op === "add" && isZeroBelow(a, reach) ? b : undefined;
  if (op !== "sra" && op !== "srl") return undefined;
  if (op === "sra" && trailingZeros(demand, type.bits) >= type.bits - a.signBits) return a;
  if (b.op !== "imm" || reach + Number(b.value) > type.bits) return undefined;
  if (a.op === "shl" && a.args[1] === b) return a.args[0];
  return op === "sra" ? graph.make("srl", type, args) : undefined;
}

function narrowLogic(graph: Graph, op: string, a: Node, b: Node, demand: bigint): Node | undefined {
  if (!a.hasKnownBits && !b.hasKnownBits) return undefined;
  const { type } = a;
  if (op === "xor" && b.op === "imm" && (demand & b.value) === demand && b.value !== type.mask)
    return graph.make(op, type, [a, graph.constant(type, -1n)]);
  if ((demand & unchangedBits(op, a, b)) === demand) return a;
  return (demand & unchangedBits(op, b, a)) === demand ? b : undefined;
}

/** The bits of `kept` that pass through a logical operation as they are. */
function unchangedBits(op: string, kept: Node, other: Node): bigint {
  return op === "and" ? kept.zeros | other.ones : op === "or" ? kept.ones | other.zeros : other.zeros;
}

function isZeroBelow({ hasKnownBits, zeros }: Node, bits: number): boolean {
  return hasKnownBits && (lowMask(bits) & ~zeros) === 0n;
}
