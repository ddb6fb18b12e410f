import type { Places } from "../../runtime/codec/bundles.ts";
import { Output } from "../../runtime/operands/output.ts";
import { code } from "../../runtime/text/characters.ts";
import type { Sink } from "../../runtime/text/writer.ts";
import { DATA_DIRECTIVES } from "../assembler/data.ts";
import type { Codec } from "../codec/codec.ts";
import { withBranchLabels } from "./branch-labels.ts";
import { BundlePrinter } from "./bundle-printer.ts";
import { InstructionPrinter } from "./instruction-printer.ts";
import { PlacePrinter } from "./place-printer.ts";
import { RecentTexts } from "./recent-texts.ts";
import { type CodeSymbol, type Section, symbolBefore, usableNames } from "./section.ts";

export interface DisassembleOptions {
  /** Adds each instruction's address and bytes, as objdump does. */
  readonly listing?: boolean;
}

const TAB = code("\t");
const LONGEST_LABEL = 4096;

/** Lays out sections, symbols, instructions and data as lines. */
export class Disassembler {
  private readonly comment: string;
  private readonly addressDigits: number;
  private listing = false;
  private readonly out: Output;
  private readonly printer: InstructionPrinter | BundlePrinter;
  private readonly places: PlacePrinter;
  private readonly recent = new RecentTexts();
  /** Of the section being printed. */
  private view: DataView = new DataView(new ArrayBuffer(0));
  private labels = new Set<string>();

  constructor(codec: Codec) {
    const { instructionSet: set, bundler } = codec;
    this.comment = `${set.conventions.comments[0]} `;
    this.addressDigits = 2 * set.objects.addressSize;
    this.out = new Output(() => {});
    this.places = new PlacePrinter(this.out, set.conventions);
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
    const indents = listing || section.symbols.length > 0;
    const { recent, view, places } = this;
    for (let at = start, size = 0; at < end; at += size) {
      const lineStart = out.length;
      if (indents) out.byte(TAB);
      out.address = section.address + at;
      if (recent.print(out, view, at, end)) {
        size = recent.size;
        if (listing) places.print(lineStart, out.address, view, at, size);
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
    if (!printed) this.printData(at, printer.size);
    else if (!recent.isResting && printer.dependsOnItsBytesAlone())
      recent.keep(out, start, this.view, at, printer.size);
    const near = out.targetStart < 0 ? undefined : symbolBefore(section, out.target);
    const isNamed = near === undefined || this.nameTarget(near);
    // An object's listing is not assembly text, and has the bytes on each line.
    if (printed && listing && section.name !== "" && out.usualText) this.respell(start, out.usualText);
    if (listing) {
      this.places.print(lineStart, out.address, this.view, at, printer.size);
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
        this.printData(at, printer.size);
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

  private printData(at: number, size: number): void {
    const unit = this.places.unitFor(size);
    for (const [directive, itemSize] of DATA_DIRECTIVES) if (itemSize === unit && this.out.text(directive)) break;
    this.places.printUnits(this.view, at, size, " 0x", ", 0x", false);
  }

  private line(text: string): void {
    this.out.unicode(text);
    this.out.endLine();
  }
}
