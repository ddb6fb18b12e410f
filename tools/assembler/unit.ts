import { Input } from "../../runtime/operands/input.ts";
import { code, terminated } from "../../runtime/text/characters.ts";
import { Complaints, type Fault } from "../../runtime/text/complaints.ts";
import { CallFrames } from "../dwarf/call-frames.ts";
import { LineTable } from "../dwarf/line-table.ts";
import { SECTION_TYPE } from "../elf/types.ts";
import type { FaultLog } from "./fault-log.ts";
import { functionsOf } from "./formula.ts";
import type { InstructionSet } from "./instruction-set.ts";
import { type OutputSection, Sections } from "./sections.ts";
import type { IncludedFiles } from "./source/included-files.ts";
import { Macros } from "./source/macro.ts";
import { SourceText } from "./source/source-text.ts";
import { TracedFaultLog } from "./source/traced-faults.ts";
import { SymbolTable, type VariableValue } from "./symbol-table.ts";

export const LARGEST_SECTION = 2 ** 32 - 1;
/** So that a short text cannot ask for all the memory there is. */
export const MOST_FILLED = 2 ** 28;

/** A number that decides a size, as the last round found it, and the bytes that it took. */
export interface SettledValue {
  value: bigint;
  size: number;
}

export interface ReadStatement {
  readonly start: number;
  /** Where the code stood before it. */
  readonly section: OutputSection;
  readonly address: number;
  /** Only of an instruction or a list of integers. Later symbols are not yet in them. */
  readonly bytes: Uint8Array | undefined;
}

/** One source file, and all that has been made of it so far. */
export class TranslationUnit {
  readonly set: InstructionSet;
  /** Whether the result is an object for a linker, and not plain bytes. */
  readonly isLinked: boolean;
  readonly input: Input;
  readonly source: SourceText;
  readonly files: IncludedFiles;
  readonly macros = new Macros();
  readonly faults: FaultLog;
  /** What `.warning` and `.print` have said. */
  readonly warnings: Fault[] = [];
  readonly printed: string[] = [];
  readonly sections = new Sections();
  readonly symbols: SymbolTable;
  readonly fileNames: string[] = [];
  readonly lines = new LineTable();
  readonly frames = new CallFrames();
  /** By where their text starts. They are handed on from round to round. */
  settledValues = new Map<number, SettledValue>();
  /** Where one of them is that this round has changed, or -1. */
  unsettledAt = -1;
  abiVersion: number;
  flags: number;
  /** Whether the object says which symbols' addresses matter, and their names. */
  listsAddresses = false;
  readonly significant: string[] = [];
  /** What directives leave until every symbol has its value. */
  readonly endings: (() => void)[] = [];
  /** By section, the bytes of each tag's build attribute. */
  readonly attributes = new Map<string, Map<number, readonly number[]>>();
  /** Sees each statement once it has been read. The input is then at its end. */
  onStatement: ((unit: TranslationUnit, statement: ReadStatement) => void) | undefined = undefined;
  /** Told how many bytes an alignment in code is about to add. */
  beforePadding: ((size: number) => void) | undefined = undefined;
  private filled = 0;

  constructor(set: InstructionSet, source: Uint8Array, path: string, isLinked: boolean, files: IncludedFiles) {
    const text = terminated(source);
    this.set = set;
    this.isLinked = isLinked;
    this.input = new Input(text, set.conventions);
    this.source = new SourceText(this.input, path);
    this.files = files;
    this.faults = new TracedFaultLog(this.input, this.source, path);
    this.symbols = new SymbolTable(set, this.input, this.source, this.sections.current, isLinked);
    this.abiVersion = set.objects.abiVersion;
    this.flags = set.objects.flags.find(([name]) => name === set.name)?.[1] ?? 0;
    this.input.functions = set.dialect && functionsOf(set.dialect.functions);
    this.input.commasAreOptional = set.objects.commasAreOptional === true;
    if (!set.conventions.comments.includes(";")) this.input.separator = code(";");
    this.input.shiftKeepsSign = set.objects.shiftKeepsSign === true;
    for (const { name, value, processors } of set.dialect?.constants ?? [])
      if (processors?.includes(set.name) ?? true) this.symbols.predefine(name, BigInt(value)).isFixed = true;
    for (const { name } of set.dialect?.counters ?? []) this.symbols.predefine(name, 0n).isCounter = true;
  }

  /** Reads something, and reports why if that fails. */
  attempt(read: () => boolean): boolean {
    const { input } = this;
    const outer = input.complaints;
    const complaints = new Complaints();
    input.complaints = complaints;
    const isRead = read();
    input.complaints = outer;
    if (!isRead) this.faults.add(complaints.verdict(input));
    return isRead;
  }

  /** Ends the assembly if the statement at `start` would pass a limit. Going on would only meet it again and again. */
  stopAtLimit(start: number, limit: string | undefined): true {
    if (limit === undefined) return true;
    this.input.at = start;
    const name = this.input.symbol();
    this.faults.add({ start, end: this.input.at, message: `'${name}' goes past the limit of ${limit}` });
    this.faults.throwIfAny();
    return true;
  }

  /** A fixed symbol, such as a label, cannot be defined again. */
  define(name: string, start: number, value: VariableValue | undefined, isFixed: boolean): void {
    const end = this.input.at;
    if (name === ".") {
      this.faults.add({ start, end, message: "'.' is the current address, and cannot be set: use .org" });
      return;
    }
    const earlier = this.symbols.define(name, start, value, isFixed);
    if (earlier === undefined) return;
    if (earlier < 0) this.faults.add({ start, end, message: `'${name}' is predefined` });
    else this.faults.add({ start, end, message: `'${name}' is already defined` }, earlier);
  }

  /** Adds `size` bytes that repeat a pattern, for the directive at `start`. */
  fill(start: number, pattern: Uint8Array, size: number, section = this.sections.current): boolean {
    if (section.size + size > LARGEST_SECTION) return this.input.reject(start, "makes the section 4 GiB or larger");
    if (section.kind.type === SECTION_TYPE.nobits && pattern.every((byte) => byte === 0)) {
      section.reserved += size;
      return true;
    }
    if (this.filled + size > MOST_FILLED)
      return this.input.reject(start, `goes past the limit of ${MOST_FILLED >> 20} MiB of repeated bytes`);
    this.filled += size;
    section.buffer.fill(pattern, size);
    return true;
  }
}
