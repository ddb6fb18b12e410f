// Operators that choose which operands to evaluate, and how often.

import {
  coerce,
  derived,
  dynamic,
  type Expr,
  expectKnownType,
  expectType,
  fold,
  mismatch,
  runOf,
  unify,
} from "../compile/expr.ts";
import { compile, compileAll } from "../compile/expressions.ts";
import type { LexicalScope } from "../compile/scope.ts";
import { spend } from "../engine/budget.ts";
import { asInteger } from "../engine/convert.ts";
import type { Environment } from "../engine/environment.ts";
import { EvaluationFault } from "../engine/fault.ts";
import { commonType, DAG, INT, type Type } from "../engine/types.ts";
import { Dag, isList, type Raw, Unresolved } from "../engine/value.ts";
import { type Expression, textOf } from "../syntax/ast.ts";
import { findAppends } from "./appends.ts";
import {
  anything,
  type BangOperator,
  type Call,
  checkOperand,
  compileOperands,
  integer,
  list,
  type Operators,
  stuck,
} from "./operator.ts";

const STEPS_PER_TURN = 3;

/** An operand that was not evaluated. */
const quote = (node: Expression): Unresolved => new Unresolved(textOf(node));

function compileIf(call: Call): Expr {
  const { operands } = call.node;
  const [test, ...branches] = compileOperands(call, [integer, anything]);
  const type = unify(branches, operands.slice(1), "the branches of !if");
  if (operands[1].kind === "unset" && operands[2].kind === "unset")
    throw new EvaluationFault("both branches of this !if are unset, so it has no type", call.node);
  const known = typeof test.slot === "function" ? undefined : asInteger(test.slot);
  if (known !== undefined) return branches[known ? 0 : 1];
  const [condition, then, otherwise] = [test, ...branches].map(runOf);
  return dynamic(type, (environment) => {
    const value = condition(environment);
    const holds = typeof value === "number" ? value : asInteger(value);
    if (holds === undefined) return stuck(call, [value, quote(operands[1]), quote(operands[2])]);
    return holds ? then(environment) : otherwise(environment);
  });
}

function compileCond(call: Call): Expr {
  const { node, scope } = call;
  const exprs = compileAll(node.operands, scope);
  const isResult = (_: unknown, at: number): boolean => at % 2 === 1;
  const type = unify(exprs.filter(isResult), node.operands.filter(isResult), "the results of !cond");
  const runs = exprs.map((expr, at) => {
    if (at % 2 === 1) return runOf(coerce(expr, type, node.operands[at]));
    expectType(expr, INT, node.operands[at], "a condition of !cond");
    return runOf(expr);
  });
  return derived(type, exprs, (environment) => {
    for (let at = 0; at < runs.length; at += 2) {
      const value = runs[at](environment);
      const holds = typeof value === "number" ? value : asInteger(value);
      if (holds === undefined) return quote(node);
      if (holds) return runs[at + 1](environment);
    }
    throw new EvaluationFault("no condition of this !cond holds", node);
  });
}

function declare(node: Expression, type: Type, scope: LexicalScope): number {
  if (node.kind !== "name") throw new EvaluationFault("expected the name of a variable", node);
  return scope.declareInput("operand", node, type);
}

/** An operator with variables of its own. It is constant when it reads no others. */
function loop(operands: number, build: (call: Call, inner: LexicalScope) => Expr): BangOperator {
  return {
    arity: [operands, operands],
    compile(call) {
      const { context } = call.scope;
      const { oldestRead, variableCount } = context;
      context.oldestRead = Number.POSITIVE_INFINITY;
      const expr = build(call, call.scope.nested());
      const closed = context.oldestRead > variableCount;
      context.oldestRead = Math.min(oldestRead, context.oldestRead);
      return closed ? fold(expr.type, runOf(expr)) : expr;
    },
  };
}

function compileList({ node, scope }: Call): Expr {
  const expr = compile(node.operands[1], scope);
  checkOperand(list, expr, node, 1);
  expectKnownType(expr, node.operands[1]);
  return expr;
}

function mapDag(dag: Dag, map: (item: Raw) => Raw): Dag {
  const items = dag.items.map((item) => (item instanceof Dag ? mapDag(item, map) : map(item)));
  return new Dag(map(dag.operator), dag.name, items, dag.names);
}

function compileForeach(call: Call, inner: LexicalScope): Expr {
  const [variable, sequenceNode, bodyNode] = call.node.operands;
  const sequence = compile(sequenceNode, call.scope);
  if (sequence.type !== DAG && !list.accepts(sequence.type)) {
    throw mismatch("operand 2 of !foreach", "a list or a dag", sequence, sequenceNode);
  }
  const index = declare(variable, sequence.type.element, inner);
  const body = compile(bodyNode, inner);
  const [read, run] = [sequence, body].map(runOf);
  const turn = (environment: Environment, item: Raw): Raw => {
    spend(STEPS_PER_TURN, call.node);
    environment.slots[index] = item;
    return run(environment);
  };
  return dynamic(sequence.type === DAG ? DAG : body.type.list, (environment) => {
    const items = read(environment);
    if (items instanceof Dag) return mapDag(items, (item) => turn(environment, item));
    if (!isList(items)) return stuck(call, [quote(variable), items, quote(bodyNode)]);
    const results = new Array<Raw>(items.length);
    for (let at = 0; at < items.length; at++) results[at] = turn(environment, items[at]);
    return results;
  });
}

function compileFilter(call: Call, inner: LexicalScope): Expr {
  const [variable, , testNode] = call.node.operands;
  const source = compileList(call);
  const index = declare(variable, source.type.element, inner);
  const test = compile(testNode, inner);
  checkOperand(integer, test, call.node, 2);
  const [read, run] = [source, test].map(runOf);
  return dynamic(source.type, (environment) => {
    const items = read(environment);
    if (!isList(items)) return stuck(call, [quote(variable), items, quote(testNode)]);
    spend(STEPS_PER_TURN * items.length, call.node);
    const kept: Raw[] = [];
    for (let at = 0; at < items.length; at++) {
      environment.slots[index] = items[at];
      const holds = asInteger(run(environment));
      if (holds === undefined) return stuck(call, [quote(variable), items, quote(testNode)]);
      if (holds) kept.push(items[at]);
    }
    return kept;
  });
}

function compileFold(call: Call, inner: LexicalScope): Expr {
  const [startNode, , totalNode, itemNode, stepNode] = call.node.operands;
  const start = compile(startNode, call.scope);
  const source = compileList(call);
  const total = declare(totalNode, start.type, inner);
  const index = declare(itemNode, source.type.element, inner);
  const appends = findAppends(stepNode, totalNode);
  for (const append of appends) inner.context.appends.add(append);
  const step = compile(stepNode, inner);
  expectKnownType(start, startNode);
  const type = commonType(step.type, start.type);
  if (!type || (type.kind !== "list" && type.numeric && step.type !== start.type))
    throw mismatch("the last operand of !foldl", start.type, step, stepNode);
  const [first, read, run] = [start, source, step].map(runOf);
  return dynamic(type, (environment) => {
    let result = first(environment);
    const items = read(environment);
    if (!isList(items)) return stuck(call, [result, items, ...[totalNode, itemNode, stepNode].map(quote)]);
    spend(STEPS_PER_TURN * items.length, call.node);
    if (appends.length > 0 && isList(result)) result = result.slice();
    for (let at = 0; at < items.length; at++) {
      environment.slots[total] = result;
      environment.slots[index] = items[at];
      result = run(environment);
    }
    return result;
  });
}

export const control = (): Operators => ({
  "!if": { arity: [3, 3], compile: compileIf },
  "!cond": { arity: [2, Number.POSITIVE_INFINITY], compile: compileCond },
  "!foreach": loop(3, compileForeach),
  "!filter": loop(3, compileFilter),
  "!foldl": loop(5, compileFold),
});
