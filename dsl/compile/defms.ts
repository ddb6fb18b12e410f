import type { Environment } from "../engine/environment.ts";
import type { DefinitionSite, DefmExpansion } from "../engine/history.ts";
import { inherit } from "../engine/inherit.ts";
import type { ClassApplication, Prototype } from "../engine/prototype.ts";
import { ANONYMOUS } from "../engine/records.ts";
import { type DefNode, type Name, spanOf } from "../syntax/ast.ts";
import { assign } from "./assignments.ts";
import { compileApplication } from "./bodies.ts";
import type { Evaluator } from "./context.ts";
import { type CompiledStatement, compileRecordName } from "./defs.ts";
import { dynamic, type Expr, isConstant, valueIn } from "./expr.ts";
import { compileCall } from "./multiclasses.ts";
import type { LexicalScope, OuterLet } from "./scope.ts";

interface DefmSite extends DefinitionSite {
  readonly applications: readonly ClassApplication[];
  /** Shared by all statements in one `let` block, so that their records can share prototypes. */
  readonly lets: readonly OuterLet[];
  /** The values of the lets, as this defm's environment reads them. */
  readonly values: readonly Expr[];
}

export interface DefmRun extends DefmExpansion {
  readonly site: DefmSite;
  /** Dropped once no field needs it, so that records do not keep the arguments alive. */
  environment: Environment;
  readonly outer: DefmRun | undefined;
}

/** The value of a let, read from a record's own environment by way of the defm that made the record. */
function throughDefm(lets: readonly OuterLet[], at: number, value: Expr): Expr {
  if (isConstant(value)) return value;
  return dynamic(value.type, ({ self }) => {
    let defm = self.expansion as DefmRun;
    while (defm.site.lets !== lets) defm = defm.outer as DefmRun;
    return valueIn(defm.site.values[at].slot, defm.environment);
  });
}

export function applyDefm(
  base: Prototype,
  site: DefmSite,
  origin: DefmExpansion | undefined,
  context: Evaluator,
): Prototype {
  const { parents, lets } = site;
  let inherited = base;
  for (let at = 0; at < parents.length; at++) inherited = inherit(inherited, parents[at], site.span);
  if (inherited === base && lets.length === 0) return base;
  return inherited.extensions?.get(lets) ?? applyLets(inherited, site, origin, context);
}

function applyLets(
  inherited: Prototype,
  site: DefmSite,
  origin: DefmExpansion | undefined,
  context: Evaluator,
): Prototype {
  const { lets } = site;
  const prototype = inherited.copy();
  lets.forEach(({ name, assignment }, at) => {
    try {
      assign(prototype, name, assignment, throughDefm(lets, at, site.values[at]), undefined, context);
    } catch (thrown) {
      context.recover(thrown, name, undefined, origin);
    }
  });
  return inherited.remember(lets, prototype);
}

/** A multiclass hides a library's class. */
function namesClass(name: Name, { records, multiclasses }: Evaluator): boolean {
  const found = records.classAt(name.text, name);
  return found !== undefined && !(multiclasses.has(name.text) && records.provenance.isLibrary(found.span));
}

export function compileDefm(node: DefNode, scope: LexicalScope): CompiledStatement {
  scope.context.declared("defm", "", node);
  const { context, multiclassName, lets } = scope;
  const prefix = multiclassName ? scope.read(multiclassName).slot : "";
  const name =
    compileRecordName(node, scope) ??
    ((environment) => valueIn(prefix, environment) + ANONYMOUS + context.records.nextNumber());
  // The multiclasses come first. From the first class on, all are classes.
  const firstClass = node.parents.findIndex(({ name }, at) => at > 0 && namesClass(name, context));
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
  return (environment, outer) => {
    const text = valueIn(name, environment) as string;
    for (let at = 0; at < calls.length; at++) {
      const run = { site, name: text, call: node.parents[at], environment, outer };
      calls[at](text, environment, run);
      if (!context.lazy && context.errors === 0) run.environment = context.root;
    }
  };
}
