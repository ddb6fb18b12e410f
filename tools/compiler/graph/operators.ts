// What the selector's operations compute: the table's operators on each lane, and a few that work on whole values.

import { mapList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { fromLanes, laneOf, splatValue, type ValueType } from "../../../runtime/match/value-type.ts";
import { memoize } from "../../../runtime/memo.ts";
import { type OperatorTypes, operator, type ScalarOperator, type TypeLetter, truth } from "../../semantics/operator.ts";
import { OPERATORS } from "../../semantics/operators.ts";
import { floatOfSize, integerType, type ScalarType } from "../../semantics/scalar-types.ts";
import { signBitsOf } from "./bit-counts.ts";

/** Of a value that is known, everything is known. */
const ON_CONSTANTS = new Map<string, ScalarOperator>([
  ["width", operator("T>T", ({ from }) => BigInt(from.bits))],
  ["known_zeros", operator("T>T", (_, a) => ~a)],
  ["sign_bits", operator("T>T", ({ from }, a) => BigInt(signBitsOf(a, from.bits)))],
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

/** The operator that an operation applies to each lane. One that is only approximate is left to the hardware. */
export function laneOperatorOf(op: string): ScalarOperator | undefined {
  const found = WHOLE_OPERATORS.has(op) ? undefined : OPERATORS.get(op === "vtrunc" ? "trunc" : op);
  return found?.term ? found : ON_CONSTANTS.get(op);
}

export function isLanewise(op: string): boolean {
  return laneOperatorOf(op) !== undefined;
}

/** The types of an operation's lanes. Undefined if it needs a float of a size that none has. */
export function laneTypes(
  { operands, result }: ScalarOperator,
  type: ValueType,
  types: readonly ValueType[],
): OperatorTypes | undefined {
  const from = laneType(operands[0], types[0]);
  const to = laneType(result, type);
  return from && to && { from, second: types.length > 1 ? integerType(types[1].laneBits) : from, to };
}

function laneType(letter: TypeLetter, { laneBits }: ValueType): ScalarType | undefined {
  return letter === "F" || letter === "f" ? floatOfSize(laneBits) : integerType(laneBits);
}

/** Gives undefined if any lane is poison. */
export type OperationEvaluator = (
  type: ValueType,
  values: readonly bigint[],
  types: readonly ValueType[],
) => bigint | undefined;

/** Each caller that has its own is quicker, since it mostly comes with the types that it had before. */
export function newEvaluator(op: string): OperationEvaluator | undefined {
  const whole = WHOLE_OPERATORS.get(op);
  if (whole) return (type, values, types) => whole(type, values, types) & type.mask;
  const entry = laneOperatorOf(op);
  if (entry === undefined) return undefined;
  let [lastResult, lastFirst, lastSecond]: (ValueType | undefined)[] = [];
  let each: OperatorTypes | undefined;
  return (type, values, types) => {
    // A description may have an operation of its own by this name, with other operands.
    if (values.length !== entry.operands.length) return undefined;
    const second = types.length > 1 ? types[1] : undefined;
    if (type !== lastResult || types[0] !== lastFirst || second !== lastSecond) {
      each = laneTypes(entry, type, types);
      lastResult = type;
      lastFirst = types[0];
      lastSecond = second;
    }
    if (each === undefined) return undefined;
    if (type.lanes !== 1) return foldEachLane(entry, each, type, values, types);
    const result = entry.fold(each, values[0], second ? values[1] : 0n, values.length > 2 ? values[2] : 0n);
    return result === undefined ? undefined : result & type.mask;
  };
}

export const evaluatorOf = memoize(newEvaluator);

function foldEachLane(
  entry: ScalarOperator,
  each: OperatorTypes,
  type: ValueType,
  values: readonly bigint[],
  types: readonly ValueType[],
): bigint | undefined {
  const operand = (at: number, lane: number): bigint =>
    at >= values.length ? 0n : types[at].lanes === 1 ? values[at] : laneOf(values[at], types[at], lane);
  let isPoison = false;
  const value = fromLanes(type, (lane) => {
    const result = entry.fold(each, operand(0, lane), operand(1, lane), operand(2, lane));
    isPoison ||= result === undefined;
    return result ?? 0n;
  });
  return isPoison ? undefined : value;
}

/** The value of an operation whose arguments are constants, or that asks what is known of one. */
export function foldConstants(op: string, type: ValueType, args: readonly Node[]): bigint | undefined {
  const query = args.length === 1 ? QUERIES.get(op) : undefined;
  if (query) return query(args[0]);
  for (let index = 0; index < args.length; index++) if (args[index].op !== "imm") return undefined;
  return evaluatorOf(op)?.(type, mapList(args, bitsOfNode), mapList(args, typeOfNode));
}

const bitsOfNode = ({ value }: Node): bigint => value;
const typeOfNode = ({ type }: Node): ValueType => type;
