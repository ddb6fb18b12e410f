// What generated tables and hooks need for one instruction. `tdgen/runtime` adds the tools to it.
export { Cells } from "./cells.ts";
export * from "./codec/bundles.ts";
export { DependentLayout } from "./codec/dependent-layout.ts";
export { type Effects, type EffectsByRecord, type EffectsDefinition, effectsOf } from "./codec/effects.ts";
export type * from "./codec/instruction.ts";
export { type Decode, decoderOf } from "./codec/instruction-reader.ts";
export { loadWord } from "./codec/literals.ts";
export type * from "./codec/packet.ts";
export { PlainForm } from "./codec/plain-form.ts";
export { RowLayout } from "./codec/row-layout.ts";
export { RowShape, type TextForm, type TextRow, templateRows } from "./codec/text-form.ts";
export * from "./codec/types.ts";
export { NO_MATCH, WordFinder } from "./codec/word-finder.ts";
export * from "./diagnostics/index.ts";
export { count, hex, printable, withArticle } from "./diagnostics/wording.ts";
export { remember } from "./memo.ts";
export { Choice, OMITTED } from "./operands/choice.ts";
export { Compound } from "./operands/compound.ts";
export { InlineConstants, Literal } from "./operands/constants.ts";
export { Immediate } from "./operands/immediate.ts";
export { Implied } from "./operands/implied.ts";
export type { Input } from "./operands/input.ts";
export { Label } from "./operands/label.ts";
export {
  type BranchTarget,
  type Float,
  isRegister,
  type OperandMeaning,
  type Register,
  type Tagged,
} from "./operands/meaning.ts";
export { MeaningParser } from "./operands/meaning-parser.ts";
export { Names, RegisterNames } from "./operands/names.ts";
export { NumberType } from "./operands/number-type.ts";
export { OneOf } from "./operands/one-of.ts";
export { Context, meaningOf, printed, type Slots } from "./operands/operand.ts";
export { Flag, Optional } from "./operands/options.ts";
export { Output } from "./operands/output.ts";
export { RegisterRun } from "./operands/register-run.ts";
export { isSuffixOf, Relocatable, rejectSuffix } from "./operands/relocatable.ts";
export { Tally } from "./operands/tally.ts";
export { roundUp } from "./round-up.ts";
export { toUtf8 } from "./text/characters.ts";
export type { ExpressionValue } from "./text/expression.ts";
export { collectText, type Sink } from "./text/writer.ts";
