// The outline of a disassembly: sections and symbols. code-printer.ts prints what lies between two symbols.
import { remember } from "../../runtime/memo.ts";
import { Output } from "../../runtime/operands/output.ts";
import type { Sink } from "../../runtime/text/writer.ts";
import { DataMap, isMappingSymbol } from "../elf/mapping-symbols.ts";
import { withBranchLabels } from "./branch-labels.ts";
import { type CodecParts, CodePrinter, type PrintJob } from "./code-printer.ts";
import { InstructionPrinter } from "./instruction-printer.ts";
import { printMarkedData } from "./marked-data.ts";
import { quoted, References } from "./references.ts";
import { type CodeSymbol, relocationsBetween, type Section, usableNames } from "./section.ts";
import { labelsAmong } from "./target-names.ts";

export interface DisassembleOptions {
  /** Adds each instruction's address and bytes, as objdump does. */
  readonly listing?: boolean;
  /** By name, the functions that are for another variant of the processor, and its codec. */
  readonly variants?: ReadonlyMap<string, CodecParts>;
  /** Hears of each relocation that no operand can show. The text has a `.reloc` line for it. */
  readonly warn?: (message: string) => void;
}

export class Disassembler {
  private readonly comment: string;
  private readonly addressDigits: number;
  private readonly codec: CodecParts;
  private readonly out = new Output(() => {});
  private readonly code: CodePrinter;

  constructor(codec: CodecParts) {
    const { conventions, objects } = codec.instructionSet;
    this.codec = codec;
    this.comment = conventions.comments[0];
    this.addressDigits = 2 * objects.addressSize;
    this.code = new CodePrinter(codec, this.out);
  }

  run(all: readonly Section[], sink: Sink, { listing = false, variants, warn }: DisassembleOptions): void {
    this.out.sink = sink;
    this.code.aliases?.reset();
    const mapping = this.codec.instructionSet.dialect?.layout?.mapping;
    const marked = all.filter(({ isCode, bytes }) => isCode === undefined || (isCode && bytes.length > 0));
    const given = mapping
      ? marked.map((section) => ({
          ...section,
          symbols: section.symbols.filter((each) => !isMappingSymbol(each, mapping)),
        }))
      : marked;
    const sections = listing ? given : given.map((section, index) => this.labelled(section, index));
    // A listing needs the names only where a branch goes to a plain label.
    const needsNames = !listing || sections.some(({ symbols }) => symbols.some(({ isLabel }) => isLabel));
    const labels = usableNames(needsNames ? sections : []);
    const references = new References(all, listing ? [] : sections, labels);
    const job: PrintJob = { listing, labelAt: labelsAmong(labels), references, warn };
    // A relocation belongs to a section, so then the text must keep the sections apart.
    const keepsSections = !listing && sections.some(({ relocations }) => relocations?.some((each) => !each.isApplied));
    const printers = new Map<CodecParts, CodePrinter>();
    for (const declaration of references.declarations) this.line(declaration);
    for (const [index, section] of sections.entries()) {
      const { name, address, symbols, bytes } = section;
      const dataMap = new DataMap(marked[index].symbols, mapping);
      if (name !== "") this.line(`${listing ? "\nDisassembly of" : this.comment} section ${name}:`);
      if (keepsSections && (sections.length > 1 || name !== ".text"))
        this.line(`.section ${quoted(name)},"ax",@progbits`);
      const startLabel = references.startLabels.get(section.index);
      if (startLabel !== undefined) this.line(`${quoted(startLabel)}:`);
      let { code } = this;
      let at = 0;
      if (listing && mapping && name !== "" && symbols[0]?.address !== address)
        this.printSymbol({ name, address, isLabel: false }, listing, labels);
      for (const symbol of symbols) {
        this.printRange(code, job, section, dataMap, at, symbol.address - address);
        const variant = variants?.get(symbol.name);
        if (variant) code = remember(printers, variant, () => new CodePrinter(variant, this.out));
        else if (!symbol.isLabel && symbol.address - address > at) code = this.code;
        at = symbol.address - address;
        this.printSymbol(symbol, listing, labels);
      }
      this.printRange(code, job, section, dataMap, at, bytes.length);
      code.printRelocationsOutside(job, section);
    }
    this.out.flush();
  }

  private printRange(
    code: CodePrinter,
    job: PrintJob,
    section: Section,
    map: DataMap,
    start: number,
    end: number,
  ): void {
    for (let at = start, stop = 0; at < end; at = stop) {
      const part = map.at(section.address + at);
      stop = Math.min(end, part.end - section.address) | 0;
      // Only the printer of code gives relocations as text.
      const needsText =
        !job.listing && relocationsBetween(section, section.address + at, section.address + stop).length > 0;
      if (part.isData && !needsText)
        printMarkedData(this.out, this.codec.instructionSet, section, at, stop, job.listing);
      else code.print(job, section, at, stop);
    }
  }

  /** Plain bytes keep their offsets, as other tools print them. */
  private labelled(section: Section, index: number): Section {
    const { printer } = this.code;
    if (section.name === "" || !(printer instanceof InstructionPrinter)) return section;
    return withBranchLabels(section, printer, index === 0 ? ".L" : `.L${index}_`);
  }

  private printSymbol({ name, address }: CodeSymbol, listing: boolean, labels: ReadonlySet<string>): void {
    const { out } = this;
    if (listing) {
      out.text("\n");
      if (this.addressDigits > 8) out.hexDigits((address / 2 ** 32) | 0, 8);
      out.hexDigits(address | 0, 8);
      out.text(" <");
    } else if (!labels.has(name)) {
      out.text(`${this.comment} `);
    }
    out.unicode(name);
    out.text(listing ? ">:" : ":");
    out.endLine();
  }

  private line(text: string): void {
    this.out.unicode(text);
    this.out.endLine();
  }
}
