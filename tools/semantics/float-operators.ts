// Operators on floats, and conversions.
import {
  arithmeticOf,
  exp2Code,
  exponentCode,
  fromBits,
  fromDouble,
  fusedCode,
  log2Code,
  scaledCode,
  toBits,
  toDouble,
} from "./float-code.ts";
import { biasOf, bitLength, bitsOf, exactly, infinityOf, multiplyAdd, numberOf, rounded, signOf } from "./floats.ts";
import { type OperatorTypes, operator, type ScalarOperator, truth } from "./operator.ts";
import type { ScalarType } from "./scalar-types.ts";
import { rangeOf } from "./scalar-types.ts";
import { type Smt, smtBits, smtFloat, smtFormat, smtNumber, smtResized, smtSlice, smtTruth } from "./smt.ts";
import {
  type CodeContext,
  extendedTo64,
  f32,
  f64,
  f64Of,
  holderOf,
  i32,
  i64,
  masked,
  op,
  reheld,
  type Wasm,
  type WasmFloats,
} from "./wasm.ts";

type Compute = (a: number, b: number) => number;

const SMT_ARITHMETIC: Partial<Record<keyof WasmFloats, Smt>> = {
  ...{ add: "fp.add RNE", sub: "fp.sub RNE", mul: "fp.mul RNE", div: "fp.div RNE", sqrt: "fp.sqrt RNE" },
  ...{ floor: "fp.roundToIntegral RTN", ceil: "fp.roundToIntegral RTP" },
  ...{ trunc: "fp.roundToIntegral RTZ", nearest: "fp.roundToIntegral RNE" },
};

function applied(name: Smt | undefined, type: ScalarType, ...operands: Smt[]): Smt {
  return `(${name} ${operands.map((each) => smtFloat(each, type)).join(" ")})`;
}

const converted = (value: Smt, type: ScalarType): Smt => `((_ to_fp ${smtFormat(type)}) RNE ${value})`;

/** Without an instruction's name, it is only approximate, and the emulator calls `compute`. */
function arithmetic(rule: string, compute: Compute, name?: keyof WasmFloats): ScalarOperator {
  return operator(
    rule,
    ({ to }, a, b) => bitsOf(compute(numberOf(a, to), numberOf(b, to)), to),
    name &&
      (({ to }, context, ...operands) => {
        const values = operands.slice(0, rule.indexOf(">")).map((code) => fromBits(context, code, to));
        return toBits(context, [values, arithmeticOf(to)[name]], to);
      }),
    name &&
      (({ to }, ...operands) =>
        smtBits(applied(SMT_ARITHMETIC[name], to, ...operands.slice(0, rule.indexOf(">"))), to)),
  );
}

/** For a double, the emulator calls `fold`. */
function bySeries(exact: ScalarOperator, series: (context: CodeContext, x: Wasm) => Wasm): ScalarOperator {
  return {
    ...exact,
    code: ({ to }, context, a) =>
      to.bits === 64 ? context.folding(a) : fromDouble(context, series(context, toDouble(context, a, to)), to),
  };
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
    term({ to }, a, b) {
      const zero = smtFloat(`(${name === "min" ? "bvor" : "bvand"} ${a} ${b})`, to);
      return smtBits(`(ite ${applied("fp.eq", to, a, b)} ${zero} ${applied(`fp.${name}`, to, a, b)})`, to);
    },
  };
}

function comparison(name: "eq" | "lt" | "le", holds: (a: number, b: number) => boolean): ScalarOperator {
  return operator(
    "FF>c",
    ({ from }, a, b) => truth(holds(numberOf(a, from), numberOf(b, from))),
    ({ from }, context, a, b) => [fromBits(context, a, from), fromBits(context, b, from), arithmeticOf(from)[name]],
    ({ from }, a, b) => smtTruth(applied(name === "le" ? "fp.leq" : `fp.${name}`, from, a, b)),
  );
}

function fromInteger(isSigned: boolean): ScalarOperator {
  return operator(
    "a>f",
    ({ from, to }, a) => rounded({ whole: isSigned ? BigInt.asIntN(from.bits, a) : a, exponent: 0 }, to),
    ({ from, to }, context, a) => {
      const whole = extendedTo64(a, from, isSigned);
      if (to.bits === 32) return [whole, isSigned ? op.f32FromSigned : op.f32FromUnsigned, f32.toBits];
      if (to.bits === 16 && from.bits > 53) return context.folding(a);
      return fromDouble(context, [whole, isSigned ? op.f64FromSigned : op.f64FromUnsigned], to);
    },
    ({ from, to }, a) => smtBits(converted(smtResized(a, from.bits, from.bits + 1, isSigned), to), to),
  );
}

/** Toward zero, and then to the nearest that fits. A NaN gives 0. */
function toInteger(isSigned: boolean): ScalarOperator {
  return operator(
    "f>a",
    ({ from, to }, a) => {
      const [number, [least, most]] = [Math.trunc(numberOf(a, from)), rangeOf(to, isSigned)];
      return Number.isNaN(number) ? 0n : number < least ? least : number > most ? most : BigInt(number);
    },
    ({ from, to }, context, a) => {
      if (to.bits > 53 && to.bits < 64) return context.folding(a);
      const [least, most] = rangeOf(to, isSigned).map((bound) => f64Of(Number(bound)));
      const whole = [toDouble(context, a, from), least, f64.max, most, f64.min, isSigned ? op.toSigned : op.toUnsigned];
      return masked(reheld(whole, i64, holderOf(to)), to);
    },
    ({ from, to }, a) => {
      const [least, most] = rangeOf(to, isSigned);
      const [low, high] = [least, most + 1n].map((bound) => converted(smtNumber(bound, to.bits + 2), WIDE));
      const whole = `((_ fp.to_${isSigned ? "s" : "u"}bv ${to.bits}) RTZ x)`;
      const below = `(ite (fp.lt x ${high}) ${whole} ${smtNumber(most, to.bits)})`;
      const clamped = `(ite (fp.leq x ${low}) ${smtNumber(least, to.bits)} ${below})`;
      return `(let ((x ${converted(smtFloat(a, from), WIDE)})) (ite (fp.isNaN x) ${smtNumber(0, to.bits)} ${clamped}))`;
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

/** For the solver: a format in which every float is normal, even when it is scaled that far. */
const WIDE: ScalarType = { name: "wide", bits: 68, fractionBits: 52, mask: (1n << 68n) - 1n };
const WIDE_EXPONENT_BITS = WIDE.bits - WIDE.fractionBits - 1;

function scaledTerm({ to, second }: OperatorTypes, a: Smt, b: Smt): Smt {
  const size = Math.max(second.bits, WIDE_EXPONENT_BITS);
  const [least, most] = [-FARTHEST_SCALE, FARTHEST_SCALE].map((bound) => smtNumber(bound, size));
  const given = smtResized(b, second.bits, size, true);
  const scale = `(ite (bvslt ${given} ${least}) ${least} (ite (bvsgt ${given} ${most}) ${most} ${given}))`;
  const field = smtSlice(`(bvadd ${scale} ${smtNumber(biasOf(WIDE), size)})`, 0, WIDE_EXPONENT_BITS);
  const power = `(fp #b0 ${field} ${smtNumber(0, WIDE.fractionBits)})`;
  return smtBits(converted(`(fp.mul RNE ${converted(smtFloat(a, to), WIDE)} ${power})`, to), to);
}

function exponentTerm({ from, to }: OperatorTypes, a: Smt): Smt {
  const wide = converted(smtFloat(a, from), WIDE);
  const field = smtSlice(`(fp.to_ieee_bv ${wide})`, WIDE.fractionBits, WIDE_EXPONENT_BITS);
  const exponent = `(bvsub ${field} ${smtNumber(biasOf(WIDE) - 1, WIDE_EXPONENT_BITS)})`;
  return `(ite (fp.isNormal ${wide}) ${smtResized(exponent, WIDE_EXPONENT_BITS, to.bits, true)} ${smtNumber(0, to.bits)})`;
}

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
  fexp2: bySeries(
    arithmetic("F>F", (a) => 2 ** a),
    exp2Code,
  ),
  flog2: bySeries(arithmetic("F>F", Math.log2), log2Code),
  fsin: arithmetic("F>F", Math.sin),
  fcos: arithmetic("F>F", Math.cos),
  fminnum: extreme("min"),
  fmaxnum: extreme("max"),
  fma: operator(
    "FFF>F",
    ({ to }, a, b, c) => multiplyAdd(a, b, c, to),
    ({ to }, context, ...operands) => fusedCode(context, to, operands),
    ({ to }, ...operands) => smtBits(applied("fp.fma RNE", to, ...operands), to),
  ),
  fneg: operator(
    "T>T",
    ({ to }, a) => a ^ signOf(to),
    ({ to }, _, a) => [a, holderOf(to).of(signOf(to)), holderOf(to).xor],
    ({ to }, a) => `(bvxor ${a} ${smtNumber(signOf(to), to.bits)})`,
  ),
  fabs: operator(
    "T>T",
    ({ to }, a) => a & ~signOf(to),
    ({ to }, _, a) => [a, holderOf(to).of(signOf(to) - 1n), holderOf(to).and],
    ({ to }, a) => `(bvand ${a} ${smtNumber(signOf(to) - 1n, to.bits)})`,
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
    ({ to }, a) => `(ite ${applied("fp.isSubnormal", to, a)} (bvand ${a} ${smtNumber(signOf(to), to.bits)}) ${a})`,
  ),
  fldexp: operator(
    "Fa>F",
    ({ to, second }, a, b) => {
      if (isZeroOrNotFinite(a, to)) return bitsOf(numberOf(a, to), to);
      const { whole, exponent } = exactly(a, to);
      const scale = Math.max(-FARTHEST_SCALE, Math.min(FARTHEST_SCALE, Number(BigInt.asIntN(second.bits, b))));
      return rounded({ whole, exponent: exponent + scale }, to);
    },
    ({ to, second }, context, a, b) =>
      context.keep(holderOf(to).kind, [a], (x) =>
        context.keep(holderOf(second).kind, [b], (n) =>
          scaledCode(context, to, x, extendedTo64(n, second, true), () => context.folding(x, n)),
        ),
      ),
    scaledTerm,
  ),
  fexponent: operator(
    "f>a",
    ({ from }, a) => {
      const { whole, exponent } = exactly(a & ~signOf(from), from);
      return isZeroOrNotFinite(a, from) ? 0n : BigInt(exponent + bitLength(whole));
    },
    ({ from, to }, context, a) => masked(reheld(exponentCode(context, from, a), i64, holderOf(to)), to),
    exponentTerm,
  ),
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
    ({ from }, a, b) => smtTruth(`(or ${applied("fp.isNaN", from, a)} ${applied("fp.isNaN", from, b)})`),
  ),
  fpconvert: operator(
    "f>f",
    ({ from, to }, a) => bitsOf(numberOf(a, from), to),
    ({ from, to }, context, a) => fromDouble(context, toDouble(context, a, from), to),
    ({ from, to }, a) => smtBits(converted(smtFloat(a, from), to), to),
  ),
  sint_to_fp: fromInteger(true),
  uint_to_fp: fromInteger(false),
  fp_to_sint_sat: toInteger(true),
  fp_to_uint_sat: toInteger(false),
};
