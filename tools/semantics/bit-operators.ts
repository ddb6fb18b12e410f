// Operators that combine, move and count the bits of any value.
import { bitLength } from "./floats.ts";
import { asNumber, type OperatorTypes, operator, type ScalarOperator } from "./operator.ts";
import type { ScalarType } from "./scalar-types.ts";
import { type Smt, smtNumber, smtResized, smtSlice } from "./smt.ts";
import { type CodeContext, extended, extendedTo64, holderOf, masked, reheld, signExtended, type Wasm } from "./wasm.ts";

type BitFold = (a: bigint, b: bigint) => bigint;

function bitwise(name: "and" | "or" | "xor", fold: BitFold): ScalarOperator {
  return operator(
    "TT>T",
    (_, a, b) => fold(a, b),
    ({ to }, _, a, b) => [a, b, holderOf(to)[name]],
    (_, a, b) => `(bv${name} ${a} ${b})`,
  );
}

function shiftTerm(name: string, { from, second }: OperatorTypes, a: Smt, b: Smt): Smt {
  return `(${name} ${a} ${smtResized(b, second.bits, from.bits)})`;
}

function shift(name: "shl" | "shrU" | "shrS", smtName: string, fold: BitFold): ScalarOperator {
  const isSigned = name === "shrS";
  return operator(
    "Tt>T",
    ({ from }, a, b) => (b < from.bits ? fold(asNumber(a, from, isSigned), b) : undefined),
    ({ to, second }, _, a, b) =>
      masked([extended(a, to, isSigned), reheld(b, holderOf(second), holderOf(to)), holderOf(to)[name]], to),
    (types, a, b) => shiftTerm(smtName, types, a, b),
    { poison: "range" },
  );
}

/** Shifts two values as one, the first being higher, by an amount of the type `second` modulo the size. */
function funnel(isLeft: boolean): ScalarOperator {
  return operator(
    "TTT>T",
    ({ to }, a, b, c) => {
      const size = BigInt(to.bits);
      return ((a << size) | b) >> (isLeft ? size - (c % size) : c % size);
    },
    ({ to, second }, context, a, b, c) => {
      const [t, amount] = [holderOf(to), holderOf(second)];
      return context.keep(t.kind, [a, b, reheld([c, amount.of(to.bits), amount.remU], amount, t)], (x, y, by) => {
        const rest = [t.of(to.bits - 1), by, t.sub];
        const high = isLeft ? [x, by, t.shl] : [x, t.of(1), t.shl, rest, t.shl];
        return masked([high, isLeft ? [y, t.of(1), t.shrU, rest] : [y, by], t.shrU, t.or], to);
      });
    },
    ({ to: { bits }, second }, a, b, c) => {
      const wide = Math.max(second.bits, 2 * bits);
      const by = smtResized(`(bvurem ${smtResized(c, second.bits, wide)} ${smtNumber(bits, wide)})`, wide, 2 * bits);
      return smtSlice(`(${isLeft ? "bvshl" : "bvlshr"} (concat ${a} ${b}) ${by})`, isLeft ? bits : 0, bits);
    },
  );
}

function rotation(name: "rotl" | "rotr"): ScalarOperator {
  const { fold, code, term } = funnel(name === "rotl") as Required<ScalarOperator>;
  return operator(
    "Tt>T",
    (types, a, b) => fold(types, a, a, b),
    (types, context, a, b) => {
      const t = holderOf(types.to);
      if (types.to.bits === t.bits) return [a, reheld(b, holderOf(types.second), t), t[name]];
      return context.keep(t.kind, [a], (x) => code(types, context, x, x, b));
    },
    (types, a, b) => term(types, a, a, b),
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
    ({ from, to }, a) => smtResized(a, from.bits, to.bits),
    { size },
  );
}

/** Swaps halves, then quarters, and so on down to parts of `unit` bits. */
function reversedCode(context: CodeContext, code: Wasm, type: ScalarType, unit: number): Wasm {
  const t = holderOf(type);
  let result = code;
  for (let step = t.bits / 2; step >= unit; step /= 2) {
    const mask = t.of(((1n << BigInt(t.bits)) - 1n) / ((1n << BigInt(step)) + 1n));
    result = context.keep(t.kind, [result], (x) => [
      [x, mask, t.and, t.of(step), t.shl],
      [x, t.of(step), t.shrU, mask, t.and, t.or],
    ]);
  }
  return masked([result, t.of(t.bits - unit * Math.ceil(type.bits / unit)), t.shrU], type);
}

/** A value's parts of `unit` bits, from the lowest. The last is filled up with zeros. */
function partsOf(value: Smt, { bits }: ScalarType, unit: number): Smt[] {
  const count = Math.ceil(bits / unit);
  return Array.from({ length: count }, (_, at) => smtSlice(smtResized(value, bits, count * unit), at * unit, unit));
}

function reversal(unit: number): ScalarOperator {
  return operator(
    "T>T",
    ({ to }, a) => {
      let result = 0n;
      for (let at = 0; at < to.bits; at += unit)
        result = (result << BigInt(unit)) | BigInt.asUintN(unit, a >> BigInt(at));
      return result;
    },
    ({ to }, context, a) => reversedCode(context, a, to, unit),
    ({ to }, a) =>
      smtSlice(
        partsOf(a, to, unit).reduce((high, low) => `(concat ${high} ${low})`),
        0,
        to.bits,
      ),
  );
}

/** How many of some bits come before the first 1. */
function zerosBefore(bits: readonly Smt[]): Smt {
  const { length } = bits;
  return bits.reduceRight(
    (later, bit, at) => `(ite (= ${bit} #b1) ${smtNumber(at, length)} ${later})`,
    smtNumber(length, length),
  );
}

export const BIT_OPERATORS: Readonly<Record<string, ScalarOperator>> = {
  and: bitwise("and", (a, b) => a & b),
  or: bitwise("or", (a, b) => a | b),
  xor: bitwise("xor", (a, b) => a ^ b),
  shl: shift("shl", "bvshl", (a, b) => a << b),
  srl: shift("shrU", "bvlshr", (a, b) => a >> b),
  sra: shift("shrS", "bvashr", (a, b) => a >> b),
  fshl: funnel(true),
  fshr: funnel(false),
  rotl: rotation("rotl"),
  rotr: rotation("rotr"),
  zext: resizing("wider"),
  anyext: resizing("wider"),
  trunc: resizing("narrower"),
  bitcast: resizing("same"),
  sext: operator(
    "a>a",
    ({ from }, a) => asNumber(a, from, true),
    ({ from, to }, _, a) => masked(to.bits > 32 ? extendedTo64(a, from, true) : signExtended(a, from), to),
    ({ from, to }, a) => smtResized(a, from.bits, to.bits, true),
    { size: "wider" },
  ),
  extract: operator(
    "aa>a",
    ({ from }, a, b) => (b < from.bits ? a >> b : undefined),
    ({ from, second, to }, _, a, b) => {
      const t = holderOf(from);
      return masked(reheld([a, reheld(b, holderOf(second), t), t.shrU], t, holderOf(to)), to);
    },
    (types, a, b) => smtSlice(shiftTerm("bvlshr", types, a, b), 0, types.to.bits),
    { size: "narrower", poison: "range" },
  ),
  concat: operator(
    "aa>a",
    ({ from }, a, b) => a | (b << BigInt(from.bits)),
    ({ from, second, to }, _, a, b) => {
      const t = holderOf(to);
      return [reheld(a, holderOf(from), t), reheld(b, holderOf(second), t), t.of(from.bits), t.shl, t.or];
    },
    (_, a, b) => `(concat ${b} ${a})`,
    { size: "sum" },
  ),
  ctpop: operator(
    "T>T",
    (_, a) => BigInt(a.toString(2).replaceAll("0", "").length),
    ({ to }, _, a) => [a, holderOf(to).popcnt],
    ({ to }, a) => {
      const size = bitLength(BigInt(to.bits));
      const ones = partsOf(a, to, 1).map((bit) => smtResized(bit, 1, size));
      return smtResized(`(bvadd ${smtNumber(0, size)} ${ones.join(" ")})`, size, to.bits);
    },
  ),
  cttz: operator(
    "T>T",
    ({ from }, a) => BigInt(a === 0n ? from.bits : bitLength(a & -a) - 1),
    ({ to }, _, a) => [a, holderOf(to).of(~to.mask), holderOf(to).or, holderOf(to).ctz],
    ({ to }, a) => zerosBefore(partsOf(a, to, 1)),
  ),
  ctlz: operator(
    "T>T",
    ({ from }, a) => BigInt(from.bits - bitLength(a)),
    ({ to }, _, a) => [a, holderOf(to).clz, holderOf(to).of(holderOf(to).bits - to.bits), holderOf(to).sub],
    ({ to }, a) => zerosBefore(partsOf(a, to, 1).reverse()),
  ),
  bitreverse: reversal(1),
  bswap: reversal(8),
};
