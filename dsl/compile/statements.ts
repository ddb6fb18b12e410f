// A statement at the top level runs as soon as it is compiled. One in a loop, a branch or a multiclass runs later.
import type { Span } from "../../runtime/diagnostics/index.ts";
import type { Def } from "../engine/def.ts";
import { Fault } from "../engine/fault.ts";
import { Frame, type Slot } from "../engine/frame.ts";
import { Class } from "../engine/shape.ts";
import { LIMITS } from "../limits.ts";
import type { ClassNode, DefsetNode, DeftypeNode, ForeachNode, IfNode, LetNode, Statement } from "../syntax/ast.ts";
import type { Unit } from "../syntax/loader.ts";
import { asInteger } from "../values/convert.ts";
import { showBriefly } from "../values/show.ts";
import { INT } from "../values/types.ts";
import { isList } from "../values/value.ts";
import { declareParameters } from "./arguments.ts";
import { assignmentOf } from "./assignments.ts";
import { BodyCompiler, compileCheck, compileDefvar, compileOrPoison, compileStandalone } from "./bodies.ts";
import { type Context, duplicate } from "./context.ts";
import { compileDefm } from "./defms.ts";
import { compileDef, type Step } from "./defs.ts";
import { constant, type Expr, expectType, isConstant, mismatch, POISON, runOf } from "./expr.ts";
import { openMulticlass, type Placed, sequence } from "./multiclasses.ts";
import { compileType } from "./names.ts";
import { Scope } from "./scope.ts";
import { constantRanges } from "./slices.ts";

/** Where compiled statements go. Absent at the top level. */
type Block = Placed[] | undefined;

/** Runs statements of the root file. `scope` is the outermost. */
export function runStatements(statements: Iterable<Statement>, root: Unit, scope: Scope): void {
  scope.context.unit = root;
  compileStatements(statements, scope, undefined);
}

function spanOf(node: Statement): Span | undefined {
  if ("start" in node) return node;
  if ("name" in node) return node.name;
  if (node.kind === "check") return node.condition ?? node.message;
  return node.kind === "if" ? node.condition : node.kind === "let" ? node.bindings[0] : undefined;
}

function compileStatements(nodes: Iterable<Statement>, scope: Scope, block: Block): void {
  const { context } = scope;
  for (const node of nodes) {
    try {
      const step = compileStatement(node, scope, block);
      if (!step) continue;
      if (block) block.push({ step, span: spanOf(node) as Span });
      else step(context.root, undefined);
    } catch (thrown) {
      context.recover(thrown, spanOf(node));
      const name = node.kind === "defm" || node.kind === "defset" || node.kind === "deftype" ? node.name : undefined;
      if (name?.kind === "name") context.lost.add(name.text);
    }
  }
}

function compileDeferred(nodes: readonly Statement[], scope: Scope, span: Span): Step {
  const steps: Placed[] = [];
  compileStatements(nodes, scope.nested(), steps);
  return sequence(steps, span, scope.context);
}

function compileStatement(node: Statement, scope: Scope, block: Block): Step | undefined {
  const { kind } = node;
  if (block && (kind === "class" || kind === "multiclass" || (kind === "defset" && scope.multiclassName))) {
    throw new Fault(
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

function compileClass(node: ClassNode, outer: Scope): void {
  const { context } = outer;
  const { name } = node;
  const { classes } = context.records;
  const target = classes.get(name.text) ?? new Class(name.text, name);
  // A class with nothing in it is a forward declaration.
  const { fields, parents } = target.shape.layout;
  const first = fields.length + parents.length + target.parameters.length > 0 ? target : context.aliases.get(name.text);
  if (first) throw duplicate(name.text, name, first.span);
  classes.set(name.text, target);
  context.declared("class", name.text, name);

  const scope = outer.nested(target.slots);
  const body = new BodyCompiler(scope, target, undefined);
  target.span = name;
  target.complete = false;
  target.shape = body.shape;
  target.applications = body.applications;
  target.assignments = body.assignments;
  target.instances.clear();
  target.instanceShape = undefined;
  declareParameters(node.parameters, target, scope);
  body.compile(node.parents, node.body);
  context.classDefined();
  target.complete = true;
}

function compileLet(node: LetNode, outer: Scope, block: Block): void {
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

function compileLoopValues({ pieces, braced }: ForeachNode, scope: Scope): Expr {
  if (!braced && !pieces[0].last && !pieces[0].name) {
    const values = compileStandalone(pieces[0].first, scope);
    if (values.type.kind === "list" || values.type.kind === "unset") return values;
    if (values.type !== INT || !isConstant(values))
      throw mismatch("what a foreach runs over", "a list or a range", values, pieces[0].first);
  }
  return constant(INT.list, constantRanges(pieces, scope, LIMITS.listLength));
}

function compileForeach(node: ForeachNode, outer: Scope): Step {
  const values = compileLoopValues(node, outer);
  const initial: Slot[] = [];
  const scope = outer.nested(initial);
  const index = scope.declareInput("iterator", node.name, values === POISON ? undefined : values.type.element);
  const body = compileDeferred(node.body, scope, node.name);
  const read = runOf(values);
  return (frame, expansion) => {
    const list = read(frame);
    if (!isList(list)) throw new Fault(`this list has no value: it is ${showBriefly(list)}`, node.pieces[0].first);
    for (const item of list) {
      const slots = initial.slice();
      slots[index] = item;
      body(new Frame(slots, frame), expansion);
    }
  };
}

function compileIf(node: IfNode, scope: Scope): Step {
  const condition = compileOrPoison(node.condition, scope);
  expectType(condition, INT, node.condition, "the condition of an if");
  const read = runOf(condition);
  const body = compileDeferred(node.body, scope, node.condition);
  const otherwise = compileDeferred(node.otherwise, scope, node.condition);
  return (frame, expansion) => {
    const value = read(frame);
    const holds = asInteger(value);
    if (holds === undefined)
      throw new Fault(`this condition has no value: it is ${showBriefly(value)}`, node.condition);
    (holds ? body : otherwise)(frame, expansion);
  };
}

function compileDefset(node: DefsetNode, scope: Scope, block: Block): void {
  const { context } = scope;
  const type = compileType(node.type, context);
  if (type.kind !== "list") throw new Fault(`a defset must be a list, and not ${type}`, node.type);
  const defs: Def[] = [];
  context.collectors.push({ type: type.element, span: node.name, defs });
  compileStatements(node.body, scope, block);
  context.collectors.pop();
  new Scope(context, undefined).declare("defvar", node.name, constant(type, defs));
}

function compileDeftype({ name, type: typeNode }: DeftypeNode, context: Context): void {
  const first = context.aliases.get(name.text) ?? context.records.classes.get(name.text);
  if (first) throw duplicate(name.text, name, first.span);
  const type = compileType(typeNode, context);
  if (type.kind === "record") throw new Fault("a deftype cannot name a class", typeNode);
  context.aliases.set(name.text, { type, span: name });
  context.declared("type", name.text, name, type);
}
