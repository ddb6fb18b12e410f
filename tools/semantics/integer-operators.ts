// Operators on integers, and on the bits of any value.
import { bitLength } from "./floats.ts";
import { operator, type ScalarOperator, truth } from "./operator.ts";
import type { ScalarType } from "./scalar-types.ts";
import { type CodeContext, either, holderOf, i32, i64, masked, op, reheld, signExtended, type Wasm } from "./wasm.ts";

type Fold = (a: bigint, b: bigint) => bigint;
type IntegerTest = "eq" | "ne" | "ltU" | "leU" | "ltS" | "leS" | "gtU" | "gtS";

const asNumber = (value: bigint, { bits }: ScalarType, isSigned: boolean): bigint =>
  isSigned ? BigInt.asIntN(bits, value) : value;
const extended = (code: Wasm, type: ScalarType, isSigned: boolean): Wasm =>
  isSigned ? signExtended(code, type) : code;

function wrapping(name: "add" | "sub" | "mul", fold: Fold): ScalarOperator {
  return operator(
    "TT>T",
    (_, a, b) => fold(a, b),
    ({ to }, _, a, b) => masked([a, b, holderOf(to)[name]], to),
  );
}

function bitwise(name: "and" | "or" | "xor", fold: Fold): ScalarOperator {
  return { ...wrapping("add", fold), code: ({ to }, _, a, b) => [a, b, holderOf(to)[name]] };
}

function compared(name: IntegerTest, type: ScalarType, a: Wasm, b: Wasm): Wasm {
  return [[a, b].map((each) => extended(each, type, name.endsWith("S"))), holderOf(type)[name]];
}

function comparison(name: IntegerTest, holds: (a: bigint, b: bigint) => boolean): ScalarOperator {
  const isSigned = name.endsWith("S");
  return operator(
    "TT>c",
    ({ from }, a, b) => truth(holds(asNumber(a, from, isSigned), asNumber(b, from, isSigned))),
    ({ from }, _, a, b) => compared(name, from, a, b),
  );
}

function extreme(name: IntegerTest): ScalarOperator {
  const isLess = comparison(name, (a, b) => a < b === name.startsWith("lt")).fold;
  return operator(
    "TT>T",
    (types, a, b) => (isLess(types, a, b, 0n) ? a : b),
    ({ to }, context, a, b) =>
      context.keep(holderOf(to).kind, [a, b], (x, y) => [x, y, compared(name, to, x, y), op.select]),
  );
}

function shift(name: "shl" | "shrU" | "shrS", fold: Fold): ScalarOperator {
  const isSigned = name === "shrS";
  return operator(
    "Tt>T",
    ({ from }, a, b) => (b < from.bits ? fold(asNumber(a, from, isSigned), b) : undefined),
    ({ to, second }, _, a, b) =>
      masked([extended(a, to, isSigned), reheld(b, holderOf(second), holderOf(to)), holderOf(to)[name]], to),
  );
}

/** The most negative number divided by -1 is itself. */
function division(name: "divU" | "divS" | "remU" | "remS", fold: Fold): ScalarOperator {
  const isSigned = name.endsWith("S");
  return operator(
    "TT>T",
    ({ from }, a, b) => (b === 0n ? undefined : fold(asNumber(a, from, isSigned), asNumber(b, from, isSigned))),
    ({ to }, context, a, b) => {
      const t = holderOf(to);
      return context.keep(t.kind, [extended(a, to, isSigned), extended(b, to, isSigned)], (x, y) => {
        const plain = [x, y, t[name]];
        const safe = name === "divS" ? either(t.kind, [y, t.of(-1), t.eq], [t.of(0), x, t.sub], plain) : plain;
        return masked(either(t.kind, [y, t.eqz], t.of(0), safe), to);
      });
    },
  );
}

export function widened(code: Wasm, type: ScalarType, isSigned: boolean): Wasm {
  return [extended(code, type, isSigned), type.bits > 32 ? [] : isSigned ? op.extendSigned : op.extend];
}

/** Long multiplication, on halves. */
function highOf128(context: CodeContext, a: Wasm, b: Wasm, isSigned: boolean): Wasm {
  const low = (x: Wasm): Wasm => [x, op.wrap, op.extend];
  const high = (x: Wasm): Wasm => [x, i64.of(32), isSigned ? i64.shrS : i64.shrU];
  return context.keep(i64.kind, [a, b], (x, y) => {
    const first = [low(x), low(y), i64.mul, i64.of(32), i64.shrU, high(x), low(y), i64.mul, i64.add];
    return context.keep(i64.kind, [first], (middle) => [
      [high([low(middle), low(x), high(y), i64.mul, i64.add]), high(middle), i64.add],
      [high(x), high(y), i64.mul, i64.add],
    ]);
  });
}

function highProduct(isSigned: boolean): ScalarOperator {
  return operator(
    "TT>T",
    ({ from }, a, b) => (asNumber(a, from, isSigned) * asNumber(b, from, isSigned)) >> BigInt(from.bits),
    ({ to }, context, a, b) => {
      if (to.bits > 32) return to.bits === 64 ? highOf128(context, a, b, isSigned) : context.folding(a, b);
      const product = [widened(a, to, isSigned), widened(b, to, isSigned), i64.mul];
      return masked([product, i64.of(to.bits), i64.shrU, op.wrap], to);
    },
  );
}

function resizing(size: ScalarOperator["size"]): ScalarOperator {
  return operator(
    "a>a",
    (_, a) => a,
    ({ from, to }, _, a) => {
      const code = reheld(a, holderOf(from), holderOf(to));
      return to.bits < from.bits ? masked(code, to) : code;
    },
    size,
  );
}

/** Swaps halves, then quarters, and so on. */
function reversed(context: CodeContext, code: Wasm, type: ScalarType): Wasm {
  const t = holderOf(type);
  let result = code;
  for (let step = t.bits / 2; step >= 1; step /= 2) {
    const mask = t.of(((1n << BigInt(t.bits)) - 1n) / ((1n << BigInt(step)) + 1n));
    result = context.keep(t.kind, [result], (x) => [
      [x, mask, t.and, t.of(step), t.shl],
      [x, t.of(step), t.shrU, mask, t.and, t.or],
    ]);
  }
  return [result, t.of(t.bits - type.bits), t.shrU];
}

export const INTEGER_OPERATORS: Readonly<Record<string, ScalarOperator>> = {
  add: wrapping("add", (a, b) => a + b),
  sub: wrapping("sub", (a, b) => a - b),
  mul: wrapping("mul", (a, b) => a * b),
  mulhu: highProduct(false),
  mulhs: highProduct(true),
  udiv: division("divU", (a, b) => a / b),
  sdiv: division("divS", (a, b) => a / b),
  urem: division("remU", (a, b) => a % b),
  srem: division("remS", (a, b) => a % b),
  and: bitwise("and", (a, b) => a & b),
  or: bitwise("or", (a, b) => a | b),
  xor: bitwise("xor", (a, b) => a ^ b),
  shl: shift("shl", (a, b) => a << b),
  srl: shift("shrU", (a, b) => a >> b),
  sra: shift("shrS", (a, b) => a >> b),
  umin: extreme("ltU"),
  umax: extreme("gtU"),
  smin: extreme("ltS"),
  smax: extreme("gtS"),
  seteq: comparison("eq", (a, b) => a === b),
  setne: comparison("ne", (a, b) => a !== b),
  setult: comparison("ltU", (a, b) => a < b),
  setule: comparison("leU", (a, b) => a <= b),
  setlt: comparison("ltS", (a, b) => a < b),
  setle: comparison("leS", (a, b) => a <= b),
  select: operator(
    "cTT>T",
    (_, a, b, c) => (a === 0n ? c : b),
    (_, context, a, b, c) => context.keep(i32.kind, [a], (condition) => [b, c, condition, op.select]),
  ),
  zext: resizing("wider"),
  anyext: resizing("wider"),
  trunc: resizing("narrower"),
  bitcast: resizing("same"),
  sext: operator(
    "a>a",
    ({ from }, a) => asNumber(a, from, true),
    ({ from, to }, _, a) => masked(to.bits > 32 ? widened(a, from, true) : signExtended(a, from), to),
    "wider",
  ),
  extract: operator(
    "aa>a",
    ({ from }, a, b) => (b < from.bits ? a >> b : undefined),
    ({ from, second, to }, _, a, b) => {
      const t = holderOf(from);
      return masked(reheld([a, reheld(b, holderOf(second), t), t.shrU], t, holderOf(to)), to);
    },
    "narrower",
  ),
  concat: operator(
    "aa>a",
    ({ from }, a, b) => a | (b << BigInt(from.bits)),
    ({ from, second, to }, _, a, b) => {
      const t = holderOf(to);
      return [reheld(a, holderOf(from), t), reheld(b, holderOf(second), t), t.of(from.bits), t.shl, t.or];
    },
    "sum",
  ),
  ctpop: operator(
    "T>T",
    (_, a) => BigInt(a.toString(2).replaceAll("0", "").length),
    ({ to }, _, a) => [a, holderOf(to).popcnt],
  ),
  cttz: operator(
    "T>T",
    ({ from }, a) => BigInt(a === 0n ? from.bits : bitLength(a & -a) - 1),
    ({ to }, _, a) => [a, holderOf(to).of(~to.mask), holderOf(to).or, holderOf(to).ctz],
  ),
  ctlz: operator(
    "T>T",
    ({ from }, a) => BigInt(from.bits - bitLength(a)),
    ({ to }, _, a) => [a, holderOf(to).clz, holderOf(to).of(holderOf(to).bits - to.bits), holderOf(to).sub],
  ),
  bitreverse: operator(
    "T>T",
    ({ from }, a) => BigInt(`0b${[...a.toString(2).padStart(from.bits, "0")].reverse().join("")}`),
    ({ to }, context, a) => reversed(context, a, to),
  ),
};
