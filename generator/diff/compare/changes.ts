// What differs between two encoder tables. This is what `--format json` prints.

export interface Comparison {
  readonly before: string;
  readonly after: string;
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
  /** Set when the instruction is on both sides and only this form of it is not. */
  readonly form?: string;
}

export interface Rename {
  readonly format: string;
  readonly before: string;
  readonly after: string;
}

export interface Renumbering {
  readonly name: string;
  readonly format: string;
  readonly before: number;
  readonly after: number;
}

/** One way in which two forms differ. A side that lacks the thing has no entry. A rule with another condition is on both. */
export interface Difference {
  readonly aspect: "format" | "field" | "fixed" | "operand" | "range" | "value" | "syntax" | "rule";
  /** A field or an operand, or `outer.inner` for a part of an operand. Empty for the instruction as a whole. */
  readonly subject: string;
  /** For a value, its name. */
  readonly member?: string;
  readonly before?: string;
  readonly after?: string;
}

/** A difference, said once for all the instructions of a format that have it. */
export interface Detail extends Difference {
  readonly format: string;
  readonly instructions: readonly string[];
  /** The instructions in a few words. Missing when they are all that the subject concerns. */
  readonly scope?: string;
}

export function hasChanges({ hazards, registers, added, removed, renamed, renumbered, details }: Comparison): boolean {
  return [hazards, registers, added, removed, renamed, renumbered, details].some((list) => list.length > 0);
}
