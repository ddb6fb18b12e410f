// What the prelude's operations compute. Constant folding, the pattern checker and the interpreter all use this.

import type { Node } from "../../../runtime/match/node.ts";
import { fromLanes, laneOf, splatValue, type ValueType } from "../../../runtime/match/value-type.ts";
import { type ScalarOperator, truth } from "../../semantics/operator.ts";
import { OPERATORS } from "../../semantics/operators.ts";
import { floatOfSize, integerType, type ScalarType } from "../../semantics/scalar-types.ts";
import { signBitsOf } from "./bit-counts.ts";

/** Undefined is poison. `width` is that of the first operand's lanes. */
type LaneOperator = (width: number, a: bigint, b: bigint, c: bigint) => bigint | undefined;

/** A description may declare any other name as an operation of its own. */
const ON_INTEGERS = `add sub mul mulhu mulhs and or xor shl srl sra umin umax smin smax seteq setne setult setule setlt setle
  select zext anyext sext ctpop cttz bitreverse fneg`;
const ON_FLOATS = "fadd fsub fmul fma";

/** Of these operators, only a conversion has a result of another type, and its folding does not depend on that. */
function shared(name: string, typeOf: (width: number) => ScalarType | undefined): LaneOperator {
  const { fold } = OPERATORS.get(name) as ScalarOperator;
  return (width, a, b, c) => {
    const type = typeOf(width);
    return type && fold({ from: type, second: type, to: type }, a, b, c);
  };
}

const LANE_OPERATORS = new Map<string, LaneOperator>([
  ...ON_INTEGERS.split(/\s+/).map((name) => [name, shared(name, integerType)] as const),
  ...ON_FLOATS.split(" ").map((name) => [name, shared(name, floatOfSize)] as const),
  ["vtrunc", shared("trunc", integerType)],
  // Of a value that is known, everything is known.
  ["width", (width) => BigInt(width)],
  ["known_zeros", (_, a) => ~a],
  ["sign_bits", (width, a) => BigInt(signBitsOf(a, width))],
]);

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
