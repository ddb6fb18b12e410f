// What a processor adds to the assembly language: functions, symbols, and directives that hold a block of lines.

import type { MappingNames } from "../elf/mapping-symbols.ts";
import type { FormulaFunction } from "./formula.ts";

export type Dialect = {
  readonly functions: readonly FormulaFunction[];
  readonly records: readonly RecordDirective[];
  readonly notes: readonly NoteDirective[];
  readonly constants: readonly AsmConstant[];
  readonly counters: readonly RegisterCounter[];
  readonly paddedBranches: readonly PaddedBranch[];
  readonly layout?: SectionLayout;
};

export type SectionLayout = {
  /** Where plain bytes are loaded, unless the caller says. */
  readonly defaultBase?: number;
  readonly code?: CodeAlignment;
  readonly mapping?: MappingNames;
};

/** `padding` fills the gaps in code. Words of `filler` come first, until the rest is a whole number of it. */
export type CodeAlignment = {
  readonly alignment: number;
  readonly padding: readonly number[];
  readonly filler: number;
};

/** With no processors, all have it. */
export type AsmConstant = { readonly name: string; readonly value: number; readonly processors?: readonly string[] };
export type RegisterCounter = { readonly name: string; readonly prefix: string };
export type PaddedBranch = { readonly prefixes: readonly string[]; readonly distance: number };

export type RecordDirective = {
  readonly name: string;
  readonly size: number;
  /** What each setting's name starts with. */
  readonly prefix: string;
  /** What the record's symbol adds to the name of the one that it describes. */
  readonly suffix: string;
  readonly protectsSymbol: boolean;
  readonly fields: readonly BlockField[];
  /** The fields that only other processors have. */
  readonly absent: readonly string[];
  readonly limits: readonly RecordLimit[];
  readonly links: readonly { readonly offset: number; readonly type: number }[];
};

export type BlockField = {
  readonly name: string;
  readonly isSetting?: boolean;
  /** Its value unless the text gives one. With none, the text must. */
  readonly formula?: string;
  readonly width: number;
  /** Its lowest bit, in the integer of `size` bytes that starts at `byte`. */
  readonly place?: readonly [byte: number, size: number, low: number];
};

export type RecordLimit = {
  readonly name: string;
  readonly least?: string;
  readonly most?: string;
  readonly step?: number;
  readonly reason?: string;
};

export type NoteDirective = {
  readonly name: string;
  readonly owner: string;
  readonly type: number;
  readonly shape: DocumentShape;
};

export type DocumentShape =
  | { readonly kind: "integer" | "boolean" }
  | { readonly kind: "string"; readonly choices?: readonly string[] }
  | { readonly kind: "list"; readonly item: DocumentShape; readonly length?: number }
  | { readonly kind: "map"; readonly keys: readonly DocumentKey[] };

export type DocumentKey = readonly [name: string, shape: DocumentShape, isRequired: boolean];

/** The name by which a record's formulas know the ELF header's flags. */
export const FLAGS_NAME = "elf_flags";

/** The directive that ends the block of a record or a note. */
export function closerOf(directive: string): string {
  return `.end_${directive.slice(1)}`;
}
