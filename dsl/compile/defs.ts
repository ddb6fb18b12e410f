// A def compiles once, and makes a record each time that it runs.

import { Bits } from "../engine/bits.ts";
import { spend } from "../engine/budget.ts";
import { Def } from "../engine/def.ts";
import { Environment, type VariableSlot } from "../engine/environment.ts";
import { EvaluationFault } from "../engine/fault.ts";
import { frameOf, valueAt } from "../engine/fields.ts";
import type { DefinitionSite } from "../engine/history.ts";
import type { ClassApplication, Prototype } from "../engine/prototype.ts";
import { showBriefly } from "../engine/show.ts";
import { isConvertible, STRING } from "../engine/types.ts";
import { asString, type Raw } from "../engine/value.ts";
import { LIMITS } from "../limits.ts";
import { type DefNode, spanOf } from "../syntax/ast.ts";
import { isConcrete } from "./assignments.ts";
import { BodyCompiler } from "./bodies.ts";
import { duplicate, type Evaluator } from "./context.ts";
import { applyDefm, type DefmRun } from "./defms.ts";
import { expectType, runOf, valueIn } from "./expr.ts";
import { compile } from "./expressions.ts";
import type { LexicalScope } from "./scope.ts";

/** A compiled statement. */
export type CompiledStatement = (environment: Environment, expansion: DefmRun | undefined) => void;

/** In a multiclass, a name that does not use NAME starts with it. Gives nothing for a record with no name. */
export function compileRecordName({ name }: DefNode, scope: LexicalScope): VariableSlot {
  if (!name || name.kind === "unset") return undefined;
  const { context, multiclassName } = scope;
  context.readName = false;
  const expr = compile(name, scope, true);
  expectType(expr, STRING, name, "the name of a record");
  const prefix = multiclassName && !context.readName ? runOf(scope.read(multiclassName)) : undefined;
  const { slot } = expr;
  if (!prefix && typeof slot === "string") return slot;
  return (environment) => {
    const value = valueIn(slot, environment);
    const text = asString(value);
    if (text === undefined) throw new EvaluationFault(`this name has no value: it is ${showBriefly(value)}`, name);
    spend(text.length >> 2, name);
    return prefix ? (prefix(environment) as string) + text : text;
  };
}

function unresolvedField(def: Def, name: string, value: Raw): EvaluationFault {
  const part = value instanceof Bits ? value.items?.find((_, index) => value.unresolved(index)) : value;
  return new EvaluationFault(
    `'${name}' cannot be evaluated: it is left as ${showBriefly(part as Raw)}`,
    def.spanOf(name),
  );
}

/** Evaluates every field. */
function finish(def: Def, context: Evaluator, mustResolve: boolean): void {
  const { varying } = def.prototype;
  let sound = true;
  for (let place = 0; place < varying.length; place++) {
    const field = varying[place];
    try {
      const value = valueAt(def, place);
      if (typeof value !== "object" || isConcrete(value)) continue;
      if (mustResolve && !field.mayStayUnresolved) throw unresolvedField(def, field.name, value);
    } catch (thrown) {
      context.recover(thrown, def.prototype.initial[place].assignment.valueSpan, def);
      sound = false;
    }
  }
  if (sound) def.environments = undefined;
}

export function finishInstances(context: Evaluator): void {
  let count = 0;
  for (let def = context.unfinished.pop(); def; def = context.unfinished.pop()) {
    const before = context.unfinished.length;
    finish(def, context, false);
    if (context.unfinished.length > before && ++count > LIMITS.recursion) {
      context.giveUp(`this makes instances that make others, more than ${LIMITS.recursion} times over`, def.span);
    }
  }
}

function addParentFrames(
  def: Def,
  applications: readonly ClassApplication[],
  caller: Environment,
  reused: boolean,
): void {
  for (let at = 0; at < applications.length; at++) {
    const { target, slots } = applications[at];
    // A later parent that inherits this one gives it other arguments.
    if (def.layout.parents.length > 1 && def.layout.ancestors.get(target.key)) continue;
    def.environments = new Environment(reused ? slots.slice() : slots, caller, def, target, def.environments);
  }
}

function register(def: Def, context: Evaluator): void {
  const first = context.records.add(def);
  if (first) throw duplicate(def.name, def.span, first.span);
  if (context.listener && !def.anonymous) context.declared("def", def.name, def.span, def.layout.type);
  for (let at = 0; at < context.collectors.length; at++) {
    const { type, span, defs } = context.collectors[at];
    if (isConvertible(def.layout.type, type)) defs.push(def);
    else if (!def.layout.damaged) {
      const fault = new EvaluationFault(
        `'${def.name}' is in a defset of ${type}, but does not derive from that`,
        def.span,
      );
      context.recover(fault.note("the defset is declared", span), def.span, def);
    }
  }
}

function runChecks(def: Def, context: Evaluator): void {
  for (const { run, home } of def.prototype.checks) {
    try {
      run(frameOf(def, home));
    } catch (thrown) {
      context.recover(thrown, def.span, def);
    }
  }
}

export function compileDef(node: DefNode, outer: LexicalScope): CompiledStatement {
  const { context } = outer;
  const name = compileRecordName(node, outer);
  const slots: VariableSlot[] = [];
  const ownName = node.name?.kind === "name" && !outer.multiclassName ? node.name : undefined;
  const body = new BodyCompiler(outer.nested(slots), undefined, ownName);
  body.compile(node.parents, node.body);
  const { applications, assignments, prototype: own } = body;
  const site: DefinitionSite = { span: spanOf(node), parents: own.layout.parents, assignments };
  const reused = outer.depth > 0;

  return (environment, expansion) => {
    let prototype: Prototype = own;
    for (let defm = expansion; defm; defm = defm.outer) prototype = applyDefm(prototype, defm.site, expansion, context);
    const def = new Def(context.records, valueIn(name, environment) as string | undefined, prototype, site, expansion);
    const bodyFrame = new Environment(slots.length ? slots.slice() : slots, environment, def);
    def.environments = bodyFrame;
    addParentFrames(def, applications, bodyFrame, reused);
    for (let defm = expansion; defm; defm = defm.outer)
      addParentFrames(def, defm.site.applications, defm.environment, true);
    register(def, context);
    if (prototype.checks.length) runChecks(def, context);
    if (context.lazy) return;
    finish(def, context, true);
    if (context.unfinished.length) finishInstances(context);
  };
}
