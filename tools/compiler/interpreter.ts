// Runs instructions by the meanings that the description gives them, for a few threads at once.
import type { Encodable } from "../../runtime/codec/instruction.ts";
import { DiagnosticError } from "../../runtime/diagnostics/index.ts";
import type { InstructionSpec, OperandSpec } from "../../runtime/match/types.ts";
import { integerType, typeNamed, type ValueType } from "../../runtime/match/value-type.ts";
import { remember } from "../../runtime/memo.ts";
import { isRegister, type OperandMeaning, onlyPart, sameMeaning } from "../../runtime/operands/meaning.ts";
import { Context, meaningOf, type Operand, spellingOf } from "../../runtime/operands/operand.ts";
import { Optional } from "../../runtime/operands/options.ts";
import { forgetExpressions, number } from "../symbolic/expression.ts";
import { floatBits } from "./graph/floats.ts";
import { InstructionValues } from "./output/values.ts";
import { evaluateTerm, frozen, isArithmetic, typedBits, type World } from "./patterns/meaning.ts";
import type { Patterns } from "./patterns/patterns.ts";

/** Thrown for what is no instruction with a meaning. */
export class UnknownMeaning extends Error {}

/** Registers, by the names of their parts from the lowest up, or a number. */
type Storage = { readonly names: readonly string[]; readonly bank: number } | bigint;

/** An instruction with its operands found. */
interface BoundInstruction {
  readonly instruction: InstructionSpec;
  /** The outputs, then the inputs. */
  readonly places: readonly Storage[];
  readonly isPerThread: boolean;
}

interface OutputValue {
  readonly type: ValueType;
  readonly bits: bigint;
}

export interface InterpreterOptions {
  /** Bits that nothing defines. */
  garbage(type: ValueType): bigint;
  /** The value of an operation that is not arithmetic, such as a load. */
  opaque(op: string, type: ValueType, args: readonly bigint[]): bigint;
  readonly threads: number;
  /** Names for runs of registers of the first bank, such as a special pair and its halves. */
  readonly named?: Readonly<Record<string, readonly string[]>>;
}

export class Interpreter {
  /** By register: a value for each thread, or one for all. One that has not been written holds garbage. */
  readonly registers = new Map<string, bigint[]>();
  private readonly patterns: Patterns;
  private readonly options: InterpreterOptions;
  private readonly values: InstructionValues;
  private readonly lines = new Map<string, BoundInstruction | undefined>();
  private readonly world: World = {
    garbage: (bits) => number(this.options.garbage(integerType(bits)), bits),
    operation: (op, type, args) => {
      if (isArithmetic(op)) return undefined;
      const values = args.map(({ bits }) => bits.value as bigint);
      return typedBits(type, number(this.options.opaque(op, type, values), type.bits));
    },
  };

  constructor(patterns: Patterns, options: InterpreterOptions) {
    this.patterns = patterns;
    this.options = options;
    this.values = new InstructionValues(patterns);
  }

  /** Takes a value as `decode`, `parse` or a selector gives it, or a line of assembly. */
  execute(given: Encodable | string): void {
    const bound =
      typeof given === "string" ? remember(this.lines, given, () => this.bind(this.parse(given))) : this.bind(given);
    if (bound === undefined) throw new UnknownMeaning(typeof given === "string" ? given : given.record);
    const { instruction, places, isPerThread } = bound;
    const { outputs, meaning } = instruction;
    const results = Array.from({ length: isPerThread ? this.options.threads : 1 }, (_, thread) => {
      const slots = (meaning?.inputs ?? []).map((name, index) => {
        const type = typeNamed(name);
        const bits = this.read(places[outputs.length + index], thread);
        // To an instruction that each thread runs, a condition is a mask.
        return typedBits(type, number(isPerThread && type.bits === 1 ? bits >> BigInt(thread) : bits, type.bits || 64));
      });
      return outputs.map((_, index) => {
        const value = meaning?.outputs[index] && evaluateTerm(meaning.outputs[index], slots, this.world);
        return value && { type: value.type, bits: frozen(value, this.world).value as bigint };
      });
    });
    forgetExpressions();
    for (const index of outputs.keys()) {
      this.write(
        places[index],
        results.map((each) => each[index]),
      );
    }
  }

  private cells(name: string, bank: number): bigint[] {
    const { perThread } = this.patterns.table.banks[bank];
    const garbage = (): bigint => this.options.garbage(this.typeOf(bank));
    return remember(this.registers, name, () => Array.from({ length: perThread ? this.options.threads : 1 }, garbage));
  }

  private typeOf(bank: number): ValueType {
    return typeNamed(`i${this.patterns.table.banks[bank].bits}`);
  }

  private read(place: Storage, thread: number): bigint {
    if (typeof place === "bigint") return place;
    const size = BigInt(this.typeOf(place.bank).bits);
    return place.names.reduceRight((high, name) => {
      const cells = this.cells(name, place.bank);
      return (high << size) | (cells[thread] ?? cells[0]);
    }, 0n);
  }

  /** A value that is narrower than its register leaves the rest of it. */
  private write(place: Storage, values: readonly (OutputValue | undefined)[]): void {
    if (typeof place === "bigint") return;
    const register = this.typeOf(place.bank);
    const bitsOf = (value: OutputValue | undefined): bigint =>
      value?.bits ?? this.options.garbage(value?.type ?? register);
    const isMask = values[0]?.type.bits === 1;
    const mask = isMask ? values.reduceRight((high, value) => (high << 1n) | bitsOf(value), 0n) : 0n;
    place.names.forEach((name, part) => {
      const cells = this.cells(name, place.bank);
      const shift = BigInt(part * register.bits);
      for (const thread of cells.keys()) {
        const value = values[thread];
        const kept = isMask || value === undefined ? 0n : cells[thread] & ~(value.type.mask >> shift);
        cells[thread] = (kept | ((isMask ? mask : bitsOf(value)) >> shift)) & register.mask;
      }
    });
  }

  private parse(line: string): Encodable {
    try {
      return this.patterns.codec.parse(line);
    } catch (failure) {
      throw failure instanceof DiagnosticError ? new UnknownMeaning(line, { cause: failure }) : failure;
    }
  }

  /** Undefined if it has no meaning, or an operand or a modifier that its meaning does not cover. */
  private bind({ record, operands = {} }: Encodable): BoundInstruction | undefined {
    const { patterns } = this;
    const instruction = patterns.findInstruction(record);
    if (instruction?.meaning === undefined) return undefined;
    const { operandNames, outputs, inputs } = instruction;
    const [, , form] = patterns.codec.rowOf(record);
    const operandOf = (name: string): Operand | undefined =>
      form.operands[form.textOrder[form.operandNames.indexOf(name)]];
    const isIdle = (name: string): boolean => sameMeaning(operands[name], defaultOf(operandOf(name)));
    if (!Object.keys(operands).every((name) => operandNames.includes(name) || isIdle(name))) return undefined;
    const specs = [...outputs, ...inputs];
    const places = specs.map((spec, index) => {
      const operand = operandOf(operandNames[index]);
      return this.storageOf(operands[operandNames[index]] ?? defaultOf(operand), operand, spec);
    });
    if (places.includes(undefined)) return undefined;
    const isPerThread = specs.some(({ registers }) =>
      registers.some(({ bank }) => patterns.table.banks[bank].perThread),
    );
    return { instruction, places: places as Storage[], isPerThread };
  }

  private storageOf(
    meaning: OperandMeaning | undefined,
    operand: Operand | undefined,
    spec: OperandSpec,
  ): Storage | undefined {
    const { registers, numbers, inline } = spec;
    const { banks } = this.patterns.table;
    if (operand === undefined) return { names: [banks[registers[0].bank].prefix], bank: registers[0].bank };
    if (meaning === undefined) return undefined;
    if (typeof meaning === "number" || typeof meaning === "bigint")
      return numbers.length === 0 && !inline ? undefined : BigInt(meaning);
    const float = onlyPart(meaning, "float");
    if (typeof float === "number") return inline?.bits === 32 ? floatBits(float) : undefined;
    const named = this.options.named?.[spellingOf(operand, meaning, new Context()) ?? ""];
    if (named) return registers.length === 0 ? undefined : named.length === 0 ? 0n : { names: named, bank: 0 };
    const first = isRegister(meaning) ? meaning.index : 0;
    const choice = registers.find((each) => sameMeaning(this.values.meaningOfRegisters(operand, each, first), meaning));
    if (choice === undefined) return undefined;
    const { prefix, isFlag } = banks[choice.bank];
    const names = Array.from({ length: choice.length }, (_, part) => (isFlag ? prefix : prefix + (first + part)));
    return { names, bank: choice.bank };
  }
}

/** What an operand means when it is left out, if it may be. */
function defaultOf(operand: Operand | undefined): OperandMeaning | undefined {
  return operand instanceof Optional ? meaningOf(operand, operand.default, new Context()) : undefined;
}
