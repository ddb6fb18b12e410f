import { didYouMean } from "../../runtime/diagnostics/index.ts";
import type { Expr } from "../compile/expr.ts";
import { compileType } from "../compile/names.ts";
import type { LexicalScope } from "../compile/scope.ts";
import { EvaluationFault } from "../engine/fault.ts";
import type { OperationNode, Paste } from "../syntax/ast.ts";
import { arithmetic } from "./arithmetic.ts";
import { control } from "./control.ts";
import { dags } from "./dags.ts";
import { lists } from "./lists.ts";
import type { BangOperator } from "./operator.ts";
import { compilePaste } from "./paste.ts";
import { records } from "./records.ts";
import { strings } from "./strings.ts";

const OPERATORS: ReadonlyMap<string, BangOperator> = new Map(
  [arithmetic, control, dags, lists, records, strings].flatMap((group) => Object.entries(group())),
);

export function operatorNames(): string[] {
  return [...OPERATORS.keys()].sort();
}

export function compileOperator(node: OperationNode | Paste, scope: LexicalScope, asText: boolean): Expr {
  if (node.kind === "paste") return compilePaste(node, scope, asText);
  const name = node.operator;
  const operator = OPERATORS.get(name);
  const head = { source: node.source, start: node.start, end: node.start + name.length };
  if (!operator) throw new EvaluationFault(`unknown operator '${name}'${didYouMean(name, OPERATORS.keys())}`, head);
  const [least, most] = operator.arity;
  const given = node.operands.length;
  if (given < least || given > most) {
    const range = least === most ? least : Number.isFinite(most) ? `${least} to ${most}` : `at least ${least}`;
    throw new EvaluationFault(`${name} takes ${range} operand${most === 1 ? "" : "s"}, but is given ${given}`, head);
  }
  if (node.type && !operator.typeArgument) throw new EvaluationFault(`${name} takes no type`, node.type);
  if (!node.type && operator.typeArgument === "required")
    throw new EvaluationFault(`${name} needs a type: ${name}<Type>(…)`, head);
  return operator.compile({ node, scope, type: node.type && compileType(node.type, scope.context) });
}
