// A decoded packet as text: as llvm-mc prints it, or with addresses and bytes as llvm-objdump does.
import { type Immediate, type Operand, type Output, type Places, remember, Spellings } from "../../../runtime/index.ts";
import type { Catalog } from "./catalog.ts";
import type { Constant } from "./constant.ts";
import type { PacketDecoder } from "./decoder.ts";
import { IS, isImmediate, type Operation } from "./operation.ts";
import type { Instruction, Packet } from "./packet.ts";
import { LOOP_ENDS, ORDERED } from "./reader.ts";

/** An operand, and the text before it. */
interface Step {
  readonly before: number;
  readonly slot: number;
  readonly operand: Operand;
  /** One of these is set. */
  readonly immediate: Immediate | undefined;
  readonly names: Spellings | undefined;
}

interface Script {
  readonly steps: readonly Step[];
  readonly after: number;
}

const [TAB, NEWLINE, SPACE, HASH, MINUS, COLON] = [..."\t\n #-:"].map((mark) => mark.charCodeAt(0));
const WORD = 4;
const ADDRESS_WIDTH = 8;

export class PacketPrinter {
  private readonly catalog: Catalog;
  private readonly decoder: PacketDecoder;
  private readonly scripts = new Map<Operation, Script>();
  private readonly names = new Map<Operand, Spellings>();
  /** Fixed texts, by number. */
  private readonly phrases: string[] = [];
  private readonly phraseNumbers = new Map<string, number>();
  private readonly phraseBytes = new Spellings(4096);
  /** Where the instruction just printed branches to, or -1. */
  private target = -1;

  constructor(catalog: Catalog, decoder: PacketDecoder) {
    this.catalog = catalog;
    this.decoder = decoder;
  }

  print(out: Output, places: Places | undefined): void {
    const { packet } = this.decoder;
    out.text("\t{");
    for (let index = 0; index < packet.count; index++) {
      out.text("\n\t\t");
      this.printInstruction(out, packet.instructions[index], false, places);
      if (this.target >= 0 && places?.labelAt(this.target) === undefined) places?.describe(out, this.target, " // ");
    }
    out.text("\n\t}");
    if (packet.loopEnds !== 0) out.text(` :${LOOP_ENDS[packet.loopEnds]}`);
    if (this.catalog.parameters.hasOrderedMemory && loadFollowsStore(packet)) out.text(` :${ORDERED}`);
  }

  list(out: Output, places: Places): void {
    const { packet } = this.decoder;
    const { extender, extenderScale } = this.catalog;
    for (let index = 0, word = 0; index < packet.count; index++) {
      const instruction = packet.instructions[index];
      if (instruction.isExtended) {
        this.printPlace(out, word++);
        this.printPhrase(out, this.scriptOf(extender).steps[0].before);
        out.hex(instruction.extension & -extenderScale);
        this.printPhrase(out, this.scriptOf(extender).after);
      }
      if (packet.hasDuplex && index === packet.count - 1) out.text("; \t");
      else this.printPlace(out, word++);
      this.printInstruction(out, instruction, true, undefined);
      if (this.target >= 0 && instruction.operation.kinds & IS.branch) places.describe(out, this.target, " ");
    }
    out.text(" }");
    if (packet.loopEnds !== 0) out.text(`  :${LOOP_ENDS[packet.loopEnds]}`);
  }

  /** Lists words that are no packet. */
  listUnknown(out: Output): void {
    for (let word = 0; word * WORD < this.decoder.size; word++) {
      this.printPlace(out, word);
      out.length -= "{ \t".length;
      out.text("<unknown>");
    }
    out.text(` // ${this.decoder.reason}`);
  }

  /** Starts the line of a word: `      1c:\t06 c0 21 b0\tb021c006 { \t`. */
  private printPlace(out: Output, index: number): void {
    const word = this.decoder.words[index];
    const address = (out.address + index * WORD) | 0;
    const digits = (35 - Math.clz32(address | 1)) >> 2;
    if (index > 0) out.byte(NEWLINE);
    out.padTo(out.length + ADDRESS_WIDTH - digits);
    out.hexDigits(address, digits);
    const { buffer, view, length: at } = out;
    buffer[at] = COLON;
    buffer[at + 1] = TAB;
    out.length = at + 14;
    out.hexDigits(word, 8);
    for (let byte = 0; byte < WORD; byte++) {
      view.setUint16(at + 2 + 3 * byte, view.getUint16(at + 20 - 2 * byte, true), true);
      buffer[at + 4 + 3 * byte] = byte === WORD - 1 ? TAB : SPACE;
    }
    view.setUint32(at + 22, index === 0 ? OPENING : CONTINUING);
    out.length = at + 26;
  }

  printInstruction(out: Output, instruction: Instruction, isListing: boolean, places: Places | undefined): void {
    const { operation, values } = instruction;
    const { steps, after } = this.scriptOf(operation);
    this.target = -1;
    for (let index = 0; index < steps.length; index++) {
      const { before, slot, operand, immediate, names } = steps[index];
      const value = values[slot];
      this.printPhrase(out, before);
      if (immediate === undefined) {
        if (!names?.print(out, value)) learnName(out, operand, value, names);
        continue;
      }
      const constant = slot === operation.constantSlot ? operation.constant : undefined;
      const isExtended = constant !== undefined && instruction.isExtended;
      const number = isExtended ? constant.numberOf(instruction.extension) : immediate.toNumber(value);
      if (constant?.isRelative) {
        this.target = (out.address + number) >>> 0;
        if (isListing) out.hex(this.target | 0);
        else printOffset(out, number, isExtended ? constant : undefined, places?.labelAt(this.target));
        continue;
      }
      if (isExtended) out.byte(HASH);
      if (number < 0) out.byte(MINUS);
      if (isListing) out.hex(Math.abs(number) | 0);
      else out.decimal(Math.abs(number));
    }
    this.printPhrase(out, after);
  }

  private printPhrase(out: Output, number: number): void {
    if (this.phraseBytes.print(out, number)) return;
    const start = out.length;
    out.text(this.phrases[number]);
    this.phraseBytes.keep(out, start, number);
  }

  private scriptOf(operation: Operation): Script {
    return this.scripts.get(operation) ?? this.writeScript(operation);
  }

  private writeScript(operation: Operation): Script {
    const { pieces, operands } = operation.form;
    const phrase = (text: string): number => remember(this.phraseNumbers, text, () => this.phrases.push(text) - 1);
    const steps: Step[] = [];
    for (let index = 1; index < pieces.length; index += 2) {
      const slot = Number(pieces[index]);
      const operand = operation.operands[slot];
      const field = operands[slot];
      const immediate = isImmediate(field) ? field : undefined;
      const names = immediate ? undefined : remember(this.names, operand, () => new Spellings(128));
      steps.push({ before: phrase(pieces[index - 1]), slot, operand, immediate, names });
    }
    return remember(this.scripts, operation, () => ({ steps, after: phrase(pieces[pieces.length - 1]) }));
  }
}

const [OPENING, CONTINUING] = [" { \t", "   \t"].map((text) =>
  new DataView(new TextEncoder().encode(text).buffer).getUint32(0),
);

function learnName(out: Output, operand: Operand, value: number, names: Spellings | undefined): void {
  const start = out.length;
  operand.print(out, value);
  names?.keep(out, start, value);
}

/** `extended` is the constant, if it has an extender. That shows only where the assembler would not add one anyway. */
function printOffset(out: Output, offset: number, extended: Constant | undefined, label: string | undefined): void {
  if (extended !== undefined && (label !== undefined || !extended.needsExtender(offset))) out.text("##");
  if (label === undefined) out.hex(offset);
  else out.text(label);
}

/** Whether a load sees a store of its own packet, which the text must say. */
function loadFollowsStore({ instructions, count, kinds }: Packet): boolean {
  if (count < 2 || !(kinds & IS.store)) return false;
  const last = instructions[count - 1].operation.kinds & (IS.load | IS.store);
  return last === IS.load && (instructions[count - 2].operation.kinds & IS.store) !== 0;
}
