// Operators on floats, and conversions.
import { arithmeticOf, fromBits, fromDouble, fusedCode, toBits, toDouble } from "./float-code.ts";
import { bitLength, bitsOf, exactly, infinityOf, multiplyAdd, numberOf, rounded, signOf } from "./floats.ts";
import { widened } from "./integer-operators.ts";
import { operator, type ScalarOperator, truth } from "./operator.ts";
import type { ScalarType } from "./scalar-types.ts";
import { f32, f64, f64Of, holderOf, i32, i64, masked, op, reheld, type WasmFloats } from "./wasm.ts";

type Compute = (a: number, b: number) => number;

/** Without an instruction's name, the emulator calls `compute`. */
function arithmetic(rule: string, compute: Compute, name?: keyof WasmFloats): ScalarOperator {
  return operator(
    rule,
    ({ to }, a, b) => bitsOf(compute(numberOf(a, to), numberOf(b, to)), to),
    name &&
      (({ to }, context, ...operands) => {
        const values = operands.slice(0, rule.indexOf(">")).map((code) => fromBits(context, code, to));
        return toBits(context, [values, arithmeticOf(to)[name]], to);
      }),
  );
}

/** A NaN gives way to the other operand, and -0 is less than 0. */
function extreme(name: "min" | "max"): ScalarOperator {
  return {
    ...arithmetic("FF>F", (a, b) => (Number.isNaN(a) ? b : Number.isNaN(b) ? a : Math[name](a, b))),
    code({ to }, context, a, b) {
      const f = arithmeticOf(to);
      return context.keep(f.kind, [fromBits(context, a, to), fromBits(context, b, to)], (x, y) =>
        toBits(context, [[x, y, x, x, f.eq, op.select], [y, x, y, y, f.eq, op.select], f[name]], to),
      );
    },
  };
}

function comparison(name: "eq" | "lt" | "le", holds: (a: number, b: number) => boolean): ScalarOperator {
  return operator(
    "FF>c",
    ({ from }, a, b) => truth(holds(numberOf(a, from), numberOf(b, from))),
    ({ from }, context, a, b) => [fromBits(context, a, from), fromBits(context, b, from), arithmeticOf(from)[name]],
  );
}

function fromInteger(isSigned: boolean): ScalarOperator {
  return operator(
    "a>f",
    ({ from, to }, a) => rounded({ whole: isSigned ? BigInt.asIntN(from.bits, a) : a, exponent: 0 }, to),
    ({ from, to }, context, a) => {
      const whole = widened(a, from, isSigned);
      if (to.bits === 32) return [whole, isSigned ? op.f32FromSigned : op.f32FromUnsigned, f32.toBits];
      if (to.bits === 16 && from.bits > 53) return context.folding(a);
      return fromDouble(context, [whole, isSigned ? op.f64FromSigned : op.f64FromUnsigned], to);
    },
  );
}

/** Toward zero, and then to the nearest that fits. A NaN gives 0. */
function toInteger(isSigned: boolean): ScalarOperator {
  const rangeOf = (type: ScalarType): bigint[] => (isSigned ? [-signOf(type), signOf(type) - 1n] : [0n, type.mask]);
  return operator(
    "f>a",
    ({ from, to }, a) => {
      const [number, [least, most]] = [Math.trunc(numberOf(a, from)), rangeOf(to)];
      return Number.isNaN(number) ? 0n : number < least ? least : number > most ? most : BigInt(number);
    },
    ({ from, to }, context, a) => {
      if (to.bits > 53 && to.bits < 64) return context.folding(a);
      const [least, most] = rangeOf(to).map((bound) => f64Of(Number(bound)));
      const whole = [toDouble(context, a, from), least, f64.max, most, f64.min, isSigned ? op.toSigned : op.toUnsigned];
      return masked(reheld(whole, i64, holderOf(to)), to);
    },
  );
}

function nearestEven(number: number): number {
  return Math.abs(number % 1) === 0.5 ? 2 * Math.round(number / 2) : Math.round(number);
}

function isZeroOrNotFinite(bits: bigint, type: ScalarType): boolean {
  const magnitude = bits & ~signOf(type);
  return magnitude === 0n || magnitude >= infinityOf(type);
}

/** Beyond this power of two, every float overflows or vanishes. */
const FARTHEST_SCALE = 4096;

export const FLOAT_OPERATORS: Readonly<Record<string, ScalarOperator>> = {
  fadd: arithmetic("FF>F", (a, b) => a + b, "add"),
  fsub: arithmetic("FF>F", (a, b) => a - b, "sub"),
  fmul: arithmetic("FF>F", (a, b) => a * b, "mul"),
  fdiv: arithmetic("FF>F", (a, b) => a / b, "div"),
  fsqrt: arithmetic("F>F", Math.sqrt, "sqrt"),
  ffloor: arithmetic("F>F", Math.floor, "floor"),
  fceil: arithmetic("F>F", Math.ceil, "ceil"),
  ftrunc: arithmetic("F>F", Math.trunc, "trunc"),
  froundeven: arithmetic("F>F", nearestEven, "nearest"),
  fexp2: arithmetic("F>F", (a) => 2 ** a),
  flog2: arithmetic("F>F", Math.log2),
  fsin: arithmetic("F>F", Math.sin),
  fcos: arithmetic("F>F", Math.cos),
  fminnum: extreme("min"),
  fmaxnum: extreme("max"),
  fma: operator(
    "FFF>F",
    ({ to }, a, b, c) => multiplyAdd(a, b, c, to),
    ({ to }, context, ...operands) => fusedCode(context, to, operands),
  ),
  fneg: operator(
    "T>T",
    ({ to }, a) => a ^ signOf(to),
    ({ to }, _, a) => [a, holderOf(to).of(signOf(to)), holderOf(to).xor],
  ),
  fabs: operator(
    "T>T",
    ({ to }, a) => a & ~signOf(to),
    ({ to }, _, a) => [a, holderOf(to).of(signOf(to) - 1n), holderOf(to).and],
  ),
  fflush: operator(
    "F>F",
    ({ to }, a) => (a & infinityOf(to) ? a : a & signOf(to)),
    ({ to }, context, a) => {
      const t = holderOf(to);
      return context.keep(t.kind, [a], (x) => [
        [x, t.of(signOf(to)), t.and, x],
        [x, t.of(infinityOf(to)), t.and, t.eqz, op.select],
      ]);
    },
  ),
  fldexp: operator("Fa>F", ({ to, second }, a, b) => {
    if (isZeroOrNotFinite(a, to)) return bitsOf(numberOf(a, to), to);
    const { whole, exponent } = exactly(a, to);
    const scale = Math.max(-FARTHEST_SCALE, Math.min(FARTHEST_SCALE, Number(BigInt.asIntN(second.bits, b))));
    return rounded({ whole, exponent: exponent + scale }, to);
  }),
  fexponent: operator("f>a", ({ from }, a) => {
    const { whole, exponent } = exactly(a & ~signOf(from), from);
    return isZeroOrNotFinite(a, from) ? 0n : BigInt(exponent + bitLength(whole));
  }),
  setoeq: comparison("eq", (a, b) => a === b),
  setolt: comparison("lt", (a, b) => a < b),
  setole: comparison("le", (a, b) => a <= b),
  setuo: operator(
    "FF>c",
    ({ from }, a, b) => truth(Number.isNaN(numberOf(a, from)) || Number.isNaN(numberOf(b, from))),
    ({ from }, _, a, b) => {
      const t = holderOf(from);
      return [[a, b].map((x) => [x, t.of(signOf(from) - 1n), t.and, t.of(infinityOf(from)), t.gtU]), i32.or];
    },
  ),
  fpconvert: operator(
    "f>f",
    ({ from, to }, a) => bitsOf(numberOf(a, from), to),
    ({ from, to }, context, a) => fromDouble(context, toDouble(context, a, from), to),
  ),
  sint_to_fp: fromInteger(true),
  uint_to_fp: fromInteger(false),
  fp_to_sint_sat: toInteger(true),
  fp_to_uint_sat: toInteger(false),
};
