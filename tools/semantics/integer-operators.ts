// Arithmetic and comparisons on integers.

import { asNumber, operator, type ScalarOperator, truth } from "./operator.ts";
import type { ScalarType } from "./scalar-types.ts";
import { rangeOf } from "./scalar-types.ts";
import { smtNumber, smtResized, smtSlice, smtTruth } from "./smt.ts";
import { type CodeContext, either, extended, extendedTo64, holderOf, i32, i64, masked, op, type Wasm } from "./wasm.ts";

type Fold = (a: bigint, b: bigint) => bigint;
type IntegerTest = keyof typeof SMT_TESTS;

const SMT_TESTS = {
  ...{ eq: "=", ne: "distinct", ltU: "bvult", leU: "bvule", gtU: "bvugt" },
  ...{ ltS: "bvslt", leS: "bvsle", gtS: "bvsgt" },
};

function wrapping(name: "add" | "sub" | "mul", fold: Fold): ScalarOperator {
  return operator(
    "TT>T",
    (_, a, b) => fold(a, b),
    ({ to }, _, a, b) => masked([a, b, holderOf(to)[name]], to),
    (_, a, b) => `(bv${name} ${a} ${b})`,
  );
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
    (_, a, b) => smtTruth(`(${SMT_TESTS[name]} ${a} ${b})`),
  );
}

function extreme(name: IntegerTest): ScalarOperator {
  const isLess = comparison(name, (a, b) => a < b === name.startsWith("lt")).fold;
  return operator(
    "TT>T",
    (types, a, b) => (isLess(types, a, b, 0n) ? a : b),
    ({ to }, context, a, b) =>
      context.keep(holderOf(to).kind, [a, b], (x, y) => [x, y, compared(name, to, x, y), op.select]),
    (_, a, b) => `(ite (${SMT_TESTS[name]} ${a} ${b}) ${a} ${b})`,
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
    (_, a, b) => `(bv${isSigned ? "s" : "u"}${name.slice(0, 3)} ${a} ${b})`,
    { poison: "zero" },
  );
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
      const product = [extendedTo64(a, to, isSigned), extendedTo64(b, to, isSigned), i64.mul];
      return masked([product, i64.of(to.bits), i64.shrU, op.wrap], to);
    },
    ({ to: { bits } }, a, b) =>
      smtSlice(`(bvmul ${[a, b].map((each) => smtResized(each, bits, 2 * bits, isSigned)).join(" ")})`, bits, bits),
  );
}

function saturating(name: "add" | "sub", isSigned: boolean): ScalarOperator {
  return operator(
    "TT>T",
    ({ to }, a, b) => {
      const [least, most] = rangeOf(to, isSigned);
      const exact = asNumber(a, to, isSigned) + (name === "add" ? 1n : -1n) * asNumber(b, to, isSigned);
      return exact < least ? least : exact > most ? most : exact;
    },
    ({ to }, context, a, b) => {
      const t = holderOf(to);
      return context.keep(t.kind, [a, b], (x, y) =>
        context.keep(t.kind, [masked([x, y, t[name]], to)], (wrapped) => {
          if (!isSigned && name === "add") return [t.of(to.mask), wrapped, wrapped, x, t.ltU, op.select];
          if (!isSigned) return [t.of(0), wrapped, x, y, t.ltU, op.select];
          const limit = [x, t.of(to.bits - 1), t.shrU, t.of(to.mask >> 1n), t.add];
          const overflow = [x, wrapped, t.xor, y, name === "add" ? wrapped : x, t.xor, t.and];
          return [wrapped, limit, overflow, t.of(to.bits - 1), t.shrU, t.eqz, op.select];
        }),
      );
    },
    ({ to }, a, b) => {
      const wide = to.bits + 2;
      const [least, most] = rangeOf(to, isSigned).map((bound) => smtNumber(bound, wide));
      const exact = `(bv${name} ${[a, b].map((each) => smtResized(each, to.bits, wide, isSigned)).join(" ")})`;
      const clamped = `(let ((n ${exact})) (ite (bvslt n ${least}) ${least} (ite (bvsgt n ${most}) ${most} n)))`;
      return smtSlice(clamped, 0, to.bits);
    },
  );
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
  uaddsat: saturating("add", false),
  saddsat: saturating("add", true),
  usubsat: saturating("sub", false),
  ssubsat: saturating("sub", true),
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
    (_, a, b, c) => `(ite (= ${a} #b1) ${b} ${c})`,
  ),
};
