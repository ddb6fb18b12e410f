// The target model. It holds no records: everything after this point works on these types alone.

import type { Diagnostic, Span } from "../../../runtime/diagnostics/index.ts";
import type { Dialect } from "../../../tools/assembler/dialect.ts";
import type { ObjectConventions } from "../../../tools/elf/types.ts";
import type { Rule } from "../encodings/rules.ts";
import type { ByteCode } from "./bytecode.ts";
import type { Effects } from "./effects.ts";
import type { OperandKind } from "./operands.ts";
import type { Selection } from "./patterns.ts";
import type { RowExtras, RowText } from "./rows.ts";

export type * from "./operands.ts";
export type * from "./rows.ts";

/** The record that something was read from. */
export interface Origin {
  readonly record: string;
  readonly isAnonymous: boolean;
  /** Records that are defined later have higher numbers. */
  readonly order: number;
  readonly span: Span;
  /** The findings of `check` that it allows. */
  readonly allowed?: readonly string[];
}

export interface Target {
  readonly conventions: Conventions;
  readonly processors: readonly Processor[];
  readonly selection?: Selection;
  /** Only for a description in LLVM's classes. */
  readonly rawOperands?: readonly RawOperand[];
  /** Likewise. In the prelude's classes, an operand bit that is encoded nowhere is a fault of reading. */
  readonly findLostBits?: () => readonly Diagnostic[];
}

/** An operand whose meaning is in LLVM's C++, so that its field is shown as it is. */
export interface RawOperand {
  readonly name: string;
  readonly origin: Origin;
  readonly reason: string;
  /** How many instructions have it. */
  readonly uses: number;
}

export interface Conventions {
  readonly wordSize: number;
  readonly bigEndian: boolean;
  readonly comments: readonly string[];
  readonly ignoreCase: boolean;
  readonly elfMachine: number;
  readonly elfFlagsMask: number;
  readonly objects?: ObjectConventions;
}

export interface Processor extends RowExtras {
  /** Unique in the target, where `name` may be shared. */
  readonly id: string;
  readonly name: string;
  readonly origin: Origin;
  readonly features: readonly string[];
  readonly elfFlags: number;
  /** By format and opcode. */
  readonly instructions: readonly Instruction[];
  /** From a name that is only read to the mnemonic that it stands for. */
  readonly aliases: ReadonlyMap<string, string>;
  readonly registers: readonly Register[];
  readonly registerFiles: readonly RegisterFile[];
  readonly undescribedFormats: readonly string[];
  readonly dialect?: Dialect;
  /** A byte code has this in place of `instructions`. */
  readonly byteCode?: ByteCode;
  /** Where priorities were worked out and not stated: the pairs that may conflict. */
  readonly rivals?: readonly Rivals[];
}

/** Two instructions whose fixed bits agree, and of which neither is a special case of the other. */
export interface Rivals<T = Instruction> {
  readonly first: T;
  readonly second: T;
  /** Whether they fix the same bits. */
  readonly isTwin: boolean;
}

export interface Register {
  readonly name: string;
  readonly altNames: readonly string[];
  readonly encoding: number;
}

export interface RegisterFile {
  readonly prefix: string;
  readonly count: number;
  readonly encoding: number;
}

/** One instruction on one processor. */
export interface Instruction {
  readonly origin: Origin;
  readonly encodingOrigin: Origin;
  /** The assignment that decides a bit of `Inst`. */
  readonly placedBy: (bit: number) => Span | undefined;
  /** The text before the first space or operand. */
  readonly mnemonic: string;
  /** The mnemonic before any rename, which is the same on every processor. */
  readonly originalMnemonic: string;
  readonly opcode: number;
  readonly form: Form;
  readonly effects: Effects;
}

/** Bits in memory order, as little-endian 32-bit words. */
export interface BitPattern {
  readonly mask: readonly number[];
  readonly match: readonly number[];
}

/** All that instructions share when they differ only in mnemonic and opcode. */
export interface Form extends Syntax {
  /** What generated code calls it, if not after its format and operands. */
  readonly name?: string;
  /** Only for an instruction that is written as a `Row`. */
  readonly row?: RowText;
  readonly layout: Layout;
  /** Every fixed bit but the opcode's. */
  readonly fixed: BitPattern;
  /** The fields that have no operand, and their values. `fixed` includes them. */
  readonly constants: ReadonlyMap<string, number>;
  /** Other spellings of the text after the mnemonic, which are only read. */
  readonly aliases: readonly (readonly Piece[])[];
  readonly priority: number;
  /** Its mnemonics are read with this at their end, or without. */
  readonly suffix?: string;
  readonly rules?: readonly Rule[];
  /** Whether LLVM's assembler tells its text from others by more than the description says. */
  readonly isReadInCpp?: boolean;
}

/** Where a format's fields are. Bits are numbered as in `Inst`. */
export interface Layout {
  /** What generated code calls it, if not after its format. */
  readonly name?: string;
  readonly format: string;
  /** The first record that has this layout, and the `let` that starts it. */
  readonly origin: Origin;
  /** In bytes. */
  readonly size: number;
  readonly bigEndian: boolean;
  readonly opcode: readonly Slice[];
  readonly fields: readonly Field[];
}

export interface Field {
  readonly name: string;
  readonly slices: readonly Slice[];
}

/** `width` bits of a value, from its bit `from` up, placed from bit `to` up. */
export interface Slice {
  readonly from: number;
  readonly to: number;
  readonly width: number;
}

export interface Syntax {
  readonly operands: readonly Operand[];
  /** For an instruction, the text after its mnemonic. */
  readonly pieces: readonly Piece[];
}

export interface Operand {
  readonly name: string;
  readonly kind: OperandKind;
  readonly isOutput: boolean;
  /** Whether it has no text, and follows from the choices that depend on it. */
  readonly isInferred?: boolean;
  /** Bits that are set in all its values and that its field leaves out. */
  readonly implied: number;
  readonly optional?: { readonly default: number; readonly alwaysPrinted: boolean };
}

export type Piece =
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "operand"; readonly operand: Operand }
  /** Neighbouring optional operands, which are read in any order. */
  | { readonly type: "options"; readonly operands: readonly Operand[] };
