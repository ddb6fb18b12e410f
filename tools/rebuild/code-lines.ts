// Code as the disassembler prints it, with the names that were found in place of numbers.
import { byteList } from "../../runtime/diagnostics/wording.ts";
import { Output } from "../../runtime/operands/output.ts";
import { countBefore } from "../../runtime/sorted.ts";
import { collectText } from "../../runtime/text/writer.ts";
import { CodePrinter, type PrintJob } from "../disassembler/code-printer.ts";
import { NUMBER, printedInteger } from "../disassembler/relocated-text.ts";
import type { CodeSymbol, Section } from "../disassembler/section.ts";
import type { ElfSection } from "../elf/reader.ts";
import type { CodeFindings, CodeReferences, NamedNumber } from "./code-references.ts";
import type { RebuildCodec, RebuiltObject } from "./object.ts";
import type { Relocations } from "./relocations.ts";

/** Prints the code from one offset to another. With a variant, it is for that and not for the codec. */
export type PrintCode = (start: number, end: number, variant: RebuildCodec | undefined) => void;

export class CodeLines {
  private readonly object: RebuiltObject;
  private readonly references: CodeReferences;
  private readonly relocations: Relocations;
  private readonly out: Output;
  private readonly printer: CodePrinter;
  /** For statements whose text is changed before it is written. */
  private draft: { readonly out: Output; readonly printer: CodePrinter } | undefined = undefined;

  constructor(object: RebuiltObject, references: CodeReferences, relocations: Relocations, printer: CodePrinter) {
    this.object = object;
    this.references = references;
    this.relocations = relocations;
    this.out = printer.printer.out;
    this.printer = printer;
  }

  /** `unlinked` is the section before linking. */
  of(original: ElfSection, unlinked: ElfSection, findings: CodeFindings): PrintCode {
    const { address } = original;
    const { sizes, lines, replacements } = findings;
    const symbols: CodeSymbol[] = [
      { name: original.name, address, isLabel: false },
      ...this.object.symbolsIn(original).filter(({ isLabel }) => !isLabel),
    ];
    const section: Section = { ...unlinked, symbols };
    const labelAt = (_: Section, target: number): string | undefined => this.references.labelAt(original, target);
    const job: PrintJob = { listing: false, labelAt, references: this.relocations, warn: undefined, lines: undefined };
    // The scan saw the bytes as the linker left them.
    const scanned: PrintJob = { ...job, lines: unlinked.bytes === original.bytes ? lines : undefined };
    const padding = this.addedPadding(unlinked);
    const special = [...replacements.keys(), ...padding].map((each) => each - address).sort((a, b) => a - b);
    const printUsual = (start: number, end: number): void => {
      let at = start;
      for (
        let next = countBefore(special, (each) => each < start);
        next < special.length && special[next] < end;
        next++
      ) {
        this.printer.print(scanned, section, at, special[next]);
        at = special[next] + sizes[special[next]];
        const changes = replacements.get(address + special[next]);
        if (changes) this.printChanged(original, job, section, special[next], at, changes);
      }
      this.printer.print(scanned, section, at, end);
    };
    return (start, end, variant) => {
      if (variant === undefined) printUsual(start, end);
      for (let at = start; variant && at < end; at += sizes[at] || end) {
        const stop = Math.min(end, at + (sizes[at] || end));
        const isPlain = !unlinked.relocations.some(
          (each) => each.address >= address + at && each.address < address + stop,
        );
        if (!isPlain || !this.printForeign(variant, unlinked.bytes.subarray(at, stop))) printUsual(at, stop);
      }
    };
  }

  /** The addresses of the words that the assembler adds after relocated branches, which the text must leave out. */
  private addedPadding(section: ElfSection): Set<number> {
    const { dialect, objects, conventions } = this.object.codec.instructionSet;
    const prefixes = dialect?.paddedBranches.flatMap((each) => each.prefixes) ?? [];
    const found = new Set<number>();
    for (const relocation of prefixes.length > 0 ? section.relocations : []) {
      const branch = this.references.branches.get(relocation);
      if (!branch || this.relocations.needsDirective(relocation)) continue;
      const after = branch.address + branch.size;
      const isPadded = prefixes.some((prefix) => branch.instructions[0].mnemonic.startsWith(prefix));
      if (isPadded && this.object.integerAt(section, after, conventions.wordSize) === BigInt(objects.padding))
        found.add(after);
    }
    return found;
  }

  private printChanged(
    original: ElfSection,
    job: PrintJob,
    section: Section,
    start: number,
    end: number,
    changes: readonly NamedNumber[],
  ): void {
    if (this.draft === undefined) {
      const out = new Output(() => {});
      this.draft = { out, printer: new CodePrinter(this.object.codec, out) };
    }
    const { out, printer } = this.draft;
    const lines = collectText((sink) => {
      out.sink = sink;
      printer.print(job, section, start, end);
      out.flush();
    })
      .trimEnd()
      .split("\n");
    for (const { member, value, text } of changes) {
      // A bundle's first line is its brace.
      const index = lines.length > 1 ? member + 1 : 0;
      const line = lines[index] ?? "";
      const isIt = ({ 1: argument, 2: alone }: RegExpExecArray): boolean =>
        BigInt.asUintN(32, printedInteger(argument ?? alone) - value) === 0n;
      const match = /^\s*\./.test(line) ? undefined : [...line.matchAll(NUMBER)].findLast(isIt);
      if (match) lines[index] = line.slice(0, match.index) + text + line.slice(match.index + match[0].length);
      else this.references.reportNumber(original, original.address + start);
    }
    this.out.unicode(lines.join("\n"));
    this.out.endLine();
  }

  /** One run of the assembler is for one variant, so an instruction that another spells otherwise must be data. */
  private printForeign(variant: RebuildCodec, bytes: Uint8Array): boolean {
    const { object, out } = this;
    const text = variant.disassemble(bytes).trim();
    if (text === object.codec.disassemble(bytes).trim()) return false;
    out.unicode(`\t.byte ${byteList(bytes)}`);
    out.unicode(` ${object.comment(text.replaceAll("\n", "; "))}`);
    out.endLine();
    return true;
  }
}
