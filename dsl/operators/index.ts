import { didYouMean } from "../../runtime/diagnostics/index.ts";
import type { Expr } from "../compile/expr.ts";
import { compileType } from "../compile/names.ts";
import type { Scope } from "../compile/scope.ts";
import { Fault } from "../engine/fault.ts";
import type { Operation } from "../syntax/ast.ts";
import { arithmetic } from "./arithmetic.ts";
import { control } from "./control.ts";
import { dags } from "./dags.ts";
import { lists } from "./lists.ts";
import type { Operator } from "./operator.ts";
import { records } from "./records.ts";
import { strings } from "./strings.ts";

let table: ReadonlyMap<string, Operator> | undefined;

/** Built on first use, because the operators and the expression compiler import each other. */
function operators(): ReadonlyMap<string, Operator> {
  table ??= new Map([arithmetic, control, dags, lists, records, strings].flatMap((group) => Object.entries(group())));
  return table;
}

export function operatorNames(): string[] {
  return [...operators().keys()].sort();
}

export function compileOperation(node: Operation, scope: Scope): Expr {
  const name = node.operator;
  const operator = operators().get(name);
  const head = { source: node.source, start: node.start, end: node.start + name.length };
  if (!operator) throw new Fault(`unknown operator '${name}'${didYouMean(name, operators().keys())}`, head);
  const [least, most] = operator.arity;
  const given = node.operands.length;
  if (given < least || given > most) {
    const range = least === most ? least : Number.isFinite(most) ? `${least} to ${most}` : `at least ${least}`;
    throw new Fault(`${name} takes ${range} operand${most === 1 ? "" : "s"}, but is given ${given}`, head);
  }
  if (node.type && !operator.typeArgument) throw new Fault(`${name} takes no type`, node.type);
  if (!node.type && operator.typeArgument === "required")
    throw new Fault(`${name} needs a type: ${name}<Type>(…)`, head);
  return operator.compile({ node, scope, type: node.type && compileType(node.type, scope.context) });
}
