// A byte code on one processor.
import { mnemonicOf } from "../../../runtime/bytecode/record.ts";
import type { Operand } from "./index.ts";
import type { NumberType, OperandKind } from "./operands.ts";
import type { Rule } from "./rules.ts";

/** What a byte code has besides its instructions. */
export interface ByteCode {
  /** What other processors have or the description leaves out, with the reason for the latter. */
  readonly absent: readonly (readonly [mnemonic: string, opcode: readonly number[], reason?: string])[];
  readonly prefix?: ByteKind;
  /** By kind of name, what stands before its index where no container names it. */
  readonly namePrefixes: ReadonlyMap<string, string>;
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

export type ByteKind = { readonly name: string; readonly isAnonymous?: boolean } & (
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
  readonly isVariable: boolean;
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
  /** The first is printed. */
  readonly texts: readonly string[];
  readonly fields: readonly ByteField[];
  readonly textOperands: ReadonlyMap<string, ByteKind>;
  readonly check?: ByteHook;
  readonly rules: readonly Rule[];
  readonly isIndirect: boolean;
}

export type ByteField =
  | { readonly type: "fixed"; readonly value: number; readonly width: number }
  | { readonly type: "operand"; readonly name: string; readonly kind: ByteKind; readonly flag?: string }
  | { readonly type: "first"; readonly name: string; readonly width: number };

/** By name, in the order of the slots that a record's values have at run time. */
export function operandsOf({ fields, textOperands }: ByteRecord): Map<string, ByteKind> {
  const kinds = new Map(
    fields.flatMap((field) => (field.type === "operand" ? [[field.name, field.kind] as const] : [])),
  );
  const names = fields.flatMap((field) => (field.type === "fixed" ? [] : field.name));
  return new Map([...names.map((name) => [name, kinds.get(name) as ByteKind] as const), ...textOperands]);
}

/** The operands that are one number, which rules can name. */
export function numberOperands(fields: readonly ByteField[]): Operand[] {
  return fields.flatMap((field) =>
    field.type === "operand" && field.kind.type === "field" ? plainOperand(field.name, field.kind) : [],
  );
}

/** An instruction's opcode: its first byte, and the second if that is constant too. */
export function leadingBytes({ fields }: ByteRecord): number[] {
  const bytes = fields.slice(0, 2).map((field) => (field.type === "fixed" && field.width === 8 ? field.value : -1));
  return bytes.includes(-1) ? bytes.slice(0, bytes.indexOf(-1)) : bytes;
}

export function withMnemonic(text: string, mnemonic: string): string {
  const start = /^\$\w+ /.exec(text)?.[0] ?? "";
  return start + mnemonic.replace(/[$\\]/g, "\\$&") + text.slice(start.length + mnemonicOf(text).length);
}

/** A field as the operand of an instruction with fixed bits would be. */
export function plainOperand(name: string, { operand, fallback }: Extract<ByteKind, { type: "field" }>): Operand {
  const optional = fallback === undefined ? undefined : { default: fallback, alwaysPrinted: false };
  return { name, kind: operand, isOutput: false, implied: 0, optional };
}

/** Whether a record only adds bits to another, with no text of its own. */
export function isWrapper(record: ByteRecord): boolean {
  const [only, second] = operandsOf(record).values();
  return /^\$\w+$/.test(record.texts[0]) && !second && (only?.type === "record" || only?.type === "choice");
}
