// Instructions whose operands are numbers, and the patterns that take them apart and build them.
import type {
  InstructionPattern,
  NumberCoding,
  ReplacementRule,
  RewriteArgument,
  Rewrites,
} from "../../runtime/codec/rewrites.ts";
import type { Row } from "../../runtime/codec/types.ts";
import { remember } from "../../runtime/memo.ts";
import { truncate } from "../../runtime/operands/immediate.ts";
import { INVALID, type Operand } from "../../runtime/operands/operand.ts";
import { Optional } from "../../runtime/operands/options.ts";
import { Formulas } from "../assembler/formula.ts";

/** An instruction, with a number for each operand in the order of its text. They need not fit their fields. */
export interface NumberedInstruction {
  readonly row: Row;
  readonly numbers: readonly number[];
}

export type Variables = ReadonlyMap<string, number>;

const RAW: NumberCoding = {};
const NONE: readonly ReplacementRule[] = [];

export class RewriteMatcher {
  readonly rules: Rewrites;
  private readonly rows: ReadonlyMap<string, Row>;
  private readonly codings: ReadonlyMap<Operand, NumberCoding>;
  private readonly compressions = new Map<string, ReplacementRule[]>();
  private readonly expansions = new Map<string, ReplacementRule[]>();
  private readonly relaxations = new Map<string, ReplacementRule[]>();
  private readonly formulas = new Formulas();

  constructor(rows: readonly Row[], rules: Rewrites) {
    this.rules = rules;
    this.rows = new Map(rows.map((row) => [row[3], row]));
    this.codings = new Map(rules.codings);
    for (const rule of rules.relaxations) remember(this.relaxations, rule.from[0], () => []).push(rule);
    for (const rule of rules.compressions) {
      remember(this.compressions, rule.from[0], () => []).push(rule);
      if (rule.isOneWay) continue;
      remember(this.expansions, rule.to[0][0], () => []).push({ ...rule, from: rule.to[0], to: [rule.from] });
    }
  }

  rowOf(record: string): Row {
    return this.rows.get(record) as Row;
  }

  relaxationsOf(record: string): readonly ReplacementRule[] {
    return this.relaxations.get(record) ?? NONE;
  }

  isReplaceable(record: string): boolean {
    return this.compressions.has(record) || this.relaxations.has(record);
  }

  /** The shorter instruction that does the same, if its operands fit one. */
  compressed(long: NumberedInstruction, values: Int32Array): NumberedInstruction | undefined {
    return this.replaced(this.compressions, long, values);
  }

  expanded(short: NumberedInstruction, values: Int32Array): NumberedInstruction | undefined {
    return this.replaced(this.expansions, short, values);
  }

  /** What a branch is after it has been compressed and has grown again. Its registers may then be the other way round. */
  regrown(branch: NumberedInstruction, values: Int32Array): NumberedInstruction {
    const label = this.labelIndex(branch.row);
    const short =
      label < 0 ? undefined : this.compressed({ ...branch, numbers: branch.numbers.with(label, 0) }, values);
    const long = short && this.expanded(short, values);
    return long?.row === branch.row ? { ...long, numbers: long.numbers.with(label, branch.numbers[label]) } : branch;
  }

  codingOf(operand: Operand | undefined): NumberCoding {
    return (operand && this.codings.get(operand)) ?? RAW;
  }

  /** Where its label is among an instruction's numbers, or -1. */
  labelIndex({ 2: { textOrder, operands } }: Row): number {
    return textOrder.findIndex((slot) => this.codingOf(operands[slot]).isLabel);
  }

  numberOf(operand: Operand | undefined, field: number): number {
    const { ranges = [], implied = 0 } = this.codingOf(operand);
    const value = (field | implied) >>> 0;
    for (const [min, max, width, scale, bias] of ranges) {
      const unsigned = value * scale + bias;
      if (value < 2 ** width && unsigned >= min && unsigned <= max) return unsigned;
      const signed = unsigned - 2 ** width * scale;
      if (value < 2 ** width && signed >= min && signed <= max) return signed;
    }
    return value;
  }

  /** Undefined if the operand cannot be this number. */
  fieldOf(operand: Operand, number: number): number | undefined {
    const { ranges, implied = 0 } = this.codingOf(operand);
    let value: number | undefined;
    if (ranges === undefined) value = number | 0;
    for (const [min, max, width, scale, bias] of ranges ?? [])
      if (number >= min && number <= max && (number - bias) % scale === 0)
        value ??= truncate((number - bias) / scale, width);
    if (value === undefined || (value & implied) !== implied) return undefined;
    return operand.measure(value & ~implied) === INVALID ? undefined : value & ~implied;
  }

  /** `values` are its fields, by slot. */
  numbered(row: Row, values: Int32Array): NumberedInstruction {
    const { textOrder, operands } = row[2];
    return { row, numbers: textOrder.map((slot) => this.numberOf(operands[slot], values[slot])) };
  }

  /** Fills `values` with its fields, if they can hold its numbers and break no rule. */
  fits({ row: { 2: form }, numbers }: NumberedInstruction, values: Int32Array): boolean {
    const { textOrder, operands } = form;
    values.fill(0, 0, operands.length);
    for (let index = 0; index < textOrder.length; index++) {
      const field = this.fieldOf(operands[textOrder[index]] as Operand, numbers[index]);
      if (field === undefined) return false;
      values[textOrder[index]] = field;
    }
    return form.fault?.(values) === undefined;
  }

  /** The variables with which a pattern of the same record gives this instruction. */
  match(rule: Omit<ReplacementRule, "to">, { row, numbers }: NumberedInstruction): Variables | undefined {
    const given = rule.from[1];
    const variables = new Map<string, number>();
    const { operandNames } = row[2];
    for (let index = 0; index < numbers.length; index++) {
      const argument = given[operandNames[index]] ?? this.defaultOf(row, index);
      if (typeof argument === "string" && !variables.has(argument)) variables.set(argument, numbers[index]);
      else if ((typeof argument === "string" ? variables.get(argument) : argument) !== numbers[index]) return undefined;
    }
    for (const name in rule.operands)
      if (this.fieldOf(rule.operands[name], variables.get(name) ?? 0) === undefined) return undefined;
    return this.holds(rule.when, variables) ? variables : undefined;
  }

  /** `end` is the distance from this instruction to the end of those that it comes with. */
  build([record, given]: InstructionPattern, variables: Variables, end = 0): NumberedInstruction {
    const row = this.rowOf(record);
    const numberFor = (name: string, index: number): number =>
      this.evaluate(given[name] ?? this.defaultOf(row, index), variables, end);
    return { row, numbers: row[2].operandNames.map(numberFor) };
  }

  holds(when: string | undefined, variables: Variables): boolean {
    return when === undefined || Boolean(this.evaluate({ formula: when }, variables, 0));
  }

  /** NaN, which fits no operand, where a formula has no value. */
  private evaluate(argument: RewriteArgument, variables: Variables, end: number): number {
    if (typeof argument === "number") return argument;
    if (typeof argument === "string") return variables.get(argument) ?? Number.NaN;
    if ("isEnd" in argument) return end;
    return Number(this.formulas.evaluate(argument.formula, (name) => BigInt(variables.get(argument.x ?? name) ?? 0)));
  }

  private defaultOf({ 2: { operands, textOrder } }: Row, index: number): number {
    const operand = operands[textOrder[index]];
    return this.numberOf(operand, operand instanceof Optional ? operand.default : 0);
  }

  private replaced(
    rules: ReadonlyMap<string, readonly ReplacementRule[]>,
    instruction: NumberedInstruction,
    values: Int32Array,
  ): NumberedInstruction | undefined {
    for (const rule of rules.get(instruction.row[3]) ?? NONE) {
      const variables = this.match(rule, instruction);
      const other = variables && this.build(rule.to[0], variables);
      if (other && this.fits(other, values)) return other;
    }
    return undefined;
  }
}
