import { DATA_DIRECTIVES } from "../asm/data.ts";
import type { Decoder } from "../codec/decoder.ts";
import type { Encoder } from "../codec/encoder.ts";
import { Output } from "../codec/output.ts";
import type { Conventions, InstructionSet } from "../codec/types.ts";
import { SPACE } from "../text/characters.ts";
import type { Sink } from "../text/writer.ts";
import { InstructionPrinter } from "./instruction-printer.ts";
import { type CodeSymbol, type Section, symbolBefore, usableNames } from "./section.ts";

export interface DisassembleOptions {
  /** Adds each instruction's address and bytes, as objdump does. */
  readonly listing?: boolean;
}

const COMMENT_COLUMN = 60;
const LONGEST_LABEL = 4096;

/** Lays out sections, symbols, instructions and data as lines. */
export class Disassembler {
  private readonly conventions: Conventions;
  private readonly comment: string;
  private readonly listing: boolean;
  private readonly out: Output;
  private readonly printer: InstructionPrinter;
  private labels = new Set<string>();

  constructor(set: InstructionSet, decoder: Decoder, encoder: Encoder, sink: Sink, options: DisassembleOptions) {
    this.conventions = set.conventions;
    this.comment = `${set.conventions.comments[0]} `;
    this.listing = options.listing ?? false;
    this.out = new Output(sink);
    this.printer = new InstructionPrinter(set.conventions, decoder, encoder, this.out);
  }

  run(sections: readonly Section[]): void {
    this.labels = usableNames(sections);
    for (const section of sections) {
      if (section.name !== "")
        this.line(`${this.listing ? "\nDisassembly of" : this.comment.trim()} section ${section.name}:`);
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

  private printSymbol({ name, address }: CodeSymbol): void {
    if (this.listing) this.line(`\n${address.toString(16).padStart(16, "0")} <${name}>:`);
    else this.line(`${this.labels.has(name) ? "" : this.comment}${name}:`);
  }

  private printRange(section: Section, start: number, end: number): void {
    const { out, printer, listing } = this;
    const { bytes } = section;
    const indent = listing || section.symbols.length > 0 ? "\t" : "";
    for (let at = start; at < end; at += printer.size) {
      const lineStart = out.length;
      out.text(indent);
      out.address = section.address + at;
      const printed = printer.print(bytes, at, end);
      if (!printed) this.printData(bytes, at, printer.size);
      const target = out.targetStart < 0 ? undefined : this.nameTarget(section);
      if (listing) {
        out.padTo(lineStart + COMMENT_COLUMN);
        this.printPlace(bytes, at, printer.size);
        if (target !== undefined) out.unicode(target);
      }
      if (!printed && printer.reason !== "") out.text(` ${listing ? "" : this.comment}${printer.reason}`);
      out.endLine();
    }
  }

  /** Puts a label in place of a branch's offset if there is one. If not, returns what a listing should add. */
  private nameTarget(section: Section): string | undefined {
    const { out } = this;
    const symbol = symbolBefore(section, out.target);
    if (symbol === undefined) return undefined;
    const { name, isLabel } = symbol;
    const offset = out.target - symbol.address;
    if (offset !== 0 || !isLabel || !this.labels.has(name) || name.length > LONGEST_LABEL) {
      return ` <${name}${offset === 0 ? "" : `+0x${offset.toString(16)}`}>`;
    }
    const rest = String.fromCharCode(...out.buffer.subarray(out.targetEnd, out.length));
    out.length = out.targetStart;
    out.text(name + rest);
    return undefined;
  }

  private printData(bytes: Uint8Array, at: number, size: number): void {
    const unit = this.unitFor(size);
    for (const [directive, itemSize] of DATA_DIRECTIVES) if (itemSize === unit && this.out.text(directive)) break;
    for (let offset = 0; offset < size; offset += unit) {
      this.out.text(offset === 0 ? " 0x" : ", 0x");
      this.printWord(bytes, at + offset, unit, false);
    }
  }

  private printPlace(bytes: Uint8Array, at: number, size: number): void {
    const { out } = this;
    out.text(this.comment);
    const high = (out.address / 2 ** 32) | 0;
    out.hexDigits(high, high > 0xffff ? 8 : 4, true);
    out.hexDigits(out.address | 0, 8, true);
    out.text(":");
    const unit = this.unitFor(size);
    for (let offset = 0; offset < size; offset += unit) {
      out.byte(SPACE);
      this.printWord(bytes, at + offset, unit, true);
    }
  }

  private printWord(bytes: Uint8Array, at: number, size: number, upperCase: boolean): void {
    const { bigEndian } = this.conventions;
    for (let index = 0; index < size; index++) {
      this.out.hexDigits(bytes[at + (bigEndian ? index : size - 1 - index)], 2, upperCase);
    }
  }

  private unitFor(size: number): number {
    return size % this.conventions.wordSize === 0 ? this.conventions.wordSize : 1;
  }

  private line(text: string): void {
    this.out.unicode(text);
    this.out.endLine();
  }
}
