// Reads and writes operands and registers as expressions, with what the description's rules make of them.
import { isRegister, type Register, registerName } from "../../runtime/operands/meaning.ts";
import type { TypedTree } from "../semantics/elaborate.ts";
import { numberIn, type OperandUse, registerIn, ruleFor } from "../semantics/operands.ts";
import type { ProcessorSemantics } from "../semantics/processor.ts";
import { I1, integerType, type ScalarType } from "../semantics/scalar-types.ts";
import { type OperandRule, type RegisterAlias, refuse } from "../semantics/table.ts";
import { type BitVector, number } from "./expression.ts";
import type { MachineState } from "./machine-state.ts";
import { apply, choose, equals, isBelow, not } from "./simplify.ts";
import { fill, join, replace, resize, slice, split } from "./slices.ts";

/** What `$operand` and `$value` stand for in a rule. */
export interface SymbolicSubject {
  readonly operand?: OperandUse;
  readonly value?: BitVector;
}

export interface PlaceContext {
  readonly processor: ProcessorSemantics;
  readonly state: MachineState;
  readonly format: string | undefined;
  /** The operands that are numbers which are not known yet. */
  readonly numbers: ReadonlyMap<string, BitVector>;
  readonly lane: BitVector | undefined;
  readonly isNew: boolean;
  valueWith(subject: SymbolicSubject, tree: TypedTree, isNew?: boolean): BitVector;
  statementWith(subject: SymbolicSubject, tree: TypedTree): void;
  /** What a mask is before the current lane's bit is set in it. `now` is what it holds. */
  maskBefore(register: Register, now: BitVector): BitVector;
}

export function elementAt(whole: BitVector, index: BitVector, bits: number): BitVector {
  if (index.value !== undefined) return slice(whole, Number(index.value) * bits, bits);
  return slice(apply("srl", whole, offsetOf(index, bits)), 0, bits);
}

export function withElementAt(whole: BitVector, index: BitVector, part: BitVector): BitVector {
  if (index.value !== undefined) return replace(whole, Number(index.value) * part.bits, part);
  if (part.bits === 1) {
    const bit = apply("shl", number(1, whole.bits), index);
    return apply("or", apply("and", whole, not(bit)), apply("and", fill(part, whole.bits), bit));
  }
  const parts = split(whole, part.bits).map((old, at) => choose(equals(index, at), part, old));
  return replace(whole, 0, join(parts));
}

const offsetOf = (index: BitVector, bits: number): BitVector => apply("mul", resize(index, 32), number(bits, 32));

export class SymbolicPlaces {
  /** The registers that have been used as a bit for each lane, as in `s 4`. */
  readonly masks = new Set<string>();
  private readonly context: PlaceContext;

  constructor(context: PlaceContext) {
    this.context = context;
  }

  read(use: OperandUse, type: ScalarType): BitVector {
    const { context } = this;
    const found = this.ruleFor(context.processor.table.reads, use, type);
    if (found) return context.valueWith(found, context.processor.tree(found.rule, "body", found.rule.body, type, type));
    const { meaning } = use;
    if (!isRegister(meaning)) return this.numberOf(use, type, type.bits);
    const alias = this.onlyAlias(meaning);
    if (alias) return this.readAlias(alias, type, context.isNew);
    return this.readElement(use, type, this.laneOfMask(meaning, type) ?? number(0, 32));
  }

  /** A value that is narrower than the registers has zeros above it. */
  write(use: OperandUse, type: ScalarType, value: BitVector): void {
    const { context } = this;
    const found = this.ruleFor(context.processor.table.writes, use, type);
    if (found) {
      context.statementWith({ operand: found.operand, value }, context.processor.statements(found.rule.body, type));
      return;
    }
    const register = registerIn(use);
    const alias = this.onlyAlias(register);
    const lane = alias ? undefined : this.laneOfMask(register, type);
    if (alias) this.writeAlias(alias, value);
    else if (lane) {
      const size = context.state.fileOf(register).bits;
      const now = this.readBits(register, 0, size * Math.ceil((context.processor.lanes?.count ?? 1) / size), true);
      this.writeBits(register, 0, withElementAt(context.maskBefore(register, now), lane, value));
    } else if (this.bitsOf(register) < value.bits)
      refuse(`${registerName(register)} has too few bits for ${type.name}`);
    else this.writeBits(register, 0, resize(value, this.bitsOf(register)));
  }

  /** No rule applies to an element. */
  readElement(use: OperandUse, type: ScalarType, given: BitVector): BitVector {
    const { meaning } = use;
    const { bits } = type;
    if (!isRegister(meaning) || this.onlyAlias(meaning)) {
      const whole = isRegister(meaning)
        ? this.read({ ...use, rules: 0 }, integerType(64))
        : this.numberOf(use, type, 64);
      return elementAt(whole, this.checked(given, 64, bits), bits);
    }
    const size = this.bitsOf(meaning);
    const index = this.checked(given, size, bits);
    if (index.value !== undefined) return this.readBits(meaning, Number(index.value) * bits, bits, this.context.isNew);
    return elementAt(this.readBits(meaning, 0, size, this.context.isNew), index, bits);
  }

  writeElement(use: OperandUse, given: BitVector, value: BitVector): void {
    const register = registerIn(use);
    if (this.onlyAlias(register)?.write.length === 0) return;
    const size = this.bitsOf(register);
    const index = this.checked(given, size, value.bits);
    if (index.value !== undefined) this.writeBits(register, Number(index.value) * value.bits, value);
    else this.writeBits(register, 0, withElementAt(this.readBits(register, 0, size, true), index, value));
  }

  /** The index of an element, which traps if it is too large. */
  checked(given: BitVector, wholeBits: number, elementBits: number): BitVector {
    const count = Math.floor(wholeBits / elementBits) || refuse(`${wholeBits} bits have no element of ${elementBits}`);
    const index = resize(given, 32);
    const fits = isBelow(index, count);
    if (fits.value !== 1n) this.context.state.trapIf(not(fits));
    return fits.value === 0n ? number(0, 32) : index;
  }

  bitsOf(register: Register): number {
    return register.count * this.context.state.fileOf(register).bits;
  }

  readBits(register: Register, start: number, bits: number, isNew: boolean): BitVector {
    const size = this.context.state.fileOf(register).bits;
    const first = Math.floor(start / size);
    const parts = Array.from({ length: Math.ceil((start + bits) / size) - first }, (_, at) =>
      this.readOne(register, first + at, isNew),
    );
    return slice(join(parts), start - first * size, bits);
  }

  private writeBits(register: Register, start: number, value: BitVector): void {
    const { state, processor, lane } = this.context;
    const file = state.fileOf(register);
    for (let done = 0; done < value.bits; ) {
      const [at, from] = [Math.floor((start + done) / file.bits), (start + done) % file.bits];
      const part = slice(value, done, Math.min(file.bits - from, value.bits - done));
      const whole = part.bits === file.bits ? part : replace(this.readOne(register, at, true), from, part);
      const alias = processor.aliasOf(file.file, register.index + at);
      if (alias) this.writeAlias(alias, whole);
      else state.write(file, register.index + at, lane, whole);
      done += part.bits;
    }
  }

  private readOne(register: Register, at: number, isNew: boolean): BitVector {
    const { state, processor, lane } = this.context;
    const file = state.fileOf(register);
    const alias = processor.aliasOf(file.file, register.index + at);
    return alias
      ? this.readAlias(alias, integerType(file.bits), isNew)
      : state.read(file, register.index + at, lane, isNew);
  }

  private readAlias(alias: RegisterAlias, type: ScalarType, isNew: boolean): BitVector {
    return this.context.valueWith({}, this.context.processor.tree(alias, "read", [alias.read], type), isNew);
  }

  private writeAlias({ write }: RegisterAlias, value: BitVector): void {
    this.context.statementWith({ value }, this.context.processor.statements(write, integerType(value.bits)));
  }

  private numberOf(use: OperandUse, type: ScalarType, bits: number): BitVector {
    const unknown = this.context.numbers.get(use.name);
    return unknown ? resize(unknown, bits, true) : number(numberIn(use, type), bits);
  }

  /** A register whose file has no state is its alias, at any type. */
  private onlyAlias({ file, index }: Register): RegisterAlias | undefined {
    const { processor } = this.context;
    return processor.files.has(file) ? undefined : processor.aliasOf(file, index);
  }

  /** The current lane, if a register has a bit for each and that one's is meant. */
  private laneOfMask(register: Register, type: ScalarType): BitVector | undefined {
    const { state, processor, lane } = this.context;
    if (type !== I1 || lane === undefined || !state.fileOf(register).isScalar) return undefined;
    if (this.bitsOf(register) < (processor.lanes?.count ?? 0)) return undefined;
    for (let at = 0; at < register.count; at++) this.masks.add(`${register.file} ${register.index + at}`);
    return lane;
  }

  private ruleFor(rules: readonly OperandRule[], use: OperandUse, type: ScalarType): ReturnType<typeof ruleFor> {
    const { context } = this;
    return ruleFor(
      rules,
      use,
      type,
      context.format,
      (rule, operand) =>
        context.valueWith({ operand }, context.processor.tree(rule, "when", [rule.when], I1, type)).value,
    );
  }
}
