// Folds the operations that only move bits about, so that each arrangement has one spelling.

import { append } from "../../../runtime/match/lists.ts";
import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import { integerType, isScalarInteger, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import type { Graph } from "./graph.ts";

/** A simpler node for the operation, if there is one. */
export function foldSlices(graph: Graph, op: string, type: ValueType, args: readonly Node[]): Node | undefined {
  const first = args[0];
  switch (op) {
    case "bitcast":
      if (first.type === type) return first;
      if (first.op === "undef") return graph.undef(type);
      return first.op === "bitcast" || first.op === "concat" || first.op === "extract"
        ? graph.make(first.op, type, first.args)
        : undefined;
    case "vtrunc":
      return type.lanes === 1 ? graph.extract(type, first, 0) : undefined;
    case "zext":
    case "sext":
    case "splat":
      return first.type === type ? first : undefined;
    case "anyext":
      return first.type === type ? first : isLowEnd(first, type) ? first.args[0] : undefined;
    case "extract":
      return foldExtract(graph, type, first, Number(args[1].value));
    case "concat":
      return foldConcat(graph, type, args);
    default:
      return undefined;
  }
}

/** Whether a scalar is the low bits of a scalar of a type. */
function isLowEnd({ op, type, args }: Node, of: ValueType): boolean {
  return op === "extract" && args[0].type === of && of.lanes === 1 && type.lanes === 1 && args[1].value === 0n;
}

function foldExtract(graph: Graph, type: ValueType, whole: Node, offset: number): Node | undefined {
  if (type.bits === whole.type.bits) return graph.make("bitcast", type, [whole]);
  const inner = whole.args.at(0) ?? whole;
  switch (whole.op) {
    case "undef":
      return graph.undef(type);
    case "bitcast":
      return graph.extract(type, inner, offset);
    case "extract":
      return graph.extract(type, inner, offset + Number(whole.args[1].value));
    case "splat":
      return type.laneBits === inner.type.bits && offset % type.laneBits === 0
        ? graph.make("splat", type, [graph.make("bitcast", withLanes(type, 1), [inner])])
        : undefined;
    case "concat":
      return extractParts(graph, type, whole.args, offset);
    case "zext":
    case "sext":
    case "anyext":
      if (whole.type.lanes > 1) return undefined;
      if (offset + type.bits <= inner.type.bits) return graph.extract(type, inner, offset);
      return offset === 0 && isScalarInteger(type) ? graph.make(whole.op, type, [inner]) : undefined;
    default:
      return undefined;
  }
}

function extractParts(graph: Graph, type: ValueType, parts: readonly Node[], start: number): Node {
  let pieces = NO_NODES;
  const end = start + type.bits;
  for (let index = 0, at = 0; at < end && index < parts.length; at += parts[index++].type.bits) {
    const part = parts[index];
    const from = Math.max(start, at);
    const bits = Math.min(end, at + part.type.bits) - from;
    if (bits <= 0) continue;
    const piece = bits === part.type.bits ? part : graph.extract(pieceType(part.type, bits), part, from - at);
    if (bits === type.bits) return piece.type === type ? piece : graph.make("bitcast", type, [piece]);
    pieces = append(pieces, piece);
  }
  return graph.make("concat", type, pieces);
}

function pieceType(whole: ValueType, bits: number): ValueType {
  return bits % whole.laneBits === 0 ? withLanes(whole, bits / whole.laneBits) : integerType(bits);
}

function foldConcat(graph: Graph, type: ValueType, parts: readonly Node[]): Node | undefined {
  if (parts.length === 1) return graph.make("bitcast", type, parts);
  const first = parts[0];
  if (first.op === "undef" && parts.every(({ op }) => op === "undef")) return graph.undef(type);
  // Parts are joined again only where they make an aligned part.
  if (first.op !== "extract" || Number(first.args[1].value) % type.bits !== 0) return undefined;
  let next = first.args[1].value;
  for (const { op, args, type: partType } of parts) {
    if (op !== "extract" || args[0] !== first.args[0] || args[1].value !== next) return undefined;
    next += BigInt(partType.bits);
  }
  return graph.make("extract", type, first.args);
}
