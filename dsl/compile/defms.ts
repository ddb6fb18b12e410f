import type { Frame } from "../engine/frame.ts";
import type { Expansion, Site } from "../engine/history.ts";
import { inherit } from "../engine/inherit.ts";
import { ANONYMOUS } from "../engine/records.ts";
import type { Application, Shape } from "../engine/shape.ts";
import { type DefNode, spanOf } from "../syntax/ast.ts";
import { assign } from "./assignments.ts";
import { compileApplication } from "./bodies.ts";
import type { Context } from "./context.ts";
import { compileRecordName, type Step } from "./defs.ts";
import { dynamic, type Expr, isConstant, valueIn } from "./expr.ts";
import { compileCall } from "./multiclasses.ts";
import type { OuterLet, Scope } from "./scope.ts";

interface DefmSite extends Site {
  readonly applications: readonly Application[];
  /** Shared by all statements in one `let` block, so that their records can share shapes. */
  readonly lets: readonly OuterLet[];
  /** The values of the lets, as this defm's frame reads them. */
  readonly values: readonly Expr[];
}

export interface DefmRun extends Expansion {
  readonly site: DefmSite;
  /** Dropped once no field needs it, so that records do not keep the arguments alive. */
  frame: Frame;
  readonly outer: DefmRun | undefined;
}

/** The value of a let, read from a record's own frame by way of the defm that made the record. */
function throughDefm(lets: readonly OuterLet[], at: number, value: Expr): Expr {
  if (isConstant(value)) return value;
  return dynamic(value.type, ({ self }) => {
    let defm = self.expansion as DefmRun;
    while (defm.site.lets !== lets) defm = defm.outer as DefmRun;
    return valueIn(defm.site.values[at].slot, defm.frame);
  });
}

export function applyDefm(base: Shape, site: DefmSite, origin: Expansion | undefined, context: Context): Shape {
  const { parents, lets } = site;
  let inherited = base;
  for (let at = 0; at < parents.length; at++) inherited = inherit(inherited, parents[at], site.span);
  if (inherited === base && lets.length === 0) return base;
  return inherited.extensions?.get(lets) ?? applyLets(inherited, site, origin, context);
}

function applyLets(inherited: Shape, site: DefmSite, origin: Expansion | undefined, context: Context): Shape {
  const { lets } = site;
  const shape = inherited.copy();
  lets.forEach(({ name, assignment }, at) => {
    try {
      assign(shape, name, assignment, throughDefm(lets, at, site.values[at]), undefined, context);
    } catch (thrown) {
      context.recover(thrown, name, undefined, origin);
    }
  });
  return inherited.remember(lets, shape);
}

export function compileDefm(node: DefNode, scope: Scope): Step {
  scope.context.declared("defm", "", node);
  const { context, multiclassName, lets } = scope;
  const prefix = multiclassName ? scope.read(multiclassName).slot : "";
  const name =
    compileRecordName(node, scope) ?? ((frame) => valueIn(prefix, frame) + ANONYMOUS + context.records.nextNumber());
  // The multiclasses come first. From the first class on, all are classes.
  const firstClass = node.parents.findIndex(({ name }, at) => at > 0 && context.records.classes.has(name.text));
  const split = firstClass < 0 ? node.parents.length : firstClass;
  const calls = node.parents.slice(0, split).map((parent) => compileCall(parent, scope));
  const applications = node.parents.slice(split).map((parent) => compileApplication(parent, scope, undefined));
  const site: DefmSite = {
    span: spanOf(node),
    parents: applications.map(({ target }) => target),
    assignments: scope.letAssignments,
    applications,
    lets,
    values: lets.map(({ variable }) => scope.read(variable)),
  };
  return (frame, outer) => {
    const text = valueIn(name, frame) as string;
    for (let at = 0; at < calls.length; at++) {
      const run = { site, name: text, call: node.parents[at], frame, outer };
      calls[at](text, frame, run);
      if (!context.lazy && context.errors === 0) run.frame = context.root;
    }
  };
}
