// What the prelude's operations compute. Constant folding, the pattern checker and the interpreter all use this.

import type { Node } from "../../../runtime/match/node.ts";
import { fromLanes, laneOf, splatValue, type ValueType } from "../../../runtime/match/value-type.ts";
import { countOnes, signBitsOf, trailingZeros } from "./bit-counts.ts";
import { floatBits, fusedMultiplyAdd, toFloat } from "./floats.ts";

/** Undefined is poison. `width` is that of the first operand's lanes. */
type LaneOperator = (width: number, a: bigint, b: bigint, c: bigint) => bigint | undefined;

const signed = BigInt.asIntN;
const truth = (holds: boolean): bigint => (holds ? 1n : 0n);
const pick = (a: bigint, b: bigint, isFirst: boolean): bigint => (isFirst ? a : b);
const float =
  (compute: (a: number, b: number, c: number) => number): LaneOperator =>
  (width, a, b, c) =>
    width === 32 ? floatBits(compute(toFloat(a), toFloat(b), toFloat(c))) : undefined;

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
    ctpop: (_, a) => BigInt(countOnes(a)),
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

/** What an operation says of a node, if it asks what is known of one, and so folds whatever the node is. */
export function queryOf(op: string): ((node: Node) => bigint) | undefined {
  return QUERIES.get(op);
}

export function isLanewise(op: string): boolean {
  return LANE_OPERATORS.has(op);
}

/** Gives undefined if any lane is poison. */
export type OperationEvaluator = (
  type: ValueType,
  values: readonly bigint[],
  types: readonly ValueType[],
) => bigint | undefined;

const EVALUATORS = new Map<string, OperationEvaluator>();
for (const [op, operator] of WHOLE_OPERATORS)
  EVALUATORS.set(op, (type, values, types) => operator(type, values, types) & type.mask);
for (const [op, operator] of LANE_OPERATORS) {
  EVALUATORS.set(op, (type, values, types) => {
    if (type.lanes > 1) return evaluateLanes(operator, type, values, types);
    const result = operator(types[0].laneBits, values[0], values.at(1) ?? 0n, values.at(2) ?? 0n);
    return result === undefined ? undefined : result & type.mask;
  });
}

function evaluateLanes(
  operator: LaneOperator,
  type: ValueType,
  values: readonly bigint[],
  types: readonly ValueType[],
): bigint | undefined {
  const operand = (at: number, lane: number): bigint =>
    at >= values.length ? 0n : types[at].lanes === 1 ? values[at] : laneOf(values[at], types[at], lane);
  let isPoison = false;
  const value = fromLanes(type, (lane) => {
    const result = operator(types[0].laneBits, operand(0, lane), operand(1, lane), operand(2, lane));
    isPoison ||= result === undefined;
    return result ?? 0n;
  });
  return isPoison ? undefined : value;
}

export function evaluatorOf(op: string): OperationEvaluator | undefined {
  return EVALUATORS.get(op);
}

/** The value of an operation whose arguments are constants, or that asks what is known of one. */
export function foldConstants(op: string, type: ValueType, args: readonly Node[]): bigint | undefined {
  const query = args.length === 1 ? QUERIES.get(op) : undefined;
  if (query) return query(args[0]);
  for (let index = 0; index < args.length; index++) if (args[index].op !== "imm") return undefined;
  const values: bigint[] = [];
  const types: ValueType[] = [];
  for (const arg of args) {
    values.push(arg.value);
    types.push(arg.type);
  }
  return EVALUATORS.get(op)?.(type, values, types);
}
