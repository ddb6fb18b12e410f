// One section's contents: labels and sizes, and between them code, records, data and relocations.
import { remember } from "../../runtime/memo.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { quoted } from "../disassembler/references.ts";
import { relocatedData, relocDirective } from "../disassembler/relocation-lines.ts";
import { countBelow, relocationsBetween } from "../disassembler/section.ts";
import type { DataMap } from "../elf/mapping-symbols.ts";
import type { ElfSection, ElfSymbol } from "../elf/reader.ts";
import { SECTION_TYPE, SYMBOL_TYPE } from "../elf/types.ts";
import type { PrintCode } from "./code-lines.ts";
import { printData } from "./data-lines.ts";
import { alignmentLine } from "./headings.ts";
import type { Labels } from "./labels.ts";
import type { RebuildCodec, RebuiltObject } from "./object.ts";
import type { Relocations } from "./relocations.ts";
import type { SymbolLines } from "./symbol-lines.ts";

/** What all sections share. */
export interface SourceJob {
  readonly object: RebuiltObject;
  readonly labels: Labels;
  readonly relocations: Relocations;
  readonly symbolLines: SymbolLines;
  readonly out: Output;
  /** By a record's symbol, the block that defines it and gives its bytes. */
  readonly blocks: ReadonlyMap<ElfSymbol, readonly string[]>;
  /** The symbols that records describe. True for those that are declared already. */
  readonly subjects: ReadonlyMap<ElfSymbol, boolean>;
  readonly variants: ReadonlyMap<string, RebuildCodec>;
}

/** What stands at one offset. */
interface SourceMark {
  readonly ending: ElfSymbol[];
  readonly starting: ElfSymbol[];
}

const KEEP_IN_PLACE = "must stay right after the instruction above";

export class SectionSource {
  private readonly job: SourceJob;
  private readonly section: ElfSection;
  private readonly dataMap: DataMap;
  /** By address. They are many, so they have no marks. */
  private readonly labels: ReadonlyMap<number, string>;
  private readonly marks = new Map<number, SourceMark>();
  private printCode: PrintCode | undefined = undefined;
  // What the symbols printed so far have said: where the last variable ends, and which variant the code is for.
  private dataEnd = 0;
  private variant: RebuildCodec | undefined = undefined;

  /** `section` is `original` before linking. */
  constructor(job: SourceJob, original: ElfSection, section: ElfSection) {
    this.job = job;
    this.section = section;
    const markAt = (address: number): SourceMark =>
      remember(this.marks, address - section.address, () => ({ ending: [], starting: [] }));
    for (const symbol of job.object.symbolsIn(original)) {
      markAt(symbol.address).starting.push(symbol);
      if (symbol.size > 0 && this.endsInside(symbol)) markAt(symbol.address + symbol.size).ending.push(symbol);
    }
    this.labels = job.labels.addedIn(original);
    this.dataMap = job.object.dataMapOf(original);
    for (const { address } of this.dataMap.marks) markAt(address);
    markAt(section.address + section.size);
  }

  print(printCode: PrintCode | undefined): void {
    const { job, section } = this;
    const labelled = new Float64Array([...this.labels.keys()]).sort();
    let [at, next] = [0, 0];
    let isAfterEnd = false;
    this.printCode = printCode;
    for (const offset of Float64Array.from(this.marks.keys()).sort()) {
      for (; next < labelled.length && labelled[next] < section.address + offset; next++) {
        at = this.printContents(at, labelled[next] - section.address);
        this.printLabel(labelled[next]);
        isAfterEnd = false;
      }
      const { ending, starting } = this.marks.get(offset) as SourceMark;
      const hasLabel = next < labelled.length && labelled[next] === section.address + offset;
      const isGap = isAfterEnd && offset > at;
      const alignment = starting.length === 0 ? 1 : this.alignmentOf(offset, starting, isGap);
      at =
        isGap && ending.length === 0 && this.isPadding(at, offset, alignment) ? offset : this.printContents(at, offset);
      isAfterEnd = ending.length > 0 && starting.length === 0 && !hasLabel;
      for (const symbol of ending) {
        const name = this.name(symbol);
        if (!job.blocks.has(symbol)) this.line("\t.size ", name, ", .-", name);
      }
      if (offset > 0 && starting.some(({ isLabel }) => !isLabel)) this.line("");
      if (alignment > 1) this.line(alignmentLine(alignment));
      for (const symbol of starting) {
        if (!job.blocks.has(symbol)) this.define(symbol);
        if (symbol.type === SYMBOL_TYPE.object) this.dataEnd = Math.max(this.dataEnd, offset + symbol.size);
        if (!symbol.isLabel || job.variants.has(symbol.name)) this.variant = job.variants.get(symbol.name);
      }
      if (hasLabel) this.printLabel(labelled[next++]);
      for (const symbol of starting) {
        for (const line of job.blocks.get(symbol) ?? []) this.line(line);
        if (job.blocks.has(symbol)) at += symbol.size;
      }
    }
    const end = section.address + section.size;
    for (const each of section.relocations)
      if (each.address < section.address || each.address >= end)
        this.line(`\t${relocDirective(job.object.codec.instructionSet.objects, job.relocations, each, end)}`);
  }

  /** Returns how far the section has been printed, which may be past `end` already. */
  private printContents(start: number, end: number): number {
    if (end <= start) return start;
    if (this.printCode && start >= this.dataEnd && !this.dataMap.at(this.section.address + start).isData)
      this.printCode(start | 0, end | 0, this.variant);
    else this.printData(start, end);
    return end;
  }

  private printLabel(address: number): void {
    const { labels, object } = this.job;
    const label = this.labels.get(address) ?? "";
    this.line(label, labels.counterValues.has(label) ? `: ${object.comment(KEEP_IN_PLACE)}` : ":");
  }

  private define(symbol: ElfSymbol): void {
    const { subjects, symbolLines } = this.job;
    if (!subjects.get(symbol)) for (const line of symbolLines.declaration(symbol)) this.line(line);
    if (symbol.size > 0 && !this.endsInside(symbol)) this.line(`\t.size ${this.name(symbol)}, ${symbol.size}`);
    this.line(this.name(symbol), ":");
  }

  /** An object does not say what a symbol was aligned to, so it keeps as much as it has, wherever that may matter. */
  private alignmentOf(offset: number, starting: readonly ElfSymbol[], isGap: boolean): number {
    const matters = (symbol: ElfSymbol): boolean =>
      symbol.type === SYMBOL_TYPE.object || this.job.subjects.has(symbol) || (isGap && !symbol.isLabel);
    return offset > 0 && starting.some(matters) ? this.alignmentAt(offset) : 1;
  }

  private alignmentAt(offset: number): number {
    return Math.min(this.section.alignment, (offset & -offset) >>> 0 || this.section.alignment);
  }

  /** Whether the alignment that follows gives these very bytes. */
  private isPadding(start: number, end: number, alignment: number): boolean {
    const { object } = this.job;
    const { section } = this;
    const { objects, conventions } = object.codec.instructionSet;
    const { address, isCode, bytes } = section;
    if (end - start >= alignment || relocationsBetween(section, address + start, address + end).length > 0)
      return false;
    if (!isCode) return bytes.subarray(start, end).every((byte) => byte === 0);
    const words = [...(objects.paddingLead ?? []), objects.padding].reverse();
    for (let at = end - conventions.wordSize, index = 0; at >= start; at -= conventions.wordSize, index++)
      if (object.integerAt(section, address + at, conventions.wordSize) !== BigInt(words[index % words.length]))
        return false;
    return (end - start) % conventions.wordSize === 0;
  }

  private printData(start: number, end: number): void {
    const { object, out, relocations: names } = this.job;
    const { instructionSet } = object.codec;
    const { address, bytes, type, relocations } = this.section;
    if (type === SECTION_TYPE.nobits) {
      this.line(`\t.zero ${end - start}`);
      return;
    }
    let at = start;
    const printTo = (stop: number): void => {
      if (stop > at) printData(out, bytes.subarray(at, stop), this.alignmentAt(at), object.elf.bigEndian);
      at = Math.max(at, stop);
    };
    const first = countBelow(relocations, address + start);
    for (let index = first; relocations[index]?.address < address + end; index++) {
      const relocation = relocations[index];
      const offset = relocation.address - address;
      printTo(offset);
      const data =
        offset === at && !names.needsDirective(relocation)
          ? relocatedData(instructionSet, names, relocation, bytes.subarray(at, end))
          : undefined;
      this.line(`\t${data?.text ?? relocDirective(instructionSet.objects, names, relocation, address + at)}`);
      at += data?.size ?? 0;
    }
    printTo(end);
  }

  private endsInside({ address, size }: ElfSymbol): boolean {
    return address + size <= this.section.address + this.section.size;
  }

  private name(symbol: ElfSymbol): string {
    return quoted(this.job.labels.nameOf(symbol));
  }

  private line(...parts: string[]): void {
    for (const part of parts) this.job.out.unicode(part);
    this.job.out.endLine();
  }
}
