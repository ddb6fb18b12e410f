// A relocatable object, and what a description says about how to make one.
import type { RelocationRule } from "../../runtime/operands/operand.ts";
import type { AddressRules } from "./address-rules.ts";

export type { RelocationRule };

export const SECTION_TYPE = {
  progbits: 1,
  symtab: 2,
  strtab: 3,
  rela: 4,
  dynamic: 6,
  note: 7,
  nobits: 8,
  rel: 9,
  dynsym: 11,
  init_array: 14,
  fini_array: 15,
  preinit_array: 16,
  group: 17,
  symtab_shndx: 18,
  crel: 0x40000014,
  addrsig: 0x6fff4c03,
} as const;
/** By the letter that `.section` has for each. */
export const SECTION_FLAG = { w: 1, a: 2, x: 4, M: 0x10, S: 0x20, G: 0x200, T: 0x400, R: 0x200000, e: 0x80000000 };
export const SYMBOL_TYPE = { notype: 0, object: 1, function: 2, section: 3, file: 4, tls_object: 6 } as const;
export const BINDING = { local: 0, global: 1, weak: 2 } as const;
export const VISIBILITY = { internal: 1, hidden: 2, protected: 3 } as const;
export const SPECIAL_SECTION = { undefined: 0, absolute: 0xfff1, common: 0xfff2 } as const;
export const ELF_MAGIC = [0x7f, 0x45, 0x4c, 0x46];
export const RELOCATABLE = 1;
export const EXECUTABLE = 2;

export interface ObjectHeader {
  readonly machine: number;
  /** In bytes: 4 or 8. */
  readonly addressSize: number;
  readonly bigEndian: boolean;
  readonly osAbi: number;
  readonly abiVersion: number;
  readonly flags: number;
}

export interface ObjectSection {
  readonly name: string;
  readonly type: number;
  readonly flags: number;
  readonly alignment: number;
  readonly entrySize: number;
  /** The symbol that names its COMDAT group. */
  readonly group: ObjectSymbol | undefined;
  readonly size: number;
  readonly content: Uint8Array;
  readonly relocations: readonly ObjectRelocation[];
}

export interface ObjectSymbol {
  readonly name: string;
  /** A number is a special index. */
  readonly section: ObjectSection | number;
  readonly value: bigint;
  readonly size: bigint;
  readonly type: number;
  readonly binding: number;
  readonly visibility: number;
}

export interface ObjectRelocation {
  readonly offset: number;
  readonly type: number;
  readonly symbol: ObjectSymbol | undefined;
  readonly addend: bigint;
}

export interface ObjectFile {
  readonly header: ObjectHeader;
  readonly sections: readonly ObjectSection[];
  readonly symbols: readonly ObjectSymbol[];
  /** The symbols whose addresses matter, so that a linker must not fold them. With no list, all do. */
  readonly significant?: readonly ObjectSymbol[];
}

export type DataRelocationRule = RelocationRule & {
  readonly size: number;
  readonly relative: boolean;
};

export type ProcessorOption = readonly [text: string, mask: number, flags: number, setting?: string];

export type TargetDirective = { readonly name: string } & (
  | { readonly kind: "data"; readonly size: number }
  | { readonly kind: "hint" }
  | { readonly kind: "processor"; readonly prefixes: readonly string[]; readonly options: readonly ProcessorOption[] }
  | { readonly kind: "common"; readonly sectionIndex: number; readonly alignment: number }
  | { readonly kind: "abiVersion"; readonly first: number; readonly last: number; readonly bias: number }
  | { readonly kind: "attribute"; readonly vendor: string; readonly section: string; readonly sectionType: number }
);

/** What a description says about debug information. */
export type DwarfConventions = {
  /** Distances in code are stored divided by this. */
  readonly codeAlignment: number;
  /** Offsets of saved registers are stored divided by this. It is negative where the stack grows down. */
  readonly dataAlignment: number;
  readonly returnAddress: number;
  /** The register that holds the frame's address on entry to a function, or -1. */
  readonly frameRegister: number;
  /** Whether .eh_frame holds a function's distance from the entry, and not its address. */
  readonly hasRelativeFrames: boolean;
  /** Names with consecutive numbers. */
  readonly registers: readonly { readonly first: number; readonly names: readonly string[] }[];
  readonly registerRuns: readonly DwarfRegisterRun[];
};

/** The registers named `prefix` and a number from `from` on. The first has the DWARF number `first`. */
export type DwarfRegisterRun = {
  readonly prefix: string;
  readonly from: number;
  readonly count: number;
  readonly first: number;
};

export type ProcessorDirective = Extract<TargetDirective, { kind: "processor" }>;

export type ObjectConventions = Omit<ObjectHeader, "flags" | "bigEndian"> & {
  /** Each processor's `e_flags`. */
  readonly flags: readonly (readonly [processor: string, flags: number])[];
  /** The word that fills the gaps which alignment leaves in code. */
  readonly padding: number;
  /** The words that come before each of those, as far as the gap has room. */
  readonly paddingLead?: readonly number[];
  readonly commasAreOptional?: boolean;
  readonly shiftKeepsSign?: boolean;
  /** For `a - b` in data, where the linker adds one address and subtracts the other. */
  readonly differenceRelocations?: readonly (readonly [size: number, add: number, subtract: number])[];
  readonly alignIsExponent?: boolean;
  readonly listsAddressFirst?: boolean;
  /** Whether a branch in such a listing keeps its offset. */
  readonly listsOffsets?: boolean;
  readonly commonAlignmentIsExponent?: boolean;
  /** In lower case. With one of these, as with none, a local address can be told from its section's start. */
  readonly directSuffixes?: readonly string[];
  /** In lower case. A symbol that is used with one of these is thread-local. */
  readonly threadLocalSuffixes?: readonly string[];
  readonly omitsFileSymbols?: boolean;
  readonly dwarf?: DwarfConventions | undefined;
  /** The target's own letters for `.section`. */
  readonly sectionFlags?: readonly (readonly [letter: string, flag: number])[];
  readonly dataRelocations: readonly DataRelocationRule[];
  readonly directives: readonly TargetDirective[];
  /** A relocation's name is the prefix and the entry for its type. */
  readonly relocationNames?: { readonly prefix: string; readonly names: readonly string[] };
  /** Those that operands take. */
  readonly relocationSuffixes?: readonly (readonly [type: number, suffix: string])[];
  readonly addresses?: AddressRules;
};

/** A symbol's size in its table and where its fields are, for addresses of `wide` bytes. */
export function symbolLayout(wide: number): { size: number; valueAt: number; infoAt: number } {
  return wide === 8 ? { size: 24, valueAt: 8, infoAt: 4 } : { size: 16, valueAt: 4, infoAt: 12 };
}
