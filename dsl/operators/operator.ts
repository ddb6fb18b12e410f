// An operator is one table entry. Most are strict: a signature, and a function of operands that all have values.
import type { Span } from "../../runtime/diagnostics/index.ts";
import { derived, type Expr, expectKnownType, mismatch, runOf, slotsOf, valuesIn } from "../compile/expr.ts";
import { compileAll } from "../compile/expressions.ts";
import type { LexicalScope } from "../compile/scope.ts";
import { asInteger } from "../engine/convert.ts";
import type { Integer } from "../engine/integers.ts";
import { ANY_RECORD, DAG, INT, isConvertible, STRING, Type, UNSET } from "../engine/types.ts";
import { asString, Dag, isList, type Raw, Unresolved } from "../engine/value.ts";
import type { OperationNode } from "../syntax/ast.ts";

export interface Call {
  readonly node: OperationNode;
  readonly scope: LexicalScope;
  /** The type in angle brackets. */
  readonly type: Type | undefined;
}

export interface BangOperator {
  /** The least and the most operands. */
  readonly arity: readonly [number, number];
  readonly typeArgument?: "required" | "optional";
  compile(call: Call): Expr;
}

export type Operators = Record<string, BangOperator>;

/** What reading an operand gives when it has no usable value. */
export const STUCK = Symbol("stuck");

export interface BangOperand<Read> {
  readonly expected: string;
  readonly mayBeUnset?: boolean;
  accepts(type: Type): boolean;
  read(value: Raw): Read | typeof STUCK;
}

export function operand<Read>(
  expected: string,
  types: readonly Type[],
  read: (value: Raw) => Read | undefined,
): BangOperand<Read> {
  return {
    expected,
    accepts: (type) => types.some((allowed) => isConvertible(type, allowed)),
    read: (value) => read(value) ?? STUCK,
  };
}

export const integer: BangOperand<Integer> = operand("an int", [INT], asInteger);
export const string: BangOperand<string> = operand("a string", [STRING], asString);
export const dag: BangOperand<Dag> = operand("a dag", [DAG], (value) => (value instanceof Dag ? value : undefined));
export const anything: BangOperand<Raw> = {
  expected: "a value",
  mayBeUnset: true,
  accepts: () => true,
  read: (value) => value,
};
export const record: BangOperand<Raw> = {
  ...anything,
  expected: "a record",
  accepts: (type) => isConvertible(type, ANY_RECORD),
};
export const list: BangOperand<readonly Raw[]> = {
  expected: "a list",
  accepts: (type) => type.kind === "list" || type === UNSET,
  read: (value) => (isList(value) ? value : STUCK),
};

export function checkOperand(kind: BangOperand<unknown>, expr: Expr, node: OperationNode, at: number): void {
  if (kind.accepts(expr.type) && (kind.mayBeUnset || node.operands[at].kind !== "unset")) return;
  const what = node.operands.length === 1 ? `the operand of ${node.operator}` : `operand ${at + 1} of ${node.operator}`;
  throw mismatch(what, kind.expected, expr, node.operands[at]);
}

/** Compiles the operands and checks their types. The last kind serves for all further operands. */
export function compileOperands({ node, scope }: Call, kinds: readonly BangOperand<unknown>[]): Expr[] {
  const exprs = compileAll(node.operands, scope);
  for (let at = 0; at < exprs.length; at++) checkOperand(kinds[Math.min(at, kinds.length - 1)], exprs[at], node, at);
  return exprs;
}

export function stuck({ node, type }: Call, operands: readonly Raw[]): Unresolved {
  return new Unresolved(type ? `${node.operator}<${type}>` : node.operator, operands);
}

type Result = Type | ((operands: readonly Expr[], call: Call) => Type);
type OperatorArguments<Reads extends readonly unknown[]> = { readonly [At in keyof Reads]: BangOperand<Reads[At]> };

/** `apply` takes the call's span, then the operands. `optional` says how many may be left off the end. */
export function strict<const Reads extends readonly unknown[]>(
  kinds: OperatorArguments<Reads>,
  result: Result,
  apply: (span: Span, ...operands: Reads) => Raw | typeof STUCK,
  optional = 0,
): BangOperator {
  const run = apply as unknown as (span: Span, ...operands: unknown[]) => Raw | typeof STUCK;
  const [first, second] = kinds;
  return {
    arity: [kinds.length - optional, kinds.length],
    compile(call) {
      const { node } = call;
      const exprs = compileOperands(call, kinds);
      const type = result instanceof Type ? result : result(exprs, call);
      expectKnownType(exprs[0], node.operands[0]);
      if (exprs.length === 1) {
        const only = runOf(exprs[0]);
        return derived(type, exprs, (environment) => {
          const value = only(environment);
          const read = first.read(value);
          const outcome = read === STUCK ? read : run(node, read);
          return outcome === STUCK ? stuck(call, [value]) : outcome;
        });
      }
      if (exprs.length === 2) {
        const [left, right] = slotsOf(exprs);
        return derived(type, exprs, (environment) => {
          const a = typeof left === "function" ? left(environment) : left;
          const b = typeof right === "function" ? right(environment) : right;
          const readA = first.read(a);
          const readB = second.read(b);
          const outcome = readA === STUCK || readB === STUCK ? STUCK : run(node, readA, readB);
          return outcome === STUCK ? stuck(call, [a, b]) : outcome;
        });
      }
      const slots = slotsOf(exprs);
      return derived(type, exprs, (environment) => {
        const values = valuesIn(slots, environment);
        const reads = values.map((value, at) => kinds[at].read(value));
        const outcome = reads.includes(STUCK) ? STUCK : run(node, ...reads);
        return outcome === STUCK ? stuck(call, values) : outcome;
      });
    },
  };
}

/** An operator of two or more operands of one kind, which `combine` takes together. */
export function variadic(
  kind: BangOperand<unknown>,
  result: Result,
  combine: (values: Raw[], call: Call) => Raw,
): BangOperator {
  return {
    arity: [2, Number.POSITIVE_INFINITY],
    compile(call) {
      const exprs = compileOperands(call, [kind]);
      const slots = slotsOf(exprs);
      const type = result instanceof Type ? result : result(exprs, call);
      return derived(type, exprs, (environment) => combine(valuesIn(slots, environment), call));
    },
  };
}
