// Code that reads and writes a run of registers, or one element of it.

import { type Register, registerName } from "../../../runtime/operands/meaning.ts";
import type { ProcessorSemantics } from "../../semantics/processor.ts";
import { I1, I32, integerType, type ScalarType } from "../../semantics/scalar-types.ts";
import { type RegisterAlias, refuse } from "../../semantics/table.ts";
import { getLocal, i32, onlyIf, type Wasm } from "../../semantics/wasm.ts";
import { type Computed, constantOf, type FunctionBuilder, LOCAL, preceded, word } from "../wasm/function-builder.ts";
import type { PacketState, ParallelLoop, StoredRun } from "./packet-state.ts";

/** What the statements around an access say about it. */
export interface AccessContext {
  readonly lane: Computed | undefined;
  readonly isNew: boolean;
  readonly parallelLoop: ParallelLoop | undefined;
  readAlias(alias: RegisterAlias, type: ScalarType, isNew?: boolean): Computed;
  writeAlias(alias: RegisterAlias, value: Computed): Wasm;
}

export type ExpressionBuilder = Pick<FunctionBuilder, "apply" | "hold" | "resize" | "fault">;

const BYTE = integerType(8);

/** `whole` with one of its elements replaced. */
export function withElement(builder: ExpressionBuilder, whole: Computed, index: Computed, value: Computed): Computed {
  const { type } = whole;
  const shift = builder.apply("mul", I32, index, word(value.type.bits));
  const hole = builder.apply("shl", type, constantOf(type, value.type.mask), shift);
  const kept = builder.apply("and", type, whole, builder.apply("xor", type, hole, constantOf(type, -1)));
  return builder.apply("or", type, kept, builder.apply("shl", type, builder.resize(value, type), shift));
}

export function elementOf(builder: ExpressionBuilder, whole: Computed, index: Computed, type: ScalarType): Computed {
  return builder.apply("extract", type, whole, builder.apply("mul", I32, index, word(type.bits)));
}

/** An index that can be used many times. The code that faults if it is too large is added to `before`. */
export function checkedIndex(builder: ExpressionBuilder, given: Computed, count: number, before: Wasm[]): Computed {
  const index = builder.hold(builder.resize(given, I32), before);
  if (index.constant !== undefined && index.constant < count) return index;
  const fault = builder.fault((at) => `element ${at} is asked for, and there are only ${count}`, index);
  before.push(onlyIf([index.code, i32.of(count), i32.geU], fault));
  return index.constant === undefined ? index : word(0);
}

export class RegisterAccess {
  private readonly processor: ProcessorSemantics;
  private readonly builder: FunctionBuilder;
  private readonly state: PacketState;
  private readonly context: AccessContext;

  constructor(processor: ProcessorSemantics, builder: FunctionBuilder, state: PacketState, context: AccessContext) {
    this.processor = processor;
    this.builder = builder;
    this.state = state;
    this.context = context;
  }

  runOf(register: Register): StoredRun {
    const file = this.processor.files.get(register.file);
    if (!file || register.index + register.count > file.count)
      refuse(`the description declares no state for ${registerName(register)}`);
    return { file, index: register.index, count: register.count, reversed: register.reversed };
  }

  /** An element of the run. The first is its low bits. */
  read(register: Register, type: ScalarType, given = word(0)): Computed {
    const run = this.runOf(register);
    const before: Wasm[] = [];
    const count = this.elementCount(register, type);
    const index = checkedIndex(this.builder, given, count, before);
    if (!run.file.isScalar) return preceded(before, this.readStored(run, type, index, this.context.isNew));
    const bits = (at: number, size: ScalarType): Computed => this.readBits(run, at, size, this.context.isNew);
    if (index.constant !== undefined) return preceded(before, bits(Number(index.constant) * type.bits, type));
    const whole = run.count * run.file.bits;
    if (whole <= 64) return preceded(before, elementOf(this.builder, bits(0, integerType(whole)), index, type));
    // Locals cannot be indexed, so every one is tried.
    let value = bits(0, type);
    for (let at = 1; at < count; at++) {
      const isThis = this.builder.apply("seteq", I1, index, word(at));
      value = this.builder.apply("select", type, isThis, bits(at * type.bits, type), value);
    }
    return preceded(before, value);
  }

  /** The run's other elements keep their values. */
  write(register: Register, computed: Computed, given = word(0)): Wasm {
    const run = this.runOf(register);
    const code: Wasm[] = [];
    const value = this.builder.hold(computed, code);
    const count = this.elementCount(register, value.type);
    const index = checkedIndex(this.builder, given, count, code);
    const whole = run.count * run.file.bits;
    if (!run.file.isScalar) code.push(this.writeStored(run, value, index));
    else if (index.constant !== undefined)
      code.push(this.writeBits(run, Number(index.constant) * value.type.bits, value));
    else if (whole <= 64) {
      const merged = withElement(this.builder, this.readBits(run, 0, integerType(whole), true), index, value);
      code.push(this.writeBits(run, 0, this.builder.hold(merged, code)));
    } else {
      this.state.nesting++;
      for (let at = 0; at < count; at++)
        code.push(onlyIf([index.code, i32.of(at), i32.eq], this.writeBits(run, at * value.type.bits, value)));
      this.state.nesting--;
    }
    return code;
  }

  private elementCount(register: Register, { name, bits }: ScalarType): number {
    const whole = register.count * this.runOf(register).file.bits;
    return Math.floor(whole / bits) || refuse(`${registerName(register)} has ${whole} bits, too few for ${name}`);
  }

  /** The part of each register that some bits of a run are in. */
  private pieces(
    { file, index }: StoredRun,
    start: number,
    size: number,
  ): { index: number; from: number; type: ScalarType; at: number }[] {
    const pieces = [];
    for (let at = 0; at < size; ) {
      const from = (start + at) % file.bits;
      const type = integerType(Math.min(file.bits - from, size - at));
      pieces.push({ index: index + Math.floor((start + at) / file.bits), from, type, at });
      at += type.bits;
    }
    return pieces;
  }

  private readOne({ file }: StoredRun, index: number, isNew: boolean): Computed {
    const alias = this.processor.aliasOf(file.file, index);
    if (alias) return this.context.readAlias(alias, integerType(file.bits), isNew);
    return this.state.readCell(this.builder.cell(file, index), isNew);
  }

  private readBits(run: StoredRun, start: number, type: ScalarType, isNew: boolean): Computed {
    const parts = this.pieces(run, start, type.bits).map(({ index, from, type }) =>
      this.builder.apply("extract", type, this.readOne(run, index, isNew), word(from)),
    );
    return this.joined(parts, type);
  }

  private joined(parts: readonly Computed[], type: ScalarType): Computed {
    const join = (low: Computed, high: Computed): Computed =>
      this.builder.apply("concat", integerType(low.type.bits + high.type.bits), low, high);
    return this.builder.resize(parts.reduce(join), type);
  }

  private writeBits(run: StoredRun, start: number, value: Computed): Wasm {
    const { builder } = this;
    const { file } = run;
    return this.pieces(run, start, value.type.bits).map(({ index, from, type, at }) => {
      let part = builder.apply("extract", type, value, word(at));
      if (type.bits < file.bits) {
        const whole = integerType(file.bits);
        const kept = constantOf(whole, ~(type.mask << BigInt(from)));
        const placed = builder.apply("shl", whole, builder.resize(part, whole), word(from));
        part = builder.apply("or", whole, builder.apply("and", whole, this.readOne(run, index, true), kept), placed);
      }
      const alias = this.processor.aliasOf(file.file, index);
      return alias ? this.context.writeAlias(alias, part) : this.state.writeCell(builder.cell(file, index), part);
    });
  }

  /** Where an element of whole bytes is, if it is within one register. */
  private addressOf(run: StoredRun, size: number, index: Computed): { code: Wasm; offset: number } {
    const { builder } = this;
    const { file, index: first } = run;
    const offset = file.offset + first * file.stride;
    const code: Wasm[] = [getLocal(LOCAL.thread)];
    let bytes = builder.apply("mul", I32, index, word(size));
    if (file.perLane) {
      const lane =
        this.context.lane ?? refuse(`${file.file} has a value for each lane: use it in 'lanes' or 'in_lane'`);
      const width = word(file.bits / 8);
      const register = builder.apply("mul", I32, builder.apply("udiv", I32, bytes, width), word(file.stride));
      bytes = builder.apply("add", I32, register, builder.apply("urem", I32, bytes, width));
      code.push(builder.apply("mul", I32, lane, width).code, i32.add);
    } else if (run.reversed && run.count === 2)
      bytes = builder.apply("urem", I32, builder.apply("add", I32, bytes, word(file.stride)), word(2 * file.stride));
    if (bytes.constant !== undefined) return { code, offset: offset + Number(bytes.constant) };
    return { code: [code, bytes.code, i32.add], offset };
  }

  /** How an element is made of the units that memory is accessed in. */
  private unitsOf(
    { file }: StoredRun,
    { name, bits }: ScalarType,
    index: Computed,
  ): { unit: ScalarType; indexes: Computed[] } {
    if (bits & (bits - 1)) refuse(`${name} cannot be an element of ${file.file}: its size is not a power of two`);
    if (bits < 8) return { unit: BYTE, indexes: [this.builder.apply("udiv", I32, index, word(8 / bits))] };
    const unit = integerType(Math.min(bits, file.bits));
    const first = this.builder.apply("mul", I32, index, word(bits / unit.bits));
    const indexes = Array.from({ length: bits / unit.bits }, (_, at) =>
      this.builder.apply("add", I32, first, word(at)),
    );
    return { unit, indexes };
  }

  private withinByte(index: Computed, { bits }: ScalarType): Computed {
    return this.builder.apply("and", I32, index, word(8 / bits - 1));
  }

  private readStored(run: StoredRun, type: ScalarType, index: Computed, isNew: boolean): Computed {
    const { unit, indexes } = this.unitsOf(run, type, index);
    const parts = indexes.map((each) => {
      const { code, offset } = this.addressOf(run, unit.bits / 8, each);
      return {
        type: unit,
        code: [code, this.state.readStored(run, this.parallelLoopOf(run), isNew, unit.bits / 8, offset)],
      };
    });
    return type.bits < 8
      ? elementOf(this.builder, parts[0], this.withinByte(index, type), type)
      : this.joined(parts, type);
  }

  private writeStored(run: StoredRun, value: Computed, index: Computed): Wasm {
    const { builder } = this;
    const { unit, indexes } = this.unitsOf(run, value.type, index);
    return indexes.map((each, at) => {
      const part =
        value.type.bits < 8
          ? withElement(builder, this.readStored(run, BYTE, each, true), this.withinByte(index, value.type), value)
          : elementOf(builder, value, word(at), unit);
      const { code, offset } = this.addressOf(run, unit.bits / 8, each);
      return [code, part.code, this.state.writeStored(run, this.parallelLoopOf(run), unit.bits / 8, offset)];
    });
  }

  private parallelLoopOf({ file }: StoredRun): ParallelLoop | undefined {
    return file.perLane ? this.context.parallelLoop : undefined;
  }
}
