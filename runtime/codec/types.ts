// The contract between generated code and the runtime.
// An instruction's bits are `words`: its bytes as little-endian 32-bit numbers. Its operands' fields are `values`.
import type { Input } from "../operands/input.ts";
import { MOST_SLOTS, type OperandNamer, type Operands } from "../operands/operand.ts";
import type { Options } from "../operands/options.ts";
import type { Output } from "../operands/output.ts";
import type { Parser } from "../operands/pieces.ts";
import type { Lexicon } from "../text/scanner.ts";
import type { Bundler } from "./bundles.ts";
import type { DisassemblyRules } from "./disassembly-rules.ts";
import type { EffectsByRecord, EffectsDefinition } from "./effects.ts";
import type { Rewrites } from "./rewrites.ts";

export { INVALID, MOST_SLOTS, measureAll, type Operand } from "../operands/operand.ts";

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

/** The layout of a format, which many forms share. */
export interface FormatLayout extends Layout {
  nameFields(values: Uint32Array): Record<string, number>;
}

/** Says that a form's text is a list of these operands, and that each reads the same wherever it stands. */
export interface OperandList {
  readonly slots: readonly number[];
  /** What stands between them, unless that is always a comma. */
  readonly separators?: readonly string[];
  /** The optional operands that may follow. */
  readonly options?: Options;
}

/** Declared as a method, so that generated code may give its parameter the narrower type `Slots`. */
type RuleCheck = { check(values: Int32Array): string | undefined }["check"];

/** All that instructions share when they differ only in mnemonic and opcode. */
export interface Form {
  readonly operands: Operands;
  /** The operands' names and slots, in the order of the text. */
  readonly operandNames: readonly string[];
  readonly textOrder: readonly number[];
  readonly nameOperands: OperandNamer;
  nameFields(values: Uint32Array): Record<string, number>;
  /** `operands` may stand in for its own. */
  print(out: Output, values: Int32Array, operands?: Operands): boolean;
  /** Reads the text after its mnemonic. Absent if its text is whole: all such texts are read at once. */
  readonly parse?: Parser;
  /** The bits that are neither fixed nor in a field. */
  readonly reserved: Int32Array;
  readonly layout: Layout;
  /** The fixed bits, with the opcode's in `mask` but not in `match`. */
  readonly mask: readonly number[];
  readonly match: readonly number[];
  readonly priority?: number;
  /** The name of its operation, if its text is whole and does not follow a mnemonic. */
  readonly mnemonic?: string;
  /** Its mnemonics are read with this at their end, or without. */
  readonly suffix?: string | undefined;
  /** Why these values cannot stand together, if they cannot. */
  readonly fault?: RuleCheck | undefined;
  readonly list?: OperandList | undefined;
  /** Parsers for other spellings. */
  readonly aliases?: readonly Parser[] | undefined;
}

export type Row = readonly [mnemonic: string, opcode: number, form: Form, record: string];

export interface Conventions extends Lexicon {
  readonly wordSize: number;
  readonly bigEndian: boolean;
}

/** Generated code states the version that it was written for. */
export const TABLE_VERSION = 2;

export interface Table {
  readonly version: typeof TABLE_VERSION;
  readonly conventions: Conventions;
  readonly rows: readonly Row[];
  /** Rows that are read, but never decoded. */
  readonly spellings?: readonly Row[];
  /** Rows that stand only inside a bundle. */
  readonly parts?: readonly Row[];
  /** Where there is one, all assembly and disassembly goes through it. */
  readonly bundler?: (table: Table) => Bundler;
  /** Most runs never ask, so the object is built on demand. */
  effects(): EffectsByRecord;
  /** What a packet does when it has each mark. */
  readonly marks?: { readonly [mark: string]: EffectsDefinition };
  readonly aliases: readonly (readonly [alias: string, mnemonic: string])[];
  /** Names that mean a register even if a symbol has them. A `#` at the end stands for any number. */
  readonly registerNames: readonly string[];
  readonly disassembly?: DisassemblyRules;
  readonly rewrites?: Rewrites;
}

/** The longest format, in bytes. */
export const LONGEST_FORMAT = 64;

export function reservedBits({ mask, layout }: Pick<Form, "mask" | "layout">): Int32Array {
  const used = new Int32Array(LONGEST_FORMAT / 4);
  used.set(mask);
  layout.encode(used, -1, new Int32Array(MOST_SLOTS).fill(-1));
  new Uint8Array(used.buffer).fill(0xff, layout.size);
  return used.slice(0, mask.length).map((word) => ~word);
}
