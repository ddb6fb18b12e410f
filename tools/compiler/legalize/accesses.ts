// Loads and stores of a size or an alignment that no pattern takes.

import type { Node } from "../../../runtime/match/node.ts";
import { integerType, isScalarInteger, UNTYPED, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import { argsAt } from "../graph/accesses.ts";
import { loadedAt, reinterpret } from "../graph/byte-order.ts";
import type { Graph } from "../graph/graph.ts";
import { lowerHalf } from "../graph/lanes.ts";
import type { Legalizer } from "./legalizer.ts";

const EXTENDING_LOADS = [
  ["zextload", "sextload"],
  ["sextload", "zextload"],
];

export function legalizeAccess(
  { graph, word, patterns, support, prefersSign }: Legalizer,
  node: Node,
): Node | undefined {
  const { op, args } = node;
  const type = op === "load" ? node.type : args[0].type;
  const place = args.slice(-3);
  const bytes = Math.ceil(type.bits / 8);
  const integer = integerType(8 * bytes);
  const { isBigEndian } = patterns.layout;
  if (patterns.match("select", node, graph)) return undefined;
  if (type !== integer) {
    if (op === "load") return loadedAt(graph, type, graph.make(op, integer, place), 0, isBigEndian);
    const bits = reinterpret(graph, integerType(type.bits), args[0], isBigEndian);
    return graph.make(op, UNTYPED, [graph.make("zext", integer, [bits]), ...place]);
  }
  if (op === "load" && type.bits < word.bits) {
    const extension = EXTENDING_LOADS[Number(prefersSign)].find((each) => support.extendsLoad(node, each));
    const operands = [place[0], place[1], place[2], graph.word(type.bits)];
    if (extension) return graph.extract(type, graph.make(extension, word, operands), 0);
  }
  // An aligned word is not split: without a pattern for one, the address space is out of reach.
  if (bytes === 1 || (type === word && place[2].value >= bytes)) return undefined;
  const low = integerType(8 * lowerHalf(bytes));
  return inTwo(graph, node, low, integerType(type.bits - low.bits), isBigEndian);
}

/** An access of a vector, as one of each half of its lanes. */
export function splitAccess(graph: Graph, node: Node): Node | undefined {
  const { type } = node.op === "load" ? node : node.args[0];
  if (isScalarInteger(type) || type.lanes === 1 || type.laneBits % 8 !== 0) return undefined;
  const low = lowerHalf(type.lanes);
  return inTwo(graph, node, withLanes(type, low), withLanes(type, type.lanes - low), false);
}

function inTwo(
  graph: Graph,
  { op, type, args, data }: Node,
  low: ValueType,
  high: ValueType,
  isHighFirst: boolean,
): Node {
  const first = args.length - 3;
  const place = {
    address: args[first],
    space: Number(args[first + 1].value),
    alignment: Number(args[first + 2].value),
  };
  const access = (part: ValueType, bit: number, offset: number): Node => {
    const operands = argsAt(graph, place, offset / 8);
    return op === "load"
      ? graph.make(op, part, operands, data)
      : graph.make(op, type, [graph.extract(part, args[0], bit), ...operands], data);
  };
  const parts = [access(low, 0, isHighFirst ? high.bits : 0), access(high, low.bits, isHighFirst ? 0 : low.bits)];
  return graph.make(op === "load" ? "concat" : "sequence", type, parts);
}
