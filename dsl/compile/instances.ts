// `Class<args>` as a value. Equal arguments give the same record, and only the fields that are read are evaluated.
import { spend } from "../engine/budget.ts";
import { Def } from "../engine/def.ts";
import { frameOf } from "../engine/fields.ts";
import { Frame } from "../engine/frame.ts";
import { NO_BODY, type Site } from "../engine/history.ts";
import { inherit } from "../engine/inherit.ts";
import type { Class, Instance } from "../engine/shape.ts";
import { type Reference, spanOf } from "../syntax/ast.ts";
import { same } from "../values/equality.ts";
import { showBriefly } from "../values/show.ts";
import { isResolved, type Raw, Unresolved } from "../values/value.ts";
import { type Arguments, compileArguments, withArguments } from "./arguments.ts";
import type { Context } from "./context.ts";
import { dynamic, type Expr, fold, valuesIn } from "./expr.ts";
import { findClass } from "./names.ts";
import type { Scope } from "./scope.ts";

function instantiate(target: Class, args: Arguments<Raw>, node: Reference, context: Context): Def | Unresolved {
  const { values, indices } = args;
  spend(4 + values.length, node);
  const hash = context.hasher.hashAll(values);
  const first = target.instances.get(hash);
  let instance: Instance | undefined = first;
  while (instance && !(same(instance.values, values) && same(instance.indices, indices))) instance = instance.next;
  if (!instance) {
    if (!isResolved(values)) return new Unresolved(`${target.name}<${values.map(showBriefly).join(", ")}>`);
    target.instanceShape ??= inherit(context.emptyShape, target, node).copy();
    const site: Site = { span: spanOf(node), parents: target.instanceShape.layout.parents, assignments: NO_BODY };
    const def = new Def(context.records, undefined, target.instanceShape, site);
    def.frames = new Frame(withArguments(target, args), undefined, def, target);
    instance = { values, indices, def, unchecked: target.shape.checks.length > 0, next: first };
    target.instances.set(hash, instance);
  }
  if (instance.unchecked) runChecks(instance);
  return instance.def;
}

/** A check may read its own instance, and one that is cut short must run again. */
function runChecks(instance: Instance): void {
  instance.unchecked = false;
  try {
    for (const { run, home } of instance.def.shape.checks) run(frameOf(instance.def, home));
  } catch (thrown) {
    instance.unchecked = true;
    throw thrown;
  }
}

/** With `listed`, the instance joins the records. One that only has a field read need not. */
export function compileInstance(node: Reference, scope: Scope, listed: boolean): Expr {
  const { context } = scope;
  const target = findClass(node.name, context);
  const { indices, values } = compileArguments(node, target, scope);
  const run = (frame: Frame): Raw => {
    const def = instantiate(target, { indices, values: valuesIn(values, frame) }, node, context);
    if (listed && def instanceof Def && !def.listed) {
      context.records.add(def);
      if (!context.lazy) context.unfinished.push(def);
    }
    return def;
  };
  if (!target.complete) context.oldestRead = 0;
  const foldable = target.complete && values.every((value) => typeof value !== "function");
  return foldable ? fold(target.type, run) : dynamic(target.type, run);
}
