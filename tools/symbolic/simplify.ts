// Applies the table's operators to expressions. Constants fold, and identities bring what is equal to one spelling.
import type { OperatorTypes, ScalarOperator } from "../semantics/operator.ts";
import { OPERATORS } from "../semantics/operators.ts";
import { integerType } from "../semantics/scalar-types.ts";
import { type BitVector, isZero, newExpression, number, shared } from "./expression.ts";
import { IDENTITIES } from "./identities.ts";

const COMMUTATIVE = new Set("add mul and or xor umin umax smin smax seteq uaddsat saddsat fadd fmul fma".split(" "));

export const isOnFloats = ({ operands, result }: ScalarOperator): boolean =>
  result === "f" || operands[0] === "F" || operands[0] === "f";

/** For an operator on integers whose result's type follows from its operands'. */
export function apply(op: string, ...args: BitVector[]): BitVector {
  const from = integerType(args[0].bits);
  const second = args.length > 1 ? integerType(args[1].bits) : from;
  const to = OPERATORS.get(op)?.result === "c" ? integerType(1) : op === "select" ? second : from;
  return operate(op, { from, second, to }, args);
}

/** Where the operator gives poison, the result means nothing: see `isPoison`. */
export function operate(op: string, types: OperatorTypes, given: readonly BitVector[]): BitVector {
  const entry = OPERATORS.get(op) as ScalarOperator;
  const { bits } = types.to;
  const a = given[0];
  const b = given[1] ?? a;
  const c = given[2] ?? a;
  if (a.value !== undefined && b.value !== undefined && c.value !== undefined)
    return number(entry.fold(types, a.value, b.value, c.value) ?? 0n, bits);
  const isReversed = a.value !== undefined || (b.value === undefined && a.id > b.id);
  const args = isReversed && COMMUTATIVE.has(op) ? [b, a, ...given.slice(2)] : given;
  const head = isOnFloats(entry) ? `${op} ${types.from.name} ${types.to.name}` : op;
  return shared(
    head,
    bits,
    args,
    () => IDENTITIES.get(op)?.(args[0], args[1], args[2], bits) ?? newExpression(op, bits, { args, types }),
  );
}

export function isPoison(op: string, [first, second]: readonly BitVector[]): BitVector {
  const { poison } = OPERATORS.get(op) as ScalarOperator;
  if (poison === "zero") return equals(second, 0);
  return poison === "range" ? not(isBelow(second, first.bits)) : number(0, 1);
}

export const not = (value: BitVector): BitVector => apply("xor", value, number(-1, value.bits));
export const equals = (a: BitVector, b: bigint | number): BitVector => apply("seteq", a, number(b, a.bits));
export const plus = (a: BitVector, b: bigint | number): BitVector => apply("add", a, number(b, a.bits));

export function isBelow(value: BitVector, bound: number): BitVector {
  return bound > integerType(value.bits).mask ? number(1, 1) : apply("setult", value, number(bound, value.bits));
}

export function choose(condition: BitVector, yes: BitVector, no: BitVector): BitVector {
  if (condition.value !== undefined) return isZero(condition) ? no : yes;
  return apply("select", condition, yes, no);
}

export function allOf(conditions: Iterable<BitVector>): BitVector {
  return [...new Set(conditions)].reduce((all, each) => apply("and", all, each), number(1, 1));
}

export function anyOf(conditions: Iterable<BitVector>): BitVector {
  return [...new Set(conditions)].reduce((any, each) => apply("or", any, each), number(0, 1));
}
