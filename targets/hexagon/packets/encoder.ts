// The text of a packet to its words: check the rules, find an order and perhaps a duplex, then fill in the bits.
import type { Input } from "tdgen/runtime";
import { Arrangement } from "./arrangement.js";
import { scatter, WORD } from "./bits.js";
import type { Catalog } from "./catalog.js";
import { DuplexFinder, UPPER_SLOTS } from "./duplex.js";
import { checkGrouping } from "./grouping-rules.js";
import { IS } from "./operation.js";
import { PacketBuffer, type PacketMember, TOO_MANY_INSTRUCTIONS } from "./packet.js";
import { PacketReader, refuse } from "./reader.js";
import { RegisterRules, targetFor } from "./register-rules.js";
import { ALL_SLOTS, explainSlots, restrictSlots } from "./slots.js";

const MOST_COMPOUNDS = 2;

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
  /** All the instructions, and those that a duplex leaves. */
  private readonly all: Arrangement;
  private readonly rest: Arrangement;
  private readonly duplex: DuplexFinder;

  constructor(catalog: Catalog) {
    this.catalog = catalog;
    this.reader = new PacketReader(catalog);
    this.registerRules = new RegisterRules(catalog.parameters);
    this.packet = new PacketBuffer(catalog.nop);
    this.words = new Int32Array(catalog.parameters.mostWords);
    this.bytes = new Uint8Array(this.words.buffer);
    this.all = new Arrangement(this.packet.instructions);
    this.rest = new Arrangement(this.packet.instructions);
    this.duplex = new DuplexFinder(catalog, this.reader);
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
    const written = packet.count;
    for (let missing = packet.fewestWords - packet.wordCount; missing > 0; missing--) this.addNop(start);
    const fault = checkGrouping(packet) ?? this.registerRules.check(packet) ?? this.arrange(input, written, start);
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

  private addNop(at: number): PacketMember {
    const nop = this.packet.add(this.catalog.nop);
    nop.start = at;
    nop.end = at + 1;
    nop.usesSymbols = false;
    nop.reference = undefined;
    nop.slots = nop.operation.slots;
    return nop;
  }

  /** The first `written` instructions are arranged, two become a duplex if any can, and then the nops join them. */
  private arrange(input: Input, written: number, start: number): string | undefined {
    const { packet, all, rest } = this;
    const { count, wordCount } = packet;
    const { mostWords } = this.catalog.parameters;
    if (count > mostWords) return TOO_MANY_INSTRUCTIONS;
    restrictSlots(packet);
    all.clear();
    for (let index = 0; index < written; index++) all.add(packet.instructions[index]);
    let fits = all.settle(ALL_SLOTS);
    packet.hasDuplex =
      written > 1 && wordCount <= mostWords + 1 && this.duplex.find(input, all, packet.isOrdered, rest);
    if (packet.hasDuplex && wordCount === packet.fewestWords) this.addNop(start);
    if (packet.count > written) {
      for (let index = written; index < packet.count; index++) this.order.add(packet.instructions[index]);
      fits = this.settle();
    }
    if (packet.hasDuplex || (fits && wordCount <= mostWords)) return undefined;
    return fits
      ? `a packet has at most four words, and with its extenders this one has ${wordCount}`
      : explainSlots(packet);
  }

  /** Adds as many of `room` bytes of nops to the packet just read as leave it legal. One that names an address gets none. */
  grow(input: Input, room: number): void {
    const { packet, order } = this;
    const { mostWords } = this.catalog.parameters;
    const namesAddress = ({ reference, usesSymbols, operation }: PacketMember): boolean =>
      reference !== undefined || (usesSymbols && operation.constant?.isRelative === true);
    if (packet.instructions.slice(0, packet.count).some(namesAddress)) return;
    const most = Math.min(Math.floor(room / WORD), mostWords - this.size / WORD, mostWords - packet.count);
    for (let added = 0; added < most; added++) {
      const nop = this.addNop(input.at);
      restrictSlots(packet);
      order.add(nop);
      if (checkGrouping(packet) !== undefined || !this.settle()) return;
      this.encode(input);
    }
  }

  /** The instructions that have a word each. */
  private get order(): Arrangement {
    return this.packet.hasDuplex ? this.rest : this.all;
  }

  private settle(): boolean {
    return this.order.settle(this.packet.hasDuplex ? UPPER_SLOTS : ALL_SLOTS);
  }

  private encode(input: Input): void {
    const { packet, words, duplex } = this;
    const { parameters } = this.catalog;
    const { instructions, count } = this.order;
    this.size = 0;
    for (let index = 0; index < count; index++) {
      const instruction = instructions[index];
      const { operation, values } = instruction;
      const slot = operation.newValueSlot;
      const register = slot < 0 ? 0 : values[slot];
      if (slot >= 0) this.pointToProducer(instruction, index);
      this.append(this.prefixed(input, instruction));
      // A packet that grows is encoded again.
      if (slot >= 0) values[slot] = register;
    }
    if (packet.hasDuplex) {
      const high = scatter(this.prefixed(input, duplex.high), parameters.duplexHigh);
      const low = scatter(this.bitsOf(duplex.low), parameters.duplexLow);
      this.append(high | low | scatter(duplex.duplexClass, parameters.duplexClass));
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
    const { instructions } = this.order;
    let distance = 1;
    for (let back = index - 1; back >= 0 && instructions[back] !== producer; back--) {
      if (!isVector || instructions[back].operation.kinds & IS.vector) distance++;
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
