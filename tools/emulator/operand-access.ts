// Code that reads and writes an instruction's operands, with what the description's rules make of them.
import type { Instruction } from "../../runtime/codec/instruction.ts";
import { hasParts, isRegister, type OperandMeaning, type Register } from "../../runtime/operands/meaning.ts";
import type { TypedTree } from "../semantics/elaborate.ts";
import { bitsOf } from "../semantics/floats.ts";
import { floatOfSize, I1, I64, integerType, type ScalarType } from "../semantics/scalar-types.ts";
import { type OperandRule, refuse } from "../semantics/table.ts";
import type { Wasm } from "../semantics/wasm.ts";
import { type Computed, constantOf, preceded } from "./function-builder.ts";
import type { ProcessorSemantics } from "./processor.ts";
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
    const allows = (list: readonly string[], item = ""): boolean => list.length === 0 || list.includes(item);
    for (let at = Math.min(use.rules, rules.length) - 1; at >= 0; at--) {
      const rule = rules[at];
      const { operands, types, formats, when } = rule;
      if (
        !allows(operands, use.name) ||
        !allows(types, type.name) ||
        !allows(formats, this.context.instruction?.format)
      )
        continue;
      const operand = { ...use, rules: at };
      const { constant } = this.context.valueWith({ operand }, this.processor.tree(rule, "when", [when], I1, type));
      if (constant === undefined) refuse("a rule's condition must follow from the instruction alone");
      if (constant) return { rule, operand };
    }
    return undefined;
  }
}

export function registerIn({ name, meaning }: OperandUse): Register {
  if (meaning === undefined) refuse(`there is no operand $${name}`);
  return isRegister(meaning) ? meaning : refuse(`$${name} is not a register`);
}

/** A number or a name, without the tags around it. */
export function untagged(meaning: OperandMeaning | undefined): OperandMeaning | undefined {
  return hasParts(meaning) ? (meaning.value ?? meaning.target ?? meaning) : meaning;
}

function numberIn({ name, meaning }: OperandUse, type: ScalarType): bigint {
  const plain = untagged(meaning);
  if (plain === undefined) return refuse(`there is no operand $${name}`);
  if (typeof plain === "string") return refuse(`$${name} is the name ${plain}, and no number: test it with 'is'`);
  if (!hasParts(plain)) return BigInt(plain ?? 0);
  if (typeof plain.float !== "number") return refuse(`$${name} has parts, and is no number: take one with 'part'`);
  const format = type.fractionBits > 0 ? type : floatOfSize(type.bits);
  return bitsOf(plain.float, format ?? refuse(`$${name} is a float, and cannot be read as ${type.name}`));
}
