// The lines between two symbols: instructions or bundles, data, padding and relocations.

import type { AddressNames, Bundler } from "../../runtime/codec/bundles.ts";
import type { Decoder } from "../../runtime/codec/decoder.ts";
import type { Conventions, Table } from "../../runtime/codec/types.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { code } from "../../runtime/text/characters.ts";
import { DATA_DIRECTIVES } from "../assembler/data.ts";
import type { Dialect } from "../assembler/dialect.ts";
import type { ElfRelocation } from "../elf/reader.ts";
import type { ObjectConventions } from "../elf/types.ts";
import type { Encoder } from "../encoder/encoder.ts";
import type { RewritingEncoder } from "../rewrites/rewriting-encoder.ts";
import { AddressColumn } from "./address-column.ts";
import { listAddressFirst } from "./address-first.ts";
import { AliasPrinter } from "./alias-printer.ts";
import { BundlePrinter } from "./bundle-printer.ts";
import { FarJumps, type InstructionSource } from "./far-jumps.ts";
import { InstructionPrinter } from "./instruction-printer.ts";
import type { LineCache, LineMap } from "./line-cache.ts";
import type { RelocationNamer } from "./references.ts";
import { BankTracker } from "./register-banks.ts";
import { RelocatedText } from "./relocated-text.ts";
import { listedRelocation, relocationName, relocDirective } from "./relocation-lines.ts";
import { countBelow, describeAddress, relocationsBetween, type Section, symbolBefore } from "./section.ts";
import { describeTarget, type LabelFinder, namesIn, replaceOffset } from "./target-names.ts";

/** What the disassembler uses of a codec. */
export interface CodecParts extends InstructionSource {
  readonly instructionSet: Pick<Table, "conventions" | "disassembly" | "effects"> & {
    readonly objects: ObjectConventions;
    readonly dialect?: Dialect;
  };
  readonly decoder: Decoder;
  readonly encoder: Encoder;
  readonly bundler: Bundler | undefined;
  readonly rewritingEncoder?: RewritingEncoder | undefined;
}

/** What holds for a whole disassembly. */
export interface PrintJob {
  readonly listing: boolean;
  readonly labelAt: LabelFinder;
  readonly references: RelocationNamer;
  readonly warn: ((message: string) => void) | undefined;
  /** What an earlier pass has found in the section being printed. */
  readonly lines?: LineMap | undefined;
}

const TAB = code("\t");
/** This many zeros are padding, even where they could be instructions. */
const SURELY_PADDING = 64;
const NO_RELOCATIONS: readonly ElfRelocation[] = [];

export class CodePrinter {
  readonly printer: InstructionPrinter | BundlePrinter;
  private readonly isBundle: boolean;
  readonly aliases: AliasPrinter | undefined;
  private readonly conventions: Conventions;
  private readonly objects: ObjectConventions;
  private readonly encoder: Encoder | Bundler;
  private readonly out: Output;
  private readonly column: AddressColumn;
  private readonly comment: string;
  /** The bits of the next four bytes that are zero where padding starts. */
  private readonly paddingMask: number;
  /** With a label this far on, the assembler would add padding, so such a branch keeps its number. */
  private readonly paddedDistances: readonly number[];
  private readonly codec: CodecParts;
  /** Only a listing has any. */
  private banks: readonly BankTracker[] = [];
  private farJumps: FarJumps | undefined = undefined;
  private relocated: RelocatedText | undefined = undefined;
  // Of the section being printed.
  private section: Section | undefined = undefined;
  private view: DataView = new DataView(new ArrayBuffer(0));
  private scanned: LineMap | undefined = undefined;
  /** The line that `printKnown` stopped at, or 0. */
  private line = 0;
  private indents = false;
  private names: AddressNames | undefined = undefined;

  constructor(codec: CodecParts, out: Output) {
    const { conventions, objects, disassembly, dialect } = codec.instructionSet;
    const { bundler } = codec;
    this.codec = codec;
    this.conventions = conventions;
    this.paddingMask = conventions.wordSize > 1 ? -1 : 0xffff;
    this.objects = objects;
    this.encoder = bundler ?? codec.rewritingEncoder ?? codec.encoder;
    this.aliases = codec.rewritingEncoder && new AliasPrinter(conventions, codec.decoder, codec.rewritingEncoder, out);
    this.isBundle = bundler !== undefined;
    this.out = out;
    this.paddedDistances = dialect?.paddedBranches.map(({ distance }) => distance) ?? [];
    this.comment = `${conventions.comments[0]} `;
    this.column = new AddressColumn(out, conventions);
    this.printer = bundler
      ? new BundlePrinter(conventions, bundler, out)
      : new InstructionPrinter(conventions, codec.decoder, codec.encoder, out, disassembly);
  }

  print(job: PrintJob, section: Section, start: number, end: number): void {
    const { printer } = this;
    const { bytes, address, relocations = NO_RELOCATIONS } = section;
    const { listing } = job;
    if (section !== this.section) this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.section = section;
    this.scanned = job.lines;
    this.indents = listing || section.symbols.length > 0;
    this.names = this.isBundle && this.indents ? namesIn(section, job.labelAt) : undefined;
    if (listing) this.startTrackers();
    const isPlain =
      this.aliases === undefined && !(listing && (this.objects.listsAddressFirst || this.banks.length > 0));
    const lines = isPlain && printer instanceof InstructionPrinter ? printer.lines : undefined;
    let next = countBelow(relocations, address + start);
    for (let at = start; at < end; ) {
      while (next < relocations.length && relocations[next].address < address + at) next++;
      // Nothing is relocated before this.
      const plainEnd = next < relocations.length ? Math.min(end, relocations[next].address - address) : end;
      this.line = 0;
      if (lines !== undefined) at = this.printKnown(lines, address, at, plainEnd, listing);
      if (at < end) at += this.printStatement(job, section, at, plainEnd, end);
    }
  }

  /** Prints the instructions from `start` on that need only their remembered text, and returns where they end. */
  private printKnown(lines: LineCache, address: number, start: number, end: number, listing: boolean): number {
    const { out, view, indents, column, scanned, paddingMask } = this;
    let at = start;
    while (at < end) {
      const line = scanned?.get(at, end) || lines.find(view, at, end);
      if (line === 0 || lines.isBranch(line) || (view.getInt32(at, true) & paddingMask) === 0) {
        this.line = line;
        break;
      }
      const lineStart = out.length;
      const size = lines.sizeOf(line);
      if (indents) out.byte(TAB);
      lines.print(out, line);
      if (listing) column.print(lineStart, address + at, view, at, size);
      out.endLine();
      at += size;
    }
    return at;
  }

  /** Returns how many bytes it covers. */
  private printStatement(job: PrintJob, section: Section, at: number, plainEnd: number, end: number): number {
    const { out, printer, indents } = this;
    const { bytes } = section;
    const lineStart = out.length;
    out.address = section.address + at;
    if (indents && !this.isBundle) out.byte(TAB);
    const isCode = this.printCode(bytes, at, end, this.names, job.listing);
    let { size } = printer;
    const zeros =
      (bytes[at] | bytes[at + 1]) === 0
        ? this.paddingAt(section, at, plainEnd, end, isCode && printer.reason === "")
        : 0;
    if (zeros > 0) {
      size = zeros;
      out.length = lineStart;
      if (indents || this.isBundle) out.byte(TAB);
      out.text(job.listing && section.name !== "" ? "\t..." : `.zero ${zeros}`);
      if (job.listing && section.name === "") this.column.print(lineStart, out.address, this.view, at, 0);
    } else if (at + size <= plainEnd) this.finishLine(job, section, lineStart, at, isCode, true);
    else size = this.printRelocated(job, section, lineStart, at, end, isCode);
    out.endLine();
    return size;
  }

  private printCode(
    bytes: Uint8Array,
    at: number,
    end: number,
    names: AddressNames | undefined,
    listing: boolean,
  ): boolean {
    const { printer } = this;
    return printer instanceof InstructionPrinter
      ? printer.print(bytes, at, end, this.line) || printer.printLoosely(listing)
      : printer.print(bytes, at, end, names, listing);
  }

  /** Only a damaged file has any. */
  printRelocationsOutside(job: PrintJob, section: Section): void {
    const end = section.address + section.bytes.length;
    for (const relocation of section.relocations ?? [])
      if (relocation.address < section.address || relocation.address >= end) this.report(job, section, relocation, end);
  }

  private startTrackers(): void {
    const { disassembly, effects } = this.codec.instructionSet;
    this.banks = disassembly?.bankSwitches?.map((rule) => new BankTracker(rule, effects(), this.out)) ?? [];
    this.farJumps = disassembly?.farJumps && new FarJumps(disassembly.farJumps, this.codec);
  }

  /** Names a branch's target or prints the data, and adds what a listing has. */
  private finishLine(
    job: PrintJob,
    section: Section,
    start: number,
    at: number,
    isDecoded: boolean,
    hasTarget: boolean,
  ): void {
    const { out, printer } = this;
    const { listing } = job;
    const { isBundle } = this;
    const isCode = isDecoded && (this.aliases === undefined || this.printAlias(this.aliases, job, section, start, at));
    if (!isCode) this.printData(at, printer.size, isBundle);
    if (listing && this.objects.listsAddressFirst && section.name !== "" && !isBundle) {
      listAddressFirst(out, start, section, at, printer.size, this.conventions, this.objects.listsOffsets);
      const target = this.farJumps?.follow(section, at) ?? -1;
      if (target >= section.address) describeTarget(out, symbolBefore(section, target) ?? section, target, " ");
      return;
    }
    const keepsOffset = !isBundle && hasTarget && out.targetStart >= 0 && !this.nameTarget(job, section);
    if (listing && !isBundle) {
      // An object's listing is not assembly text, and has the bytes on each line.
      if (out.usualText !== undefined && isCode && section.name !== "") this.respell(start, out.usualText);
      if (isCode && this.banks.length > 0) this.showBanks(start);
      this.column.print(start, out.address, this.view, at, printer.size);
      const near = keepsOffset ? symbolBefore(section, out.target) : undefined;
      if (near !== undefined) describeTarget(out, near, out.target, " ");
    }
    if (!isCode && printer.reason !== "") out.text(` ${listing && !isBundle ? "" : this.comment}${printer.reason}`);
  }

  private printAlias(
    aliases: AliasPrinter,
    { listing }: PrintJob,
    section: Section,
    start: number,
    at: number,
  ): boolean {
    const { out, printer } = this;
    const indent = out.buffer[start] === TAB ? "\t" : "";
    const bytes = section.bytes.subarray(at, at + printer.size);
    const isPrinted = aliases.respell(start + indent.length, bytes, indent, !listing || section.name === "");
    if (!isPrinted) printer.reason = "(the text of this instruction would give other bytes)";
    return isPrinted;
  }

  /** Puts a label in place of a branch's offset, if one will do. */
  private nameTarget({ listing, labelAt }: PrintJob, section: Section): boolean {
    const { out } = this;
    const label = labelAt(section, out.target);
    if (label === undefined || (!listing && this.paddedDistances.includes(out.target - out.address))) return false;
    replaceOffset(out, label);
    return true;
  }

  /** Completes or replaces the line begun at `start`, and returns how many bytes it covers. */
  private printRelocated(
    job: PrintJob,
    section: Section,
    start: number,
    at: number,
    end: number,
    isCode: boolean,
  ): number {
    const { out, printer } = this;
    const { size } = printer;
    const { address } = out;
    const relocations = relocationsBetween(section, address, address + size);
    const isApplied = relocations.every((each) => each.isApplied);
    if (job.listing) {
      this.finishLine(job, section, start, at, isCode, isApplied);
      for (const relocation of relocations) {
        out.endLine();
        out.unicode(listedRelocation(this.objects, relocation));
      }
      return size;
    }
    out.length = start;
    const indent = this.indents || this.isBundle ? "\t" : "";
    if (this.relocated?.references !== job.references)
      this.relocated = new RelocatedText(this.conventions, this.objects, this.encoder, job.references);
    const texts = this.relocated;
    const symbolic = isApplied
      ? undefined
      : (texts.statement(printer, section, at, end, job.labelAt) ??
        texts.pseudo(this.codec.rewritingEncoder?.texts ?? [], section, at, end, size));
    if (symbolic !== undefined) {
      out.unicode(indent + symbolic.text.trimStart());
      return symbolic.size;
    }
    // What looked like one instruction may be data that runs into an address.
    const before = relocations[0].address - address;
    if (before > 0 && !isApplied && this.objects.dataRelocations.some(({ type }) => type === relocations[0].type)) {
      out.text(indent);
      this.printData(at, before, false);
      return before;
    }
    for (const relocation of relocations) this.report(job, section, relocation, address);
    const lineStart = out.length;
    if (printer instanceof InstructionPrinter) out.text(indent);
    const isPrinted = this.printCode(
      section.bytes,
      at,
      end,
      isApplied ? namesIn(section, job.labelAt) : undefined,
      false,
    );
    this.finishLine(job, section, lineStart, at, isPrinted, isApplied);
    return size;
  }

  /** A linker's record of what it has done is only a comment. */
  private report(job: PrintJob, section: Section, relocation: ElfRelocation, address: number): void {
    const directive = relocDirective(this.objects, job.references, relocation, address);
    this.out.unicode(`\t${relocation.isApplied ? this.comment : ""}${directive}`);
    this.out.endLine();
    if (relocation.isApplied) return;
    const place = describeAddress(section, relocation.address);
    const name = relocationName(this.objects, relocation.type);
    job.warn?.(`no operand can show the relocation ${name} at ${place}, so it is printed as .reloc`);
  }

  /** How many zeros from `at` on are padding. A few that are instructions count only before a function. */
  private paddingAt(section: Section, at: number, limit: number, end: number, isCode: boolean): number {
    const { wordSize } = this.conventions;
    let stop = at;
    while (stop < limit && section.bytes[stop] === 0) stop++;
    const zeros = stop - at - ((stop - at) % wordSize);
    if (zeros < 2 * wordSize) return 0;
    const near = stop === end ? symbolBefore(section, section.address + end) : undefined;
    const isBeforeFunction =
      near?.isLabel === false && (near.address === section.address + end || end === section.bytes.length);
    return !isCode || zeros >= SURELY_PADDING || isBeforeFunction ? zeros : 0;
  }

  private showBanks(start: number): void {
    const { printer, codec } = this;
    if (!(printer instanceof InstructionPrinter)) return;
    const entry = codec.decoder.entries[printer.entryIndex];
    for (const banks of this.banks)
      if (banks.matters(entry) && printer.decodeAgain()) banks.follow(entry, codec.decoder.values, start);
  }

  private respell(start: number, { exact, usual }: NonNullable<Output["usualText"]>): void {
    const words = this.out.takeBack(start).split(/([ ,()|])/);
    this.out.text(words.map((word) => (word === exact ? usual : word)).join(""));
  }

  private printData(at: number, size: number, indents: boolean): void {
    const unit = this.column.unitFor(size);
    if (indents) this.out.byte(TAB);
    for (const [directive, itemSize] of DATA_DIRECTIVES) if (itemSize === unit && this.out.text(directive)) break;
    this.column.printUnits(this.view, at, size, " 0x", ", 0x", false);
  }
}
