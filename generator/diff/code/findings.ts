// Goes through a source or a code object, and notes what another processor makes of each instruction.
import { hex, hexBytes } from "../../../runtime/diagnostics/wording.ts";
import { Complaints } from "../../../runtime/text/complaints.ts";
import type { ReadStatement, TranslationUnit } from "../../../tools/assembler/unit.ts";
import { symbolBefore } from "../../../tools/disassembler/section.ts";
import { SECTION_FLAG, SYMBOL_TYPE } from "../../../tools/elf/types.ts";
import type { AssembleOptions, Codec, ElfFile, Span } from "../../../tools/index.ts";
import { uniqueBy } from "../table/collections.ts";
import { type CodeVerdict, oneLine, type Port, type SecondReading, unknown } from "./verdicts.ts";

export interface CodeFinding extends CodeVerdict {
  /** `file:line`, or an address and what it lies in. */
  readonly place: string;
  readonly line?: number;
  readonly address?: number;
  readonly text: string;
}

export interface CodeReview {
  /** How many instructions or bundles were looked at. */
  readonly count: number;
  readonly findings: readonly CodeFinding[];
}

const lineOf = ({ source, start }: Span): number => source.locate(start).line;
const placeOf = (span: Span): string => `${span.source.path}:${lineOf(span)}`;

/** The source must assemble for the first processor. Each statement is read for the second with the same symbols. */
export function findingsInSource(port: Port, source: Uint8Array, path: string, options: AssembleOptions): CodeReview {
  let round = { unit: undefined as TranslationUnit | undefined, count: 0, findings: [] as CodeFinding[] };
  function onStatement(unit: TranslationUnit, { start, bytes }: ReadStatement): void {
    if (unit !== round.unit) round = { unit, count: 0, findings: [] };
    if (bytes === undefined) return;
    const text = oneLine(unit.input.slice(start, unit.input.at));
    const isData = text.startsWith(".");
    const own = isData && unit.sections.current.kind.flags & SECTION_FLAG.x ? port.textOf(bytes) : undefined;
    if (isData && own === undefined) return;
    round.count++;
    const verdict = own ? port.ofBytes(own, bytes, true) : port.ofText(text, bytes, readAgain(port.to, unit, start));
    if (verdict === undefined) return;
    const { span, notes } = unit.faults.diagnosticOf({ message: "", start, end: start });
    const call = notes.at(-1)?.span;
    const place = span ? placeOf(span) + (call ? ` (from ${placeOf(call)})` : "") : path;
    round.findings.push({
      place,
      line: span && lineOf(span),
      text: own ? `${text} (${oneLine(own)})` : text,
      ...verdict,
    });
  }
  port.from.assembleObject(source, path, { ...options, onStatement });
  return { count: round.count, findings: uniqueBy(round.findings, (finding) => JSON.stringify(finding)) };
}

/** Reads a statement with another processor's encoder, and leaves the unit as it was. */
function readAgain(codec: Codec, { input, symbols }: TranslationUnit, start: number): SecondReading {
  const encoder = codec.bundler ?? codec.encoder;
  const { at, relaxation } = input;
  const read = (complaints?: Complaints): boolean => {
    Object.assign(input, { at: start, links: new Map(), relaxation: undefined, complaints });
    return Boolean(encoder.read(input));
  };
  symbols.allowsPending = true;
  try {
    if (read()) return encoder.bytes.slice(0, encoder.size);
    const complaints = new Complaints();
    read(complaints);
    return complaints.gotPast(start) ? complaints.verdict(input).message : undefined;
  } finally {
    symbols.allowsPending = false;
    Object.assign(input, { at, links: undefined, relaxation, complaints: undefined });
  }
}

/** `portFor` takes the name of a function, since each may be for its own variant of a processor. */
export function findingsInObject(elf: ElfFile, portFor: (symbol: string | undefined) => Port): CodeReview {
  const findings: CodeFinding[] = [];
  let count = 0;
  for (const section of elf.sections.filter(({ isCode }) => isCode)) {
    const functions = [...elf.symbols, ...elf.dynamicSymbols]
      .filter(({ type, size, section: index }) => type === SYMBOL_TYPE.function && size > 0 && index === section.index)
      .sort((a, b) => a.address - b.address);
    // What lies between functions is padding.
    const whole = { name: undefined, address: section.address, size: section.bytes.length };
    for (const { name, address, size } of functions.length > 0
      ? uniqueBy(functions, (each) => each.address)
      : [whole]) {
      const port = portFor(name);
      const code = { address, bytes: section.bytes.subarray(address - section.address).subarray(0, size) };
      for (const each of port.from.bundler?.packets ? port.from.packets(code) : port.from.instructions(code)) {
        const bytes = code.bytes.subarray(each.address - address).subarray(0, each.size);
        const text = port.textOf(bytes);
        const verdict = text === undefined ? unknown(port.from.instructionSet.name) : port.ofBytes(text, bytes, false);
        count++;
        const place = `${hex(each.address)} in ${name ?? symbolBefore(section, each.address)?.name ?? section.name}`;
        if (verdict)
          findings.push({ place, address: each.address, text: oneLine(text ?? hexBytes(bytes)), ...verdict });
      }
    }
  }
  return { count, findings };
}
