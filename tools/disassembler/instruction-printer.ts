// The round trip is kept here, for any description: text is assembled again before it is trusted.
import type { Decoder, Entry } from "../../runtime/codec/decoder.ts";
import type { DisassemblyRules } from "../../runtime/codec/disassembly-rules.ts";
import { loadLiteral } from "../../runtime/codec/literals.ts";
import { type Conventions, type Form, INVALID, type Operand, type Row } from "../../runtime/codec/types.ts";
import { remember } from "../../runtime/memo.ts";
import { Input } from "../../runtime/operands/input.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { NEWLINE } from "../../runtime/text/characters.ts";
import type { Encoder } from "../encoder/encoder.ts";
import { findEarlierParsers, sameItems, sameParsers } from "./earlier-forms.ts";
import { IgnoredBits } from "./ignored-bits.ts";
import { lengthByRules } from "./instruction-length.ts";
import { LineCache } from "./line-cache.ts";
import { ListPrinter, type PrintContext } from "./list-printer.ts";
import { TextCache } from "./text-cache.ts";

export class InstructionPrinter implements PrintContext {
  /** How many bytes the last call covered. */
  size = 0;
  /** Why the last call printed nothing. */
  reason = "";
  /** The index in the decoder of the instruction that was just printed. */
  entryIndex = 0;
  /** Its place in `lines`, or 0. */
  line = 0;
  readonly out: Output;
  /** Reads back what was just printed. */
  readonly echo: Input;
  readonly texts = new TextCache();
  readonly lines = new LineCache();
  private readonly conventions: Conventions;
  private readonly decoder: Decoder;
  private readonly encoder: Encoder;
  private readonly rules: DisassemblyRules | undefined;
  private ignoredBits: IgnoredBits | undefined = undefined;
  /** By entry, once it has passed the full check. */
  private readonly listPrinters: (ListPrinter | undefined)[];
  private readonly listPrintersByForm = new Map<Form, ListPrinter[]>();
  private readonly isNew: Uint8Array;
  private readonly owners = new Map<Operand, { earlierParsers: readonly Operand[]; owner: number }[]>();
  // The instruction being printed.
  private bytes: Uint8Array = new Uint8Array();
  private view: DataView = new DataView(this.bytes.buffer);
  private at = 0;
  private end = 0;

  constructor(conventions: Conventions, decoder: Decoder, encoder: Encoder, out: Output, rules?: DisassemblyRules) {
    this.rules = rules;
    this.conventions = conventions;
    this.decoder = decoder;
    this.encoder = encoder;
    this.out = out;
    this.echo = new Input(out.buffer, conventions);
    this.listPrinters = new Array(decoder.entries.length).fill(undefined);
    this.isNew = new Uint8Array(decoder.entries.length).fill(1);
  }

  /** Prints the instruction at `at`, if there is one whose text gives back its bytes. `known` is its line, if found. */
  print(bytes: Uint8Array, at: number, end: number, known = 0): boolean {
    this.begin(bytes, at, end);
    const { lines, out } = this;
    const line = known || lines.find(this.view, at, end);
    this.line = line;
    if (line === 0) return this.printListed() || this.printChecked();
    lines.print(out, line);
    if (lines.isBranch(line)) lines.markTarget(out, line);
    this.size = lines.sizeOf(line);
    this.entryIndex = lines.entryOf(line);
    return true;
  }

  /**
   * After `print` fails, looks for an instruction that differs only in bits that it ignores. A listing gets its text,
   * and other text only the reason, since the assembler would write other bytes.
   */
  printLoosely(listing: boolean): boolean {
    const { bytes, at, end, size, reason, out } = this;
    const start = out.length;
    this.ignoredBits ??= new IgnoredBits(this.decoder.entries, this.rules?.ignoredFields ?? []);
    for (const usual of this.ignoredBits.normalized(bytes, at, end)) {
      const isFound = this.print(usual, 0, usual.length) && this.size >= size;
      if (isFound && listing) return true;
      const text = out.takeBack(start);
      out.targetStart = -1;
      if (!isFound) continue;
      this.reason = `${text} (this text would give other bytes)`;
      return false;
    }
    this.size = size;
    this.reason = reason;
    return false;
  }

  /** The instruction that was just printed. Its operands' values are left in the decoder. */
  decodeAgain(): Entry | undefined {
    return this.decoder.decode(this.bytes, this.at, this.end);
  }

  /** The text of an instruction, whether or not it gives back its bytes. */
  uncheckedText(bytes: Uint8Array): string | undefined {
    const { out } = this;
    const start = out.length;
    this.begin(bytes, 0, bytes.length);
    const entry = this.decoder.decode(bytes, 0, bytes.length);
    const isPrinted = entry !== undefined && this.printEntry(entry);
    const text = out.takeBack(start);
    return isPrinted ? text : undefined;
  }

  ownerOf(operand: Operand, earlierParsers: readonly Operand[]): number {
    const ofOperand = remember(this.owners, operand, () => []);
    const known = ofOperand.find((each) => sameItems(each.earlierParsers, earlierParsers));
    if (known) return known.owner;
    const owner = this.texts.newOwner();
    ofOperand.push({ earlierParsers, owner });
    return owner;
  }

  loadLiteral(formatSize: number, literalSize: number): void {
    loadLiteral(this.out, this.bytes, this.at + formatSize, literalSize, this.conventions.bigEndian);
  }

  private begin(bytes: Uint8Array, at: number, end: number): void {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    this.at = at;
    this.end = end;
    this.reason = "";
    this.out.targetStart = -1;
    this.out.usualText = undefined;
  }

  /** Prints the instruction just decoded. */
  private printEntry({ mnemonic, form }: Entry): boolean {
    const { size, values } = this.decoder;
    if (size > form.layout.size) this.loadLiteral(form.layout.size, size - form.layout.size);
    return this.out.text(mnemonic) && form.print(this.out, values);
  }

  /** The quick way, for a list form that has passed the full check before. */
  private printListed(): boolean {
    const { decoder, out, at, end } = this;
    const entry = decoder.firstMatch(this.bytes, at, end);
    const listPrinter = entry && this.listPrinters[entry.index];
    if (entry === undefined || listPrinter === undefined) return false;
    const start = out.length;
    decoder.decodeFields(entry);
    out.text(entry.mnemonic);
    const size = listPrinter.print(out, decoder.words, decoder.values);
    if (size === 0 || at + size > end) {
      out.length = start;
      out.targetStart = -1;
      return false;
    }
    this.size = size;
    this.entryIndex = entry.index;
    this.keep(start);
    return true;
  }

  /** Remembers the line just printed. It must be of a list form, whose text is the same at any address. */
  private keep(start: number): void {
    const { out, at, size } = this;
    const keyEnd = at + 4 * Math.max(this.decoder.lastWord + 1, (size + 3) >> 2);
    if (keyEnd <= this.end && out.usualText === undefined)
      this.line = this.lines.keep(out, start, this.view, at, keyEnd, size, this.entryIndex);
  }

  private printChecked(): boolean {
    const { decoder, out, bytes, at } = this;
    const entry = decoder.decode(bytes, at, this.end);
    if (entry === undefined) return this.explainMiss(this.end - at);
    const start = out.length;
    const { form } = entry;
    this.entryIndex = entry.index;
    this.size = decoder.size;
    const printed = this.printEntry(entry);
    const row = printed ? this.readBack(start) : undefined;
    if (row !== undefined) {
      if (this.isNew[entry.index] === 1 && row[1] === entry.opcode && row[2] === form) this.learn(entry, row);
      if (form.list !== undefined && decoder.nearMiss === undefined) this.keep(start);
      return true;
    }
    this.reason = printed
      ? `${this.echo.slice(start, out.length)} (this text would give other bytes)`
      : `${entry.mnemonic} with operands that have no spelling`;
    out.length = start;
    out.targetStart = -1;
    return false;
  }

  private learn(entry: Entry, row: Row): void {
    const { list } = entry.form;
    const earlier = list && this.encoder.formsTriedBefore(row);
    const earlierParsers = earlier && findEarlierParsers(entry.form, earlier);
    this.isNew[entry.index] = 0;
    if (!list || !earlierParsers) return;
    const ofForm = remember(this.listPrintersByForm, entry.form, () => []);
    let printer = ofForm.find((each) => sameParsers(earlierParsers, each.earlierParsers));
    if (printer === undefined) {
      printer = new ListPrinter(entry.form, list, earlierParsers, this);
      ofForm.push(printer);
    }
    this.listPrinters[entry.index] = printer;
  }

  /** Assembles the text from `start` on. Returns the row used, if that gives the instruction's bytes. */
  private readBack(start: number): Row | undefined {
    const { echo, encoder, out, size, bytes, at } = this;
    out.buffer[out.length] = NEWLINE;
    echo.at = start;
    echo.address = out.address;
    const row = encoder.read(echo);
    if (encoder.size !== size) return undefined;
    const encoded = encoder.bytes;
    for (let index = 0; index < size; index++) if (encoded[index] !== bytes[at + index]) return undefined;
    return row;
  }

  private explainMiss(available: number): false {
    const { nearMiss } = this.decoder;
    const ruled = lengthByRules(this.rules?.lengths ?? [], this.conventions, this.bytes, this.at);
    this.size = Math.min(available, Math.max(ruled, nearMiss?.form.layout.size ?? this.conventions.wordSize));
    this.reason = nearMiss === undefined ? "" : this.whyNot(nearMiss, available);
    return false;
  }

  private whyNot(entry: Entry, available: number): string {
    const { mnemonic, form } = entry;
    const { values } = this.decoder;
    const name = mnemonic || form.layout.format;
    this.decoder.decodeFields(entry);
    const slot = form.operands.findIndex((operand, index) => operand?.measure(values[index]) === INVALID);
    const fault = slot < 0 ? form.fault?.(values) : undefined;
    if ((slot < 0 && fault === undefined) || available < form.layout.size) return `${name}, cut short`;
    if (fault !== undefined) return `${name}, but ${fault}`;
    if (form.layout.plain) this.decoder.readFields(form.layout.plain);
    return `${name}, but ${form.layout.fields[slot]} cannot be ${values[slot] >>> 0}`;
  }
}
