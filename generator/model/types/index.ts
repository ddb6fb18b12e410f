// The target model. It holds no records: everything after this point works on these types alone.

import type { DisassemblyRules } from "../../../runtime/codec/disassembly-rules.ts";
import type { Diagnostic, Note, Span } from "../../../runtime/diagnostics/index.ts";
import type { NumberPrefix } from "../../../runtime/text/scanner.ts";
import type { Successor } from "../../../tools/assembler/catalogue.ts";
import type { Dialect } from "../../../tools/assembler/dialect.ts";
import type { ObjectConventions, ProcessorDirective } from "../../../tools/elf/types.ts";
import type { ByteCode, ByteRecord } from "./bytecode.ts";
import type { Effects } from "./effects.ts";
import type { OperandKind } from "./operands.ts";
import type { Selection } from "./patterns.ts";
import type { ProcessorRewrites } from "./rewrites.ts";
import type { RowExtras, RowText } from "./rows.ts";
import type { Rule } from "./rules.ts";
import type { TargetSemantics } from "./semantics.ts";

export type * from "./operands.ts";
export type * from "./rows.ts";

/** The record that something was read from. */
export interface Origin {
  readonly record: string;
  readonly isAnonymous: boolean;
  /** Records that are defined later have higher numbers. */
  readonly order: number;
  readonly span: Span;
  /** The `defm`s that made it, outermost last. */
  readonly expansions?: () => readonly Note[];
  /** The findings of `check` that it allows. */
  readonly allowed?: readonly string[];
}

export interface Target {
  readonly conventions: Conventions;
  readonly processors: readonly Processor[];
  readonly selection?: Selection;
  readonly semantics?: TargetSemantics;
  /** Only for a description in LLVM's classes. */
  readonly rawOperands?: readonly RawOperand[];
  /** Likewise. */
  readonly leftOutRewrites?: readonly LeftOutRewrite[];
  /** Likewise. In the prelude's classes, an operand bit that is encoded nowhere is a fault of reading. */
  readonly findLostBits?: () => readonly Diagnostic[];
  /** Likewise. */
  readonly openFeatures?: OpenFeatures;
}

/** An operand whose meaning is in LLVM's C++, so that its field is shown as it is. */
export interface RawOperand {
  readonly name: string;
  readonly origin: Origin;
  readonly reason: string;
  /** How many instructions have it. */
  readonly uses: number;
}

/** An `InstAlias` or a `CompressPat` that cannot be honoured. */
export interface LeftOutRewrite {
  readonly text: string;
  readonly origin: Origin;
  readonly reason: string;
}

export interface Conventions {
  readonly wordSize: number;
  readonly bigEndian: boolean;
  readonly comments: readonly string[];
  readonly ignoreCase: boolean;
  readonly numberPrefixes?: readonly NumberPrefix[];
  readonly elfMachine: number;
  readonly elfFlagsMask: number;
  readonly objects?: ObjectConventions;
  readonly processorDirective?: ProcessorDirective;
}

export interface Processor extends RowExtras {
  /** Unique in the target, where `name` may be shared. */
  readonly id: string;
  readonly name: string;
  readonly origin: Origin;
  readonly features: readonly string[];
  readonly elfFlags: number;
  readonly otherNames?: readonly string[];
  readonly disassembly?: DisassemblyRules;
  /** By format and opcode. */
  readonly instructions: readonly Instruction[];
  /** From a name that is only read to the mnemonic that it stands for. */
  readonly aliases: ReadonlyMap<string, string>;
  readonly registers: readonly Register[];
  readonly registerFiles: readonly RegisterFile[];
  readonly undescribedFormats: readonly string[];
  /** All of the target's, whether or not they apply here. */
  readonly successors?: readonly Successor[];
  readonly dialect?: Dialect;
  readonly byteCode?: ByteCode;
  readonly rewrites?: ProcessorRewrites;
}

/** Two instructions whose fixed bits agree. They conflict if their operands' values can agree too. */
export interface PossibleConflict {
  readonly first: Instruction;
  readonly second: Instruction;
  /** A processor that has both, with any features that it needs for that. */
  readonly where: string;
  readonly severity: "error" | "warning";
  /** Completes "if the overlap is meant, ...". */
  readonly remedy: string;
}

/** Where a user can switch on any feature, the checks look at more than the processors' own instructions. */
export interface OpenFeatures {
  readonly instructions: readonly Instruction[];
  /** Some of those again, for processors on which an operand takes other names. */
  readonly repeats: readonly Instruction[];
  /** As `PossibleConflict.where`. Undefined if the two cannot be on together. */
  readonly whereBoth: (a: Instruction, b: Instruction) => string | undefined;
  /** Priorities were worked out and not stated, so they do not say that an overlap is meant. */
  readonly possibleConflicts: readonly PossibleConflict[];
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
  /** Only in a byte code: all of the text and the bytes. `layout` then has only the opcode, and there are no pieces. */
  readonly stream?: ByteRecord;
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
  /** A number that a bundle hook gives to programs as the address that it leads to. */
  readonly isTarget?: boolean;
  /** Whether it has no text, and follows from the choices that depend on it. */
  readonly isInferred?: boolean;
  /** Bits that are set in all its values and that its field leaves out. */
  readonly implied: number;
  readonly optional?: { readonly default: number; readonly alwaysPrinted: boolean; readonly mandatory?: boolean };
}

export type Piece =
  | { readonly type: "text"; readonly text: string }
  | { readonly type: "operand"; readonly operand: Operand }
  /** Neighbouring optional operands, which are read in any order. */
  | { readonly type: "options"; readonly operands: readonly Operand[] };
