// What the prelude's operations compute. Constant folding, the pattern checker and the interpreter all use this.
import { floatBits, fusedMultiplyAdd, toFloat } from "./floats.ts";
import type { Node } from "./node.ts";
import { fromLanes, laneOf, splatValue, type ValueType } from "./value-type.ts";

/** Undefined is poison. `width` is that of the first operand's lanes. */
type LaneOperator = (width: number, a: bigint, b: bigint, c: bigint) => bigint | undefined;

const signed = BigInt.asIntN;
const truth = (holds: boolean): bigint => (holds ? 1n : 0n);
const pick = (a: bigint, b: bigint, isFirst: boolean): bigint => (isFirst ? a : b);
const float =
  (compute: (a: number, b: number, c: number) => number): LaneOperator =>
  (width, a, b, c) =>
    width === 32 ? floatBits(compute(toFloat(a), toFloat(b), toFloat(c ?? 0n))) : undefined;

export function bitLength(value: bigint): number {
  if (value <= 0xffffffffn) return 32 - Math.clz32(Number(value));
  return value <= 0xffffffffffffffffn ? 64 - Math.clz32(Number(value >> 32n)) : value.toString(2).length;
}

export function trailingZeros(value: bigint, width: number): number {
  return value === 0n ? width : bitLength(value & -value) - 1;
}

export function signBitsOf(value: bigint, width: number): number {
  const number = signed(width, value);
  return width - bitLength(number < 0n ? ~number : number);
}

const LANE_OPERATORS = new Map<string, LaneOperator>(
  Object.entries({
    add: (_, a, b) => a + b,
    sub: (_, a, b) => a - b,
    mul: (_, a, b) => a * b,
    mulhu: (width, a, b) => (a * b) >> BigInt(width),
    mulhs: (width, a, b) => (signed(width, a) * signed(width, b)) >> BigInt(width),
    and: (_, a, b) => a & b,
    or: (_, a, b) => a | b,
    xor: (_, a, b) => a ^ b,
    shl: (width, a, b) => (b < width ? a << b : undefined),
    srl: (width, a, b) => (b < width ? a >> b : undefined),
    sra: (width, a, b) => (b < width ? signed(width, a) >> b : undefined),
    umin: (_, a, b) => pick(a, b, a < b),
    umax: (_, a, b) => pick(a, b, a > b),
    smin: (width, a, b) => pick(a, b, signed(width, a) < signed(width, b)),
    smax: (width, a, b) => pick(a, b, signed(width, a) > signed(width, b)),
    seteq: (_, a, b) => truth(a === b),
    setne: (_, a, b) => truth(a !== b),
    setult: (_, a, b) => truth(a < b),
    setule: (_, a, b) => truth(a <= b),
    setlt: (width, a, b) => truth(signed(width, a) < signed(width, b)),
    setle: (width, a, b) => truth(signed(width, a) <= signed(width, b)),
    select: (_, a, b, c) => (a === 0n ? c : b),
    zext: (_, a) => a,
    anyext: (_, a) => a,
    sext: (width, a) => signed(width, a),
    vtrunc: (_, a) => a,
    ctpop: (_, a) => BigInt(a.toString(2).replaceAll("0", "").length),
    cttz: (width, a) => BigInt(trailingZeros(a, width)),
    bitreverse: (width, a) => BigInt(`0b${[...a.toString(2).padStart(width, "0")].reverse().join("")}`),
    fadd: float((a, b) => a + b),
    fsub: float((a, b) => a - b),
    fmul: float((a, b) => a * b),
    fma: float(fusedMultiplyAdd),
    fneg: (width, a) => a ^ (1n << BigInt(width - 1)),
    // Of a value that is known, everything is known.
    width: (width) => BigInt(width),
    known_zeros: (_, a) => ~a,
    sign_bits: (width, a) => BigInt(signBitsOf(a, width)),
  } satisfies Record<string, LaneOperator>),
);

type WholeOperator = (type: ValueType, values: readonly bigint[], types: readonly ValueType[]) => bigint;

const WHOLE_OPERATORS = new Map<string, WholeOperator>(
  Object.entries({
    bitcast: (_, [value]) => value,
    after: (_, [, value]) => value,
    size_of: (_, __, [{ bits }]) => BigInt(bits),
    extract: (_, [value, offset]) => value >> offset,
    concat: (_, values, types) => values.reduceRight((high, low, at) => (high << BigInt(types[at].bits)) | low, 0n),
    splat: (type, [value]) => fromLanes(type, () => value),
  } satisfies Record<string, WholeOperator>),
);

const QUERIES = new Map<string, (node: Node) => bigint>(
  Object.entries({
    known_zeros: ({ zeros }: Node) => zeros,
    sign_bits: ({ signBits }: Node) => BigInt(signBits),
    width: ({ type }: Node) => splatValue(type, BigInt(type.laneBits)),
    size_of: ({ type }: Node) => BigInt(type.bits),
    no_carry: ({ data }: Node) => truth(data === "nuw"),
  }),
);

/** Whether an operation asks what is known of a node, and so folds whatever the node is. */
export function isQuery(op: string): boolean {
  return QUERIES.has(op);
}

export function answerQuery(op: string, node: Node): bigint | undefined {
  return QUERIES.get(op)?.(node);
}

export function isLanewise(op: string): boolean {
  return LANE_OPERATORS.has(op);
}

export function canEvaluate(op: string): boolean {
  return LANE_OPERATORS.has(op) || WHOLE_OPERATORS.has(op);
}

/** Undefined if any lane is poison, or the operation is not one of these. */
export function evaluate(
  op: string,
  type: ValueType,
  values: readonly bigint[],
  types: readonly ValueType[],
): bigint | undefined {
  const operator = LANE_OPERATORS.get(op);
  if (operator === undefined) {
    const whole = WHOLE_OPERATORS.get(op)?.(type, values, types);
    return whole === undefined ? undefined : whole & type.mask;
  }
  const width = types[0].laneBits;
  if (type.lanes === 1) {
    const result = operator(width, values[0], values[1], values[2]);
    return result === undefined ? undefined : result & type.mask;
  }
  const lanes = Array.from({ length: type.lanes }, (_, lane) => {
    const [a, b, c] = values.map((value, at) => (types[at].lanes === 1 ? value : laneOf(value, types[at], lane)));
    return operator(width, a, b, c);
  });
  return lanes.includes(undefined) ? undefined : fromLanes(type, (lane) => lanes[lane] ?? 0n);
}
