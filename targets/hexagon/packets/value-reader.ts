// A decoded packet as the values that programs use: extenders applied, new values named, and targets as addresses.

import {
  Context,
  type Instruction,
  loadWord,
  meaningOf,
  type Operand,
  type OperandMeaning,
  type Packet,
  remember,
} from "tdgen/runtime";
import { gather, WORD } from "./bits.js";
import type { Catalog } from "./catalog.js";
import type { PacketDecoder } from "./decoder.js";
import { isImmediate, type Operation } from "./operation.js";
import { LOOP_ENDS, loadFollowsStore, ORDERED } from "./packet.js";

/** By the loops that a packet ends, then the same for one whose memory accesses are ordered. */
const MARKS = [[], [ORDERED]].flatMap((ordered) =>
  [[], [LOOP_ENDS[1]], [LOOP_ENDS[2]], [LOOP_ENDS[1], LOOP_ENDS[2]]].map((ends) =>
    Object.freeze([...ends, ...ordered]),
  ),
);

/** An operand's meanings by the value of its field, each made when it is first met. Numbers have no list. */
type MeaningsByField = OperandMeaning[] | undefined;

export class PacketValueReader {
  private readonly catalog: Catalog;
  private readonly decoder: PacketDecoder;
  private readonly context = new Context();
  private readonly byOperand = new Map<Operand, OperandMeaning[]>();
  private readonly byOperation = new Map<Operation, readonly MeaningsByField[]>();
  private readonly alone = new DataView(new ArrayBuffer(2 * WORD));
  /** What the instruction being built has in each slot, and how many slots have been handed to its form. */
  private readonly found: OperandMeaning[] = [null];
  private taken = 0;
  private readonly takeNext = (): OperandMeaning => this.found[this.taken++];

  constructor(catalog: Catalog, decoder: PacketDecoder) {
    this.catalog = catalog;
    this.decoder = decoder;
  }

  /** The packet last decoded. */
  packet(address: number): Packet {
    const { packet, size } = this.decoder;
    const instructions: Instruction[] = [];
    for (let index = 0, offset = 0; index < packet.count; index++) {
      const instruction = this.instruction(index, address, offset);
      instructions.push(instruction);
      offset += instruction.size;
    }
    const isOrdered = this.catalog.parameters.hasOrderedMemory && loadFollowsStore(packet);
    return { address, size, instructions, marks: MARKS[packet.loopEnds + (isOrdered ? LOOP_ENDS.length : 0)] };
  }

  /** The instruction at `at`, even if the rest of its packet is missing or is no code. */
  first(bytes: Uint8Array, at: number, address: number): Instruction | undefined {
    const { decoder, alone } = this;
    const { parseBits, last, duplex } = this.catalog.parameters;
    if (decoder.decode(bytes, at, bytes.length)) return this.instruction(0, address, 0);
    for (let size = WORD; size <= alone.byteLength && at + size <= bytes.length; size += WORD) {
      const word = loadWord(bytes, at + size - WORD, bytes.length);
      if ((word & parseBits) === duplex) break;
      alone.setInt32(size - WORD, (word & ~parseBits) | last, true);
      if (decoder.decode(new Uint8Array(alone.buffer), 0, size) && decoder.size === size) {
        decoder.words[size / WORD - 1] = word;
        return decoder.packet.count === 1 ? this.instruction(0, address, 0) : undefined;
      }
      alone.setInt32(size - WORD, word, true);
    }
    return undefined;
  }

  private instruction(index: number, start: number, offset: number): Instruction {
    const { found } = this;
    const { packet } = this.decoder;
    const { operation, values, isExtended, extension, distance } = packet.instructions[index];
    const { form, operands, constant, constantSlot, newValueSlot } = operation;
    const known = this.byOperation.get(operation) ?? this.meaningsFor(operation);
    for (let slot = 0; slot < known.length; slot++) {
      const value = values[slot];
      const meanings = known[slot];
      if (meanings === undefined) found[slot] = meaningOf(form.operands[slot], value, this.context) ?? null;
      else found[slot] = meanings[value] ??= Object.freeze(meaningOf(operands[slot], value, this.context) ?? null);
    }
    let forcesExtender = false;
    if (constant !== undefined) {
      const number = isExtended ? constant.numberOf(extension) : (found[constantSlot] as number);
      forcesExtender = isExtended && !constant.isAlwaysExtended && !constant.needsExtender(number);
      found[constantSlot] = constant.isRelative ? { target: (start + number) >>> 0 } : number;
    }
    this.taken = 0;
    const meanings = form.nameOperands(this.takeNext);
    for (let slot = 0; slot < known.length; slot++) found[slot] = slot === newValueSlot ? distance : values[slot];
    this.taken = 0;
    const isHalf = packet.hasDuplex && index >= packet.count - 2;
    const size = (isHalf ? WORD / 2 : WORD) + (isExtended ? WORD : 0);
    const instruction: Instruction = {
      record: operation.record,
      mnemonic: form.mnemonic,
      format: operation.layout.format,
      opcode: operation.opcode >>> 0,
      size,
      address: start + offset,
      operands: meanings,
      fields: form.nameOperands(this.takeNext) as Record<string, number>,
      forcesExtender,
      packetOffset: offset,
      framing: this.framing(offset, size),
    };
    const reserved = isHalf ? 0 : this.decoder.words[((offset + size) >> 2) - 1] & form.reserved[0];
    return reserved === 0 ? instruction : { ...instruction, reserved: new Uint8Array(Int32Array.of(reserved).buffer) };
  }

  /** The parse bits of its last word, and above them those of the word before, if that is its extender. */
  private framing(offset: number, size: number): number {
    const { words } = this.decoder;
    const { parseBits } = this.catalog.parameters;
    const first = gather(words[offset >> 2], parseBits);
    return size > WORD ? (first << FRAMING_BITS) | gather(words[(offset >> 2) + 1], parseBits) : first;
  }

  private meaningsFor(operation: Operation): readonly MeaningsByField[] {
    const meanings = operation.operands.map((operand, slot) =>
      isImmediate(operation.form.operands[slot]) ? undefined : remember(this.byOperand, operand, () => []),
    );
    this.byOperation.set(operation, meanings);
    return meanings;
  }
}

/** How many parse bits a word has. */
export const FRAMING_BITS = 2;
