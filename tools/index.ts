// `tdgen/runtime`: what generated code and hooks import.

export * from "../runtime/codec/bundles.ts";
export { Cells } from "../runtime/codec/cells.ts";
export { loadWord } from "../runtime/codec/decoder.ts";
export { DependentLayout } from "../runtime/codec/dependent-layout.ts";
export { type Effects, type EffectsDefinition, effectsOf } from "../runtime/codec/effects.ts";
export type * from "../runtime/codec/instruction.ts";
export { type Decode, decoderOf } from "../runtime/codec/instruction-reader.ts";
export { PlainForm } from "../runtime/codec/plain-form.ts";
export { RowLayout } from "../runtime/codec/row-layout.ts";
export { Shape, type TextForm, type TextRow, textRows } from "../runtime/codec/text-form.ts";
export { TextTree } from "../runtime/codec/text-tree.ts";
export * from "../runtime/codec/types.ts";
export { NO_MATCH, WordFinder } from "../runtime/codec/word-finder.ts";
export * from "../runtime/diagnostics/index.ts";
export { printable, withArticle } from "../runtime/diagnostics/wording.ts";
export { remember } from "../runtime/memo.ts";
export { Choice, OMITTED } from "../runtime/operands/choice.ts";
export { Compound } from "../runtime/operands/compound.ts";
export { InlineConstants, Literal } from "../runtime/operands/constants.ts";
export { Immediate } from "../runtime/operands/immediate.ts";
export { Implied } from "../runtime/operands/implied.ts";
export type { Input } from "../runtime/operands/input.ts";
export { Label } from "../runtime/operands/label.ts";
export {
  type BranchTarget,
  type Float,
  isRegister,
  type OperandMeaning,
  type Register,
  type Tagged,
} from "../runtime/operands/meaning.ts";
export { Names, RegisterNames } from "../runtime/operands/names.ts";
export { NumberType } from "../runtime/operands/number-type.ts";
export { OneOf } from "../runtime/operands/one-of.ts";
export type { Context, Slots } from "../runtime/operands/operand.ts";
export { Flag, Optional } from "../runtime/operands/options.ts";
export { Output } from "../runtime/operands/output.ts";
export { RegisterRun } from "../runtime/operands/register-run.ts";
export { isSuffixOf, Relocatable, rejectSuffix } from "../runtime/operands/relocatable.ts";
export { Tally } from "../runtime/operands/tally.ts";
export { toUtf8 } from "../runtime/text/characters.ts";
export type { Term } from "../runtime/text/expression.ts";
export { MOST_FAULTS } from "../runtime/text/fault-log.ts";
export { collectText, type Sink } from "../runtime/text/writer.ts";
export type { Dialect } from "./assembler/dialect.ts";
export { parseHex, writeHex } from "./assembler/hex.ts";
export type { AssembleOptions } from "./assembler/passes/rounds.ts";
export type { Assembly } from "./assembler/results.ts";
export * as bytecode from "./codec/bytecode.ts";
export { Codec } from "./codec/codec.ts";
export { outdated as Options, outdated as withForms } from "./codec/outdated.ts";
export type { DisassembleOptions } from "./disassembler/disassembler.ts";
export type { CodeSymbol, Section } from "./disassembler/section.ts";
export { type ElfFile, type ElfRelocation, type ElfSection, type ElfSymbol, isElf, readElf } from "./elf/reader.ts";
export type { ObjectConventions } from "./elf/types.ts";
export * from "./explain/index.ts";
