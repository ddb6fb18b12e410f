import { DATA_DIRECTIVES } from "../asm/data.ts";
import type { Places } from "../codec/bundles.ts";
import type { Codec } from "../codec/codec.ts";
import { Output } from "../codec/output.ts";
import type { Conventions } from "../codec/types.ts";
import { code, SPACE } from "../text/characters.ts";
import type { Sink } from "../text/writer.ts";
import { withBranchLabels } from "./branch-labels.ts";
import { BundlePrinter } from "./bundle-printer.ts";
import { InstructionPrinter } from "./instruction-printer.ts";
import { RecentTexts } from "./recent-texts.ts";
import { type CodeSymbol, type Section, symbolBefore, usableNames } from "./section.ts";

export interface DisassembleOptions {
  /** Adds each instruction's address and bytes, as objdump does. */
  readonly listing?: boolean;
}

const TAB = code("\t");
const COLON = code(":");
const COMMENT_COLUMN = 60;
const LONGEST_LABEL = 4096;

/** Lays out sections, symbols, instructions and data as lines. */
export class Disassembler {
  private readonly conventions: Conventions;
  private readonly comment: string;
  private readonly addressDigits: number;
  private listing = false;
  private readonly out: Output;
  private readonly printer: InstructionPrinter | BundlePrinter;
  /** All but the last four digits of the address last listed, and their text after the comment mark. */
  private page = -1;
  private pageText: Int32Array = new Int32Array();
  private pageLength = 0;
  private readonly recent = new RecentTexts();
  /** Of the section being printed. */
  private view: DataView = new DataView(new ArrayBuffer(0));
  private labels = new Set<string>();

  constructor(codec: Codec) {
    const { instructionSet: set, bundler } = codec;
    this.conventions = set.conventions;
    this.comment = `${set.conventions.comments[0]} `;
    this.addressDigits = 2 * set.objects.addressSize;
    this.out = new Output(() => {});
    this.printer = bundler
      ? new BundlePrinter(set.conventions, bundler, this.out)
      : new InstructionPrinter(set.conventions, codec.decoder, codec.encoder, this.out);
  }

  run(given: readonly Section[], sink: Sink, options: DisassembleOptions): void {
    this.out.sink = sink;
    this.listing = options.listing ?? false;
    const sections = given.map((section, index) => this.labelled(section, index));
    // A listing needs the names only where a branch goes to a plain label.
    const needsNames = !this.listing || sections.some(({ symbols }) => symbols.some(({ isLabel }) => isLabel));
    this.labels = usableNames(needsNames ? sections : []);
    for (const section of sections) {
      if (section.name !== "")
        this.line(`${this.listing ? "\nDisassembly of" : this.comment.trim()} section ${section.name}:`);
      this.view = new DataView(section.bytes.buffer, section.bytes.byteOffset, section.bytes.length);
      let at = 0;
      for (const symbol of section.symbols) {
        this.printRange(section, at, symbol.address - section.address);
        at = symbol.address - section.address;
        this.printSymbol(symbol);
      }
      this.printRange(section, at, section.bytes.length);
    }
    this.out.flush();
  }

  /** Plain bytes and listings keep their offsets, as other tools print them. */
  private labelled(section: Section, index: number): Section {
    const { printer } = this;
    if (this.listing || section.name === "" || printer instanceof BundlePrinter) return section;
    return withBranchLabels(section, printer, index === 0 ? ".L" : `.L${index}_`);
  }

  private printSymbol({ name, address }: CodeSymbol): void {
    const { out } = this;
    if (this.listing) {
      out.text("\n");
      if (this.addressDigits > 8) out.hexDigits((address / 2 ** 32) | 0, 8);
      out.hexDigits(address | 0, 8);
      out.text(" <");
    } else if (!this.labels.has(name)) {
      out.text(this.comment);
    }
    out.unicode(name);
    out.text(this.listing ? ">:" : ":");
    out.endLine();
  }

  private printRange(section: Section, start: number, end: number): void {
    const { out, printer, listing } = this;
    if (printer instanceof BundlePrinter) {
      this.printBundles(printer, section, start, end);
      return;
    }
    const { bytes } = section;
    const indents = listing || section.symbols.length > 0;
    const { recent, view } = this;
    for (let at = start, size = 0; at < end; at += size) {
      const lineStart = out.length;
      if (indents) out.byte(TAB);
      out.address = section.address + at;
      if (recent.print(out, view, at, end)) {
        size = recent.size;
        if (listing) this.printPlace(lineStart, bytes, at, size);
      } else {
        this.printAfresh(printer, section, lineStart, at, end);
        size = printer.size;
      }
      out.endLine();
    }
  }

  private printAfresh(printer: InstructionPrinter, section: Section, lineStart: number, at: number, end: number): void {
    const { out, listing, recent } = this;
    const { bytes } = section;
    const start = out.length;
    const printed = printer.print(bytes, at, end);
    if (!printed) this.printData(bytes, at, printer.size);
    else if (!recent.isResting && printer.dependsOnItsBytesAlone())
      recent.keep(out, start, this.view, at, printer.size);
    const near = out.targetStart < 0 ? undefined : symbolBefore(section, out.target);
    const isNamed = near === undefined || this.nameTarget(near);
    // An object's listing is not assembly text, and has the bytes on each line.
    if (printed && listing && section.name !== "" && out.usualText) this.respell(start, out.usualText);
    if (listing) {
      this.printPlace(lineStart, bytes, at, printer.size);
      if (!isNamed) this.printTarget(near, out.target, " ");
    }
    if (!printed && printer.reason !== "") out.text(` ${listing ? "" : this.comment}${printer.reason}`);
  }

  private printBundles(printer: BundlePrinter, section: Section, start: number, end: number): void {
    const { out, listing } = this;
    const { bytes, symbols } = section;
    const places: Places = {
      labelAt: (address) => {
        const near = symbolBefore(section, address);
        return near && this.isLabelFor(near, address) ? near.name : undefined;
      },
      describe: (_, address, lead) => {
        const near = symbolBefore(section, address) ?? (section.name === "" ? undefined : section);
        if (near) this.printTarget(near, address, lead);
      },
    };
    for (let at = start; at < end; at += printer.size) {
      out.address = section.address + at;
      if (!(listing ? printer.list(bytes, at, end, places) : printer.print(bytes, at, end, symbols[0] && places))) {
        out.byte(TAB);
        this.printData(bytes, at, printer.size);
        if (printer.reason !== "") out.text(` ${this.comment}${printer.reason}`);
      }
      out.endLine();
    }
  }

  private isLabelFor({ name, address, isLabel }: CodeSymbol, target: number): boolean {
    return address === target && isLabel && this.labels.has(name) && name.length <= LONGEST_LABEL;
  }

  /** Puts a symbol in place of a branch's offset, if it is a label at the target. */
  private nameTarget(symbol: CodeSymbol): boolean {
    const { out } = this;
    if (!this.isLabelFor(symbol, out.target)) return false;
    const rest = out.takeBack(out.targetEnd);
    out.length = out.targetStart;
    return out.text(symbol.name + rest);
  }

  private respell(start: number, { exact, usual }: NonNullable<Output["usualText"]>): void {
    const words = this.out.takeBack(start).split(/([ ,()|])/);
    this.out.text(words.map((word) => (word === exact ? usual : word)).join(""));
  }

  private printTarget({ name, address }: CodeSymbol | Section, target: number, lead: string): void {
    const { out } = this;
    const offset = target - address;
    out.text(lead);
    out.text("<");
    out.unicode(name);
    if (offset !== 0 && out.text("+")) out.hex(offset | 0, (offset / 2 ** 32) | 0);
    out.text(">");
  }

  private printData(bytes: Uint8Array, at: number, size: number): void {
    const unit = this.unitFor(size);
    for (const [directive, itemSize] of DATA_DIRECTIVES) if (itemSize === unit && this.out.text(directive)) break;
    for (let offset = 0; offset < size; offset += unit) {
      this.out.text(offset === 0 ? " 0x" : ", 0x");
      this.printWord(bytes, at + offset, unit, false);
    }
  }

  private printPlace(lineStart: number, bytes: Uint8Array, at: number, size: number): void {
    const { out } = this;
    out.padTo(lineStart + COMMENT_COLUMN);
    // The start changes once in 64 KiB.
    const page = Math.floor(out.address / 0x10000);
    if (page !== this.page) this.spellPage(page);
    const { view, length: start } = out;
    for (let done = 0; done < this.pageLength; done += 4) view.setInt32(start + done, this.pageText[done >> 2], true);
    out.length = start + this.pageLength;
    out.hexDigits(out.address & 0xffff, 4, true);
    out.byte(COLON);
    const unit = this.unitFor(size);
    for (let offset = 0; offset < size; offset += unit) {
      out.byte(SPACE);
      this.printWord(bytes, at + offset, unit, true);
    }
  }

  private spellPage(page: number): void {
    const digits = page.toString(16).toUpperCase();
    const text = this.comment + digits.padStart(digits.length > 8 ? 12 : 8, "0");
    const encoded = new Uint8Array(4 * text.length);
    this.page = page;
    this.pageLength = new TextEncoder().encodeInto(text, encoded).written;
    this.pageText = new Int32Array(encoded.buffer);
  }

  private printWord(bytes: Uint8Array, at: number, size: number, upperCase: boolean): void {
    const { bigEndian } = this.conventions;
    if (size === 4) {
      this.out.hexDigits(this.view.getInt32(at, !bigEndian), 8, upperCase);
      return;
    }
    for (let index = 0; index < size; index++) {
      this.out.hexDigits(bytes[at + (bigEndian ? index : size - 1 - index)], 2, upperCase);
    }
  }

  private unitFor(size: number): number {
    return (size & (this.conventions.wordSize - 1)) === 0 ? this.conventions.wordSize : 1;
  }

  private line(text: string): void {
    this.out.unicode(text);
    this.out.endLine();
  }
}
