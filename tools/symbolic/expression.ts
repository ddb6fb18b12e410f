// Values that are not known yet, as a graph of operators on bit vectors. Equal expressions are one object.
import { remember } from "../../runtime/memo.ts";
import type { OperatorTypes } from "../semantics/operator.ts";
import { integerType } from "../semantics/scalar-types.ts";

export interface BitVector {
  /** It is higher than those of its arguments. */
  readonly id: number;
  /** One of the table's operators, or `number`, `variable`, `function`, `slice` or `join`. A join's first part is lowest. */
  readonly op: string;
  readonly bits: number;
  readonly args: readonly BitVector[];
  /** A number's bits. */
  readonly value: bigint | undefined;
  /** Where a slice starts. */
  readonly offset: number;
  /** A variable's or a function's. */
  readonly name: string;
  /** An operator's. */
  readonly types: OperatorTypes | undefined;
}

/** How an expression was asked for. Those with one hash form a list. */
interface SharedExpression {
  readonly head: string;
  readonly detail: number;
  readonly args: readonly BitVector[];
  readonly result: BitVector;
  readonly next: SharedExpression | undefined;
}

let known = new Map<number, SharedExpression>();
let variables = new Map<string, BitVector>();
/** By size. Small values are keyed as numbers, which are quicker to find. */
let numbers: Map<bigint | number, BitVector>[] = [];
let count = 0;

/** Frees their memory. Those that are still in use stay valid, but are no longer shared. */
export function forgetExpressions(): void {
  [known, variables, numbers] = [new Map(), new Map(), []];
}

export function newExpression(op: string, bits: number, parts: Partial<BitVector>): BitVector {
  const { args = [], value, offset = 0, name = "", types } = parts;
  return { id: count++, op, bits, args, value, offset, name, types };
}

function areSame(a: readonly BitVector[], b: readonly BitVector[]): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return a.length === b.length;
}

/** What `make` gave when it was first asked for with this head, detail and arguments. */
export function shared(head: string, detail: number, args: readonly BitVector[], make: () => BitVector): BitVector {
  let hash = detail + head.length;
  for (let at = 0; at < args.length; at++) hash = (Math.imul(hash, 0x9e3779b1) + args[at].id) & 0x3fffffff;
  for (let each = known.get(hash); each; each = each.next)
    if (each.detail === detail && each.head === head && areSame(each.args, args)) return each.result;
  const result = make();
  known.set(hash, { head, detail, args, result, next: known.get(hash) });
  return result;
}

const MOST_SMALL = 2 ** 30;

export function number(given: bigint | number, bits: number): BitVector {
  numbers[bits] ??= new Map();
  const found = typeof given === "number" ? numbers[bits].get(given) : undefined;
  if (found) return found;
  const value = BigInt.asUintN(bits, BigInt(given));
  const key = value < MOST_SMALL ? Number(value) : value;
  const result = numbers[bits].get(key) ?? newExpression("number", bits, { value });
  numbers[bits].set(key, result);
  if (given === -1) numbers[bits].set(given, result);
  return result;
}

export function variable(name: string, bits: number): BitVector {
  return remember(variables, `${name} ${bits}`, () => newExpression("variable", bits, { name }));
}

/** A function of which only this is known: the same arguments give the same result. */
export function unknownFunction(name: string, bits: number, args: readonly BitVector[]): BitVector {
  return shared(`@${name}`, bits, args, () => newExpression("function", bits, { name, args }));
}

export const isZero = ({ value }: BitVector): boolean => value === 0n;
export const isAllOnes = ({ value, bits }: BitVector): boolean => value === integerType(bits).mask;
