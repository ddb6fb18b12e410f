// Code that reads and writes an instruction's operands, with what the description's rules make of them.

import type { Instruction } from "../../../runtime/codec/instruction.ts";
import { isRegister, type Register, registerName } from "../../../runtime/operands/meaning.ts";
import type { TypedTree } from "../../semantics/elaborate.ts";
import { numberIn, type OperandUse, registerIn, ruleFor } from "../../semantics/operands.ts";
import type { ProcessorSemantics } from "../../semantics/processor.ts";
import { I1, I64, integerType, type ScalarType } from "../../semantics/scalar-types.ts";
import { type OperandRule, refuse } from "../../semantics/table.ts";
import type { Wasm } from "../../semantics/wasm.ts";
import { type Computed, constantOf, preceded } from "../wasm/function-builder.ts";
import {
  type AccessContext,
  checkedIndex,
  type ExpressionBuilder,
  elementOf,
  type RegisterAccess,
} from "./register-access.ts";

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
