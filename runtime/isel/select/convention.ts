// Places a function's arguments and results in registers, as a `CallingConv` says.
import type { Graph } from "../graph/graph.ts";
import { lowMask } from "../graph/known-bits.ts";
import type { Node } from "../graph/node.ts";
import { integerType, isScalarInteger, type ValueType, withLanes } from "../graph/value-type.ts";
import { Unit } from "../machine/code.ts";
import { byLane } from "../simplify/split.ts";
import type { Bank, Passing } from "../tables.ts";

/** A type, with the attributes that LLVM IR gives it in a signature. */
export interface Passed {
  readonly type: ValueType;
  readonly attributes: readonly string[];
}

/** `bits` of a value, from `offset` up, in the low end of its registers. */
export interface Piece {
  readonly bank: number;
  readonly units: readonly Unit[];
  readonly offset: number;
  readonly bits: number;
}

const KINDS = ["inreg", "float", "integer"];

/** The pieces of each value, or undefined for one that has no registers. */
export function placeValues(
  values: readonly Passed[],
  passings: readonly Passing[],
  banks: readonly Bank[],
): (Piece[] | undefined)[] {
  const taken = banks.map(() => new Set<number>());
  return values.map(({ type, attributes }) => {
    const traits = [...attributes, type.isFloat ? "float" : "integer"];
    const passing = passings.find(({ when }) => {
      const types = when.filter((word) => !KINDS.includes(word));
      const hasType = types.length === 0 ? type.laneBits > 1 : types.includes(type.name);
      return hasType && when.every((word) => !KINDS.includes(word) || traits.includes(word));
    });
    if (passing === undefined) return undefined;
    const { bank, registers, aligned, fillsGaps, lanePerRegister } = passing;
    const { bits: size } = banks[bank];
    const step = aligned ? type.bits : lanePerRegister || type.laneBits < 16 ? Math.min(size, type.laneBits) : size;
    const length = Math.ceil(step / size);
    const pieces: Piece[] = [];
    for (let offset = 0; offset < type.bits; offset += step) {
      const after = Math.max(-1, ...[...taken[bank]].map((register) => registers.indexOf(register)));
      const isOpen = (index: number): boolean =>
        fillsGaps ? !registers.slice(index, index + length).some((each) => taken[bank].has(each)) : index > after;
      const first = registers.findIndex((register, index) => isOpen(index) && register % length === 0);
      const run = first < 0 ? [] : registers.slice(first, first + length);
      if (run.length < length) return undefined;
      for (const register of run) taken[bank].add(register);
      const units = run.map((register) => new Unit(bank, register));
      pieces.push({ bank, units, offset, bits: Math.min(step, type.bits - offset) });
    }
    return pieces;
  });
}

/** The value of an argument, put together from its registers. */
export function receive(
  graph: Graph,
  { type, attributes }: Passed,
  pieces: readonly Piece[],
  banks: readonly Bank[],
): Node {
  const parts = pieces.map((piece) => {
    const { bits: size, perThread } = banks[piece.bank];
    const isWhole = pieces.length === 1 && (piece.bits >= size || type.laneBits === 1);
    const node = graph.unique("argument", isWhole ? type : integerType(size), [], piece);
    node.divergent = perThread;
    if (isWhole) return node;
    if (attributes.includes("zeroext")) node.zeros = node.type.mask & ~lowMask(piece.bits);
    if (attributes.includes("signext")) node.signBits = size - piece.bits + 1;
    return graph.extract(
      piece.bits < type.laneBits ? integerType(piece.bits) : withLanes(type, piece.bits / type.laneBits),
      node,
      0,
    );
  });
  if (parts.length <= type.lanes) {
    return parts.length === type.lanes ? byLane(graph, type, (lane) => parts[lane]) : graph.make("concat", type, parts);
  }
  const each = parts.length / type.lanes;
  const lane = (index: number): Node =>
    graph.make("concat", withLanes(type, 1), parts.slice(index * each, (index + 1) * each));
  return byLane(graph, type, lane);
}

/** The nodes to leave in the registers of a result. Pieces that are neighbours in the value stay together. */
export function send(
  graph: Graph,
  value: Node,
  { attributes }: Passed,
  pieces: readonly Piece[],
  banks: readonly Bank[],
): Node[] {
  const { type } = value;
  const { bits: size } = banks[pieces[0].bank];
  if (type.laneBits === 1 || pieces.every(({ bits }) => bits % size === 0)) return [value];
  const extension = attributes.includes("zeroext") ? "zext" : attributes.includes("signext") ? "sext" : "anyext";
  return pieces.map(({ offset, bits }) =>
    graph.make(isScalarInteger(type) ? extension : "anyext", integerType(size), [
      graph.extract(integerType(bits), value, offset),
    ]),
  );
}
