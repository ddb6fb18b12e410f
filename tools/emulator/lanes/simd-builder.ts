// Builds the code for four lanes at once. Statements are collected here, in the order in which they are made.

import { I1, I32, integerType, type ScalarType } from "../../semantics/scalar-types.ts";
import { either, getLocal, i32, onlyIf, op, setLocal, unsignedLeb, type Wasm } from "../../semantics/wasm.ts";
import { constantOf, type FunctionBuilder, isEmpty, KEEPS_FIRST } from "../wasm/function-builder.ts";
import {
  EACH_LANE,
  isUniform,
  lanesOf,
  pair,
  type SimdValue,
  singleLanes,
  splat,
  V128_KIND,
  v128,
  vector,
} from "../wasm/simd.ts";
import { halvesOf, onHalves } from "./simd-halves.ts";
import { SIMD_OPERATORS, type SimdContext } from "./simd-operators.ts";

const KEEP_BITS = new Set(["zext", "anyext", "sext", "trunc", "bitcast"]);
const SHIFTS = new Set(["shl", "srl", "sra"]);
const COMMUTE = new Set(["add", "mul", "and", "or", "xor"]);

export class SimdBuilder implements SimdContext {
  /** The lanes that the statement being translated is for. */
  active: SimdValue = constantOf(I1, 1);
  code: Wasm[] = [];
  /** How many branches are around the code. */
  depth = 0;
  mayLeave = false;
  readonly scalar: FunctionBuilder;

  constructor(scalar: FunctionBuilder) {
    this.scalar = scalar;
  }

  emit(...code: Wasm[]): void {
    this.code.push(code);
  }

  hold(value: SimdValue): SimdValue {
    const { type, halves } = value;
    if (halves) return pair(type, this.hold(halves[0]), this.hold(halves[1]));
    if (!value.isVector || value.local !== undefined) return this.scalar.hold(value, this.code);
    const local = this.scalar.temporary(V128_KIND);
    this.emit(value.code, setLocal(local));
    return { ...vector(type, getLocal(local)), local };
  }

  resize(value: SimdValue, to: ScalarType): SimdValue {
    return this.apply("zext", to, value);
  }

  /** A fault must name its lane, so it is left to single lanes. */
  fault(): never {
    return singleLanes();
  }

  /** Hands over to the loop of single lanes. The branch passes an `if` and a `loop` to leave the block around them. */
  leaveIf(condition: SimdValue): void {
    this.mayLeave = true;
    this.emit(
      lanesOf(this.apply("and", I1, this.active, condition)),
      v128.anyTrue,
      op.brIf,
      unsignedLeb(this.depth + 2),
    );
  }

  /** Translates for the active lanes in which a condition holds. */
  where<T>(condition: SimdValue, translate: () => T): T {
    const { active } = this;
    this.active = this.apply("and", I1, active, condition);
    try {
      return translate();
    } finally {
      this.active = active;
    }
  }

  /** A value whose statements are skipped if no lane is active. Its bits are then unspecified. */
  ifAnyActive(translate: () => SimdValue): SimdValue {
    const outer = this.code;
    this.code = [];
    this.depth++;
    try {
      const value = translate();
      if (isEmpty(this.code)) return value;
      const held = this.hold(value);
      outer.push(onlyIf([lanesOf(this.active), v128.anyTrue], this.code));
      return held;
    } finally {
      this.code = outer;
      this.depth--;
    }
  }

  apply(name: string, to: ScalarType, ...operands: SimdValue[]): SimdValue {
    const [a, b, c] = operands;
    if (KEEP_BITS.has(name) && a.type.bits === to.bits) return { ...a, type: to };
    if (COMMUTE.has(name) && a.constant !== undefined && b.constant === undefined) return this.apply(name, to, b, a);
    if (b?.constant === 0n && KEEPS_FIRST.has(name)) return a;
    if (b?.constant === 0n && (name === "and" || name === "mul")) return b;
    if (b?.constant === to.mask && name === "and") return a;
    if (name === "select" && a.constant !== undefined) return a.constant ? b : c;
    if (operands.every(isUniform)) return this.scalar.apply(name, to, ...operands);

    if (SHIFTS.has(name) && b.type.bits > 32) return this.apply(name, to, a, this.resize(b, I32));
    const sizes = [to, ...operands.map(({ type }) => type)].map(({ bits }) => bits);
    if (sizes.some((bits) => bits > 32 && bits < 64)) return singleLanes();
    if (name === "extract" && to.fractionBits === 0)
      return this.apply("trunc", to, this.apply("srl", integerType(a.type.bits), a, b));
    if (name === "extract") return { ...this.apply(name, integerType(to.bits), a, b), type: to };
    if (name === "concat" && to.bits <= 32) {
      const whole = integerType(to.bits);
      const high = this.apply("shl", whole, this.resize(b, whole), constantOf(I32, a.type.bits));
      return { ...this.apply("or", whole, this.resize(a, whole), high), type: to };
    }
    if (sizes.includes(64)) return onHalves(this, name, to, operands) ?? this.laneByLane(name, to, operands);
    if (name === "select" && isUniform(a)) return vector(to, either(V128_KIND, a.code, lanesOf(b), lanesOf(c)));
    const code = SIMD_OPERATORS[name]?.(this, to, ...operands);
    return code === undefined ? this.laneByLane(name, to, operands) : vector(to, code);
  }

  /** One of the four lanes of a held value. */
  inLane(value: SimdValue, lane: number): SimdValue {
    const { type, code, halves } = value;
    if (halves) return this.scalar.apply("concat", type, this.inLane(halves[0], lane), this.inLane(halves[1], lane));
    return value.isVector ? { type, code: [code, v128.extract, lane, type === I1 ? [i32.of(1), i32.and] : []] } : value;
  }

  /** From an ordinary value for each lane. */
  gathered(type: ScalarType, values: readonly SimdValue[]): SimdValue {
    if (type.bits > 32) {
      const halves = values.map((each) => halvesOf(this, each));
      const [low, high] = [0, 1].map((at) =>
        this.gathered(
          I32,
          halves.map((each) => each[at]),
        ),
      );
      return pair(type, low, high);
    }
    const lanes = values.map(({ code }, lane) => [code, v128.replace, lane]);
    return vector(type, splat(0), lanes, type === I1 ? v128.neg : []);
  }

  /** Four copies of the operator's scalar code. For floats, that would be too long. */
  private laneByLane(name: string, to: ScalarType, operands: readonly SimdValue[]): SimdValue {
    if ([to, ...operands.map(({ type }) => type)].some(({ fractionBits }) => fractionBits > 0)) singleLanes();
    const held = operands.map((each) => this.hold(each));
    const results = EACH_LANE.map((lane) =>
      this.scalar.apply(name, to, ...held.map((each) => this.inLane(each, lane))),
    );
    return this.gathered(to, results);
  }
}
