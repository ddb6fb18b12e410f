// The text of a packet to its words: check the rules, find an order and perhaps a duplex, then fill in the bits.
import type { Input } from "tdgen/runtime";
import { scatter, WORD } from "./bits.js";
import type { Catalog } from "./catalog.js";
import { checkGrouping } from "./grouping-rules.js";
import { IS } from "./operation.js";
import { PacketBuffer, PacketMember } from "./packet.js";
import { PacketReader, refuse } from "./reader.js";
import { RegisterRules, targetFor } from "./register-rules.js";
import { ALL_SLOTS, explainSlots, place, restrictSlots, SLOT_0, SLOT_1 } from "./slots.js";

const MOST_COMPOUNDS = 2;
const MEMORY = IS.load | IS.store;

export class PacketEncoder {
  readonly bytes: Uint8Array;
  size = 0;
  /** The rule that the last packet broke, if it broke one. */
  fault = "";
  readonly reader: PacketReader;
  private readonly catalog: Catalog;
  private readonly registerRules: RegisterRules;
  private readonly packet: PacketBuffer;
  private readonly words: Int32Array;
  private readonly word = new Int32Array(1);
  private readonly extension = new Int32Array(1);
  /** The instructions that have a word each, from the highest slot down. */
  private readonly order: PacketMember[];
  /** What each instruction would be as half of a duplex, and the two that are. */
  private readonly halves: readonly PacketMember[];
  private high: PacketMember;
  private low: PacketMember;
  private duplexClass = -1;

  constructor(catalog: Catalog) {
    this.catalog = catalog;
    this.reader = new PacketReader(catalog);
    this.registerRules = new RegisterRules(catalog.parameters);
    this.packet = new PacketBuffer(catalog.nop);
    this.words = new Int32Array(catalog.parameters.mostWords);
    this.bytes = new Uint8Array(this.words.buffer);
    this.order = [...this.packet.instructions];
    this.halves = this.order.map(() => new PacketMember(catalog.nop));
    [this.high, this.low] = this.halves;
  }

  /** Up to `joins` jumps become compounds with other instructions, as far as the packet is then legal. */
  read(input: Input, joins = MOST_COMPOUNDS): boolean {
    const { packet } = this;
    input.peek();
    const start = input.at;
    this.fault = "";
    if (!(joins > 0 ? this.reader.read(input, packet) : this.reader.readApart(input, packet))) return false;
    this.reader.join(input, packet, joins);
    if (packet.count === 0 && packet.loopEnds === 0) {
      this.size = 0;
      return true;
    }
    for (let missing = packet.fewestWords - packet.wordCount; missing > 0; missing--) this.addNop(start);
    const fault = checkGrouping(packet) ?? this.registerRules.check(packet) ?? this.arrange(input);
    this.fault = fault ?? "";
    if (fault !== undefined && packet.kinds & IS.compound) {
      input.at = start;
      return this.read(input, joins - 1);
    }
    if (fault !== undefined)
      return refuse(input, packet.culprit?.start ?? start, packet.culprit?.end ?? start + 1, fault);
    this.encode(input);
    return true;
  }

  private addNop(at: number): void {
    const nop = this.packet.add(this.catalog.nop);
    nop.start = at;
    nop.end = at + 1;
    nop.usesSymbols = false;
    nop.reference = undefined;
  }

  /** Two instructions become a duplex if any can, and by preference the last two as they are written. */
  private arrange(input: Input): string | undefined {
    const { packet } = this;
    const { count, wordCount } = packet;
    const { mostWords } = this.catalog.parameters;
    restrictSlots(packet);
    packet.hasDuplex = wordCount > packet.fewestWords && wordCount <= mostWords + 1 && this.findDuplex(input);
    if (packet.hasDuplex) return undefined;
    const fits = place(packet, this.order, 0, 0, ALL_SLOTS);
    if (fits && wordCount <= mostWords) return undefined;
    if (count > mostWords) return "a packet has at most four instructions";
    return fits
      ? `a packet has at most four words, and with its extenders this one has ${wordCount}`
      : explainSlots(packet);
  }

  private findDuplex(input: Input): boolean {
    const { instructions, count } = this.packet;
    let candidates = 0;
    for (let index = 0; index < count; index++) if (instructions[index].operation.mayBeHalf) candidates |= 1 << index;
    for (let index = 0; index < count && candidates & (candidates - 1); index++) {
      const isHalf = (candidates >> index) & 1 && this.reader.readHalf(input, instructions[index], this.halves[index]);
      if (!isHalf) candidates &= ~(1 << index);
    }
    for (let low = count - 1; low >= 0 && candidates & (candidates - 1); low--) {
      for (let high = count - 1; high >= 0 && (candidates >> low) & 1; high--) {
        if (high !== low && (candidates >> high) & 1 && this.pair(high, low)) return true;
      }
    }
    return false;
  }

  private pair(highIndex: number, lowIndex: number): boolean {
    const { packet } = this;
    const upper = packet.instructions[highIndex];
    const lower = packet.instructions[lowIndex];
    const high = this.halves[highIndex];
    const low = this.halves[lowIndex];
    const upperKinds = upper.operation.kinds;
    if (lower.isExtended || !(high.operation.slots & SLOT_1)) return false;
    const bothAccess = upperKinds & MEMORY && lower.operation.kinds & MEMORY;
    if (bothAccess && !(upper.slots & SLOT_1 && lower.slots & SLOT_0)) return false;
    const later = packet.instructions.slice(lowIndex + 1, packet.count);
    if (lower.operation.kinds & IS.branch && later.some(({ operation }) => operation.kinds & IS.branch)) return false;
    const [highGroup, lowGroup] = [high.operation.layout.format, low.operation.layout.format];
    // Within a group the smaller opcode goes high, unless that would swap two stores.
    if (highGroup === lowGroup && high.operation.opcode > low.operation.opcode && !(upperKinds & IS.store))
      return false;
    this.high = high;
    this.low = low;
    this.duplexClass = this.catalog.parameters.duplexes.findIndex(([a, b]) => a === highGroup && b === lowGroup);
    const placed = (1 << highIndex) | (1 << lowIndex);
    return this.duplexClass >= 0 && place(packet, this.order, 0, placed, ALL_SLOTS & ~(SLOT_0 | SLOT_1));
  }

  private encode(input: Input): void {
    const { packet, words, order } = this;
    const { parameters } = this.catalog;
    const count = packet.hasDuplex ? packet.count - 2 : packet.count;
    this.size = 0;
    for (let index = 0; index < count; index++) {
      const instruction = order[index];
      if (instruction.operation.newValueSlot >= 0) this.pointToProducer(instruction, index);
      this.append(this.prefixed(input, instruction));
    }
    if (packet.hasDuplex) {
      const high = scatter(this.prefixed(input, this.high), parameters.duplexHigh);
      const low = scatter(this.bitsOf(this.low), parameters.duplexLow);
      this.append(high | low | scatter(this.duplexClass, parameters.duplexClass));
    }
    const last = this.size / WORD - 1;
    words[last] = (words[last] & ~parameters.parseBits) | (packet.hasDuplex ? parameters.duplex : parameters.last);
  }

  /** Appends the instruction's extender and notes its relocations. Returns its own bits. */
  private prefixed(input: Input, instruction: PacketMember): number {
    const { extender, extenderScale } = this.catalog;
    if (instruction.reference !== undefined) this.link(input, instruction);
    if (instruction.isExtended) {
      this.extension[0] = (instruction.extension >>> 0) / extenderScale;
      this.word[0] = 0;
      extender.layout.encode(this.word, extender.opcode, this.extension);
      this.append(this.word[0]);
    }
    return this.bitsOf(instruction);
  }

  private bitsOf({ operation, values }: PacketMember): number {
    this.word[0] = 0;
    operation.layout.encode(this.word, operation.opcode, values);
    return this.word[0];
  }

  private append(word: number): void {
    const { parseBits, loopEnd, notLast } = this.catalog.parameters;
    const index = this.size / WORD;
    this.words[index] = (word & ~parseBits) | ((this.packet.loopEnds >> index) & 1 ? loopEnd : notLast);
    this.size += WORD;
  }

  /** Puts in place of a new value's register how far back its producer is. A vector counts only vector instructions. */
  private pointToProducer({ operation, values, producer }: PacketMember, index: number): void {
    const slot = operation.newValueSlot;
    const isVector = operation.kinds & IS.vector;
    let distance = 1;
    for (let back = index - 1; back >= 0 && this.order[back] !== producer; back--) {
      if (!isVector || this.order[back].operation.kinds & IS.vector) distance++;
    }
    const { file } = operation.form.roles[slot];
    const target = producer && targetFor(producer, file, values[slot]);
    // The low bit picks the odd half of a pair, or the first of two results.
    const isFirstOfTwo =
      producer?.operation.targets.findLast((each) => each.file === file && !each.isAddress) !== target;
    const isOdd = producer && target && (values[slot] ^ producer.values[target.slot]) & 1;
    values[slot] = 2 * distance + (isOdd || isFirstOfTwo ? 1 : 0);
  }

  private link(input: Input, { reference, isExtended, operation }: PacketMember): void {
    if (reference === undefined) return;
    const { term, fixup, start, end } = reference;
    const hasRoom = this.packet.wordCount < this.catalog.parameters.mostWords;
    if (operation.constant?.isNear && !isExtended && hasRoom) input.relaxation?.relax(start);
    const rules = (isExtended ? [fixup.extender, fixup.extended] : [fixup.alone]).map((type, index) => {
      const offset = this.size + index * WORD;
      // The linker counts from the word that it changes, and the processor from the start of the packet.
      return { type, suffix: fixup.suffix, offset, bias: fixup.relative ? offset : 0 };
    });
    input.links?.set(start, { term, end, rules, inLiteral: false });
  }
}
