// A byte code on one processor.
import type { Effects } from "./effects.ts";
import type { NumberType, OperandKind } from "./operands.ts";

export interface ByteCode {
  readonly instructions: readonly ByteInstruction[];
  /** What other processors have or the description leaves out, with the reason for the latter. */
  readonly absent: readonly (readonly [mnemonic: string, opcode: readonly number[], reason?: string])[];
  readonly prefix?: ByteKind;
  readonly container?: ByteHook;
  readonly magic: string;
  readonly parts: ReadonlyMap<string, ByteKind>;
  readonly facts: Readonly<Record<string, readonly Fact[]>>;
}

export type Fact = Readonly<Record<string, string | number | readonly (string | number)[]>>;

export interface ByteHook {
  readonly module: string;
  readonly exported: string;
}

export interface ByteInstruction {
  readonly record: ByteRecord;
  readonly family: string;
  readonly opcode: readonly number[];
  readonly effects: Effects;
}

export type ByteKind = { readonly name: string } & (
  | { readonly type: "field"; readonly operand: OperandKind; readonly width: number; readonly fallback?: number }
  | { readonly type: "constant"; readonly numberType: NumberType; readonly fractions: boolean }
  | ByteReference
  | ByteRecord
  | { readonly type: "choice"; readonly alternatives: readonly ByteRecord[] }
  | ByteList
);

export interface ByteReference {
  readonly type: "reference";
  readonly kind: string;
  readonly width: number;
  readonly punctuation: string;
  readonly quoted: boolean;
  readonly only: readonly string[];
}

export interface ByteList {
  readonly type: "list";
  readonly item: ByteKind;
  readonly width: number;
  readonly separator: string;
  readonly min: number;
  readonly max: number;
}

export interface ByteRecord {
  readonly type: "record";
  readonly name: string;
  readonly isInstruction: boolean;
  /** The first is printed. */
  readonly texts: readonly string[];
  readonly fields: readonly ByteField[];
  readonly textOperands: ReadonlyMap<string, ByteKind>;
  readonly check?: ByteHook;
}

export type ByteField =
  | { readonly type: "fixed"; readonly value: number; readonly width: number }
  | { readonly type: "operand"; readonly name: string; readonly kind: ByteKind; readonly flag?: string }
  | { readonly type: "first"; readonly name: string; readonly width: number };
