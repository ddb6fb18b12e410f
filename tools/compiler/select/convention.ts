// Places a function's arguments and results in registers, as a `CallingConv` says.

import { mapList } from "../../../runtime/match/lists.ts";
import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import { integerType, isScalarInteger, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import { lowMask } from "../graph/bit-counts.ts";
import type { Graph } from "../graph/graph.ts";
import { know } from "../graph/known-bits.ts";
import { Unit } from "../machine/code.ts";
import type { Bank, Convention, Passing, Reservation } from "../patterns/tables.ts";
import { byLane } from "../simplify/split.ts";

/** A type, with the attributes that LLVM IR gives it in a signature. */
export interface Passed {
  readonly type: ValueType;
  readonly attributes: readonly string[];
}

/** `bits` of a value, from `offset` up, in the low end of its registers. */
export interface ArgumentPiece {
  readonly bank: number;
  readonly units: readonly Unit[];
  readonly offset: number;
  readonly bits: number;
}

const KINDS = ["inreg", "float", "integer", "wide"];

/** `inputs` has a bit for each input that has registers, and `system` is the rest of the module's triple. */
export function isReserved(
  { unlessAttributes, unlessInputs, ifInputs, ifSystem }: Reservation,
  hasAttribute: (name: string) => boolean,
  inputs: number,
  system: readonly string[],
): boolean {
  if (unlessAttributes.length > 0 && unlessAttributes.every(hasAttribute)) return false;
  return (inputs & unlessInputs) === 0 && (inputs & ifInputs) === ifInputs && (!ifSystem || system.includes(ifSystem));
}

/** LLVM also narrows lanes that are wider than a register and end within one. */
export function isConverted(type: ValueType, { converts }: Convention, { bits }: Bank): boolean {
  const { lanes, laneBits } = type;
  return converts.includes(withLanes(type, 1).name) || (lanes > 1 && laneBits > bits && laneBits % bits !== 0);
}

export function without(passings: readonly Passing[], reserved: readonly Reservation[]): readonly Passing[] {
  if (reserved.length === 0) return passings;
  return mapList(passings, (passing) => {
    const taken = reserved.flatMap(({ bank, registers }) => (bank === passing.bank ? registers : []));
    return taken.length === 0
      ? passing
      : { ...passing, registers: passing.registers.filter((register) => !taken.includes(register)) };
  });
}

/** The pieces of each value, or undefined for one that has no registers. */
export function placeValues(
  values: readonly Passed[],
  passings: readonly Passing[],
  banks: readonly Bank[],
): (ArgumentPiece[] | undefined)[] {
  const taken = mapList(banks, (): number[] => []);
  return mapList(values, (value) => {
    const passing = passings.find((each) => takes(each, value, banks[each.bank]));
    if (passing === undefined) return undefined;
    const { type } = value;
    const { bank, registers, aligned, lanePerRegister } = passing;
    const { bits: size } = banks[bank];
    // Lanes share a register only if they fill it evenly. Otherwise each starts a new one.
    const isPacked = aligned || (!lanePerRegister && type.laneBits >= 16 && size % type.laneBits === 0);
    const run = isPacked ? type.bits : type.laneBits;
    const step = aligned ? type.bits : size;
    const length = Math.ceil(step / size);
    const pieces: ArgumentPiece[] = [];
    for (let offset = 0, bits = 0; offset < type.bits; offset += bits) {
      bits = Math.min(step, run - (offset % run));
      const first = firstOpen(passing, taken[bank], length);
      if (first + length > registers.length) return undefined;
      const units: Unit[] = [];
      for (let index = first; index < first + length; index++) {
        taken[bank].push(registers[index]);
        units.push(new Unit(bank, registers[index]));
      }
      pieces.push({ bank, units, offset, bits });
    }
    return pieces;
  });
}

function takes({ when }: Passing, { type, attributes }: Passed, bank: Bank): boolean {
  let namesTypes = false;
  for (const word of when) {
    if (word === "inreg" ? !attributes.includes(word) : word === (type.isFloat ? "integer" : "float")) return false;
    if (word === "wide" && type.laneBits <= bank.bits) return false;
    if (!KINDS.includes(word)) namesTypes = true;
  }
  return namesTypes ? when.includes(type.name) : type.laneBits > 1;
}

/** Where the next aligned run begins, among a passing's registers. */
function firstOpen({ registers, fillsGaps }: Passing, taken: readonly number[], length: number): number {
  let first = 0;
  if (!fillsGaps) for (const register of taken) first = Math.max(first, registers.indexOf(register) + 1);
  for (; first < registers.length; first++) {
    let isOpen = registers[first] % length === 0;
    for (let index = first; index < first + length && fillsGaps; index++) isOpen &&= !taken.includes(registers[index]);
    if (isOpen) break;
  }
  return first;
}

/** The value of an argument, put together from its registers. */
export function receive(graph: Graph, passed: Passed, pieces: readonly ArgumentPiece[], banks: readonly Bank[]): Node {
  const { type } = passed;
  const parts: Node[] = [];
  for (const piece of pieces) parts.push(receivePiece(graph, passed, piece, pieces.length === 1, banks[piece.bank]));
  if (parts.length <= type.lanes) {
    return parts.length === type.lanes ? byLane(graph, type, (lane) => parts[lane]) : graph.make("concat", type, parts);
  }
  const each = parts.length / type.lanes;
  const lane = (index: number): Node =>
    graph.make("concat", withLanes(type, 1), parts.slice(index * each, (index + 1) * each));
  return byLane(graph, type, lane);
}

function receivePiece(
  graph: Graph,
  { type, attributes }: Passed,
  piece: ArgumentPiece,
  isOnly: boolean,
  bank: Bank,
): Node {
  const { bits } = piece;
  const isWhole = isOnly && (bits >= bank.bits || type.laneBits === 1);
  const node = graph.unique("argument", isWhole ? type : integerType(bank.bits), NO_NODES, piece);
  node.divergent = bank.perThread;
  if (isWhole) return node;
  if (attributes.includes("zeroext")) know(node, ~lowMask(bits), 0n);
  if (attributes.includes("signext")) know(node, 0n, 0n, bank.bits - bits + 1);
  return graph.extract(bits < type.laneBits ? integerType(bits) : withLanes(type, bits / type.laneBits), node, 0);
}

/** The nodes to leave in the registers of a result. Pieces that are neighbours in the value stay together. */
export function send(
  graph: Graph,
  value: Node,
  { attributes }: Passed,
  pieces: readonly ArgumentPiece[],
  banks: readonly Bank[],
): Node[] {
  const { type } = value;
  const { bits: size } = banks[pieces[0].bank];
  if (type.laneBits === 1 || pieces.every(({ bits }) => bits % size === 0)) return [value];
  const extension = attributes.includes("zeroext") ? "zext" : attributes.includes("signext") ? "sext" : "anyext";
  return mapList(pieces, ({ offset, bits }) =>
    graph.make(isScalarInteger(type) ? extension : "anyext", integerType(size), [
      graph.extract(integerType(bits), value, offset),
    ]),
  );
}
