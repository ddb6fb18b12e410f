// A def compiles once, and makes a record each time that it runs.
import { Def } from "../engine/def.ts";
import { Fault } from "../engine/fault.ts";
import { force, frameOf } from "../engine/fields.ts";
import { Frame, type Slot } from "../engine/frame.ts";
import type { Expansion, Site } from "../engine/history.ts";
import { inherit } from "../engine/inherit.ts";
import { type Application, Pending, type Shape } from "../engine/shape.ts";
import { LIMITS } from "../limits.ts";
import type { DefNode } from "../syntax/ast.ts";
import { Bits } from "../values/bits.ts";
import { showBriefly } from "../values/show.ts";
import { isConvertible, STRING } from "../values/types.ts";
import { asString, type Raw } from "../values/value.ts";
import { assign, BodyCompiler, isConcrete } from "./bodies.ts";
import { type Context, duplicate } from "./context.ts";
import { type Expr, expectType, runOf } from "./expr.ts";
import { compile } from "./expressions.ts";
import type { OuterLet, Scope } from "./scope.ts";

/** What a defm adds to each record of its multiclasses: more parents, then the lets around it. */
export interface DefmSite extends Site {
  readonly applications: readonly Application[];
  readonly lets: readonly (OuterLet & { readonly expr: Expr })[];
}

export interface DefmRun extends Expansion {
  readonly site: DefmSite;
  readonly frame: Frame;
  readonly outer: DefmRun | undefined;
}

/** A compiled statement. */
export type Step = (frame: Frame, expansion: DefmRun | undefined) => void;

/** In a multiclass, a name that does not use NAME starts with it. Gives nothing for a record with no name. */
export function compileRecordName({ name }: DefNode, scope: Scope): ((frame: Frame) => string) | undefined {
  if (!name || name.kind === "unset") return undefined;
  const { context, multiclassName } = scope;
  context.readName = false;
  const expr = compile(name, scope, true);
  expectType(expr, STRING, name, "the name of a record");
  const prefix = multiclassName && !context.readName ? runOf(scope.read(multiclassName)) : undefined;
  const run = runOf(expr);
  return (frame) => {
    const value = run(frame);
    const text = asString(value);
    if (text === undefined) throw new Fault(`this name has no value: it is ${showBriefly(value)}`, name);
    return prefix ? (prefix(frame) as string) + text : text;
  };
}

function unresolvedField(def: Def, slot: number, value: Raw): Fault {
  const { name } = def.layout.fields[slot];
  const part = value instanceof Bits ? value.items?.find((_, index) => value.unresolved(index)) : value;
  const message = `'${name}' cannot be evaluated, because ${showBriefly(part as Raw)} needs a value that is unset`;
  return new Fault(message, def.spanOf(name));
}

/** Evaluates every field. */
function finish(def: Def, context: Context, mustResolve: boolean): void {
  const { cells } = def;
  const { fields } = def.layout;
  let sound = true;
  for (let slot = 0; slot < cells.length; slot++) {
    const cell = cells[slot];
    if (typeof cell !== "object") continue;
    try {
      const value = cell instanceof Pending ? force(def, slot, cell) : cell;
      if (mustResolve && !fields[slot].mayStayUnresolved && !isConcrete(value)) throw unresolvedField(def, slot, value);
    } catch (thrown) {
      context.recover(thrown, def.spanOf(fields[slot].name), def);
      sound = false;
    }
  }
  if (sound) def.frames = undefined;
}

export function finishInstances(context: Context): void {
  for (let def = context.unfinished.pop(); def; def = context.unfinished.pop()) finish(def, context, false);
}

function applyDefms(own: Shape, innermost: DefmRun | undefined, context: Context): Shape {
  let shape = own;
  for (let expansion = innermost; expansion; expansion = expansion.outer) {
    const { site, frame } = expansion;
    for (const { target } of site.applications) shape = inherit(shape, target, site.span);
    for (const { name, assignment, expr } of site.lets) {
      const field = context.listener && shape.layout.field(name.text);
      if (field) context.referred(name, "field", field.span, field.type);
      try {
        assign(shape, name, assignment, expr, frame, context);
      } catch (thrown) {
        context.recover(thrown, name, undefined, innermost);
      }
    }
  }
  return shape;
}

function addParentFrames(def: Def, applications: readonly Application[], caller: Frame): void {
  for (const { target, slots } of applications) {
    // A later parent that inherits this one gives it other arguments.
    if (def.layout.ancestors.get(target.name)) continue;
    def.frames = new Frame(slots.slice(), caller, def, target, def.frames);
  }
}

function register(def: Def, context: Context): void {
  const first = context.records.get(def.name) ?? context.globals.get(def.name);
  if (first) throw duplicate(def.name, def.span, first.span);
  if (def.id > LIMITS.records) context.giveUp(`this makes more than ${LIMITS.records} records`, def.span);
  context.records.add(def);
  if (!def.anonymous) context.declared("def", def.name, def.span, def.layout.type);
  for (const { type, span, defs } of context.collectors) {
    if (isConvertible(def.layout.type, type)) defs.push(def);
    else if (!def.layout.damaged) {
      const fault = new Fault(`'${def.name}' is in a defset of ${type}, but does not derive from that`, def.span);
      context.recover(fault.note("the defset is declared", span), def.span, def);
    }
  }
}

export function compileDef(node: DefNode, outer: Scope): Step {
  const { context } = outer;
  const readName = compileRecordName(node, outer);
  const slots: Slot[] = [];
  const ownName = node.name?.kind === "name" && !outer.multiclassName ? node.name.text : undefined;
  const body = new BodyCompiler(outer.nested(slots), undefined, ownName);
  body.compile(node.parents, node.body);
  const { applications, assignments } = body;
  const span = { source: node.source, start: node.start, end: node.end };
  const site: Site = { span, applications, assignments };
  const runsOnce = outer.depth === 0;

  return (frame, expansion) => {
    const shape = applyDefms(runsOnce ? body.shape : body.shape.copy(), expansion, context);
    const def = new Def(context.records, readName?.(frame), shape, site, expansion);
    const own = new Frame(slots.length ? slots.slice() : slots, frame, def);
    def.frames = own;
    addParentFrames(def, applications, own);
    for (let defm = expansion; defm; defm = defm.outer) addParentFrames(def, defm.site.applications, defm.frame);
    register(def, context);
    for (const { run, home } of shape.checks) {
      try {
        run(frameOf(def, home));
      } catch (thrown) {
        context.recover(thrown, span, def);
      }
    }
    if (context.lazy) return;
    finish(def, context, true);
    finishInstances(context);
  };
}
