// Takes expressions apart and joins them, so that each arrangement of bits has one spelling.
import { integerType } from "../semantics/scalar-types.ts";
import { type BitVector, newExpression, number, shared } from "./expression.ts";
import { apply } from "./simplify.ts";

const BITWISE = new Set(["and", "or", "xor"]);
/** The low bits of their result depend only on the low bits of their operands. */
const WRAPPING = new Set(["add", "sub", "mul"]);

export function slice(whole: BitVector, offset: number, bits: number): BitVector {
  if (bits === whole.bits) return whole;
  if (whole.value === 0n) return number(0, bits);
  if (whole.value !== undefined) return number(whole.value >> BigInt(offset), bits);
  if (whole.op === "join") return join(partsWithin(whole, offset, bits));
  return shared("slice", offset * whole.bits + bits, [whole], () => {
    const { op, args } = whole;
    const same = (arg: BitVector): BitVector => slice(arg, offset, bits);
    if (op === "slice") return slice(args[0], whole.offset + offset, bits);
    if (op === "sext") return fill(args[0], bits);
    if (op === "select") return apply(op, args[0], same(args[1]), same(args[2]));
    if (BITWISE.has(op)) return apply(op, ...args.map(same));
    if (WRAPPING.has(op) && offset + bits < whole.bits)
      return slice(apply(op, ...args.map((arg) => slice(arg, 0, offset + bits))), offset, bits);
    return newExpression("slice", bits, { args: [whole], offset });
  });
}

function partsWithin({ args }: BitVector, offset: number, bits: number): BitVector[] {
  const parts: BitVector[] = [];
  let [index, at] = [0, 0];
  while (at + args[index].bits <= offset) at += args[index++].bits;
  for (; at < offset + bits; at += args[index++].bits) {
    const [from, to] = [Math.max(offset, at), Math.min(offset + bits, at + args[index].bits)];
    parts.push(slice(args[index], from - at, to - from));
  }
  return parts;
}

/** One bit, so many times. Every other extension is a join with this or with zeros. */
export function fill(bit: BitVector, bits: number): BitVector {
  if (bits === 1) return bit;
  if (bit.value !== undefined) return number(-bit.value, bits);
  const types = { from: integerType(1), second: integerType(1), to: integerType(bits) };
  return shared("fill", bits, [bit], () => newExpression("sext", bits, { args: [bit], types }));
}

/** The one bit that all of an expression's bits are, if there is one. */
export function repeatedBit(whole: BitVector): BitVector | undefined {
  if (whole.bits === 1) return whole;
  if (whole.value === 0n || whole.value === integerType(whole.bits).mask) return slice(whole, 0, 1);
  return whole.op === "sext" ? whole.args[0] : undefined;
}

export const partsOf = (whole: BitVector): readonly BitVector[] => (whole.op === "join" ? whole.args : [whole]);

/** The first is lowest. */
export function join(given: readonly BitVector[]): BitVector {
  if (given.length === 1) return given[0];
  const bits = given.reduce((sum, each) => sum + each.bits, 0);
  if (given.every(({ value }) => value === 0n)) return number(0, bits);
  if (given.every(({ value }) => value !== undefined))
    return number(
      given.reduceRight((high, low) => (high << BigInt(low.bits)) | (low.value as bigint), 0n),
      bits,
    );
  const parts: BitVector[] = [];
  for (const each of given) {
    for (let part of partsOf(each)) {
      for (let both: BitVector | undefined; parts.length > 0; part = both, parts.pop()) {
        both = merged(parts[parts.length - 1], part);
        if (both === undefined) break;
      }
      parts.push(part);
    }
  }
  return parts.length === 1 ? parts[0] : shared("join", 0, parts, () => newExpression("join", bits, { args: parts }));
}

function merged(low: BitVector, high: BitVector): BitVector | undefined {
  const bits = low.bits + high.bits;
  if (low.value !== undefined && high.value !== undefined)
    return number(low.value | (high.value << BigInt(low.bits)), bits);
  if (high.op === "slice" && high.offset >= low.bits) {
    const [whole, offset] = [high.args[0], high.offset - low.bits];
    const both = slice(whole, offset, low.bits) === low ? slice(whole, offset, bits) : undefined;
    if (both) return both.op === "join" ? undefined : both;
  }
  const bit = repeatedBit(low);
  return bit && bit === repeatedBit(high) ? fill(bit, bits) : undefined;
}

export function resize(value: BitVector, bits: number, isSigned = false): BitVector {
  if (bits <= value.bits) return slice(value, 0, bits);
  return join([value, fill(isSigned ? slice(value, value.bits - 1, 1) : number(0, 1), bits - value.bits)]);
}

/** An expression's parts of one size, from the lowest. */
export function split(whole: BitVector, bits: number): BitVector[] {
  if (whole.op === "join" && whole.args.every((part) => part.bits === bits)) return [...whole.args];
  if (whole.value === 0n) return Array(Math.floor(whole.bits / bits)).fill(number(0, bits));
  const parts: BitVector[] = [];
  for (let offset = 0; offset + bits <= whole.bits; offset += bits) parts.push(slice(whole, offset, bits));
  return parts;
}

/** `whole`, with `part` in place of its bits from `offset` up. */
export function replace(whole: BitVector, offset: number, part: BitVector): BitVector {
  const end = offset + part.bits;
  const below = offset > 0 ? [slice(whole, 0, offset)] : [];
  return join([...below, part, ...(end < whole.bits ? [slice(whole, end, whole.bits - end)] : [])]);
}

/** Two expressions of one size, cut wherever either is joined. */
export function alongside(a: BitVector, b: BitVector): [BitVector, BitVector][] {
  const [left, right] = [partsOf(a), partsOf(b)];
  const pairs: [BitVector, BitVector][] = [];
  for (let i = 0, j = 0, inLeft = 0, inRight = 0; i < left.length; ) {
    const bits = Math.min(left[i].bits - inLeft, right[j].bits - inRight);
    pairs.push([slice(left[i], inLeft, bits), slice(right[j], inRight, bits)]);
    inLeft = (inLeft + bits) % left[i].bits;
    inRight = (inRight + bits) % right[j].bits;
    if (inLeft === 0) i++;
    if (inRight === 0) j++;
  }
  return pairs;
}
