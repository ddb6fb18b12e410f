// Code that reads and writes an instruction's operands, with what the description's rules make of them.
import type { Instruction } from "../../../runtime/codec/instruction.ts";
import { hasParts, isRegister, type OperandMeaning, type Register } from "../../../runtime/operands/meaning.ts";
import type { TypedTree } from "../../semantics/elaborate.ts";
import { bitsOf } from "../../semantics/floats.ts";
import { floatOfSize, I1, I64, integerType, type ScalarType } from "../../semantics/scalar-types.ts";
import { type OperandRule, refuse } from "../../semantics/table.ts";
import type { Wasm } from "../../semantics/wasm.ts";
import type { ProcessorSemantics } from "../machine/processor.ts";
import { type Computed, constantOf, preceded } from "../wasm/function-builder.ts";
import {
  type AccessContext,
  checkedIndex,
  type ExpressionBuilder,
  elementOf,
  type RegisterAccess,
  registerName,
} from "./register-access.ts";

export interface OperandUse {
  /** Empty for a register that the semantics name. */
  readonly name: string;
  /** Undefined if the instruction lacks it. */
  readonly meaning: OperandMeaning | undefined;
  /** Only the rules before this one are still to be applied. */
  readonly rules: number;
  /** Whether nothing says what its type is. */
  readonly isGuessed?: boolean;
}

/** What `$operand` and `$value` stand for in a rule. */
export interface RuleSubject {
  readonly operand?: OperandUse;
  readonly value?: Computed;
}

export interface OperandContext extends AccessContext {
  readonly instruction: Instruction | undefined;
  valueWith(subject: RuleSubject, tree: TypedTree): Computed;
  statementWith(subject: RuleSubject, tree: TypedTree): Wasm;
  /** Sets a register once, before the loop over lanes that is being translated. */
  beforeLanes(register: Register, value: Computed): void;
}

type RegisterFiles = Pick<RegisterAccess, "read" | "write" | "runOf">;

export class OperandAccess {
  private readonly processor: ProcessorSemantics;
  private readonly builder: ExpressionBuilder;
  private readonly registers: RegisterFiles;
  private readonly context: OperandContext;

  constructor(
    processor: ProcessorSemantics,
    builder: ExpressionBuilder,
    registers: RegisterFiles,
    context: OperandContext,
  ) {
    this.processor = processor;
    this.builder = builder;
    this.registers = registers;
    this.context = context;
  }

  read(use: OperandUse, type: ScalarType): Computed {
    const { context } = this;
    const found = this.ruleFor(this.processor.table.reads, use, type);
    if (found) return context.valueWith(found, this.processor.tree(found.rule, "body", found.rule.body, type, type));
    const { meaning } = use;
    if (!isRegister(meaning)) return constantOf(type, numberIn(use, type));
    const alias = this.onlyAlias(meaning);
    if (alias) return context.readAlias(alias, type);
    return this.isMask(meaning, use, type)
      ? this.registers.read(meaning, type, context.lane)
      : this.registers.read(meaning, type);
  }

  /** A value that is narrower than the registers has zeros above it. */
  write(use: OperandUse, given: Computed): Wasm {
    const { context, builder, registers } = this;
    const found = this.ruleFor(this.processor.table.writes, use, given.type);
    if (found) {
      const before: Wasm[] = [];
      const subject = { operand: found.operand, value: builder.hold(given, before) };
      return [before, context.statementWith(subject, this.processor.statements(found.rule.body, given.type))];
    }
    const register = registerIn(use);
    const alias = this.onlyAlias(register);
    if (alias) return context.writeAlias(alias, given);
    if (this.isMask(register, use, given.type)) {
      const size = registers.runOf(register).file.bits;
      const none = constantOf(integerType(size * Math.ceil((this.processor.lanes?.count ?? 1) / size)), 0);
      context.beforeLanes(register, none);
      return registers.write(register, given, context.lane);
    }
    const bits = this.bitsOf(register);
    if (bits > 64) refuse(`${registerName(register)} has ${bits} bits, so it is set by its elements`);
    return registers.write(register, given.type.bits < bits ? builder.resize(given, integerType(bits)) : given);
  }

  /** No rule applies to an element. */
  readElement(use: OperandUse, type: ScalarType, index: Computed): Computed {
    const { meaning } = use;
    if (isRegister(meaning) && !this.onlyAlias(meaning)) return this.registers.read(meaning, type, index);
    const before: Wasm[] = [];
    const checked = checkedIndex(this.builder, index, Math.floor(64 / type.bits), before);
    const whole = isRegister(meaning) ? this.read({ ...use, rules: 0 }, I64) : constantOf(I64, numberIn(use, type));
    return preceded(before, elementOf(this.builder, whole, checked, type));
  }

  writeElement(use: OperandUse, value: Computed, index: Computed): Wasm {
    const register = registerIn(use);
    const alias = this.onlyAlias(register);
    return alias?.write.length === 0
      ? this.context.writeAlias(alias, value)
      : this.registers.write(register, value, index);
  }

  bitsOf(register: Register): number {
    return register.count * this.registers.runOf(register).file.bits;
  }

  /** A register whose file has no state is its alias, at any type. */
  private onlyAlias({ file, index }: Register): ReturnType<ProcessorSemantics["aliasOf"]> {
    return this.processor.files.has(file) ? undefined : this.processor.aliasOf(file, index);
  }

  /** Whether a register has a bit for each lane, of which the current lane's is meant. */
  private isMask(register: Register, { name, isGuessed }: OperandUse, type: ScalarType): boolean {
    const bits = this.bitsOf(register);
    if (isGuessed && bits !== type.bits)
      refuse(`${name ? `$${name}` : register.file} has ${bits} bits here, and nothing says its type`);
    const isWideEnough = bits >= (this.processor.lanes?.count ?? 0) && this.registers.runOf(register).file.isScalar;
    return type === I1 && this.context.lane !== undefined && isWideEnough;
  }

  private ruleFor(
    rules: readonly OperandRule[],
    use: OperandUse,
    type: ScalarType,
  ): { rule: OperandRule; operand: OperandUse } | undefined {
    const { context, processor } = this;
    const holds = (rule: OperandRule, operand: OperandUse): bigint | undefined =>
      context.valueWith({ operand }, processor.tree(rule, "when", [rule.when], I1, type)).constant;
    return ruleFor(rules, use, type, context.instruction?.format, holds);
  }
}

/** The last of the rules that are left which applies. `holds` gives a rule's condition, if that is known. */
export function ruleFor(
  rules: readonly OperandRule[],
  use: OperandUse,
  type: ScalarType,
  format: string | undefined,
  holds: (rule: OperandRule, operand: OperandUse) => bigint | undefined,
): { rule: OperandRule; operand: OperandUse } | undefined {
  const allows = (list: readonly string[], item = ""): boolean => list.length === 0 || list.includes(item);
  for (let at = Math.min(use.rules, rules.length) - 1; at >= 0; at--) {
    const rule = rules[at];
    if (!allows(rule.operands, use.name) || !allows(rule.types, type.name) || !allows(rule.formats, format)) continue;
    const operand = { ...use, rules: at };
    if (holds(rule, operand) ?? refuse("a rule's condition must follow from the instruction alone"))
      return { rule, operand };
  }
  return undefined;
}

/** What a tree names. In a rule, `$operand` is `subject`. */
export function operandIn(tree: TypedTree, instruction: Instruction | undefined, subject?: OperandUse): OperandUse {
  const { op, args, text, register, slot } = tree;
  const isGuessed = slot?.isGuessed;
  const rules = Number.POSITIVE_INFINITY;
  if (register) return { name: "", meaning: register, rules: 0, isGuessed };
  if (op === "part") {
    const { name, meaning } = operandIn(args[0], instruction, subject);
    const part = hasParts(meaning) && Object.hasOwn(meaning, text) ? meaning[text] : undefined;
    return { name: `${name}.${text}`, meaning: part, rules, isGuessed };
  }
  if (op !== "operand") return refuse(`an operand or a register is needed, and not '${op}'`);
  if (text === "operand" && subject) return subject;
  const { operands = {}, fields = {} } = instruction ?? {};
  const owner = [operands, fields].find((each) => Object.hasOwn(each, text));
  return { name: text, meaning: owner?.[text], rules, isGuessed };
}

export function registerIn({ name, meaning }: OperandUse): Register {
  if (meaning === undefined) refuse(`there is no operand $${name}`);
  return isRegister(meaning) ? meaning : refuse(`$${name} is not a register`);
}

/** A number or a name, without the tags around it. */
export function untagged(meaning: OperandMeaning | undefined): OperandMeaning | undefined {
  return hasParts(meaning) ? (meaning.value ?? meaning.target ?? meaning) : meaning;
}

export function numberIn({ name, meaning }: OperandUse, type: ScalarType): bigint {
  const plain = untagged(meaning);
  if (plain === undefined) return refuse(`there is no operand $${name}`);
  if (typeof plain === "string") return refuse(`$${name} is the name ${plain}, and no number: test it with 'is'`);
  if (!hasParts(plain)) return BigInt(plain ?? 0);
  if (typeof plain.float !== "number") return refuse(`$${name} has parts, and is no number: take one with 'part'`);
  const format = type.fractionBits > 0 ? type : floatOfSize(type.bits);
  return bitsOf(plain.float, format ?? refuse(`$${name} is a float, and cannot be read as ${type.name}`));
}
