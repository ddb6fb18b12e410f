// Code for floats. WebAssembly has no 16-bit floats and no fused operations, so both are made from doubles.
import { biasOf, infinityOf, nanOf, signOf } from "./floats.ts";
import type { ScalarType } from "./scalar-types.ts";
import {
  type CodeContext,
  either,
  f32,
  f64,
  f64Of,
  holderOf,
  i32,
  i64,
  op,
  type Wasm,
  type WasmFloats,
} from "./wasm.ts";

const DOUBLE_INFINITY = 0x7ffn << 52n;

/** The type that arithmetic is done in. A double has enough bits that rounding it again to 16 is harmless. */
export const arithmeticOf = ({ bits }: ScalarType): WasmFloats => (bits === 32 ? f32 : f64);

export function fromBits(context: CodeContext, code: Wasm, type: ScalarType): Wasm {
  if (type.bits > 16) return [code, arithmeticOf(type).fromBits];
  return context.keep(i64.kind, [[code, op.extend]], (bits) => {
    const magnitude = [bits, i64.of(signOf(type) - 1n), i64.and];
    const exponent = [i64.of(DOUBLE_INFINITY), i64.of(0), magnitude, i64.of(infinityOf(type)), i64.geU, op.select];
    const sign = [bits, i64.of(15), i64.shrU, i64.of(63), i64.shl];
    const placed = [magnitude, i64.of(52 - type.fractionBits), i64.shl, exponent, i64.or, sign, i64.or];
    return [placed, f64.fromBits, f64Of(2 ** (1023 - biasOf(type))), f64.mul];
  });
}

export function toBits(context: CodeContext, code: Wasm, type: ScalarType): Wasm {
  const f = arithmeticOf(type);
  return context.keep(f.kind, [code], (x) => [
    type.bits > 16 ? [x, f.toBits] : narrowed(context, x, type),
    [holderOf(type).of(nanOf(type)), x, x, f.eq, op.select],
  ]);
}

/** Adding a power of two whose last bit is the result's last bit makes the hardware do the rounding. */
function narrowed(context: CodeContext, x: Wasm, type: ScalarType): Wasm {
  const bias = biasOf(type);
  return context.keep(f64.kind, [[x, f64.abs, f64Of(2 ** (bias + 1)), f64.min]], (size) => {
    const power = [size, f64Of(2 ** (1 - bias)), f64.max, f64.toBits, i64.of(DOUBLE_INFINITY), i64.and, f64.fromBits];
    return context.keep(f64.kind, [[power, f64Of(2 ** (52 - type.fractionBits)), f64.mul]], (big) => [
      [size, big, f64.add, big, f64.sub, f64Of(2 ** (bias - 1023)), f64.mul],
      [f64.toBits, i64.of(52 - type.fractionBits), i64.shrU, op.wrap],
      [x, f64.toBits, i64.of(63), i64.shrU, op.wrap, i32.of(15), i32.shl, i32.or],
    ]);
  });
}

export function toDouble(context: CodeContext, code: Wasm, type: ScalarType): Wasm {
  return [fromBits(context, code, type), type.bits === 32 ? op.promote : []];
}

export function fromDouble(context: CodeContext, code: Wasm, type: ScalarType): Wasm {
  return toBits(context, [code, type.bits === 32 ? op.demote : []], type);
}

/** A rounded sum, and what the rounding lost. */
function twoSum(context: CodeContext, a: Wasm, b: Wasm, use: (sum: Wasm, lost: Wasm) => Wasm): Wasm {
  return context.keep(f64.kind, [[a, b, f64.add]], (sum) => {
    const part = [sum, a, f64.sub];
    const lost = [a, sum, part, f64.sub, f64.sub, b, part, f64.sub, f64.add];
    return context.keep(f64.kind, [lost], (kept) => use(sum, kept));
  });
}

/** An inexact sum is made odd, so that rounding it again cannot take it for a tie. */
function oddSum(context: CodeContext, a: Wasm, b: Wasm): Wasm {
  return twoSum(context, a, b, (sum, lost) => {
    const towardZero = [sum, f64.toBits, sum, f64.toBits, lost, f64.toBits, i64.xor, i64.of(63), i64.shrU, i64.sub];
    return either(f64.kind, [lost, f64.abs, f64Of(0), f64.gt], [towardZero, i64.of(1), i64.or, f64.fromBits], sum);
  });
}

/** Dekker's exact product, and then Boldo and Melquiond's sum. It holds only far from overflow and underflow. */
function fusedDoubles(context: CodeContext, a: Wasm, b: Wasm, c: Wasm): Wasm {
  const upper = (x: Wasm): Wasm =>
    context.keep(f64.kind, [[x, f64Of(2 ** 27 + 1), f64.mul]], (big) => [big, big, x, f64.sub, f64.sub]);
  return context.keep(f64.kind, [upper(a), upper(b), [a, b, f64.mul]], (aHigh, bHigh, product) => {
    const [aLow, bLow] = [
      [a, aHigh, f64.sub],
      [b, bHigh, f64.sub],
    ];
    const plus = (x: Wasm, y: Wasm): Wasm => [x, y, f64.mul, f64.add];
    const rest = [aHigh, bHigh, f64.mul, product, f64.sub, plus(aHigh, bLow), plus(aLow, bHigh), plus(aLow, bLow)];
    return context.keep(f64.kind, [rest], (low) =>
      twoSum(context, c, product, (sum, lost) => [sum, oddSum(context, lost, low), f64.add]),
    );
  });
}

export function fusedCode(context: CodeContext, type: ScalarType, operands: readonly Wasm[]): Wasm {
  const doubles = operands.map((code) => toDouble(context, code, type));
  return context.keep(f64.kind, doubles, (a, b, c) => {
    // A double holds the exact product of two narrower floats.
    if (type.bits < 64)
      return context.keep(f64.kind, [[a, b, f64.mul]], (exact) => fromDouble(context, oddSum(context, exact, c), type));
    const below = (x: Wasm, power: number): Wasm => [x, f64.abs, f64Of(2 ** power), f64.lt];
    const moderate = (x: Wasm): Wasm => [below(x, 400), below(x, -400), i32.gtU];
    const hasZero = [a, f64Of(0), f64.eq, b, f64Of(0), f64.eq, i32.or];
    const rare = context.folding(...[a, b, c].map((x) => [x, f64.toBits]));
    return either(
      i64.kind,
      [moderate(a), moderate(b), i32.and, below(c, 900), i32.and],
      [fusedDoubles(context, a, b, c), f64.toBits],
      either(i64.kind, hasZero, toBits(context, [a, b, f64.mul, c, f64.add], type), rare),
    );
  });
}

const powerOfTwo = (exponent: Wasm): Wasm => [exponent, i64.of(1023), i64.add, i64.of(52), i64.shl, f64.fromBits];

/** `scale` is an i64. A double is multiplied once if it can be, since it would else be rounded twice. */
export function scaledCode(context: CodeContext, type: ScalarType, a: Wasm, scale: Wasm, rare: () => Wasm): Wasm {
  return context.keep(i64.kind, [scale], (n) => {
    const isNear = [n, i64.of(1000), i64.add, i64.of(2000), i64.leU];
    const farthest = [i64.of(-1000), i64.of(1000), n, i64.of(0), i64.ltS, op.select];
    const scaled = fromDouble(
      context,
      [toDouble(context, a, type), powerOfTwo([n, farthest, isNear, op.select]), f64.mul],
      type,
    );
    return type.bits < 64 ? scaled : either(i64.kind, isNear, scaled, rare());
  });
}

/** A positive double's exponent as an i64, if it is finite and no denormal. */
const exponentOf = (x: Wasm): Wasm => [x, f64.toBits, i64.of(52), i64.shrU, i64.of(1023), i64.sub];
const isOrdinary = (x: Wasm): Wasm => [x, f64Of(0), f64.gt, x, f64Of(Number.POSITIVE_INFINITY), f64.lt, i32.and];

/** As C's `frexp` gives it, in an i64. */
export function exponentCode(context: CodeContext, type: ScalarType, a: Wasm): Wasm {
  return context.keep(f64.kind, [[toDouble(context, a, type), f64.abs]], (x) => {
    const ofTiny = [exponentOf([x, f64Of(2 ** 64), f64.mul]), i64.of(64), i64.sub];
    const exponent = [ofTiny, exponentOf(x), x, f64Of(2 ** -1000), f64.lt, op.select];
    return [exponent, i64.of(1), i64.add, i64.of(0), isOrdinary(x), op.select];
  });
}

/** By Horner's rule, from the coefficient of each power. */
function polynomial(x: Wasm, degree: number, coefficient: (power: number) => number): Wasm {
  const lower = Array.from({ length: degree }, (_, at) => [x, f64.mul, f64Of(coefficient(degree - 1 - at)), f64.add]);
  return [f64Of(coefficient(degree)), lower];
}

/** These two are series that are right to a double's last few bits, and so serve for narrower floats. */
export function exp2Code(context: CodeContext, x: Wasm): Wasm {
  const term = (power: number): number => (power === 0 ? 1 : (term(power - 1) * Math.LN2) / power);
  return context.keep(f64.kind, [[x, f64Of(-1000), f64.max, f64Of(1000), f64.min]], (near) =>
    context.keep(f64.kind, [[near, near, f64.nearest, f64.sub]], (rest) => [
      polynomial(rest, 13, term),
      [powerOfTwo([near, f64.nearest, op.toSigned]), f64.mul],
    ]),
  );
}

export function log2Code(context: CodeContext, given: Wasm): Wasm {
  return context.keep(f64.kind, [given], (x) => {
    const ordinary = context.keep(i64.kind, [exponentOf([x, f64Of(Math.SQRT2), f64.mul])], (exponent) => {
      const near = [x, powerOfTwo([i64.of(0), exponent, i64.sub]), f64.mul];
      return context.keep(f64.kind, [[near, f64Of(1), f64.sub, near, f64Of(1), f64.add, f64.div]], (ratio) => [
        context.keep(f64.kind, [[ratio, ratio, f64.mul]], (square) =>
          polynomial(square, 10, (power) => (2 * Math.LOG2E) / (2 * power + 1)),
        ),
        [ratio, f64.mul, exponent, op.f64FromSigned, f64.add],
      ]);
    });
    // The root of an infinity, a NaN or a negative number is its logarithm too.
    return either(f64.kind, isOrdinary(x), ordinary, [
      f64Of(Number.NEGATIVE_INFINITY),
      x,
      f64.sqrt,
      x,
      f64Of(0),
      f64.eq,
      op.select,
    ]);
  });
}
