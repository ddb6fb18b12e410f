// Goes over whole expressions: to list their parts, to change some of them, or to find their values.
import type { OperatorTypes, ScalarOperator } from "../semantics/operator.ts";
import { OPERATORS } from "../semantics/operators.ts";
import { integerType } from "../semantics/scalar-types.ts";
import { type BitVector, unknownFunction } from "./expression.ts";
import { operate } from "./simplify.ts";
import { join, slice } from "./slices.ts";

/** Each once, after its arguments. The order depends only on the shape. */
export function partsInOrder(roots: readonly BitVector[]): BitVector[] {
  const seen = new Set<BitVector>();
  const order: BitVector[] = [];
  const pending = roots.toReversed().map((part) => ({ part, next: 0 }));
  for (let top = pending.at(-1); top; top = pending.at(-1)) {
    const { part } = top;
    if (top.next < part.args.length && !seen.has(part)) pending.push({ part: part.args[top.next++], next: 0 });
    else {
      pending.pop();
      if (seen.size < seen.add(part).size) order.push(part);
    }
  }
  return order;
}

export const variablesIn = (...roots: BitVector[]): BitVector[] =>
  partsInOrder(roots).filter(({ op }) => op === "variable");

/** The same operation on other arguments. */
export function withArguments(part: BitVector, args: readonly BitVector[]): BitVector {
  if (args.every((arg, index) => arg === part.args[index])) return part;
  if (part.op === "join") return join(args);
  if (part.op === "slice") return slice(args[0], part.offset, part.bits);
  if (part.op === "function") return unknownFunction(part.name, part.bits, args);
  return operate(part.op, part.types as OperatorTypes, args);
}

/** Gives a function that rebuilds expressions, with what `change` returns in place of a part. */
export function substitution(change: (part: BitVector) => BitVector | undefined): (root: BitVector) => BitVector {
  const rebuilt = new Map<BitVector, BitVector>();
  const rebuild = (part: BitVector): BitVector => {
    let result = rebuilt.get(part);
    if (result === undefined) {
      result = change(part) ?? withArguments(part, part.args.map(rebuild));
      rebuilt.set(part, result);
    }
    return result;
  };
  return rebuild;
}

/** Gives the value of a variable, or of a function of which nothing is known. */
export type Valuation = (part: BitVector, args: readonly bigint[]) => bigint;

/** Gives a function that finds the values of the roots, by folding. It may be called many times. */
export function evaluator(roots: readonly BitVector[]): (valuation: Valuation) => bigint[] {
  const order = partsInOrder(roots);
  const places = new Map(order.map((part, index) => [part, index]));
  const placeOf = (part: BitVector): number => places.get(part) as number;
  const values = order.map(({ value }) => value ?? 0n);
  const steps = order.flatMap((part, index) => {
    if (part.value !== undefined) return [];
    const compute = stepOf(part, part.args.map(placeOf), values);
    const { mask } = integerType(part.bits);
    return (valuation: Valuation): void => {
      values[index] = compute(valuation) & mask;
    };
  });
  const results = roots.map(placeOf);
  return (valuation) => {
    for (const step of steps) step(valuation);
    return results.map((index) => values[index]);
  };
}

function stepOf(part: BitVector, at: readonly number[], values: readonly bigint[]): (valuation: Valuation) => bigint {
  const [a, b = a, c = a] = at;
  const { op, types } = part;
  if (types) {
    const { fold } = OPERATORS.get(op) as ScalarOperator;
    return () => fold(types, values[a], values[b], values[c]) ?? 0n;
  }
  const [offset, sizes] = [BigInt(part.offset), part.args.map(({ bits }) => BigInt(bits))];
  if (op === "slice") return () => values[a] >> offset;
  if (op === "join") return () => at.reduceRight((high, place, index) => (high << sizes[index]) | values[place], 0n);
  return (valuation) =>
    valuation(
      part,
      at.map((place) => values[place]),
    );
}
