// `tdgen/runtime`: the runtime, and the tools that run anywhere.

export * from "../runtime/index.ts";
export type { Catalogue } from "./assembler/catalogue.ts";
export type { Dialect } from "./assembler/dialect.ts";
export { MOST_FAULTS } from "./assembler/fault-log.ts";
export { parseHex, writeHex } from "./assembler/hex.ts";
export type { AssembleOptions } from "./assembler/passes/rounds.ts";
export type { Assembly } from "./assembler/results.ts";
export * as bytecode from "./codec/bytecode.ts";
export { Codec } from "./codec/codec.ts";
export { outdated as Options, outdated as textRows, outdated as withForms } from "./codec/outdated.ts";
export * from "./diagrams/index.ts";
export type { DisassembleOptions } from "./disassembler/disassembler.ts";
export type { CodeSymbol, Section } from "./disassembler/section.ts";
export { type ElfFile, type ElfRelocation, type ElfSection, type ElfSymbol, isElf, readElf } from "./elf/reader.ts";
export type { ObjectConventions } from "./elf/types.ts";
export { TextTree } from "./encoder/text-tree.ts";
export * from "./explain/index.ts";
export * from "./lines/index.ts";
export { disassembleObject, disassembleObjectTo, type ObjectSourceOptions } from "./rebuild/object-source.ts";
export { WithFunctions } from "./rewrites/with-functions.ts";
