// Words to a packet. It finds what they say, and leaves it to the encoder to judge whether that is legal.
import { loadWord, NO_MATCH, remember, WordFinder } from "tdgen/runtime";
import { gather, WORD } from "./bits.js";
import type { Catalog } from "./catalog.js";
import { IS, type Operation } from "./operation.js";
import { PacketBuffer, type PacketMember } from "./packet.js";
import { FLAG, HEAD, PacketPlans } from "./plans.js";

export class PacketDecoder {
  readonly packet: PacketBuffer;
  readonly words: Int32Array;
  /** In bytes, whether or not they were a packet. */
  size = 0;
  reason = "";
  readonly plans = new PacketPlans();
  /** Set once an extender has been decoded. */
  extenderPlan = 0;
  private readonly catalog: Catalog;
  private readonly whole: WordFinder;
  private readonly halves = new Map<string, WordFinder>();
  // By entry, once it has been met.
  private readonly planPlaces: Int32Array;
  private readonly operations: Operation[];
  // The extender that waits for its instruction.
  private isExtended = false;
  private extension = 0;

  constructor(catalog: Catalog) {
    this.catalog = catalog;
    this.packet = new PacketBuffer(catalog.nop);
    this.words = new Int32Array(catalog.parameters.mostWords);
    this.whole = new WordFinder(catalog.words);
    this.planPlaces = new Int32Array(catalog.entries.length);
    this.operations = catalog.entries.map(() => catalog.nop);
  }

  decode(bytes: Uint8Array, at: number, end: number): boolean {
    const { packet, words } = this;
    const { parseBits, last, loopEnd, duplex, loopRegisters } = this.catalog.parameters;
    if (!this.load(bytes, at, end)) return false;
    packet.clear();
    this.isExtended = false;
    for (let index = 0; index * WORD < this.size; index++) {
      const word = words[index];
      const parse = word & parseBits;
      if (parse === loopEnd) {
        if (index >= loopRegisters.length) return this.fail(`word ${index + 1} cannot end a loop`);
        packet.loopEnds |= 1 << index;
      }
      const isKnown =
        parse === duplex ? this.decodeDuplex(word) : this.decodeOne(this.whole, (word & ~parseBits) | last);
      if (!isKnown) return this.fail(`word ${index + 1} is no ${this.isExtended ? "extendable " : ""}instruction`);
    }
    if (this.isExtended) return this.fail("the packet ends with an extender");
    for (let index = 0; packet.kinds & IS.newValue && index < packet.count; index++) {
      if (!this.findNewValue(index)) return this.fail("a new value has no producer");
    }
    return true;
  }

  private load(bytes: Uint8Array, at: number, end: number): boolean {
    const { parseBits, last, duplex, mostWords } = this.catalog.parameters;
    for (let count = 1; count <= mostWords && at + count * WORD <= end; count++) {
      const word = loadWord(bytes, at + (count - 1) * WORD, end);
      this.words[count - 1] = word;
      this.size = count * WORD;
      if ((word & parseBits) === last || (word & parseBits) === duplex) return true;
    }
    this.size = Math.min(WORD, end - at);
    return this.fail(this.size < WORD ? "" : "the packet does not end");
  }

  private decodeDuplex(word: number): boolean {
    const { duplexes, duplexClass, duplexHigh, duplexLow } = this.catalog.parameters;
    const groups = duplexes.at(gather(word, duplexClass));
    this.packet.hasDuplex = true;
    return (
      groups !== undefined &&
      this.decodeOne(this.group(groups[0]), gather(word, duplexHigh)) &&
      this.decodeOne(this.group(groups[1]), gather(word, duplexLow))
    );
  }

  private group(name: string): WordFinder {
    return remember(
      this.halves,
      name,
      () => new WordFinder(this.catalog.halves.filter(({ form }) => form.layout.format === name)),
    );
  }

  private decodeOne(finder: WordFinder, word: number): boolean {
    const { packet, plans } = this;
    const { values } = packet.instructions[packet.count];
    for (let index = finder.first(word); index !== NO_MATCH; index = finder.next()) {
      const plan = this.planPlaces[index] || this.addPlan(index);
      const flags = plans.cells.all[plan + HEAD.flags];
      if (this.isExtended ? !(flags & FLAG.extendable) : flags & FLAG.alwaysExtended) continue;
      const operation = this.operations[index];
      const isRead = plans.decode(plan, operation, word, values);
      if (isRead && !(flags & FLAG.hasRules && operation.form.fault?.(values)))
        return this.accept(operation, plan, values);
    }
    return false;
  }

  private addPlan(index: number): number {
    this.operations[index] = this.catalog.entries[index].operation;
    this.planPlaces[index] = this.plans.add(this.operations[index]);
    return this.planPlaces[index];
  }

  private accept(operation: Operation, plan: number, values: Int32Array): true {
    const { extender, extenderScale } = this.catalog;
    if (operation === extender) {
      this.isExtended = true;
      this.extension = Math.imul(values[0], extenderScale);
      this.extenderPlan = plan;
      return true;
    }
    const instruction = this.packet.add(operation, this.plans.cells.all[plan + HEAD.kinds]);
    instruction.plan = plan;
    if (this.isExtended) {
      instruction.isExtended = true;
      instruction.extension = this.extension | (values[operation.constantSlot] & (extenderScale - 1));
      this.isExtended = false;
    }
    return true;
  }

  /** Puts a register in place of the distance to its producer. */
  private findNewValue(index: number): boolean {
    const instruction = this.packet.instructions[index];
    const { operation, values } = instruction;
    const slot = operation.newValueSlot;
    if (slot < 0) return true;
    instruction.distance = values[slot];
    values[slot] = newValueOf(this.packet, index);
    return values[slot] >= 0;
  }

  private fail(reason: string): false {
    this.reason = reason;
    return false;
  }
}

/** The instruction that a new value's distance leads to. A vector counts only vector instructions. */
export function producerOf({ instructions }: PacketBuffer, index: number): PacketMember | undefined {
  const { operation, distance } = instructions[index];
  for (let back = index - 1, left = distance >> 1; back >= 0; back--) {
    if (operation.kinds & IS.vector && !(instructions[back].operation.kinds & IS.vector)) continue;
    if (--left <= 0) return instructions[back];
  }
  return undefined;
}

/** The register that a new value's distance stands for, or -1. */
export function newValueOf(packet: PacketBuffer, index: number): number {
  const { operation, distance } = packet.instructions[index];
  const producer = producerOf(packet, index);
  return producer ? resultOf(producer, operation.form.roles[operation.newValueSlot].file, distance & 1) : -1;
}

/** The register that a producer writes, or -1. `low` picks the odd half of a pair, or the first of two results. */
function resultOf({ operation, values }: PacketMember, file: number | undefined, low: number): number {
  const results = operation.targets.filter((target) => target.file === file && !target.isAddress);
  if (results.length === 0) return operation.traits.gathers ?? -1;
  const { slot, span, numbers } = results[results.length === 2 ? 1 - low : 0];
  const register = numbers?.[values[slot]] ?? values[slot];
  return span === 2 ? register ^ low : register;
}
