// The contract between generated code and the runtime.
// An instruction's bits are `words`: its bytes as little-endian 32-bit numbers. Its operands' fields are `values`.
import type { Dialect } from "../../tools/assembler/dialect.ts";
import type { ObjectConventions } from "../../tools/elf/types.ts";
import type { Input } from "../operands/input.ts";
import type { Options } from "../operands/options.ts";
import type { Output } from "../operands/output.ts";
import type { Lexicon } from "../text/scanner.ts";
import type { Bundler } from "./bundles.ts";

/** What `Operand.measure` returns for a value that has no spelling. */
export const INVALID = -1;

export interface Operand {
  /** All that it reads, if it reads only names. Of two with one text, the first counts. */
  readonly allNames?: readonly (readonly [text: string, value: number])[];
  /** The size in bytes of the literal that this value calls for, which is usually 0, or `INVALID`. */
  measure(value: number): number;
  /** Returns false, perhaps having written part of a text, for a value that it cannot spell. */
  print(out: Output, value: number): boolean;
  /** Reads the operand into `values[slot]`. */
  parse(input: Input, values: Int32Array, slot: number): boolean;
}

export interface Layout {
  readonly format: string;
  /** In bytes. */
  readonly size: number;
  /** By slot. */
  readonly fields: readonly string[];
  /** Ors the opcode and fields into `words`. */
  encode(words: Int32Array, opcode: number, values: Int32Array): void;
  decode(words: Int32Array, values: Int32Array): void;
  /** Where operands depend on other fields: the layout without them, whose values are the raw fields. */
  readonly plain?: Layout;
  /** There too: checks that what was read from `start` on agrees, and fills in the fields that have no text. */
  settle?(input: Input, start: number, values: Int32Array): boolean;
}

export interface Syntax {
  /** By slot. A field with no operand has none. */
  readonly operands: readonly (Operand | undefined)[];
  print(out: Output, values: Int32Array): boolean;
  parse(input: Input, values: Int32Array): boolean;
}

/** Says that a form's text is a list of these operands, and that each reads the same wherever it stands. */
export interface OperandList {
  readonly slots: readonly number[];
  /** What stands between them, unless that is always a comma. */
  readonly joints?: readonly string[];
  /** The optional operands that may follow. */
  readonly options?: Options;
}

export interface Form extends Syntax {
  readonly layout: Layout;
  /** The fixed bits, with the opcode's in `mask` but not in `match`. */
  readonly mask: readonly number[];
  readonly match: readonly number[];
  readonly priority?: number;
  /** Its mnemonics are read with this at their end, or without. */
  readonly suffix?: string;
  /** Why these values cannot stand together, if they cannot. */
  readonly fault?: (values: Int32Array) => string | undefined;
  readonly list?: OperandList;
  /** Parsers for other spellings. */
  readonly aliases?: readonly Syntax["parse"][];
}

/** It names its record if the description is in LLVM's classes. */
export type Row = readonly [mnemonic: string, opcode: number, form: Form, record?: string];

export interface Conventions extends Lexicon {
  readonly wordSize: number;
  readonly bigEndian: boolean;
}

export interface Table {
  readonly conventions: Conventions;
  readonly objects: ObjectConventions;
  readonly rows: readonly Row[];
  /** Rows that are read, but never decoded. */
  readonly spellings?: readonly Row[];
  /** Rows that stand only inside a bundle. */
  readonly parts?: readonly Row[];
  /** Where there is one, all assembly and disassembly goes through it. */
  readonly bundler?: (table: Table) => Bundler;
  readonly aliases: readonly (readonly [alias: string, mnemonic: string])[];
  /** Names that mean a register even if a symbol has them. A `#` at the end stands for any number. */
  readonly registerNames: readonly string[];
}

/** A table, as one of the processors that share it. */
export interface InstructionSet extends Table {
  readonly name: string;
  readonly dialect?: Dialect;
}

/** The most operands that an instruction or a compound operand can have. */
export const MOST_SLOTS = 64;
/** The longest format, in bytes. */
export const LONGEST_FORMAT = 64;

/** The size of the literal that these values call for, or `INVALID` if one of them has no spelling. */
export function measureAll(operands: Syntax["operands"], values: Int32Array): number {
  let size = 0;
  for (let slot = 0; slot < operands.length; slot++) {
    const needed = operands[slot]?.measure(values[slot]) ?? 0;
    if (needed === INVALID) return INVALID;
    if (needed > size) size = needed;
  }
  return size;
}
