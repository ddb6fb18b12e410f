// The text of selected instructions. It is what `Codec.print` gives, and unresolved operands stand in it as they are.
// Printing each whole would add a third to a long run, so the codec prints each form and each operand's value once.

import type { Form } from "../../../runtime/codec/types.ts";
import { fail } from "../../../runtime/diagnostics/index.ts";
import { remember } from "../../../runtime/memo.ts";
import type { OperandMeaning } from "../../../runtime/operands/meaning.ts";
import { MeaningParser } from "../../../runtime/operands/meaning-parser.ts";
import { MOST_SLOTS, type Operand, printed } from "../../../runtime/operands/operand.ts";
import { Optional } from "../../../runtime/operands/options.ts";
import type { Output } from "../../../runtime/operands/output.ts";
import type { Codec } from "../../codec/codec.ts";
import type { SelectedInstruction } from "./values.ts";

/** An operand in a line, and the text after it. */
interface Blank {
  readonly name: string;
  readonly operand: Operand;
  /** The character before it, by which an operand decides whether to start with a space. */
  readonly before: string;
  readonly texts: Map<OperandMeaning, string>;
  readonly after: string;
}

/** A record's line, with its optional operands left out. */
interface LineTemplate {
  readonly start: string;
  readonly blanks: readonly Blank[];
  /** The operands that change more of the line than a blank. */
  readonly others: readonly string[];
}

/** No assembly text has it. */
const MARK = "\0";

export class SelectionPrinter {
  private readonly codec: Codec;
  private readonly templates = new Map<string, LineTemplate>();
  private readonly texts = new Map<Operand, Map<string, Blank["texts"]>>();
  private readonly parser = new MeaningParser();
  private readonly values = new Int32Array(MOST_SLOTS);

  constructor(codec: Codec) {
    this.codec = codec;
  }

  print(instruction: SelectedInstruction): string {
    const { record, operands, unresolved } = instruction;
    const { start, blanks, others } = this.templates.get(record) ?? this.templateOf(record);
    for (let index = 0; index < others.length; index++) {
      if (operands[others[index]] !== undefined || unresolved?.[others[index]] !== undefined)
        return this.codec.print({ record, operands: { ...operands, ...unresolved } });
    }
    let line = start;
    for (let index = 0; index < blanks.length; index++) {
      const blank = blanks[index];
      const meaning = operands[blank.name];
      line += unresolved?.[blank.name] ?? blank.texts.get(meaning) ?? this.textOf(blank, meaning, record);
      line += blank.after;
    }
    return line;
  }

  private textOf({ name, operand, before, texts }: Blank, meaning: OperandMeaning, record: string): string {
    const { parser, values } = this;
    const { input, context } = parser;
    input.literalSize = 0;
    const fault = parser.parse(operand, meaning, values, 0);
    context.literalLow = input.literalLow;
    context.literalHigh = input.literalHigh;
    const print = (out: Output): boolean => out.text(before) && operand.print(out, values[0]);
    const text = fault === undefined ? printed(context, print)?.slice(before.length) : undefined;
    if (text === undefined) return fail(`the operand '${name}' of '${record}': ${fault ?? "it has no spelling"}`);
    // A selector shares the meanings of registers. Numbers that take a literal are too many to keep.
    if (input.literalSize === 0 && Object.isFrozen(meaning)) texts.set(meaning, text);
    return text;
  }

  private templateOf(record: string): LineTemplate {
    const [mnemonic, , form] = this.codec.rowOf(record);
    const operandAt = (index: number): Operand => form.operands[form.textOrder[index]] as Operand;
    const [start, ...rest] = `${mnemonic}${this.markedText(form)}`.split(MARK);
    const blanks = rest.flatMap((number, at): Blank[] => {
      if (at % 2 === 1) return [];
      const operand = operandAt(Number(number));
      const before = (rest[at - 1] ?? start).slice(-1);
      const byContext = remember(this.texts, operand, () => new Map<string, Blank["texts"]>());
      const texts = remember(byContext, before, () => new Map());
      return [{ name: form.operandNames[Number(number)], operand, before, texts, after: rest[at + 1] }];
    });
    const others = form.operandNames.filter((_, index) => form.layout.settle || operandAt(index) instanceof Optional);
    return remember(this.templates, record, () => ({ start, blanks, others }));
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
