// A multiclass compiles to steps, which each call runs in a new frame.
import type { Span } from "../../runtime/diagnostics/index.ts";
import { spend } from "../engine/budget.ts";
import { Fault } from "../engine/fault.ts";
import { Frame } from "../engine/frame.ts";
import type { Template } from "../engine/shape.ts";
import type { MulticlassNode, Name, Reference } from "../syntax/ast.ts";
import { STRING } from "../values/types.ts";
import { compileArguments, declareParameters, withArguments } from "./arguments.ts";
import { type Context, duplicate } from "./context.ts";
import type { DefmRun } from "./defms.ts";
import type { Step } from "./defs.ts";
import type { Scope } from "./scope.ts";

export interface Placed {
  readonly step: Step;
  readonly span: Span;
}

export interface Multiclass extends Template {
  readonly steps: Placed[];
}

/** The slot of a multiclass's frame that holds NAME. */
const NAME = 0;
const STEPS_PER_RUN = 8;

/** Runs the steps that there are now, so that a multiclass that expands itself gets only its earlier part. */
export function sequence(steps: readonly Placed[], span: Span, context: Context): Step {
  const count = steps.length;
  return (frame, expansion) => {
    spend(STEPS_PER_RUN + count, span);
    for (let at = 0; at < count; at++) {
      try {
        steps[at].step(frame, expansion);
      } catch (thrown) {
        context.recover(thrown, steps[at].span, undefined, expansion);
      }
    }
  };
}

function findMulticlass(name: Name, context: Context): Multiclass {
  const found = context.multiclasses.get(name.text);
  if (found) {
    context.referred(name, "multiclass", found.span);
    return found;
  }
  if (context.records.classes.has(name.text)) {
    throw new Fault(`'${name.text}' is a class and not a multiclass; 'def' makes a record of a class`, name);
  }
  throw context.unknown("multiclass", name, context.multiclasses.keys());
}

export function compileCall(node: Reference, scope: Scope): (name: string, caller: Frame, expansion?: DefmRun) => void {
  const target = findMulticlass(node.name, scope.context);
  const initial = withArguments(target, compileArguments(node, target, scope));
  const run = sequence(target.steps, node, scope.context);
  return (name, caller, expansion) => {
    const slots = initial.slice();
    slots[NAME] = name;
    run(new Frame(slots, caller), expansion);
  };
}

/** Declares a multiclass and compiles its head. Returns the scope for its body, and where the body's steps go. */
export function openMulticlass(node: MulticlassNode, outer: Scope): { scope: Scope; steps: Placed[] } {
  const { context } = outer;
  const { name } = node;
  const first = context.multiclasses.get(name.text);
  if (first) throw duplicate(name.text, name, first.span);
  if (node.parents.length + node.body.length === 0) throw new Fault("a multiclass needs a parent or a statement", name);
  const multiclass: Multiclass = { name: name.text, span: name, parameters: [], slots: [], steps: [] };
  context.multiclasses.set(name.text, multiclass);
  context.declared("multiclass", name.text, name);

  const scope = outer.nested(multiclass.slots);
  scope.multiclassName = scope.allocate("parameter", name, { type: STRING, slot: undefined }, true);
  scope.bind("NAME", scope.multiclassName);
  declareParameters(node.parameters, multiclass, scope);
  for (const parent of node.parents) {
    try {
      const call = compileCall(parent, scope);
      const step: Step = (frame, expansion) => call(frame.slots[NAME] as string, frame, expansion);
      multiclass.steps.push({ step, span: parent });
    } catch (thrown) {
      context.recover(thrown, parent);
    }
  }
  return { scope: scope.nested(), steps: multiclass.steps };
}
