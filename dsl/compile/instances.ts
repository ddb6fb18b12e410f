// `Class<args>` as a value. Equal arguments give the same record, and only the fields that are read are evaluated.
import { Def } from "../engine/def.ts";
import { frameOf } from "../engine/fields.ts";
import { Frame } from "../engine/frame.ts";
import type { Site } from "../engine/history.ts";
import { inheritShared } from "../engine/inherit.ts";
import { LIMITS } from "../limits.ts";
import type { Reference } from "../syntax/ast.ts";
import { same } from "../values/equality.ts";
import { show } from "../values/show.ts";
import { isResolved, type Raw, Unresolved } from "../values/value.ts";
import { compileArguments, withArguments } from "./arguments.ts";
import { dynamic, type Expr, fold, valuesIn } from "./expr.ts";
import { findClass } from "./names.ts";
import type { Scope } from "./scope.ts";

/** No argument can equal this. */
const NAMED = 0.5;

/** With `listed`, the instance joins the records. One that only has a field read need not. */
export function compileInstance(node: Reference, scope: Scope, listed: boolean): Expr {
  const { context } = scope;
  const target = findClass(node.name, context);
  const { indices, values } = compileArguments(node, target, scope);
  const site: Site = { span: node, applications: [{ target }], assignments: [] };
  // Named arguments may come in any order, so their places are part of what identifies an instance.
  const places = node.pieces.some((piece) => piece.name) ? indices : undefined;

  const create = (args: readonly Raw[]): Def => {
    const shape = inheritShared(context.emptyShape, target, node).copy();
    const def = new Def(context.records, undefined, shape, site);
    if (def.id > LIMITS.records) context.giveUp(`this makes more than ${LIMITS.records} records`, node);
    def.frames = new Frame(withArguments(target, indices, args), undefined, def, target);
    return def;
  };

  const run = (frame: Frame): Raw => {
    const args = valuesIn(values, frame);
    if (places) args.push(NAMED, places);
    const hash = context.hasher.hashAll(args);
    const bucket = target.instances.get(hash);
    let def = bucket?.find((instance) => same(instance.args, args))?.def;
    if (!def) {
      if (!isResolved(args)) return new Unresolved(`${target.name}<${args.map(show).join(", ")}>`);
      def = create(args);
      if (bucket) bucket.push({ args, def });
      else target.instances.set(hash, [{ args, def }]);
      for (const check of target.shape.checks) check.run(frameOf(def, check.home));
    }
    if (listed && !def.listed) {
      context.records.add(def);
      if (!context.lazy) context.unfinished.push(def);
    }
    return def;
  };
  const foldable = target.complete && values.every((value) => typeof value !== "function");
  if (!target.complete) context.oldestRead = 0;
  return foldable ? fold(target.type, run) : dynamic(target.type, run);
}
