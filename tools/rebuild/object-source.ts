// Source for a whole ELF file, from which the assembler, and then the linker if the file is linked, make an equivalent.

import { Output } from "../../runtime/operands/output.ts";
import { collectText, type Sink } from "../../runtime/text/writer.ts";
import { closerOf } from "../assembler/dialect.ts";
import { CodePrinter } from "../disassembler/code-printer.ts";
import { quoted } from "../disassembler/references.ts";
import { countBelow, relocationsBetween } from "../disassembler/section.ts";
import type { ElfFile, ElfSection, ElfSymbol } from "../elf/reader.ts";
import { statedFeatures } from "../elf/stated-features.ts";
import { BINDING, VISIBILITY } from "../elf/types.ts";
import { CodeLines } from "./code-lines.ts";
import { CodeReferences } from "./code-references.ts";
import { CodeScanner } from "./code-scan.ts";
import { fileHeading, reportLinkerOptions, SectionHeadings } from "./headings.ts";
import { Labels } from "./labels.ts";
import { directivesFor } from "./made-sections.ts";
import { type RebuildCodec, RebuiltObject } from "./object.ts";
import { type DescribedSymbol, describedSymbols, RecordReader } from "./records.ts";
import { Relocations } from "./relocations.ts";
import { SectionSource, type SourceJob } from "./section-source.ts";
import { SymbolLines } from "./symbol-lines.ts";

export interface ObjectSourceOptions {
  /** By name, the functions that are for another variant of the processor, and its codec. */
  readonly variants?: ReadonlyMap<string, RebuildCodec>;
  /** Hears of whatever the source does not give, or gives in a way that an edit can break. */
  readonly warn?: (message: string) => void;
}

/** They hold addresses of code, which only relocations would show. */
const DESCRIBES_CODE = /^\.(?:debug_(?:info|line|frame)|eh_frame)$/;

export function disassembleObject(codec: RebuildCodec, elf: ElfFile, options: ObjectSourceOptions = {}): string {
  return collectText((sink) => disassembleObjectTo(sink, codec, elf, options));
}

/** Streams the text as UTF-8. */
export function disassembleObjectTo(
  sink: Sink,
  codec: RebuildCodec,
  elf: ElfFile,
  options: ObjectSourceOptions = {},
): void {
  const { variants = new Map(), warn = () => {} } = options;
  if (!elf.hasSectionTable) {
    warn("the file has no section table, so only its code is printed");
    codec.disassembleTo(sink, elf.sections, options);
    return;
  }
  const object = new RebuiltObject(elf, codec, warn);
  const out = new Output(sink);
  const print = (lines: readonly string[]): void => {
    for (const line of lines) {
      out.unicode(line);
      out.endLine();
    }
  };
  const heading = fileHeading(object);
  const labels = new Labels(object);
  const codePrinter = new CodePrinter(codec, out);
  const references = new CodeReferences(object, labels, new CodeScanner(object, codePrinter.printer));
  const described = describedSymbols(object);
  const relocations = new Relocations(object, labels, references, described);
  const symbolLines = new SymbolLines(object, labels);
  // This adds the last labels.
  const unplaced = symbolLines.unplaced();
  const unlinked = new Map(object.sections.map((section) => [section, relocations.unlinked(section)]));
  const [blocks, subjects] = [new Map<ElfSymbol, string[]>(), new Map<ElfSymbol, boolean>()];
  const job: SourceJob = { object, labels, relocations, symbolLines, out, blocks, subjects, variants };

  print([object.comment(commandFor(object)), ...heading]);
  const reader = new RecordReader(object, heading.join("\n"));
  for (const each of described) {
    const { symbol, subject, section } = each;
    const block = blockFor(job, reader, each, unlinked.get(section) ?? section);
    if (subject) subjects.set(subject, block !== undefined);
    if (block) blocks.set(symbol, block);
    // A record takes its binding and visibility from its subject, so those come first.
    if (block && subject) print(symbolLines.declaration(subject, symbol.visibility));
  }
  const headings = new SectionHeadings(object, labels);
  const codeLines = new CodeLines(object, references, relocations, codePrinter);
  const relocated = new Set(elf.relocations.map(({ symbol }) => symbol));
  const matters = (symbol: ElfSymbol): boolean =>
    symbol.binding !== BINDING.local || !symbol.isLabel || relocated.has(symbol);
  for (const [original, section] of unlinked) {
    const isReferredTo = labels.addedIn(original).size > 0 || object.symbolsIn(original).some(matters);
    const directives = isReferredTo || section.relocations.length > 0 ? undefined : directivesFor(object, section);
    for (const { name } of directives ? object.symbolsIn(original) : [])
      warn(`the local symbol '${name}' in '${section.name}' is left out`);
    print(["", ...(directives ?? headings.lines(section))]);
    const findings = references.findings.get(original);
    if (!directives)
      new SectionSource(job, original, section).print(findings && codeLines.of(original, section, findings));
    if (object.isLinked && DESCRIBES_CODE.test(section.name) && section.relocations.length === 0)
      warn(`the addresses in '${section.name}' stay numbers, so they will not follow the code`);
  }
  if (unplaced.length > 0) print(["", ...unplaced]);
  out.flush();
  if (object.isLinked) reportLinkerOptions(object);
  if (object.isLinked && codec.instructionSet.objects.addresses?.linked === undefined)
    warn("the description does not say how addresses are made, so all but branch targets stay numbers");
  if (references.guesses > 0)
    warn(
      `an executable does not mark its addresses: ${references.guesses} numbers that lie in its sections became symbols`,
    );
}

function commandFor({ elf, codec }: RebuiltObject): string {
  const { name, disassembly } = codec.instructionSet;
  const [feature] = statedFeatures(elf, disassembly?.featureSources ?? []).values();
  return `Assemble with: tdgen asm --mcpu ${name}${feature ? ` --mattr +${feature}` : ""} --format elf`;
}

/** Undefined if the directive would give another symbol, other links or other bytes. The record is then data. */
function blockFor(
  { object, labels, relocations }: SourceJob,
  reader: RecordReader,
  { record, symbol, subject, section: original }: DescribedSymbol,
  section: ElfSection,
): string[] | undefined {
  if (subject === undefined || !object.isPlaced(subject) || symbol.size !== record.size) return undefined;
  const [start, end] = [symbol.address, symbol.address + record.size];
  const visibility = symbol.visibility || (record.protectsSymbol ? VISIBILITY.protected : 0);
  const isNamedSo = [symbol, subject].every((each) => labels.nameOf(each) === each.name);
  if (!isNamedSo || subject.binding !== symbol.binding || subject.visibility !== visibility) return undefined;
  const symbols = object.symbolsIn(original);
  const next = symbols[countBelow(symbols, start + 1)];
  const added = labels.addedIn(original);
  const isSplit =
    next?.address < end || Array.from({ length: record.size - 1 }).some((_, at) => added.has(start + 1 + at));
  const links = relocationsBetween(section, start, end);
  const isLinkedSo = record.links.every(({ offset, type }) => {
    const link = links.find((each) => each.address === start + offset && each.type === type);
    const reference = link && relocations.of(link);
    return reference?.name === subject.name && reference.addend === BigInt(offset);
  });
  if (isSplit || !isLinkedSo || links.length !== record.links.length) return undefined;
  const lines = reader.settingLines(record, section.bytes.subarray(start - section.address, end - section.address));
  return lines && [`\t${record.name} ${quoted(subject.name)}`, ...lines, `\t${closerOf(record.name)}`];
}
