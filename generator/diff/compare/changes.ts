// What differs between two encoder tables. This is what `--format json` prints.
import type { Successor } from "../../../tools/assembler/catalogue.ts";

export interface Comparison {
  readonly before: string;
  readonly after: string;
  /** Between two revisions: those that have these changes, and those that only one revision has. */
  readonly processors?: {
    readonly changed: readonly string[];
    readonly added: readonly string[];
    readonly removed: readonly string[];
  };
  readonly hazards: readonly Hazard[];
  readonly registers: readonly RegisterChange[];
  readonly added: readonly InstructionEntry[];
  readonly removed: readonly InstructionEntry[];
  readonly renamed: readonly Rename[];
  readonly renumbered: readonly Renumbering[];
  readonly details: readonly Detail[];
  readonly notCompared: readonly { readonly format: string; readonly undescribedOn: readonly string[] }[];
}

/** Bytes that are valid on both sides and mean different things. */
export interface Hazard {
  readonly cause: "opcode" | "size" | "field" | "register" | "value";
  /** The format of the example, on the first side. */
  readonly format: string;
  /** The instruction, field, register or operand that the bytes used to mean. */
  readonly subject: string;
  readonly bytes: string;
  readonly before: string;
  readonly after: string;
}

/** A side that lacks the register has no entry. */
export interface RegisterChange {
  /** A register, or a file's prefix. */
  readonly name: string;
  readonly before?: RegisterPlace;
  readonly after?: RegisterPlace;
}

export interface RegisterPlace {
  readonly encoding: number;
  /** Only a file has one. */
  readonly count?: number;
}

export interface InstructionEntry {
  readonly name: string;
  readonly format: string;
  readonly opcode: number;
  /** Set when the instruction is on both sides and only this form of it is not: its operands, or its suffix. */
  readonly form?: string;
  /** Its text, where its name is its record's. */
  readonly syntax?: string;
  /** The instruction that its name is an alias of, on the side that lacks it. */
  readonly readAs?: string;
  /** What to write in place of one that is removed. */
  readonly successor?: Omit<Successor, "of">;
}

export interface Rename {
  readonly format: string;
  readonly before: string;
  readonly after: string;
  /** Set when they are the words of a modifier, and not the names of an instruction. */
  readonly isModifier?: true;
}

export interface Renumbering {
  readonly name: string;
  /** Its text, where its name is its record's. */
  readonly syntax?: string;
  readonly format: string;
  readonly before: number;
  readonly after: number;
}

/** One way in which two forms differ. A side that lacks the thing has no entry. A rule with another condition is on both. */
export interface Difference {
  readonly aspect: "format" | "field" | "fixed" | "operand" | "range" | "value" | "syntax" | "rule" | "spelling";
  /** A field or an operand, or `outer.inner` for a part of an operand. Empty for the instruction as a whole. */
  readonly subject: string;
  /** For a value, its name. */
  readonly member?: string;
  readonly before?: string;
  readonly after?: string;
}

/** A difference, said once for all the instructions of a format that have it. */
export interface Detail extends Difference {
  /** A new spelling is listed with the renames. */
  readonly aspect: Exclude<Difference["aspect"], "spelling">;
  readonly format: string;
  readonly instructions: readonly string[];
  /** The instructions in a few words. Missing when they are all that the subject concerns. */
  readonly scope?: string;
}

export const CHANGE_LISTS = ["hazards", "registers", "added", "removed", "renamed", "renumbered", "details"] as const;

export function hasChanges(comparison: Comparison): boolean {
  const { added = [], removed = [] } = comparison.processors ?? {};
  return added.length + removed.length > 0 || CHANGE_LISTS.some((list) => comparison[list].length > 0);
}
