// A statement at the top level runs as soon as it is compiled. One in a loop, a branch or a multiclass runs later.
import type { Span } from "../../runtime/diagnostics/index.ts";
import { asInteger } from "../engine/convert.ts";
import type { Def } from "../engine/def.ts";
import { Environment, type VariableSlot } from "../engine/environment.ts";
import { EvaluationFault } from "../engine/fault.ts";
import { clientKey } from "../engine/library.ts";
import { Class } from "../engine/prototype.ts";
import { showBriefly } from "../engine/show.ts";
import { INT } from "../engine/types.ts";
import { isList } from "../engine/value.ts";
import { LIMITS } from "../limits.ts";
import type {
  ClassNode,
  DefsetNode,
  DeftypeNode,
  ForeachNode,
  IfNode,
  LetNode,
  Name,
  Statement,
} from "../syntax/ast.ts";
import type { Inclusion } from "../syntax/loader.ts";
import { declareParameters } from "./arguments.ts";
import { assignmentOf } from "./assignments.ts";
import { BodyCompiler, compileCheck, compileDefvar, compileOrPoison, compileStandalone } from "./bodies.ts";
import { duplicate, type Evaluator } from "./context.ts";
import { compileDefm } from "./defms.ts";
import { type CompiledStatement, compileDef } from "./defs.ts";
import { constant, type Expr, expectType, isConstant, mismatch, POISON, runOf } from "./expr.ts";
import { type LocatedStatement, openMulticlass, sequence } from "./multiclasses.ts";
import { compileType } from "./names.ts";
import { LexicalScope } from "./scope.ts";
import { constantRanges } from "./slices.ts";

/** Where compiled statements go. Absent at the top level. */
type StatementBlock = LocatedStatement[] | undefined;

/** Runs statements of the root file. `scope` is the outermost. */
export function runStatements(statements: Iterable<Statement>, root: Inclusion, scope: LexicalScope): void {
  scope.context.unit = root;
  compileStatements(statements, scope, undefined);
}

function placeOf(node: Statement): Span | undefined {
  if ("start" in node) return node;
  if ("name" in node) return node.name;
  if (node.kind === "check") return node.condition ?? node.message;
  return node.kind === "if" ? node.condition : node.kind === "let" ? node.bindings[0] : undefined;
}

function compileStatements(nodes: Iterable<Statement>, scope: LexicalScope, block: StatementBlock): void {
  const { context } = scope;
  for (const node of nodes) {
    try {
      const step = compileStatement(node, scope, block);
      if (!step) continue;
      if (block) block.push({ step, span: placeOf(node) as Span });
      else step(context.root, undefined);
    } catch (thrown) {
      context.recover(thrown, placeOf(node));
      const name = node.kind === "defm" || node.kind === "defset" || node.kind === "deftype" ? node.name : undefined;
      if (name?.kind === "name") context.lost.add(name.text);
    }
  }
}

function compileDeferred(nodes: readonly Statement[], scope: LexicalScope, span: Span): CompiledStatement {
  const steps: LocatedStatement[] = [];
  compileStatements(nodes, scope.nested(), steps);
  return sequence(steps, span, scope.context);
}

function compileStatement(node: Statement, scope: LexicalScope, block: StatementBlock): CompiledStatement | undefined {
  const { kind } = node;
  if (block && (kind === "class" || kind === "multiclass" || (kind === "defset" && scope.multiclassName))) {
    throw new EvaluationFault(
      `a ${kind} cannot stand inside ${scope.multiclassName ? "a multiclass" : "a foreach or an if"}`,
      node.name,
    );
  }
  switch (kind) {
    case "def":
      return compileDef(node, scope);
    case "defm":
      return compileDefm(node, scope);
    case "foreach":
      return compileForeach(node, scope);
    case "if":
      return compileIf(node, scope);
    case "check":
      return compileCheck(node, scope);
    case "let":
      compileLet(node, scope, block);
      break;
    case "class":
      compileClass(node, scope);
      break;
    case "multiclass": {
      const opened = openMulticlass(node, scope);
      compileStatements(node.body, opened.scope, opened.steps);
      break;
    }
    case "defvar":
      compileDefvar(node, scope);
      break;
    case "defset":
      compileDefset(node, scope, block);
      break;
    case "deftype":
      compileDeftype(node, scope.context);
      break;
    case "include":
      scope.context.within(node, (unit) => compileStatements(unit.statements(), scope, block));
      break;
    case "broken":
      for (const name of node.names) scope.context.lost.add(name);
  }
  return undefined;
}

function classKey(name: Name, { records }: Evaluator): string {
  return records.provenance.isClient(name) ? clientKey(name.text) : name.text;
}

function compileClass(node: ClassNode, outer: LexicalScope): void {
  const { context } = outer;
  const { name } = node;
  const { classes } = context.records;
  const key = classKey(name, context);
  const target = classes.get(key) ?? new Class(name.text, key, name);
  // A class with nothing in it is a forward declaration.
  const { fields, parents } = target.prototype.layout;
  const first = fields.length + parents.length + target.parameters.length > 0 ? target : context.aliases.get(name.text);
  if (first) throw duplicate(name.text, name, first.span);
  classes.set(key, target);
  context.declared("class", name.text, name);

  const scope = outer.nested(target.slots);
  const body = new BodyCompiler(scope, target, undefined);
  target.span = name;
  target.complete = false;
  target.prototype = body.prototype;
  target.applications = body.applications;
  target.assignments = body.assignments;
  target.instances.clear();
  target.instanceShape = undefined;
  declareParameters(node.parameters, target, scope);
  body.compile(node.parents, node.body);
  context.classDefined();
  target.complete = true;
}

function compileLet(node: LetNode, outer: LexicalScope, block: StatementBlock): void {
  const scope = outer.nested();
  const lets = [...outer.lets];
  for (const binding of node.bindings) {
    try {
      const variable = scope.allocate("defvar", binding, compileStandalone(binding.value, outer));
      lets.push({ name: binding.name, assignment: assignmentOf(binding, lets, outer), variable });
    } catch (thrown) {
      outer.context.recover(thrown, binding);
    }
  }
  scope.lets = lets;
  scope.letAssignments = lets.map(({ assignment }) => assignment);
  compileStatements(node.body, scope, block);
}

function compileLoopValues({ pieces, braced }: ForeachNode, scope: LexicalScope): Expr {
  if (!braced && !pieces[0].last && !pieces[0].name) {
    const values = compileStandalone(pieces[0].first, scope);
    if (values.type.kind === "list" || values.type.kind === "unset") return values;
    if (values.type !== INT || !isConstant(values))
      throw mismatch("what a foreach runs over", "a list or a range", values, pieces[0].first);
  }
  return constant(INT.list, constantRanges(pieces, scope, LIMITS.listLength));
}

function compileForeach(node: ForeachNode, outer: LexicalScope): CompiledStatement {
  const values = compileLoopValues(node, outer);
  const initial: VariableSlot[] = [];
  const scope = outer.nested(initial);
  const index = scope.declareInput("iterator", node.name, values === POISON ? undefined : values.type.element);
  const body = compileDeferred(node.body, scope, node.name);
  const read = runOf(values);
  return (environment, expansion) => {
    const list = read(environment);
    if (!isList(list))
      throw new EvaluationFault(`this list has no value: it is ${showBriefly(list)}`, node.pieces[0].first);
    for (const item of list) {
      const slots = initial.slice();
      slots[index] = item;
      body(new Environment(slots, environment), expansion);
    }
  };
}

function compileIf(node: IfNode, scope: LexicalScope): CompiledStatement {
  const condition = compileOrPoison(node.condition, scope);
  expectType(condition, INT, node.condition, "the condition of an if");
  const read = runOf(condition);
  const body = compileDeferred(node.body, scope, node.condition);
  const otherwise = compileDeferred(node.otherwise, scope, node.condition);
  return (environment, expansion) => {
    const value = read(environment);
    const holds = asInteger(value);
    if (holds === undefined)
      throw new EvaluationFault(`this condition has no value: it is ${showBriefly(value)}`, node.condition);
    (holds ? body : otherwise)(environment, expansion);
  };
}

function compileDefset(node: DefsetNode, scope: LexicalScope, block: StatementBlock): void {
  const { context } = scope;
  const type = compileType(node.type, context);
  if (type.kind !== "list") throw new EvaluationFault(`a defset must be a list, and not ${type}`, node.type);
  const defs: Def[] = [];
  context.collectors.push({ type: type.element, span: node.name, defs });
  compileStatements(node.body, scope, block);
  context.collectors.pop();
  new LexicalScope(context, undefined).declare("defvar", node.name, constant(type, defs));
}

function compileDeftype({ name, type: typeNode }: DeftypeNode, context: Evaluator): void {
  const first = context.aliases.get(name.text) ?? context.records.classes.get(classKey(name, context));
  if (first) throw duplicate(name.text, name, first.span);
  const type = compileType(typeNode, context);
  if (type.kind === "record") throw new EvaluationFault("a deftype cannot name a class", typeNode);
  context.aliases.set(name.text, { type, span: name });
  context.declared("type", name.text, name, type);
}
