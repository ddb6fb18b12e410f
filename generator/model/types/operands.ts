// What an operand is on one processor. Each kind maps between text and a field value of up to 32 bits.
import type { NamedValue } from "../../../runtime/operands/names.ts";
import type { RelocationRule } from "../../../tools/elf/types.ts";
import type { Field, Origin, RegisterFile, Syntax } from "./index.ts";

export type OperandKind =
  | ImmediateKind
  | LabelKind
  | NamesKind
  | RegisterRunKind
  | OneOfKind
  | CompoundKind
  | InlineConstantsKind
  | LiteralKind
  | HookKind;

export interface KindBase {
  /** The record's name, or its class's when it has none. */
  readonly name: string;
  readonly origin: Origin;
  readonly description: string;
  /** How the linker fills in an address, if the operand can hold one. */
  readonly relocations?: readonly RelocationRule[];
}

/** The field holds `(number - bias) / scale`, for numbers from `min` to `max`. */
export interface ImmediateKind extends KindBase {
  readonly type: "immediate";
  readonly width: number;
  readonly signed: boolean;
  readonly scale: number;
  readonly bias: number;
  readonly min: number;
  readonly max: number;
  /** The bits below `width` that the field does not hold, and that must be zero. */
  readonly gaps?: number;
  readonly hex: boolean;
  readonly hexStyle?: { readonly prefix: string; readonly digits: number };
  readonly decimalUpTo: number;
}

export interface LabelKind extends KindBase {
  readonly type: "label";
  readonly offset: ImmediateKind;
  readonly unit: number;
  readonly base: number;
  /** Whether a plain number is refused. */
  readonly needsSymbol?: boolean;
}

export type { NamedValue };

export interface NamesKind extends KindBase {
  readonly type: "names";
  /** Whether they are registers that the description declares. */
  readonly isRegisters: boolean;
  /** Set if the names stand for runs of registers, to their length. */
  readonly runLength?: number;
  /** The first name of a value is the one printed. */
  readonly names: readonly NamedValue[];
}

export interface RegisterRunKind extends KindBase {
  readonly type: "registerRun";
  readonly file: RegisterFile;
  readonly length: number;
  readonly alignment: number;
}

export interface OneOfKind extends KindBase {
  readonly type: "oneOf";
  readonly alternatives: readonly OperandKind[];
  /** Set where other fields decide which alternative it is. */
  readonly choice?: Choice;
}

export interface Choice {
  readonly keys: readonly Key[];
  /** By the keys' values side by side, the first lowest. Undefined where the instruction is invalid. */
  readonly picks: readonly (OperandKind | "omitted" | undefined)[];
}

export interface Key {
  readonly name: string;
  readonly width: number;
}

export interface CompoundKind extends KindBase, Syntax {
  readonly type: "compound";
  readonly fields: readonly Field[];
  /** The value's bits outside its operands' fields. */
  readonly match: number;
  readonly printed: boolean;
  readonly separators: readonly string[];
  /** Whether optional operands are all printed when none would be. */
  readonly allIfNone: boolean;
  /** What its meaning is tagged with among alternatives, if the description says. */
  readonly tag?: string;
  /** Whether its meaning names its operand even if it has only one. */
  readonly isNamed?: boolean;
}

export interface NumberType {
  readonly width: number;
  readonly exponentBits: number;
  readonly fractionBits: number;
  readonly integerWidth: number;
  readonly rounds: boolean;
}

export interface InlineConstantsKind extends KindBase {
  readonly type: "inlineConstants";
  readonly numberType: NumberType;
  readonly names: readonly NamedValue[];
}

export interface LiteralKind extends KindBase {
  readonly type: "literal";
  readonly numberType: NumberType;
  readonly marker: number;
  readonly size: number;
  readonly min: number;
  readonly max: number;
  readonly fractions: boolean;
  readonly highHalf?: boolean;
  readonly unless: readonly OperandKind[];
}

export interface HookKind extends KindBase {
  readonly type: "hook";
  /** Relative to the root .td file. */
  readonly module: string;
  readonly exported: string;
  readonly width: number;
}
