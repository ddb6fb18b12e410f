// What a table says about aliases, pseudo-instructions, compression and relaxation. The tools carry it out.
import type { Operand } from "../operands/operand.ts";

/** A number, the name of a variable, a formula of the variables or of `x`, or the address after the last instruction. */
export type RewriteArgument =
  number | string | { readonly formula: string; readonly x?: string } | { readonly isEnd: true };

/** An optional operand with no argument has its default. */
export type InstructionPattern = readonly [record: string, operands: { readonly [name: string]: RewriteArgument }];

export type AliasRule = {
  /** With its mnemonic. `$name` is an operand. */
  readonly text: string;
  readonly operands: { readonly [name: string]: Operand };
  readonly to: readonly InstructionPattern[];
  readonly when?: string;
  /** The highest that fits is printed. */
  readonly printed?: number;
  /** Whether its label is that of a relaxed branch, with that one's reach and relocation. */
  readonly isFar?: boolean;
};

export type ReplacementRule = {
  readonly isOneWay?: boolean;
  readonly from: InstructionPattern;
  /** Variables that must also fit these operands. */
  readonly operands?: AliasRule["operands"];
  readonly to: readonly InstructionPattern[];
  readonly when?: string;
};

/** The field holds `(number - bias) / scale` in `width` bits. */
export type CodedRange = readonly [min: number, max: number, width: number, scale: number, bias: number];

/** How an operand's field holds a number. With no ranges, the number is the field with the `implied` bits set. */
export type NumberCoding = {
  readonly ranges?: readonly CodedRange[];
  readonly implied?: number;
  /** The number is then the distance from the start of the instruction. */
  readonly isLabel?: boolean;
};

export type OptionWord = {
  readonly directive: string;
  readonly word: string;
  readonly compresses?: boolean;
  readonly relaxes?: boolean;
  readonly stack?: "save" | "restore";
};

export interface Rewrites {
  readonly aliases: readonly AliasRule[];
  readonly compressions: readonly ReplacementRule[];
  readonly relaxations: readonly ReplacementRule[];
  readonly options: readonly OptionWord[];
  /** For the operands of all the above. */
  readonly codings: readonly (readonly [Operand, NumberCoding])[];
}
