// Operators on four lanes of up to 32 bits. Each gives what the operator's own code gives in each lane.
import { infinityOf, nanOf, signOf } from "../../semantics/floats.ts";
import { F32, I1, I32, type ScalarType } from "../../semantics/scalar-types.ts";
import { i32, onlyIf, op, setLocal, type Wasm } from "../../semantics/wasm.ts";
import {
  isUniform,
  lanesOf,
  type SimdName,
  type SimdValue,
  shuffled,
  splat,
  v128,
  vector,
  vectorOf,
} from "../wasm/simd.ts";

export interface SimdContext {
  apply(name: string, to: ScalarType, ...operands: SimdValue[]): SimdValue;
  /** Computes a value now, and returns one that can be used any number of times. */
  hold(value: SimdValue): SimdValue;
  emit(...code: Wasm[]): void;
  /** If this holds in an active lane, these four lanes and all after them run one at a time. */
  leaveIf(condition: SimdValue): void;
}

/** Undefined if it has no code for these operands. */
type SimdOperator = (context: SimdContext, to: ScalarType, ...operands: SimdValue[]) => Wasm | undefined;

const kept = (context: SimdContext, ...code: Wasm[]): Wasm => context.hold(vector(I32, code)).code;
const masked = (code: Wasm, { bits, mask }: ScalarType): Wasm => (bits === 32 ? code : [code, splat(mask), v128.and]);

function signed(value: SimdValue): Wasm {
  const spare = i32.of(32 - value.type.bits);
  return value.type.bits === 32 ? lanesOf(value) : [lanesOf(value), spare, v128.shl, spare, v128.shrS];
}

const bitwise =
  (name: SimdName): SimdOperator =>
  (_, __, a, b) => [lanesOf(a), lanesOf(b), v128[name]];

function integers(name: SimdName): SimdOperator {
  const read = name.endsWith("S") ? signed : lanesOf;
  return (_, to, a, b) => {
    const code = [read(a), read(b), v128[name]];
    return a.type === I1 ? undefined : to === I1 ? code : masked(code, to);
  };
}

/** WebAssembly shifts every lane by one amount. */
function shift(name: SimdName): SimdOperator {
  return (_, to, a, b) => {
    if (!isUniform(b) || a.type === I1) return undefined;
    const amount = [b.code, b.type.bits > 32 ? op.wrap : []];
    return masked([name === "shrS" ? signed(a) : lanesOf(a), amount, v128[name]], to);
  };
}

function highProduct(low: SimdName, high: SimdName): SimdOperator {
  return (context, to, a, b) => {
    if (to.bits !== 32) return undefined;
    const both = [lanesOf(context.hold(a)), lanesOf(context.hold(b))];
    return shuffled([both, v128[low]], [both, v128[high]], 1, 3, 5, 7);
  };
}

const resized: SimdOperator = (_, to, a) => {
  if (to === I1) return [lanesOf(a), i32.of(31), v128.shl, i32.of(31), v128.shrS];
  return a.type === I1 ? [lanesOf(a), v128.neg] : to.bits < a.type.bits ? masked(lanesOf(a), to) : lanesOf(a);
};

function withOneNaN(context: SimdContext, ...code: Wasm[]): Wasm {
  const x = kept(context, code);
  return [x, splat(nanOf(F32)), x, x, v128.feq, v128.select];
}

/** Only singles have code. */
const onSingles =
  (operator: SimdOperator): SimdOperator =>
  (context, to, ...operands) =>
    operands[0].type === F32 ? operator(context, to, ...operands) : undefined;
const arithmetic = (name: SimdName): SimdOperator =>
  onSingles((context, _, ...operands) => withOneNaN(context, operands.map(lanesOf), v128[name]));

const extreme = (name: SimdName): SimdOperator =>
  onSingles((context, _, ...operands) => {
    const [x, y] = operands.map((each) => lanesOf(context.hold(each)));
    return withOneNaN(context, [x, y, x, x, v128.feq, v128.select], [y, x, y, y, v128.feq, v128.select], v128[name]);
  });

const fromInteger =
  (name: SimdName): SimdOperator =>
  (_, to, a) =>
    to === F32 && a.type !== I1 ? [name === "fromSigned" ? signed(a) : lanesOf(a), v128[name]] : undefined;
const toInteger = (name: SimdName): SimdOperator =>
  onSingles((_, to, a) => (to === I32 ? [lanesOf(a), v128[name]] : undefined));

/** As in `fusedCode`, the sum is made odd if it is inexact. That matters only halfway between two singles. */
const fused: SimdOperator = (context, _, ...operands) => {
  const singles = operands.map((each) => lanesOf(context.hold(each)));
  const sums = [0, 2].map((first) => {
    const [a, b, c] = singles.map((x) => [first === 0 ? x : shuffled(x, x, 2, 3, 2, 3), v128.promote]);
    const [product, addend] = [kept(context, a, b, v128.dmul), kept(context, c)];
    const { code: sum, local } = context.hold(vector(I32, product, addend, v128.dadd));
    const part = [sum, product, v128.dsub];
    const lost = [product, sum, part, v128.dsub, v128.dsub, addend, part, v128.dsub, v128.dadd];
    const towardZero = [sum, sum, lost, v128.xor, i32.of(63), v128.shrU64, v128.sub64];
    const isInexact = [splat(0), lost, v128.dabs, v128.dlt];
    const odd = [towardZero, vectorOf(1, 0, 1, 0).code, v128.or, sum, isInexact, v128.select];
    return { sum, makeOdd: [odd, setLocal(local as number)] };
  });
  const [low, high] = sums.map(({ sum }) => sum);
  const [ends, starts] = [kept(context, shuffled(low, high, 0, 2, 4, 6)), shuffled(low, high, 1, 3, 5, 7)];
  const endsInZeros = [ends, i32.of(4), v128.shl, splat(0), v128.eq];
  const isHalfway = [ends, i32.of(3), v128.shl, splat(1 << 31), v128.eq];
  const isDenormal = [starts, i32.of(1), v128.shl, splat(1), v128.sub, splat((1023 - 126) << 21), v128.ltU];
  const makeOdd = onlyIf([isHalfway, isDenormal, v128.or, v128.anyTrue], ...sums.map((each) => each.makeOdd));
  context.emit(onlyIf([endsInZeros, v128.anyTrue], makeOdd));
  return withOneNaN(context, shuffled([low, v128.demote], [high, v128.demote], 0, 1, 4, 5));
};

const isTiny = (x: Wasm, type: ScalarType): Wasm => [x, splat(infinityOf(type)), v128.and, splat(0), v128.eq];
const magnitudeOf = (x: Wasm, type: ScalarType): Wasm => [x, splat(signOf(type) - 1n), v128.and];

export const SIMD_OPERATORS: Readonly<Record<string, SimdOperator | undefined>> = {
  ...{ and: bitwise("and"), or: bitwise("or"), xor: bitwise("xor") },
  ...{ add: integers("add"), sub: integers("sub"), mul: integers("mul") },
  ...{ umin: integers("minU"), umax: integers("maxU"), smin: integers("minS"), smax: integers("maxS") },
  ...{ seteq: integers("eq"), setne: integers("ne"), setult: integers("ltU"), setule: integers("leU") },
  ...{ setlt: integers("ltS"), setle: integers("leS"), shl: shift("shl"), srl: shift("shrU"), sra: shift("shrS") },
  ...{ mulhu: highProduct("mulLowU", "mulHighU"), mulhs: highProduct("mulLowS", "mulHighS") },
  ...{ zext: resized, anyext: resized, trunc: resized },
  sext: (_, to, a) => masked(a.type === I1 ? lanesOf(a) : signed(a), to),
  select: (_, __, a, b, c) => [lanesOf(b), lanesOf(c), lanesOf(a), v128.select],

  ...{ fadd: arithmetic("fadd"), fsub: arithmetic("fsub"), fmul: arithmetic("fmul"), fdiv: arithmetic("fdiv") },
  ...{ fsqrt: arithmetic("fsqrt"), ffloor: arithmetic("ffloor"), fceil: arithmetic("fceil") },
  ...{ ftrunc: arithmetic("ftrunc"), froundeven: arithmetic("fnearest"), fma: onSingles(fused) },
  ...{ fminnum: extreme("fmin"), fmaxnum: extreme("fmax") },
  ...{ setoeq: onSingles(bitwise("feq")), setolt: onSingles(bitwise("flt")), setole: onSingles(bitwise("fle")) },
  ...{ sint_to_fp: fromInteger("fromSigned"), uint_to_fp: fromInteger("fromUnsigned") },
  ...{ fp_to_sint_sat: toInteger("toSigned"), fp_to_uint_sat: toInteger("toUnsigned") },
  fneg: (_, to, a) => (to === I1 ? undefined : [lanesOf(a), splat(signOf(to)), v128.xor]),
  fabs: (_, to, a) => magnitudeOf(lanesOf(a), to),
  setuo: (_, __, ...operands) => [
    operands.map((each) => [splat(infinityOf(each.type)), magnitudeOf(lanesOf(each), each.type), v128.ltS]),
    v128.or,
  ],
  fflush(context, to, a) {
    const x = lanesOf(context.hold(a));
    return [x, isTiny(x, to), splat(signOf(to) - 1n), v128.and, v128.andNot];
  },
  fldexp: onSingles((context, _, a, b) => {
    if (b.type === I1) return undefined;
    const field = kept(context, signed(b), splat(127), v128.add);
    context.leaveIf(vector(I1, field, splat(1), v128.sub, splat(253), v128.gtU));
    return withOneNaN(context, lanesOf(a), field, i32.of(23), v128.shl, v128.fmul);
  }),
  fexponent: onSingles((context, to, a) => {
    if (to === I1) return undefined;
    const size = kept(context, magnitudeOf(lanesOf(a), F32));
    const isBelow = (bound: bigint): Wasm => [size, splat(1), v128.sub, splat(bound - 1n), v128.ltU];
    context.leaveIf(vector(I1, isBelow(1n << 23n)));
    return masked([size, i32.of(23), v128.shrU, splat(126), v128.sub, isBelow(infinityOf(F32)), v128.and], to);
  }),
};
