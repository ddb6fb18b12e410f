// Vector constants. One that repeats a word is a splat, and any other is loaded from the function's pool.

import {
  fromLanes,
  type Graph,
  I32,
  laneOf,
  type Node,
  type Patterns,
  remember,
  splatValue,
  typeNamed,
  type ValueType,
} from "tdgen/runtime/isel";
import { vectorLength } from "../../shuffle/machine.js";
import { keyOf } from "../../shuffle/plan.js";
import { bytesType } from "./types.js";

/** The vectors that a load's offset reaches from one address. */
export const PAGE = 16;

/** Stands for the address of some tables until the function is printed. */
export class Page {
  readonly number: number;

  constructor(number: number) {
    this.number = number;
  }

  toString(): string {
    return `page ${this.number}`;
  }
}

/** Stands for a table's offset in its page. Only those that the chosen code loads get a place there. */
export class ConstantTable {
  readonly number: number;
  readonly bytes: Uint8Array;
  readonly page: number;

  constructor(number: number, bytes: Uint8Array) {
    this.number = number;
    this.bytes = bytes;
    this.page = Math.floor(number / PAGE);
  }

  toString(): string {
    return `table ${this.number}`;
  }
}

const pools = new WeakMap<Graph, Map<string, ConstantTable>>();

export function loadTable(bytes: Uint8Array, graph: Graph, patterns: Patterns): Node {
  const pool = remember(pools, graph, () => new Map<string, ConstantTable>());
  const table = remember(pool, keyOf(bytes), () => new ConstantTable(pool.size, bytes));
  const page = graph.instruction(patterns.instruction("A2_tfrsi"), I32, [graph.text(new Page(table.page))]);
  return graph.instruction(patterns.instruction("V6_vL32b_ai"), bytesType(bytes.length), [page, graph.text(table)]);
}

export function lowerConstant({ type, value }: Node, graph: Graph, patterns: Patterns): Node {
  const length = vectorLength(patterns);
  const [bytes, words] = [bytesType(length), typeNamed(`v${length / 4}i32`)];
  const vector = (bits: bigint): Node => {
    const word = laneOf(bits, words, 0);
    if (bits === splatValue(words, word))
      return graph.instruction(patterns.instruction("V6_lvsplatw"), bytes, [graph.constant(I32, word)]);
    const table = Uint8Array.from({ length }, (_, at) => Number(laneOf(bits, bytes, at)));
    return loadTable(table, graph, patterns);
  };
  if (type.laneBits === 1) {
    const size = length / type.lanes;
    const lanes = vector(fromLanes(bytes, (at) => -laneOf(value, type, Math.floor(at / size))));
    return graph.instruction(patterns.instruction("V6_vandvrt"), type, [lanes, graph.constant(I32, -1n)]);
  }
  // A short one is repeated, in case that makes it a splat.
  const filled = type.bits < bytes.bits ? value * (bytes.mask / type.mask) : value;
  const parts = Array.from({ length: Math.ceil(type.bits / bytes.bits) }, (_, index) =>
    vector(BigInt.asUintN(bytes.bits, filled >> BigInt(index * bytes.bits))),
  );
  return joinVectors(type, parts, graph);
}

/** Whole vectors as a value of a type, which may leave the end of the last unused. */
export function joinVectors(type: ValueType, parts: readonly Node[], graph: Graph): Node {
  // These are not folded, which could lead back to the node that they are to replace.
  return parts.length > 1
    ? graph.unique("concat", type, parts)
    : graph.unique("extract", type, [parts[0], graph.constant(I32, 0n)]);
}
