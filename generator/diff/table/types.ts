// An encoder table: all that a processor's encodings are, as plain JSON data. schemas/table.schema.json mirrors it.
// A change that an older tdgen would misread needs a new TABLE_VERSION.
import type { Successor } from "../../../tools/assembler/catalogue.ts";

export const TABLE_VERSION = 3;

/** The priority of an instruction that is found only inside another word, as one of two that share a word is. */
export const PART_PRIORITY = -(2 ** 31);

export interface EncoderTable {
  /** Version 1 has no rules. Before version 3 there are no suffixes, successors or lookups. */
  readonly version: 1 | 2 | typeof TABLE_VERSION;
  readonly processor: string;
  /** Formats that the hardware has and the table does not. */
  readonly undescribedFormats: readonly string[];
  /** Mnemonics that are only read, each with the one that it stands for. */
  readonly aliases: readonly (readonly [from: string, to: string])[];
  /** For the mnemonics that other processors have and this one lacks. */
  readonly successors?: readonly Successor[];
  /** Each refers only to those before it. */
  readonly operandTypes: readonly TableOperandType[];
  readonly layouts: readonly TableLayout[];
  readonly rules?: readonly TableRule[];
  readonly forms: readonly TableForm[];
  readonly instructions: readonly TableInstruction[];
}

export interface TableInstruction {
  /** What reports call it: its mnemonic, or its record in an instruction set that is written as algebra. */
  readonly name: string;
  /** The name before any rename, where that differs. */
  readonly originalName?: string;
  /** What its text starts with, where that is not its name. */
  readonly mnemonic?: string;
  /** Its record, or its text when the record has no name. */
  readonly record: string;
  readonly opcode: number;
  readonly form: string;
}

/** `width` bits of a value, from its bit `from` up, placed from bit `to` up. */
export type TableSlice = readonly [from: number, to: number, width: number];

export interface TableField {
  readonly name: string;
  readonly slices: readonly TableSlice[];
}

export interface TableLayout {
  readonly id: string;
  readonly format: string;
  /** In bytes. */
  readonly size: number;
  readonly bigEndian: boolean;
  readonly opcode: readonly TableSlice[];
  /** A mask of the bits that a bundle sets. The opcode has them as they are in an instruction that stands alone. */
  readonly bundleBits?: number;
  readonly fields: readonly TableField[];
}

export interface TableSyntax {
  /** Text in which `${name}` is an operand and `$$` is a dollar sign. */
  readonly syntax: string;
  /** Each goes to the field of its name. */
  readonly operands: readonly TableOperand[];
}

export interface TableForm extends TableSyntax {
  readonly id: string;
  readonly layout: string;
  /** The fixed bits but the opcode's, in hex, numbered as the fields are. */
  readonly mask: string;
  readonly match: string;
  readonly priority: number;
  /** Its mnemonics are read with this at their end, or without. */
  readonly suffix?: string;
  readonly rules?: readonly string[];
  /** Only in a byte code. Its layout is then only the opcode, and `operands` are only the names of what follows. */
  readonly stream?: TableRecord & { readonly priority: number };
}

/** Text and fields of a byte code. Bits count from its start, with every operand at its shortest. */
export interface TableRecord extends TableSyntax {
  readonly fields: readonly TableField[];
  /** Its fixed bits, as in `7-0=21`, and the conditions on its operands. */
  readonly constants: readonly string[];
}

/** One of the records that an operand of a byte code can be. */
export interface RecordChoice extends TableRecord {
  readonly kind: "record";
  readonly name: string;
}

/** A rule between operands, or one of a row's traits. */
export interface TableRule {
  readonly id: string;
  /** Its message, or `name = value`. */
  readonly text: string;
  /** As a description writes it, with `$0` for the first of `types`. */
  readonly condition?: string;
  readonly types?: readonly string[];
}

export interface TableOperand {
  readonly name: string;
  readonly type: string;
  /** Bits that are set in all its values and that its field leaves out. */
  readonly implied?: number;
  /** Only an operand that may be left out has one. */
  readonly default?: number;
  readonly alwaysPrinted?: boolean;
}

export interface TableOperandType {
  readonly id: string;
  /** The first that holds a value gives its meaning. */
  readonly choices: readonly TableChoice[];
}

export type TableChoice =
  NumberChoice | NamesChoice | RunChoice | LiteralChoice | OpaqueChoice | TableCompound | RecordChoice | LookupChoice;

/** The field holds `(number - bias) / scale`. */
export interface NumberChoice {
  readonly kind: "number";
  readonly width: number;
  readonly signed: boolean;
  readonly scale: number;
  readonly bias: number;
  readonly min: number;
  readonly max: number;
  /** Numbers from 0 to this are printed in decimal and others in hex. Without it, all are decimal. */
  readonly hexAbove?: number;
  /** For a branch target: the bytes in a step, and from the instruction's start to step 0. */
  readonly branch?: readonly [unit: number, base: number];
}

export interface NamesChoice {
  readonly kind: "names" | "registers";
  /** The first name of a value is the one printed. */
  readonly names: readonly (readonly [name: string, value: number])[];
}

/** Runs of `length` registers from a file of numbered ones. */
export interface RunChoice {
  readonly kind: "run";
  readonly prefix: string;
  readonly count: number;
  readonly encoding: number;
  readonly length: number;
  readonly alignment: number;
}

/** A number held in `size` bytes after the instruction, while the field holds `marker`. */
export interface LiteralChoice {
  readonly kind: "literal";
  readonly marker: number;
  readonly size: number;
  /** Missing where any number of its size will do. */
  readonly min?: number;
  readonly max?: number;
}

/** An operand whose meaning lies in code. Only its name is compared. */
export interface OpaqueChoice {
  readonly kind: "opaque";
  readonly name: string;
}

export interface TableCompound extends TableSyntax {
  readonly kind: "compound";
  readonly fields: readonly TableField[];
  /** The value's bits outside the fields. */
  readonly match: number;
  readonly printed: boolean;
  /** What is printed between optional operands, and whether all are printed when none would be. */
  readonly separator: string;
  readonly allIfNone: boolean;
}

/** Stands first in a type whose alternative is picked by other fields. The alternatives' own choices follow it. */
export interface LookupChoice {
  readonly kind: "lookup";
  readonly keys: readonly (readonly [field: string, width: number])[];
  /** The ids of operand types. */
  readonly alternatives: readonly string[];
  /** By the keys' values side by side, the first lowest: an alternative, -1 if invalid, or -2 if left out. */
  readonly picks: readonly number[];
}

export const OMITTED_PICK = -2;
