// Gives arguments and results their registers and their places on the stack, as a `CallingConv` says.

import { append, mapList, NOTHING } from "../../../runtime/match/lists.ts";
import { integerType, isScalarInteger, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import { roundUp } from "../../../runtime/round-up.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Bank, Convention, Passing, Reservation } from "../patterns/tables.ts";
import type { ArgumentPiece } from "../ssa/entry-values.ts";

/** A type, with the attributes that LLVM IR gives it in a signature. */
export interface Passed {
  readonly type: ValueType;
  readonly attributes: readonly string[];
  readonly isVariadic?: boolean;
  /** For a pointer with `byval`: what is passed is a copy of this much memory. */
  readonly copied?: { readonly size: number; readonly alignment: number };
}

export interface ArgumentPlace {
  readonly pieces: readonly ArgumentPiece[];
  /** Whether the pieces are those of the address of a copy. */
  readonly isIndirect: boolean;
  /** The type of that copy, if each of its lanes is widened to the registers that it would have had. */
  readonly widened?: ValueType;
}

const KINDS = ["inreg", "float", "integer", "wide", "scalar", "named", "variadic"];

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

/** Places one list of values, in order. */
export class ArgumentPlacer {
  stackSize: number;
  private readonly patterns: Patterns;
  private readonly passings: readonly Passing[];
  private readonly slot: number;
  private readonly mostRegisters: number;
  private readonly leastCopy: number | undefined;
  private readonly stackAlignment: number;
  private readonly pointer: ValueType;
  private readonly taken: number[][];

  /** Results have no `convention`, since they are only ever in registers. */
  constructor(patterns: Patterns, passings: readonly Passing[], pointer: ValueType, convention?: Convention) {
    this.patterns = patterns;
    this.passings = passings;
    this.pointer = pointer;
    this.slot = patterns.processor.frame ? (convention?.stackSlot ?? 0) : 0;
    this.mostRegisters = convention?.mostRegisters ?? 0;
    this.stackSize = convention?.stackStart ?? 0;
    this.leastCopy = convention?.leastCopy;
    this.stackAlignment = patterns.processor.frame?.alignment ?? 1;
    this.taken = mapList(patterns.table.banks, (): number[] => []);
  }

  /** Undefined for a value that has no place. */
  place(value: Passed): ArgumentPlace | undefined {
    const { type, copied } = value;
    const passing = this.passingFor(value);
    if (passing === undefined) return undefined;
    const { bank, aligned, lanePerRegister, when } = passing;
    const { bits: size } = this.patterns.table.banks[bank];
    // Lanes share a register only if they fill it evenly. Otherwise each starts a new one.
    const isPacked = aligned || (!lanePerRegister && type.laneBits >= 16 && size % type.laneBits === 0);
    const run = isPacked ? type.bits : type.laneBits;
    if (this.mostRegisters > 0 && (copied || (type.bits / run) * Math.ceil(run / size) > this.mostRegisters)) {
      const address = this.place({ type: this.pointer, attributes: [] });
      const lane = integerType(roundUp(run, size));
      const isShort = run < lane.bits && (run < type.bits || isScalarInteger(type));
      const widened = isShort && !copied ? withLanes(lane, type.lanes) : undefined;
      return address && { pieces: address.pieces, isIndirect: true, widened };
    }
    const isCondition = type.laneBits === 1 && when.includes(type.name);
    let pieces: readonly ArgumentPiece[] = NOTHING;
    const step = aligned ? Math.min(type.bits, passing.pieceBits ?? type.bits) : size;
    const length = Math.ceil(step / size);
    for (let offset = 0, bits = 0; offset < type.bits; offset += bits) {
      bits = Math.min(step, run - (offset % run));
      const registers = copied ? [] : this.takeRegisters(passing, length);
      if (registers.length === 0 && this.slot === 0) return undefined;
      let stackOffset = -1;
      if (registers.length === 0) {
        const whole = aligned ? step : this.mostRegisters > 0 ? type.bits : run;
        const natural = offset % (aligned ? run : whole) === 0 ? 2 ** Math.ceil(Math.log2(whole / 8)) : 1;
        // A pair of registers that are larger than the stack's alignment needs only the alignment of one.
        const alignment = size > 8 * this.stackAlignment ? size / 8 : natural;
        stackOffset = this.takeStack(
          copied ?? { size: (length * size) / 8, alignment },
          copied ? this.leastCopy : undefined,
        );
      }
      pieces = append(pieces, { bank, registers, stackOffset, offset, bits, isCondition });
    }
    const isReversed = this.patterns.layout.isBigEndian && type.laneBits > size && !copied;
    return { pieces: isReversed ? highFirst(pieces, type, size) : pieces, isIndirect: false };
  }

  /** The registers that a further word would have, in order. */
  remaining(): { bank: number; registers: readonly number[] } {
    const word = { type: this.pointer, attributes: [], isVariadic: true };
    const passing = this.passingFor(word);
    if (passing === undefined) return { bank: 0, registers: [] };
    return { bank: passing.bank, registers: passing.registers.slice(firstOpen(passing, this.taken[passing.bank], 1)) };
  }

  private takeRegisters(passing: Passing, length: number): readonly number[] {
    const taken = this.taken[passing.bank];
    const first = firstOpen(passing, taken, length);
    const registers = passing.registers.slice(first, first + length);
    // Once a value has gone to the stack, those after it follow.
    taken.push(...(registers.length === length || passing.fillsGaps ? registers : passing.registers));
    return registers.length === length ? registers : [];
  }

  private takeStack({ size, alignment }: { size: number; alignment: number }, least: number | undefined): number {
    const offset = roundUp(this.stackSize, least ? alignment : Math.max(this.slot, alignment));
    this.stackSize = offset + (least ? Math.max(size, least) : roundUp(size, this.slot));
    return offset;
  }

  private passingFor(value: Passed): Passing | undefined {
    for (let at = 0; at < this.passings.length; at++)
      if (this.takes(this.passings[at], value)) return this.passings[at];
    return undefined;
  }

  private takes({ when, bank }: Passing, { type, attributes, isVariadic }: Passed): boolean {
    const { banks, wordBits } = this.patterns.table;
    let namesTypes = false;
    for (let at = 0; at < when.length; at++) {
      const word = when[at];
      if (word === "inreg" ? !attributes.includes(word) : word === (type.isFloat ? "integer" : "float")) return false;
      if (word === "wide" && type.laneBits <= banks[bank].bits) return false;
      if (word === "scalar" && type.lanes > 1) return false;
      if (word === (isVariadic ? "named" : "variadic")) return false;
      if (!KINDS.includes(word)) namesTypes = true;
    }
    return namesTypes ? when.includes(type.name) : type.laneBits > 1 || (type.bits === 1 && wordBits > 0);
  }
}

/** Gives the first of each lane's places to its highest bits, so that saved registers read as the value in memory does. */
function highFirst(pieces: readonly ArgumentPiece[], { lanes, laneBits }: ValueType, size: number): ArgumentPiece[] {
  const mirror = (at: number, count: number): number => at - (at % count) + (count - 1 - (at % count));
  const piecesInLane = pieces.length % lanes === 0 ? pieces.length / lanes : 1;
  return pieces.map((piece, at) => {
    const { registers, stackOffset } = pieces[mirror(at, piecesInLane)];
    const inLane = piece.bits > laneBits && laneBits % size === 0 ? laneBits / size : registers.length;
    return { ...piece, stackOffset, registers: registers.map((_, index) => registers[mirror(index, inLane)]) };
  });
}

/** Where the next aligned run begins, among a passing's registers. */
function firstOpen(
  { registers, fillsGaps, alignedFrom = 0 }: Passing,
  taken: readonly number[],
  length: number,
): number {
  let first = 0;
  for (let at = 0; at < taken.length && !fillsGaps; at++) first = Math.max(first, registers.indexOf(taken[at]) + 1);
  for (; first < registers.length; first++) {
    let isOpen = (registers[first] - alignedFrom) % length === 0;
    for (let index = first; index < first + length && fillsGaps; index++) isOpen &&= !taken.includes(registers[index]);
    if (isOpen) break;
  }
  return first;
}
