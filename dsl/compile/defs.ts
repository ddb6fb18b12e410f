// A def compiles once, and makes a record each time that it runs.
import { spend } from "../engine/budget.ts";
import { Def } from "../engine/def.ts";
import { Fault } from "../engine/fault.ts";
import { frameOf, valueAt } from "../engine/fields.ts";
import { Frame, type Slot } from "../engine/frame.ts";
import type { Site } from "../engine/history.ts";
import type { Application, Shape } from "../engine/shape.ts";
import { LIMITS } from "../limits.ts";
import { type DefNode, spanOf } from "../syntax/ast.ts";
import { Bits } from "../values/bits.ts";
import { showBriefly } from "../values/show.ts";
import { isConvertible, STRING } from "../values/types.ts";
import { asString, type Raw } from "../values/value.ts";
import { isConcrete } from "./assignments.ts";
import { BodyCompiler } from "./bodies.ts";
import { type Context, duplicate } from "./context.ts";
import { applyDefm, type DefmRun } from "./defms.ts";
import { expectType, runOf, valueIn } from "./expr.ts";
import { compile } from "./expressions.ts";
import type { Scope } from "./scope.ts";

/** A compiled statement. */
export type Step = (frame: Frame, expansion: DefmRun | undefined) => void;

/** In a multiclass, a name that does not use NAME starts with it. Gives nothing for a record with no name. */
export function compileRecordName({ name }: DefNode, scope: Scope): Slot {
  if (!name || name.kind === "unset") return undefined;
  const { context, multiclassName } = scope;
  context.readName = false;
  const expr = compile(name, scope, true);
  expectType(expr, STRING, name, "the name of a record");
  const prefix = multiclassName && !context.readName ? runOf(scope.read(multiclassName)) : undefined;
  const { slot } = expr;
  if (!prefix && typeof slot === "string") return slot;
  return (frame) => {
    const value = valueIn(slot, frame);
    const text = asString(value);
    if (text === undefined) throw new Fault(`this name has no value: it is ${showBriefly(value)}`, name);
    spend(text.length >> 2, name);
    return prefix ? (prefix(frame) as string) + text : text;
  };
}

function unresolvedField(def: Def, name: string, value: Raw): Fault {
  const part = value instanceof Bits ? value.items?.find((_, index) => value.unresolved(index)) : value;
  return new Fault(`'${name}' cannot be evaluated: it is left as ${showBriefly(part as Raw)}`, def.spanOf(name));
}

/** Evaluates every field. */
function finish(def: Def, context: Context, mustResolve: boolean): void {
  const { varying } = def.shape;
  let sound = true;
  for (let place = 0; place < varying.length; place++) {
    const field = varying[place];
    try {
      const value = valueAt(def, place);
      if (typeof value !== "object" || isConcrete(value)) continue;
      if (mustResolve && !field.mayStayUnresolved) throw unresolvedField(def, field.name, value);
    } catch (thrown) {
      context.recover(thrown, def.shape.initial[place].assignment.valueSpan, def);
      sound = false;
    }
  }
  if (sound) def.frames = undefined;
}

export function finishInstances(context: Context): void {
  let count = 0;
  for (let def = context.unfinished.pop(); def; def = context.unfinished.pop()) {
    const before = context.unfinished.length;
    finish(def, context, false);
    if (context.unfinished.length > before && ++count > LIMITS.recursion) {
      context.giveUp(`this makes instances that make others, more than ${LIMITS.recursion} times over`, def.span);
    }
  }
}

function addParentFrames(def: Def, applications: readonly Application[], caller: Frame, reused: boolean): void {
  for (let at = 0; at < applications.length; at++) {
    const { target, slots } = applications[at];
    // A later parent that inherits this one gives it other arguments.
    if (def.layout.parents.length > 1 && def.layout.ancestors.get(target.name)) continue;
    def.frames = new Frame(reused ? slots.slice() : slots, caller, def, target, def.frames);
  }
}

function register(def: Def, context: Context): void {
  const first = context.records.add(def);
  if (first) throw duplicate(def.name, def.span, first.span);
  if (context.listener && !def.anonymous) context.declared("def", def.name, def.span, def.layout.type);
  for (let at = 0; at < context.collectors.length; at++) {
    const { type, span, defs } = context.collectors[at];
    if (isConvertible(def.layout.type, type)) defs.push(def);
    else if (!def.layout.damaged) {
      const fault = new Fault(`'${def.name}' is in a defset of ${type}, but does not derive from that`, def.span);
      context.recover(fault.note("the defset is declared", span), def.span, def);
    }
  }
}

function runChecks(def: Def, context: Context): void {
  for (const { run, home } of def.shape.checks) {
    try {
      run(frameOf(def, home));
    } catch (thrown) {
      context.recover(thrown, def.span, def);
    }
  }
}

export function compileDef(node: DefNode, outer: Scope): Step {
  const { context } = outer;
  const name = compileRecordName(node, outer);
  const slots: Slot[] = [];
  const ownName = node.name?.kind === "name" && !outer.multiclassName ? node.name.text : undefined;
  const body = new BodyCompiler(outer.nested(slots), undefined, ownName);
  body.compile(node.parents, node.body);
  const { applications, assignments, shape: own } = body;
  const site: Site = { span: spanOf(node), parents: own.layout.parents, assignments };
  const reused = outer.depth > 0;

  return (frame, expansion) => {
    let shape: Shape = own;
    for (let defm = expansion; defm; defm = defm.outer) shape = applyDefm(shape, defm.site, expansion, context);
    const def = new Def(context.records, valueIn(name, frame) as string | undefined, shape, site, expansion);
    const bodyFrame = new Frame(slots.length ? slots.slice() : slots, frame, def);
    def.frames = bodyFrame;
    addParentFrames(def, applications, bodyFrame, reused);
    for (let defm = expansion; defm; defm = defm.outer) addParentFrames(def, defm.site.applications, defm.frame, true);
    register(def, context);
    if (shape.checks.length) runChecks(def, context);
    if (context.lazy) return;
    finish(def, context, true);
    if (context.unfinished.length) finishInstances(context);
  };
}
