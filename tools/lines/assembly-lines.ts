// Assembles a text as for an object file, and keeps each line's bytes even when other lines have faults.
import { DiagnosticError, orFaults } from "../../runtime/diagnostics/index.ts";
import { remember } from "../../runtime/memo.ts";
import { countBefore } from "../../runtime/sorted.ts";
import { NEWLINE, toUtf8 } from "../../runtime/text/characters.ts";
import { assembleInRounds } from "../assembler/passes/rounds.ts";
import type { OutputSection } from "../assembler/sections.ts";
import type { IncludedFiles } from "../assembler/source/included-files.ts";
import { type ReadStatement, TranslationUnit } from "../assembler/unit.ts";
import type { Codec } from "../codec/codec.ts";
import { SECTION_FLAG } from "../elf/types.ts";
import { lineFaults } from "./faults.ts";
import type { LineBytes, ReadLines } from "./types.ts";

/** Where in a section a line's bytes start. They run up to the next line's. */
interface LineStart {
  readonly line: number;
  readonly address: number;
}

const PATH = "<input>";
const MOST_LINE_FAULTS = 1000;

export function assembleLines(codec: Codec, text: string): ReadLines {
  const source = toUtf8(text);
  const starts = new Map<OutputSection, LineStart[]>();
  let lastUnit: TranslationUnit | undefined;
  let [line, counted] = [1, 0];

  function onStatement(_: TranslationUnit, { start, section, address }: ReadStatement): void {
    // An expansion lies past the source's end, and belongs to the line that asked for it.
    for (; start < source.length && counted < start; counted++) if (source[counted] === NEWLINE) line++;
    const known = remember(starts, section, () => []);
    if (known.at(-1)?.line !== line) known.push({ line, address });
  }

  function newUnit(files: IncludedFiles): TranslationUnit {
    const unit = new TranslationUnit(codec.instructionSet, source, PATH, true, files);
    line = 1;
    counted = 0;
    starts.clear();
    unit.faults.limit = MOST_LINE_FAULTS;
    lastUnit = unit;
    return unit;
  }

  const result = orFaults(() => assembleInRounds(newUnit, codec.bundler ?? codec.encoder, PATH, { onStatement }));
  const faults = result instanceof DiagnosticError ? lineFaults(result) : [];
  // If the assembler gave up, what names a later symbol has not got its bytes.
  const isWhole = lastUnit?.symbols.isComplete && faults.every(({ line }) => line !== undefined);
  return { faults, code: isWhole ? [...starts].flatMap(([section, lines]) => cutSection(section, lines)) : [] };
}

function cutSection({ name, kind, buffer, relocations }: OutputSection, starts: readonly LineStart[]): LineBytes[] {
  const relocated = new Set(
    relocations.map(({ offset }) => countBefore(starts, ({ address }) => address <= offset) - 1),
  );
  const dataSection = kind.flags & SECTION_FLAG.x ? undefined : name;
  const content = buffer.bytes.subarray(0, buffer.length);
  return starts.flatMap(({ line, address }, index) => {
    const bytes = content.subarray(address, starts[index + 1]?.address);
    return bytes.length > 0 ? [{ line, bytes, address, dataSection, isRelocated: relocated.has(index) }] : [];
  });
}
