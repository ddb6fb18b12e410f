// `Class<args>` as a value. Equal arguments give the same record, and only the fields that are read are evaluated.
import { spend } from "../engine/budget.ts";
import { Def } from "../engine/def.ts";
import { Environment } from "../engine/environment.ts";
import { same } from "../engine/equality.ts";
import { frameOf } from "../engine/fields.ts";
import { type DefinitionSite, NO_BODY } from "../engine/history.ts";
import { inherit } from "../engine/inherit.ts";
import type { Class, Instance } from "../engine/prototype.ts";
import { showBriefly } from "../engine/show.ts";
import { isResolved, type Raw, Unresolved } from "../engine/value.ts";
import { type ReferenceNode, spanOf } from "../syntax/ast.ts";
import { type Arguments, compileArguments, withArguments } from "./arguments.ts";
import type { Evaluator } from "./context.ts";
import { areValues, dynamic, type Expr, fold, valuesIn } from "./expr.ts";
import { findClass } from "./names.ts";
import type { LexicalScope } from "./scope.ts";

function instantiate(target: Class, args: Arguments<Raw>, node: ReferenceNode, context: Evaluator): Def | Unresolved {
  const { values, indices } = args;
  spend(4 + values.length, node);
  const hash = context.hasher.hashAll(values);
  const first = target.instances.get(hash);
  let instance: Instance | undefined = first;
  while (
    instance &&
    !((instance.indices === indices || same(instance.indices, indices)) && same(instance.values, values))
  )
    instance = instance.next;
  if (!instance) {
    if (!isResolved(values)) return new Unresolved(`${target.name}<${values.map(showBriefly).join(", ")}>`);
    target.instanceShape ??= inherit(context.emptyPrototype, target, node).copy();
    const site: DefinitionSite = {
      span: spanOf(node),
      parents: target.instanceShape.layout.parents,
      assignments: NO_BODY,
    };
    const def = new Def(context.records, undefined, target.instanceShape, site);
    def.environments = new Environment(withArguments(target, args), undefined, def, target);
    instance = { values, indices, def, unchecked: target.prototype.checks.length > 0, next: first };
    target.instances.set(hash, instance);
  }
  if (instance.unchecked) runChecks(instance);
  return instance.def;
}

/** A check may read its own instance, and one that is cut short must run again. */
function runChecks(instance: Instance): void {
  instance.unchecked = false;
  try {
    for (const { run, home } of instance.def.prototype.checks) run(frameOf(instance.def, home));
  } catch (thrown) {
    instance.unchecked = true;
    throw thrown;
  }
}

/** With `listed`, the instance joins the records. One that only has a field read need not. */
export function compileInstance(node: ReferenceNode, scope: LexicalScope, listed: boolean): Expr {
  const { context } = scope;
  const target = findClass(node.name, context);
  const { indices, values } = compileArguments(node, target, scope);
  const run = (environment: Environment): Raw => {
    const def = instantiate(target, { indices, values: valuesIn(values, environment) }, node, context);
    if (listed && def instanceof Def && !def.listed) {
      context.records.add(def);
      if (!context.lazy) context.unfinished.push(def);
    }
    return def;
  };
  if (!target.complete) context.oldestRead = 0;
  const foldable = target.complete && areValues(values);
  return foldable ? fold(target.type, run) : dynamic(target.type, run);
}
