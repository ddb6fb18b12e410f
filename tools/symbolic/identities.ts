// What each operator comes to on operands of some shapes. A commutative operator's constant is its second operand.
import { integerType } from "../semantics/scalar-types.ts";
import { type BitVector, isAllOnes, isZero, number } from "./expression.ts";
import { allOf, apply, choose, equals, not, plus } from "./simplify.ts";
import { alongside, fill, join, partsOf, repeatedBit, resize, slice } from "./slices.ts";

/** `bits` is the size of the result. */
type OperatorIdentity = (a: BitVector, b: BitVector, c: BitVector, bits: number) => BitVector | undefined;

/** A mask with more runs of equal bits than this is kept as it is. */
const MOST_RUNS = 8;
/** And so is a sum of more terms than this. */
const MOST_TERMS = 4;

const inverseOf = ({ op, args }: BitVector): BitVector | undefined =>
  op === "xor" && isAllOnes(args[1]) ? args[0] : undefined;

/** An expression as another one plus a constant. */
export function withOffset(sum: BitVector): [BitVector, bigint] {
  return sum.op === "add" && sum.args[1].value !== undefined ? [sum.args[0], sum.args[1].value] : [sum, 0n];
}

function bitwise(op: "and" | "or" | "xor"): OperatorIdentity {
  return (a, b, _, bits) => {
    if (a === b) return op === "xor" ? number(0, bits) : a;
    if (isZero(b)) return op === "and" ? b : a;
    if (isAllOnes(b) && op !== "xor") return op === "and" ? a : b;
    if (inverseOf(a) === b || inverseOf(b) === a) return number(op === "and" ? 0 : -1, bits);
    if (a.op === "join" || b.op === "join") return join(alongside(a, b).map((pair) => apply(op, ...pair)));
    const [first, second] = [repeatedBit(a), repeatedBit(b)];
    if (bits > 1 && first && second) return fill(apply(op, first, second), bits);
    if (b.value === undefined) return undefined;
    if (a.op === op && a.args[1].value !== undefined) return apply(op, a.args[0], apply(op, a.args[1], b));
    const runs = b.value.toString(2).padStart(bits, "0").match(/0+|1+/g)?.reverse() ?? [];
    if (op === "xor" || runs.length > MOST_RUNS) return undefined;
    let offset = 0;
    const parts = runs.map(({ length }) => {
      offset += length;
      return apply(op, slice(a, offset - length, length), slice(b, offset - length, length));
    });
    return join(parts);
  };
}

function shift(op: "shl" | "srl" | "sra"): OperatorIdentity {
  return (a, b, _, bits) => {
    if (isZero(a)) return a;
    if (b.value === undefined) return b.bits === bits ? undefined : apply(op, a, resize(b, bits));
    if (b.value === 0n || b.value >= bits) return b.value === 0n ? a : number(0, bits);
    const by = Number(b.value);
    if (op === "shl") return join([number(0, by), slice(a, 0, bits - by)]);
    return resize(slice(a, by, bits - by), bits, op === "sra");
  };
}

/** Its terms, or more than `MOST_TERMS` things. */
function termsOf(sum: BitVector): BitVector[] {
  const terms = [sum];
  for (let at = 0; at < terms.length && terms.length <= MOST_TERMS; ) {
    if (terms[at].op === "add") terms.splice(at, 1, ...terms[at].args);
    else at++;
  }
  return terms;
}

function add(a: BitVector, b: BitVector): BitVector | undefined {
  const [[x, first], [y, second]] = [withOffset(a), withOffset(b)];
  if (b.value !== undefined) return isZero(b) ? a : first === 0n ? undefined : plus(x, first + b.value);
  if (first !== 0n || second !== 0n) return plus(apply("add", x, y), first + second);
  // A sum of several is spelt in the order of its terms, so that it does not matter how they were grouped.
  const terms = [a, b].flatMap(termsOf).sort((p, q) => p.id - q.id);
  const last = terms[terms.length - 1];
  if (terms.length > MOST_TERMS || a === last || b === last) return undefined;
  return terms.reduce((sum, term) => apply("add", sum, term));
}

/** A factor's low zeros are those of the product. */
function multiply(a: BitVector, b: BitVector, _: BitVector, bits: number): BitVector | undefined {
  if (b.value === 0n || b.value === 1n) return b.value === 0n ? b : a;
  for (const [factor, other] of [
    [a, b],
    [b, a],
  ]) {
    const { value, bits: size } = partsOf(factor)[0];
    const zeros = value === undefined ? 0 : value === 0n ? size : (value & -value).toString(2).length - 1;
    if (zeros > 0)
      return join([number(0, zeros), apply("mul", slice(factor, zeros, bits - zeros), slice(other, 0, bits - zeros))]);
  }
  return undefined;
}

function highProduct(isSigned: boolean): OperatorIdentity {
  return (a, b, _, bits) =>
    slice(apply("mul", resize(a, 2 * bits, isSigned), resize(b, 2 * bits, isSigned)), bits, bits);
}

/** How few of its low bits an expression is an extension of. */
function significantBits(whole: BitVector, isSigned: boolean): number {
  const top = partsOf(whole).at(-1) as BitVector;
  const rest = whole.bits - top.bits;
  const isExtension = rest > 0 && top === fill(isSigned ? slice(whole, rest - 1, 1) : number(0, 1), top.bits);
  return isExtension ? rest : whole.bits;
}

/** Extended numbers are divided before they are extended. Only the least over -1 then gives another quotient. */
function division(op: "udiv" | "urem" | "sdiv" | "srem"): OperatorIdentity {
  const isSigned = op.startsWith("s");
  return (a, b, _, bits) => {
    if (!isSigned && b.value && (b.value & (b.value - 1n)) === 0n)
      return op === "urem"
        ? apply("and", a, plus(b, -1))
        : apply("srl", a, number(b.value.toString(2).length - 1, bits));
    const size = Math.max(significantBits(a, isSigned), significantBits(b, isSigned));
    if (size === bits) return undefined;
    const narrow = resize(apply(op, slice(a, 0, size), slice(b, 0, size)), bits, isSigned);
    const half = 1n << BigInt(size - 1);
    const overflows = allOf([equals(slice(a, 0, size), half), equals(slice(b, 0, size), -1)]);
    return op === "sdiv" ? choose(overflows, number(half, bits), narrow) : narrow;
  };
}

function equal(a: BitVector, b: BitVector): BitVector | undefined {
  if (a === b) return number(1, 1);
  if (a.bits === 1) return not(apply("xor", a, b));
  if (a.op === "join" || b.op === "join") return allOf(alongside(a, b).map((pair) => apply("seteq", ...pair)));
  const bits = [repeatedBit(a), repeatedBit(b)];
  if (bits[0] && bits[1]) return apply("seteq", bits[0], bits[1]);
  const [[x, first], [y, second]] = [withOffset(a), withOffset(b)];
  if (x === y) return number(0, 1);
  if (first === 0n && second === 0n) return undefined;
  if (b.value !== undefined) return apply("seteq", x, plus(b, -first));
  // The constant goes with the later of the two, which is then the second operand.
  if (x.id > y.id) return apply("seteq", y, plus(x, first - second));
  return first === 0n ? undefined : apply("seteq", x, plus(y, second - first));
}

/** The least or the greatest value that an expression's constant parts allow. */
function bound(whole: BitVector, isGreatest: boolean): bigint {
  return partsOf(whole).reduceRight(
    (high, { value, bits }) => (high << BigInt(bits)) | (value ?? (isGreatest ? integerType(bits).mask : 0n)),
    0n,
  );
}

function below(a: BitVector, b: BitVector): BitVector | undefined {
  if (a === b || bound(a, false) >= bound(b, true)) return number(0, 1);
  return bound(a, true) < bound(b, false) ? number(1, 1) : undefined;
}

function select(c: BitVector, a: BitVector, b: BitVector, bits: number): BitVector | undefined {
  if (c.value !== undefined || a === b) return isZero(c) ? b : a;
  const inverse = inverseOf(c);
  if (inverse) return choose(inverse, b, a);
  if (isAllOnes(a) && isZero(b)) return fill(c, bits);
  if (isZero(a) && isAllOnes(b)) return fill(not(c), bits);
  if (a.op === "select" && a.args[0] === c) return choose(c, a.args[1], b);
  return b.op === "select" && b.args[0] === c ? choose(c, a, b.args[2]) : undefined;
}

const resized: OperatorIdentity = (a, _, __, bits) => resize(a, bits);

export const IDENTITIES: ReadonlyMap<string, OperatorIdentity> = new Map(
  Object.entries({
    ...{ and: bitwise("and"), or: bitwise("or"), xor: bitwise("xor") },
    ...{ shl: shift("shl"), srl: shift("srl"), sra: shift("sra") },
    ...{ add, mul: multiply, mulhu: highProduct(false), mulhs: highProduct(true) },
    ...{ udiv: division("udiv"), urem: division("urem"), sdiv: division("sdiv"), srem: division("srem") },
    ...{ zext: resized, anyext: resized, trunc: resized, bitcast: resized, seteq: equal, setult: below, select },
    sub: (a, b, _, bits) => (a === b ? number(0, bits) : b.value === undefined ? undefined : plus(a, -b.value)),
    sext: (a, _, __, bits) => resize(a, bits, true),
    extract: (a, b, _, bits) => slice(apply("srl", a, b), 0, bits),
    concat: (a, b) => join([a, b]),
    setne: (a, b) => not(apply("seteq", a, b)),
    setule: (a, b) => not(apply("setult", b, a)),
    setle: (a, b) => not(apply("setlt", b, a)),
    fneg: (a, _, __, bits) => apply("xor", a, number(1n << BigInt(bits - 1), bits)),
    fabs: (a, _, __, bits) => apply("and", a, number(~(1n << BigInt(bits - 1)), bits)),
  } satisfies Record<string, OperatorIdentity>),
);
