// The text of selected instructions. It is what `Codec.print` gives, and unresolved operands stand in it as they are.
// Printing each whole is slow, so the codec prints each form and each operand's value once.

import type { Form } from "../../../runtime/codec/types.ts";
import { fail } from "../../../runtime/diagnostics/index.ts";
import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { remember } from "../../../runtime/memo.ts";
import type { OperandMeaning } from "../../../runtime/operands/meaning.ts";
import { MeaningParser } from "../../../runtime/operands/meaning-parser.ts";
import { MOST_SLOTS, type Operand, printed } from "../../../runtime/operands/operand.ts";
import { Optional } from "../../../runtime/operands/options.ts";
import type { Codec } from "../../codec/codec.ts";
import { UnresolvedText } from "../graph/symbols.ts";
import { isRegisters, LABEL, type MachineInstruction, PSEUDO } from "../machine/code.ts";
import { heldNumber } from "../machine/numbers.ts";
import type { Patterns } from "../patterns/patterns.ts";
import { type InstructionValues, textOf } from "./values.ts";

/** What an operand has printed after one character, by which it decides whether to start with a space. */
interface OperandTexts {
  readonly operand: Operand;
  readonly before: string;
  /** By the first register, the length of the run and its bank. */
  readonly registers: Map<number, string>;
  readonly others: Map<OperandMeaning, string>;
  /** The value of its field that calls for a literal of 32 bits, once it has had one. */
  literalField: number | undefined;
}

/** An operand in a line, and the text after it. */
interface Blank {
  /** Among the instruction's outputs and then its inputs. */
  readonly index: number;
  readonly texts: OperandTexts;
  readonly after: string;
}

/** An instruction's line, with its optional operands left out. */
interface LineTemplate {
  readonly start: string;
  /** Undefined if an operand changes more of the line than a blank, or has no value. */
  readonly blanks: readonly Blank[] | undefined;
}

/** No assembly text has it. */
const MARK = "\0";

export class SelectionPrinter {
  private readonly codec: Codec;
  private readonly bankCount: number;
  private readonly meanings: InstructionValues;
  private readonly templates = new Map<InstructionSpec, LineTemplate>();
  private readonly texts = new Map<Operand, Map<string, OperandTexts>>();
  private readonly parser = new MeaningParser();
  private readonly values = new Int32Array(MOST_SLOTS);

  constructor({ codec, table }: Patterns, meanings: InstructionValues) {
    this.codec = codec;
    this.bankCount = table.banks.length;
    this.meanings = meanings;
  }

  print(machine: MachineInstruction): string {
    const { instruction, outputs, inputs } = machine;
    if (instruction === LABEL) return `${textOf(machine, 0)}:`;
    if (instruction === PSEUDO) return this.meanings.pseudoText(machine);
    const { start, blanks } = this.templates.get(instruction) ?? this.templateOf(instruction);
    if (blanks === undefined) return this.printWhole(machine);
    let line = start;
    for (let at = 0; at < blanks.length; at++) {
      const { index, texts, after } = blanks[at];
      const given = index < outputs.length ? outputs[index] : inputs[index - outputs.length];
      const key = isRegisters(given) ? ((given[0].register << 8) + given.length) * this.bankCount + given[0].bank : -1;
      let text = texts.registers.get(key);
      if (text === undefined) {
        text = this.operandText(machine, index, texts);
        if (key >= 0) texts.registers.set(key, text);
      }
      line += text + after;
    }
    return line;
  }

  private printWhole(machine: MachineInstruction): string {
    const { record, operands, unresolved, text } = this.meanings.describe(machine);
    return text ?? this.codec.print({ record, operands: { ...operands, ...unresolved } });
  }

  private operandText(machine: MachineInstruction, index: number, texts: OperandTexts): string {
    const meaning = this.meanings.operandAt(machine, index) as OperandMeaning | UnresolvedText;
    if (meaning instanceof UnresolvedText) return meaning.text;
    const known = texts.others.get(meaning);
    if (known !== undefined) return known;
    const literal = typeof meaning === "number" && takesWordLiteral(machine, index) ? meaning | 0 : undefined;
    const text = literal === undefined ? undefined : this.printLiteral(texts, literal);
    return text ?? this.printMeaning(texts, meaning, literal, machine.instruction, index);
  }

  /** Literals differ only in the word after the instruction, so only an operand's first has to be parsed. */
  private printLiteral(texts: OperandTexts, literal: number): string | undefined {
    return texts.literalField === undefined ? undefined : this.printField(texts, texts.literalField, literal, 0);
  }

  private printMeaning(
    texts: OperandTexts,
    meaning: OperandMeaning,
    literal: number | undefined,
    { name, operandNames }: InstructionSpec,
    index: number,
  ): string {
    const { parser, values } = this;
    const { input } = parser;
    input.literalSize = 0;
    const fault = parser.parse(texts.operand, meaning, values, 0);
    const text =
      fault === undefined ? this.printField(texts, values[0], input.literalLow, input.literalHigh) : undefined;
    if (text === undefined)
      return fail(`the operand '${operandNames[index]}' of '${name}': ${fault ?? "it has no spelling"}`);
    if (input.literalSize === 4 && (input.literalLow | 0) === literal) texts.literalField = values[0];
    // Only a frozen meaning is shared, and so comes again. Literals are too many to keep.
    if (input.literalSize === 0 && Object.isFrozen(meaning)) texts.others.set(meaning, text);
    return text;
  }

  private printField({ operand, before }: OperandTexts, field: number, low: number, high: number): string | undefined {
    const { context } = this.parser;
    context.literalLow = low;
    context.literalHigh = high;
    return printed(context, (out) => out.text(before) && operand.print(out, field))?.slice(before.length);
  }

  private templateOf(spec: InstructionSpec): LineTemplate {
    const [mnemonic, , form] = this.codec.rowOf(spec.name);
    const operandAt = (index: number): Operand => form.operands[form.textOrder[index]] as Operand;
    const [start, ...rest] = `${mnemonic}${this.markedText(form)}${spec.suffix ? ` ${spec.suffix}` : ""}`.split(MARK);
    const blanks: Blank[] = [];
    for (let at = 0; at < rest.length; at += 2) {
      const number = Number(rest[at]);
      const index = spec.operandNames.indexOf(form.operandNames[number]);
      const before = (at > 0 ? rest[at - 1] : start).slice(-1);
      const texts = this.textsOf(operandAt(number), before, spec.tags?.[index - spec.outputs.length]);
      blanks.push({ index, texts, after: rest[at + 1] });
    }
    const changesLine = (name: string, index: number): boolean =>
      spec.operandNames.includes(name) && (form.layout.settle !== undefined || operandAt(index) instanceof Optional);
    const isWhole = form.operandNames.some(changesLine) || blanks.some(({ index }) => index < 0);
    return remember(this.templates, spec, () => ({ start, blanks: isWhole ? undefined : blanks }));
  }

  private textsOf(operand: Operand, before: string, tags: readonly string[] = []): OperandTexts {
    const byContext = remember(this.texts, operand, () => new Map<string, OperandTexts>());
    return remember(byContext, `${tags} ${before}`, () => ({
      operand,
      before,
      registers: new Map(),
      others: new Map(),
      literalField: undefined,
    }));
  }

  /** A form's text, with each operand's number between two marks. */
  private markedText(form: Form): string {
    const { values } = this;
    const marks = form.operands.slice();
    for (const [index, slot] of form.textOrder.entries()) {
      const operand = form.operands[slot];
      if (operand instanceof Optional) values[slot] = operand.default;
      else marks[slot] = { measure: () => 0, print: (out) => out.text(MARK + index + MARK), parse: () => false };
    }
    return printed(this.parser.context, (out) => form.print(out, values, marks)) ?? "";
  }
}

function takesWordLiteral({ instruction, outputs, inputs }: MachineInstruction, index: number): boolean {
  const at = index - outputs.length;
  const given = inputs[at];
  if (at < 0 || isRegisters(given) || given.op === "text") return false;
  return heldNumber(instruction.inputs[at], given.type, given.value)?.literalBits === 32;
}
