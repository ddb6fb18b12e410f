// The values that programs use, to words or text. The assembler judges each packet, so its rules are stated once.
import {
  type Assemble,
  didYouMean,
  type Encodable,
  type EncodablePacket,
  fail,
  loadWord,
  MeaningParser,
  meaningOf,
  type OperandMeaning,
  printed,
} from "tdgen/runtime";
import { gather, scatter, WORD } from "./bits.js";
import type { Catalog, CatalogEntry } from "./catalog.js";
import type { ExtendableNumber } from "./constant.js";
import { isImmediate } from "./operation.js";
import { LOOP_ENDS, MOST_INSTRUCTIONS, ORDERED, PacketBuffer, PacketMember, TOO_MANY_INSTRUCTIONS } from "./packet.js";
import { FRAMING_BITS } from "./value-reader.js";
import { wordsInOrder, wordsOf } from "./words-in-order.js";

const MARKS = [LOOP_ENDS[1], LOOP_ENDS[2], ORDERED];

export class PacketValueWriter {
  private readonly catalog: Catalog;
  private readonly entries: ReadonlyMap<string, CatalogEntry>;
  private readonly halves: ReadonlySet<CatalogEntry | undefined>;
  private readonly parser = new MeaningParser();
  private readonly packet: PacketBuffer;

  constructor(catalog: Catalog) {
    this.catalog = catalog;
    this.entries = new Map([...catalog.words, ...catalog.halves].map((entry) => [entry.row[3], entry]));
    this.halves = new Set(catalog.halves);
    this.packet = new PacketBuffer(catalog.nop);
  }

  /** Its instructions keep their order and their encodings if they can. Otherwise the assembler arranges them. */
  encodePacket(value: EncodablePacket, assemble: Assemble): Uint8Array {
    const text = this.printPacket(value, "\n");
    const words = wordsInOrder(
      this.packet,
      value.instructions.map(({ record }) => this.isHalf(record)),
      this.catalog,
    );
    const assembled = assemble(text);
    return words === undefined ? assembled : bytesOf(words);
  }

  /** One that came from a longer packet gives its own words of that packet. */
  encode(value: Encodable, assemble: Assemble): Uint8Array {
    const { record, framing, address = 0, packetOffset = 0 } = value;
    const { parseBits, last, notLast } = this.catalog.parameters;
    if (this.isHalf(record)) fail(`'${record}' is half of a duplex: encode its packet`);
    const [ending, continuing] = [gather(last, parseBits), gather(notLast, parseBits)];
    const isPlain = framing === undefined || framing === ending || framing === ((continuing << FRAMING_BITS) | ending);
    if (isPlain && packetOffset === 0) return this.encodePacket({ address, instructions: [value] }, assemble);

    const instruction = this.resolveAlone(value);
    if (instruction.operation.newValueSlot >= 0) fail(`'${record}' takes a new value: encode its packet`);
    const words = wordsOf(instruction, this.catalog);
    const marks = framing ?? ending;
    if (words.length !== (marks >> FRAMING_BITS === 0 ? 1 : 2))
      fail(`'${record}' would change its size: encode its packet`);
    const markOf = (index: number): number => marks >> (FRAMING_BITS * (words.length - 1 - index));
    return bytesOf(words.map((word, index) => (word & ~parseBits) | scatter(markOf(index), parseBits)));
  }

  print(value: Encodable): string {
    return this.textOf(this.resolveAlone(value));
  }

  /** Leaves the packet in `this.packet`. On lines of their own, two instructions are not read as one compound. */
  printPacket({ instructions, marks = [], address }: EncodablePacket, separator?: string): string {
    const { packet } = this;
    const start = address ?? instructions[0]?.address ?? 0;
    if (instructions.length > MOST_INSTRUCTIONS) fail(TOO_MANY_INSTRUCTIONS);
    for (const mark of marks)
      if (!MARKS.includes(mark)) fail(`a packet has no mark '${mark}'${didYouMean(String(mark), MARKS)}`);
    packet.clear();
    const texts = instructions.map((value) => {
      const instruction = packet.add(this.entryOf(value.record).operation);
      return this.textOf(this.resolve(value, start, instruction));
    });
    packet.loopEnds = (marks.includes(LOOP_ENDS[1]) ? 1 : 0) | (marks.includes(LOOP_ENDS[2]) ? 2 : 0);
    packet.isOrdered = marks.includes(ORDERED);
    const suffixes = [LOOP_ENDS[packet.loopEnds], packet.isOrdered ? ORDERED : ""].map((mark) => mark && ` :${mark}`);
    return `{ ${texts.join(separator ?? "; ")} }${suffixes.join("")}`;
  }

  private isHalf(record: string): boolean {
    return this.halves.has(this.entries.get(record));
  }

  private entryOf(record: string): CatalogEntry {
    const { entries } = this;
    return (
      entries.get(record) ??
      fail(`this processor has no record '${record}'${didYouMean(String(record), entries.keys())}`)
    );
  }

  private resolveAlone(value: Encodable): PacketMember {
    const { record, address = 0, packetOffset = 0 } = value;
    return this.resolve(value, address - packetOffset, new PacketMember(this.entryOf(record).operation));
  }

  /** Checks each operand as the assembler would. `start` is the address of the packet. */
  private resolve(value: Encodable, start: number, instruction: PacketMember): PacketMember {
    const { operation, values } = instruction;
    const { form, operands, constant, constantSlot, newValueSlot } = operation;
    const { record, fields, reserved, forcesExtender = false } = value;
    const names = form.operandNames;
    const given = value.operands ?? this.meaningsOfFields(value, start);
    for (const name in given)
      if (!names.includes(name)) fail(`'${record}' has no operand '${name}'${didYouMean(name, names)}`);
    if (forcesExtender && !constant?.isExtendable) fail(`'${record}' has no operand that can be extended`);
    for (const [slot, name] of names.entries()) {
      const meaning = Object.hasOwn(given, name) ? given[name] : fail(`'${record}' needs the operand '${name}'`);
      const fault =
        constant && slot === constantSlot
          ? this.parser.parseText(constant, spell(constant, meaning, start, forcesExtender), meaning, values, slot)
          : this.parser.parse(operands[slot], meaning, values, slot);
      if (fault !== undefined) fail(`the operand '${name}' of '${record}': ${fault}`);
    }
    const fault = form.fault?.(values);
    if (fault !== undefined) fail(`in '${record}', ${fault}`);
    instruction.isExtended = constant?.isExtended ?? false;
    instruction.extension = constant?.value ?? 0;
    instruction.reserved = reserved ? loadWord(reserved, 0, reserved.length) & form.reserved[0] : 0;
    instruction.distance = fields?.[names[newValueSlot]] ?? 0;
    // An extended field's upper bits mean nothing, and are kept.
    const before = fields?.[names[constantSlot]];
    if (instruction.isExtended && before !== undefined && before % this.catalog.extenderScale === values[constantSlot])
      values[constantSlot] = before;
    return instruction;
  }

  private meaningsOfFields({ record, fields = {} }: Encodable, start: number): Record<string, OperandMeaning> {
    const { form, constant, constantSlot, newValueSlot } = this.entryOf(record).operation;
    const names = form.operandNames;
    const meanings: Record<string, OperandMeaning> = {};
    for (const [name, field = 0] of Object.entries(fields)) {
      const slot = names.indexOf(name);
      if (slot < 0) fail(`'${record}' has no field '${name}'${didYouMean(name, names)}`);
      if (slot === newValueSlot) fail(`'${record}' takes a new value, so it needs operands`);
      const meaning =
        meaningOf(form.operands[slot], field, this.parser.context) ??
        fail(`the field '${name}' of '${record}' cannot be ${field}`);
      meanings[name] = slot === constantSlot && constant?.isRelative ? { target: start + Number(meaning) } : meaning;
    }
    return meanings;
  }

  private textOf({ operation, values, isExtended, extension }: PacketMember): string {
    const { form, operands, constant, constantSlot } = operation;
    const operandText = (slot: number): string | undefined => {
      const field = form.operands[slot];
      if (!constant || slot !== constantSlot || !isImmediate(field))
        return printed(this.parser.context, (out) => operands[slot].print(out, values[slot]));
      const number = isExtended ? constant.numberOf(extension) : field.toNumber(values[slot]);
      if (!constant.isRelative) return `${isExtended ? "#" : ""}${number}`;
      return `${isExtended && !constant.needsExtender(number) ? "##" : ""}0x${(number >>> 0).toString(16)}`;
    };
    return form.pieces.map((piece, index) => (index % 2 === 0 ? piece : operandText(Number(piece)))).join("");
  }
}

/** The text of a constant after the # of its instruction's syntax. A branch's is its distance from `start`. */
function spell(
  constant: ExtendableNumber,
  meaning: OperandMeaning,
  start: number,
  isForced: boolean,
): string | undefined {
  if (!constant.isRelative)
    return typeof meaning === "bigint" || Number.isSafeInteger(meaning)
      ? `${isForced ? "#" : ""}${meaning}`
      : undefined;
  const target = typeof meaning === "object" ? meaning?.target : undefined;
  if (typeof target !== "number" || target !== target >>> 0) return undefined;
  return `${isForced ? "##" : ""}${(target - start) | 0}`;
}

function bytesOf(words: readonly number[]): Uint8Array {
  return new Uint8Array(Int32Array.from(words).buffer, 0, words.length * WORD);
}
