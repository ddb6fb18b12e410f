// Selected instructions as the codec's values, which is how they leave the compiler.

import { fail } from "../../../runtime/diagnostics/index.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { InstructionSpec, OperandSpec, RegisterChoice } from "../../../runtime/match/types.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import type { OperandMeaning } from "../../../runtime/operands/meaning.ts";
import { withTag } from "../../../runtime/operands/meaning.ts";
import { MeaningParser } from "../../../runtime/operands/meaning-parser.ts";
import { meaningOf, type Operand, spellingOf } from "../../../runtime/operands/operand.ts";
import { Optional } from "../../../runtime/operands/options.ts";
import { fillTemplate } from "../../../runtime/text/template.ts";
import { UnresolvedText } from "../graph/symbols.ts";
import {
  choiceOf,
  isRegisters,
  LABEL,
  type MachineFunction,
  type MachineInstruction,
  type MachineOperand,
  PSEUDO,
} from "../machine/code.ts";
import { constantMeaning } from "../machine/numbers.ts";
import type { Patterns } from "../patterns/patterns.ts";

/** Longer text is taken for a symbol. */
const LONGEST_VALUE = 1 << 10;

export interface SelectedInstruction {
  readonly record: string;
  readonly operands: { readonly [name: string]: OperandMeaning };
  /** The operands that only an assembler can settle, such as symbols, as text. They are not among `operands`. */
  readonly unresolved?: { readonly [name: string]: string };
  /** Of a `Pseudo`, which has no operands here: its line of assembly. */
  readonly text?: string;
}

export interface SelectedFunction {
  readonly name: string;
  /** The lines of assembly that its calling convention puts before and after the instructions. */
  readonly prologue: readonly string[];
  readonly instructions: readonly SelectedInstruction[];
  readonly epilogue: readonly string[];
  /** In a function that has any: the index of the instruction that each label stands before. */
  readonly labels?: { readonly [label: string]: number };
}

type SelectedOperand = OperandMeaning | UnresolvedText;

/** What one of the codec's operands has been given. Instructions share these meanings. */
interface OperandMeanings {
  readonly operand: Operand;
  /** By bank and length, then by the first register. */
  readonly runs: SelectedOperand[][];
  readonly texts: Map<string, SelectedOperand>;
}

export class InstructionValues {
  private readonly patterns: Patterns;
  private readonly parser = new MeaningParser();
  private readonly bySpec = new Map<InstructionSpec, readonly (OperandMeanings | undefined)[]>();
  private readonly byOperand = new Map<Operand, OperandMeanings>();

  constructor(patterns: Patterns) {
    this.patterns = patterns;
  }

  describeFunction({ name, convention, code, epilogue }: MachineFunction): SelectedFunction {
    const instructions: SelectedInstruction[] = [];
    const labels: Record<string, number> = {};
    for (const each of code) {
      if (each.instruction === LABEL) labels[textOf(each, 0)] = instructions.length;
      else instructions.push(this.describe(each));
    }
    return {
      name,
      prologue: convention.prologue,
      instructions,
      epilogue,
      ...(instructions.length < code.length && { labels }),
    };
  }

  pseudoText(machine: MachineInstruction): string {
    let next = 2;
    return fillTemplate(textOf(machine, 1), () => {
      const given = machine.inputs[next++];
      return isRegisters(given)
        ? this.patterns.table.banks[given[0].bank].prefix + given[0].register
        : textOf(machine, next - 1);
    });
  }

  describe(machine: MachineInstruction): SelectedInstruction {
    if (machine.instruction === PSEUDO)
      return { record: textOf(machine, 0), operands: {}, text: this.pseudoText(machine) };
    const { name: record, operandNames } = machine.instruction;
    const operands: Record<string, OperandMeaning> = {};
    let unresolved: Record<string, string> | undefined;
    for (let index = 0; index < operandNames.length; index++) {
      const value = this.operandAt(machine, index);
      if (value instanceof UnresolvedText) unresolved = { ...unresolved, [operandNames[index]]: value.text };
      else if (value !== undefined) operands[operandNames[index]] = value;
    }
    if (machine.instruction.suffix) Object.assign(operands, this.modifiersOf(machine.instruction));
    return unresolved ? { record, operands, unresolved } : { record, operands };
  }

  /** The optional operands that an instruction's suffix sets. */
  private readonly modifiersOf = memoize(({ name, suffix = "" }: InstructionSpec) => {
    const { operands, textOrder, operandNames } = this.patterns.codec.rowOf(name)[2];
    const found: Record<string, OperandMeaning> = {};
    const words = suffix.split(" ");
    // An operand may take several words.
    for (let count = words.length; words.length > 0; count--) {
      if (count === 0) fail(`'${name}' has no modifier '${words[0]}'`);
      const text = words.slice(0, count).join(" ");
      const meanings = textOrder.map((slot) =>
        operands[slot] instanceof Optional ? this.parse(operands[slot], text) : undefined,
      );
      const index = meanings.findIndex((each) => each !== undefined);
      if (index < 0) continue;
      found[operandNames[index]] = meanings[index] as OperandMeaning;
      words.splice(0, count);
      count = words.length + 1;
    }
    return found;
  });

  /** Outputs are counted first, and then inputs. Undefined for a flag that the text leaves out, and for empty text. */
  operandAt({ instruction, outputs, inputs }: MachineInstruction, index: number): SelectedOperand | undefined {
    const known = (this.bySpec.get(instruction) ?? this.operandsOf(instruction))[index];
    if (known === undefined) return undefined;
    const input = index - outputs.length;
    const given = input < 0 ? outputs[index] : inputs[input];
    if (!isRegisters(given) && given.data === "") return undefined;
    const spec = input < 0 ? instruction.outputs[index] : instruction.inputs[input];
    const plain = this.plainOperand(known, spec, given);
    const tags = instruction.tags?.[input];
    return tags && !(plain instanceof UnresolvedText) ? tags.reduce(withTag, plain) : plain;
  }

  private plainOperand(known: OperandMeanings, spec: OperandSpec, given: MachineOperand): SelectedOperand {
    if (isRegisters(given))
      return this.registers(known, choiceOf(spec, given[0].bank), given[0].register, given.length);
    if (given.data instanceof UnresolvedText) return given.data;
    return given.op === "text" ? this.text(known, String(given.data)) : constantMeaning(spec, given);
  }

  /** For each output and then each input. A flag that the text leaves out has none. */
  private operandsOf(spec: InstructionSpec): readonly (OperandMeanings | undefined)[] {
    const { operands, operandNames, textOrder } = this.patterns.codec.rowOf(spec.name)[2];
    const found = spec.operandNames.map((name) => operands[textOrder[operandNames.indexOf(name)]]);
    return remember(this.bySpec, spec, () => found.map((operand) => operand && this.meaningsOf(operand)));
  }

  private meaningsOf(operand: Operand): OperandMeanings {
    return remember(this.byOperand, operand, () => ({ operand, runs: [], texts: new Map() }));
  }

  private registers(known: OperandMeanings, choice: RegisterChoice, index: number, count: number): SelectedOperand {
    const { bank, text, suffix = "" } = choice;
    const { prefix, isFlag } = this.patterns.table.banks[bank];
    if (isFlag) return this.text(known, text ?? prefix);
    const kind = count * this.patterns.table.banks.length + bank;
    known.runs[kind] ??= [];
    const runs = known.runs[kind];
    if (runs[index] === undefined) {
      const run = Object.freeze({ file: prefix, index, count });
      // A part of a register, or one that the codec counts in another file, is known by its name.
      const isPlain = count > 1 || (suffix === "" && spellingOf(known.operand, run, this.parser.context) !== undefined);
      runs[index] = isPlain ? run : this.text(known, `${prefix}${index}${suffix}`);
    }
    return runs[index];
  }

  private text({ operand, texts }: OperandMeanings, text: string): SelectedOperand {
    return (
      texts.get(text) ??
      remember(texts, text, () => Object.freeze(this.parse(operand, text)) ?? new UnresolvedText(text))
    );
  }

  private parse(operand: Operand, text: string): OperandMeaning | undefined {
    if (text.length > LONGEST_VALUE) return undefined;
    const { input, context } = this.parser;
    const value = new Int32Array(1);
    input.literalSize = 0;
    this.parser.load(text);
    if (!operand.parse(input, value, 0) || !input.expectEnd()) return undefined;
    context.literalLow = input.literalLow;
    context.literalHigh = input.literalHigh;
    return meaningOf(operand, value[0], context);
  }
}

export function textOf({ inputs }: MachineInstruction, input: number): string {
  return String((inputs[input] as Node).data);
}
