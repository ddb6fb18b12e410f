// A decoded packet as text: as llvm-mc prints it, or with addresses and bytes as llvm-objdump does.
import type { AddressNames, Output } from "tdgen/runtime";
import { WORD } from "./bits.js";
import type { Catalog } from "./catalog.js";
import type { ExtendableNumber } from "./constant.js";
import type { PacketDecoder } from "./decoder.js";
import { IS } from "./operation.js";
import { LOOP_ENDS, loadFollowsStore, ORDERED, type PacketBuffer, type PacketMember } from "./packet.js";
import { FLAG, HEAD, NUMBER_CELLS, STEP } from "./plans.js";

const [TAB, NEWLINE, SPACE, HASH, MINUS, COLON] = [..."\t\n #-:"].map((mark) => mark.charCodeAt(0));
const ADDRESS_WIDTH = 8;

/** By count, the orders in which to print instructions: that of the words, and then first those that start with the high half. */
const ORDERS = [0, 1, 2, 3, 4].map((count) => {
  const [plain, ...others] = permutations([...new Array(count).keys()]);
  return [plain, ...others.sort((a, b) => a.indexOf(count - 2) - b.indexOf(count - 2))];
});

export class PacketPrinter {
  /** Which of `ORDERS` it prints. */
  orderNumber = 0;
  private readonly catalog: Catalog;
  private readonly decoder: PacketDecoder;
  /** Where the instruction just printed branches to, or -1. */
  private target = -1;

  constructor(catalog: Catalog, decoder: PacketDecoder) {
    this.catalog = catalog;
    this.decoder = decoder;
  }

  print(out: Output, names: AddressNames | undefined): void {
    const { packet } = this.decoder;
    out.text("\t{");
    const order = ORDERS[packet.count]?.[this.orderNumber];
    for (let turn = 0; turn < packet.count; turn++) {
      const index = order?.[turn] ?? turn;
      const instruction = packet.instructions[index];
      const isLowHalf = packet.hasDuplex && index === packet.count - 1;
      const symbol =
        names?.referenceAt && !isLowHalf
          ? symbolFor(instruction, out.address, wordOf(packet, index), names)
          : undefined;
      out.text("\n\t\t");
      this.printInstruction(out, instruction, false, names, symbol);
      if (this.target >= 0 && names?.labelAt(this.target) === undefined) names?.describe(out, this.target, " // ");
    }
    out.text("\n\t}");
    if (packet.loopEnds !== 0) out.text(` :${LOOP_ENDS[packet.loopEnds]}`);
    if (this.catalog.parameters.hasOrderedMemory && loadFollowsStore(packet)) out.text(` :${ORDERED}`);
  }

  /** Which two become a duplex depends on the order of the text, so that of the words may not give them back. */
  reorder(): boolean {
    const { hasDuplex, count } = this.decoder.packet;
    const hasAnother = hasDuplex && count > 2 && this.orderNumber + 1 < (ORDERS[count]?.length ?? 0);
    this.orderNumber = hasAnother ? this.orderNumber + 1 : 0;
    return hasAnother;
  }

  list(out: Output, names: AddressNames): void {
    const { packet, plans } = this.decoder;
    for (let index = 0, word = 0; index < packet.count; index++) {
      const instruction = packet.instructions[index];
      if (instruction.isExtended) {
        this.printAddress(out, word++);
        const number = plans.printText(out, plans.cells.all[this.decoder.extenderPlan + HEAD.steps]);
        out.hex(instruction.extension & -this.catalog.extenderScale);
        plans.printText(out, number + NUMBER_CELLS);
      }
      if (packet.hasDuplex && index === packet.count - 1) out.text("; \t");
      else this.printAddress(out, word++);
      this.printInstruction(out, instruction, true, undefined);
      if (this.target >= 0 && instruction.operation.kinds & IS.branch) names.describe(out, this.target, " ");
    }
    out.text(" }");
    if (packet.loopEnds !== 0) out.text(`  :${LOOP_ENDS[packet.loopEnds]}`);
  }

  /** Lists words that are no packet. */
  listUnknown(out: Output): void {
    for (let word = 0; word * WORD < this.decoder.size; word++) {
      this.printAddress(out, word);
      out.length -= "{ \t".length;
      out.text("<unknown>");
    }
    out.text(` // ${this.decoder.reason}`);
  }

  /** Starts the line of a word: `      1c:\t06 c0 21 b0\tb021c006 { \t`. */
  private printAddress(out: Output, index: number): void {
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

  /** `symbol` stands in place of its constant. */
  printInstruction(
    out: Output,
    instruction: PacketMember,
    isListing: boolean,
    names: AddressNames | undefined,
    symbol?: string,
  ): void {
    const { plans } = this.decoder;
    const { plan, values } = instruction;
    const cells = plans.cells.all;
    const hasConstant = instruction.isExtended || cells[plan + HEAD.flags] & FLAG.relative;
    this.target = -1;
    for (
      let at = plans.printText(out, cells[plan + HEAD.steps]);
      cells[at + 1] !== STEP.end;
      at = plans.printText(out, at)
    ) {
      const slot = cells[at++];
      const step = cells[at++];
      if (step > 0) plans.printName(out, step, values[slot]);
      else if (step === STEP.other) instruction.operation.operands[slot].print(out, values[slot]);
      else {
        const unused = cells[at++];
        const number = ((values[slot] << unused) >> unused) * cells[at++] + cells[at++];
        if (symbol !== undefined && slot === instruction.operation.constantSlot) out.unicode(symbol);
        else if (hasConstant && slot === cells[plan + HEAD.constantSlot])
          this.printConstant(out, instruction, number, isListing, names);
        else printNumber(out, number, isListing);
      }
    }
  }

  /** Prints a branch's target or an extended number. `held` is what the field says by itself. */
  private printConstant(
    out: Output,
    instruction: PacketMember,
    held: number,
    isListing: boolean,
    names?: AddressNames,
  ): void {
    const { constant } = instruction.operation;
    const extended = instruction.isExtended ? constant : undefined;
    const number = extended?.numberOf(instruction.extension) ?? held;
    if (constant?.isRelative) {
      this.target = (out.address + number) >>> 0;
      if (isListing) out.hex(this.target | 0);
      else printOffset(out, number, extended, names?.labelAt(this.target));
    } else {
      out.byte(HASH);
      printNumber(out, number, isListing);
    }
  }
}

const [OPENING, CONTINUING] = [" { \t", "   \t"].map((text) =>
  new DataView(new TextEncoder().encode(text).buffer).getUint32(0),
);

function permutations(items: readonly number[]): number[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((item, index) => permutations(items.toSpliced(index, 1)).map((rest) => [item, ...rest]));
}

/** The number of the word that holds an instruction. */
function wordOf({ instructions }: PacketBuffer, index: number): number {
  let word = index;
  for (let before = 0; before <= index; before++) if (instructions[before].isExtended) word++;
  return word;
}

/** The text of the constant of the instruction in this word of the packet, if a relocation gives its value. */
function symbolFor(
  { operation, isExtended }: PacketMember,
  packetAddress: number,
  word: number,
  names: AddressNames,
): string | undefined {
  const offset = word * WORD;
  const reference = names.referenceAt?.(packetAddress + offset);
  const extender = isExtended ? names.referenceAt?.(packetAddress + offset - WORD) : undefined;
  const fixup = operation.form.roles[operation.constantSlot]?.fixups?.find((each) =>
    isExtended ? each.extended === reference?.type && each.extender === extender?.type : each.alone === reference?.type,
  );
  if (reference === undefined || fixup === undefined) return undefined;
  // Any constant but a branch's has one # in the instruction's syntax.
  const mark = !isExtended ? "" : operation.constant?.isRelative ? "##" : "#";
  return mark + reference.text(fixup.suffix, fixup.relative ? offset : 0);
}

function printNumber(out: Output, number: number, isListing: boolean): void {
  if (number < 0) out.byte(MINUS);
  if (isListing) out.hex(Math.abs(number) | 0);
  else out.decimal(Math.abs(number));
}

/** `extended` is the constant, if it has an extender. That shows only where the assembler would not add one anyway. */
function printOffset(
  out: Output,
  offset: number,
  extended: ExtendableNumber | undefined,
  label: string | undefined,
): void {
  if (extended !== undefined && (label !== undefined || !extended.needsExtender(offset))) out.text("##");
  if (label === undefined) out.hex(offset);
  else out.text(label);
}
