// A byte code's instruction as plain data.

import type { NameScope } from "../../runtime/bytecode/types.ts";
import type { Effects } from "../../runtime/codec/effects.ts";
import type { InstructionOf } from "../../runtime/codec/instruction.ts";
import type { OperandMeaning, Register } from "../../runtime/operands/meaning.ts";

/** A variable, a label or the like. Outside a container's file, its name is made from its index. */
export type NameReference = { readonly kind: string; readonly name: string; readonly index: number };

/** A record is an object that names it under `record`. One that the text leaves out is `null`. */
export type ByteMeaning = OperandMeaning | readonly ByteMeaning[] | ByteMeanings;
export type ByteMeanings = { readonly [name: string]: ByteMeaning | undefined };

/** What generated types say about a record. */
export interface ByteSignature {
  readonly record: string;
  readonly operands: ByteMeanings;
}

export type ByteSignatureOf<Record, Operands> = Record extends string
  ? { readonly record: Record; readonly operands: Operands }
  : never;

/** An instruction keeps its routine's names under this key, which a spread copies and JSON leaves out. */
export const NAMES: unique symbol = Symbol.for("tdgen.names");

export interface InRoutine {
  /** The kernel or function that it is in, if it was read from a container's file. */
  readonly routine?: string;
  readonly [NAMES]?: NameScope;
}

/** Its `fields` go by path, as in `src0.row`. That of a choice is the number of its alternative. */
export type ByteInstruction<S extends ByteSignature = ByteSignature> = S extends ByteSignature
  ? InstructionOf<S["record"], Required<S["operands"]>, string> & InRoutine
  : never;

/** A reference needs only its name or its index. */
type Given<Meaning> = ByteMeanings extends Meaning
  ? Meaning
  : Meaning extends NameReference
    ? Partial<NameReference>
    : Meaning extends object
      ? { readonly [Name in keyof Meaning]: Given<Meaning[Name]> }
      : Meaning;

/** An instruction as `encode` and `print` take it. */
export type ByteEncodable<S extends ByteSignature = ByteSignature> = S extends ByteSignature
  ? Partial<InstructionOf<S["record"], Given<S["operands"]>, string>> & InRoutine & { readonly record: S["record"] }
  : never;

export interface ByteEffects extends Omit<Effects, "reads" | "writes" | "target"> {
  readonly reads: readonly (Register | NameReference)[];
  /** What an indirect operand writes is known only when it runs, and its address is among `reads`. */
  readonly writes: readonly (Register | NameReference)[];
  /** The label, symbol or address that it branches to or calls, if there is just one. */
  readonly target: NameReference | number | undefined;
  /** All of them, as a switch has several. */
  readonly targets: readonly (NameReference | number)[];
}
