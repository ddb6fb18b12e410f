// A multiclass compiles to steps, which each call runs in a new environment.
import type { Span } from "../../runtime/diagnostics/index.ts";
import { spend } from "../engine/budget.ts";
import { Environment } from "../engine/environment.ts";
import { EvaluationFault } from "../engine/fault.ts";
import type { Parameterized } from "../engine/prototype.ts";
import { STRING } from "../engine/types.ts";
import type { MulticlassNode, Name, ReferenceNode } from "../syntax/ast.ts";
import { compileArguments, declareParameters, withArguments } from "./arguments.ts";
import { duplicate, type Evaluator } from "./context.ts";
import type { DefmRun } from "./defms.ts";
import type { CompiledStatement } from "./defs.ts";
import type { LexicalScope } from "./scope.ts";

export interface LocatedStatement {
  readonly step: CompiledStatement;
  readonly span: Span;
}

export interface Multiclass extends Parameterized {
  readonly steps: LocatedStatement[];
}

/** The slot of a multiclass's environment that holds NAME. */
const NAME = 0;
const STEPS_PER_RUN = 8;

/** Runs the steps that there are now, so that a multiclass that expands itself gets only its earlier part. */
export function sequence(steps: readonly LocatedStatement[], span: Span, context: Evaluator): CompiledStatement {
  const count = steps.length;
  return (environment, expansion) => {
    spend(STEPS_PER_RUN + count, span);
    for (let at = 0; at < count; at++) {
      try {
        steps[at].step(environment, expansion);
      } catch (thrown) {
        context.recover(thrown, steps[at].span, undefined, expansion);
      }
    }
  };
}

function findMulticlass(name: Name, context: Evaluator): Multiclass {
  const found = context.multiclasses.get(name.text);
  if (found) {
    context.referred(name, "multiclass", found.span);
    return found;
  }
  if (context.records.classAt(name.text, name)) {
    throw new EvaluationFault(`'${name.text}' is a class and not a multiclass; 'def' makes a record of a class`, name);
  }
  throw context.unknown("multiclass", name, context.multiclasses.keys());
}

export function compileCall(
  node: ReferenceNode,
  scope: LexicalScope,
  isLenient = false,
): (name: string, caller: Environment, expansion?: DefmRun) => void {
  const target = findMulticlass(node.name, scope.context);
  const initial = withArguments(target, compileArguments(node, target, scope, isLenient));
  const run = sequence(target.steps, node, scope.context);
  return (name, caller, expansion) => {
    const slots = initial.slice();
    slots[NAME] = name;
    run(new Environment(slots, caller), expansion);
  };
}

/** Declares a multiclass and compiles its head. Returns the scope for its body, and where the body's steps go. */
export function openMulticlass(
  node: MulticlassNode,
  outer: LexicalScope,
): { scope: LexicalScope; steps: LocatedStatement[] } {
  const { context } = outer;
  const { name } = node;
  const first = context.multiclasses.get(name.text);
  if (first) throw duplicate(name.text, name, first.span);
  if (node.parents.length + node.body.length === 0)
    throw new EvaluationFault("a multiclass needs a parent or a statement", name);
  const multiclass: Multiclass = { name: name.text, span: name, parameters: [], slots: [], steps: [] };
  context.multiclasses.set(name.text, multiclass);
  context.declared("multiclass", name.text, name);

  const scope = outer.nested(multiclass.slots);
  scope.multiclassName = scope.allocate("parameter", name, { type: STRING, slot: undefined }, true);
  scope.bind("NAME", scope.multiclassName);
  declareParameters(node.parameters, multiclass, scope);
  for (const parent of node.parents) {
    try {
      // llvm-tblgen does not check the types of these arguments, and some of LLVM's targets rely on that.
      const call = compileCall(parent, scope, true);
      const step: CompiledStatement = (environment, expansion) =>
        call(environment.slots[NAME] as string, environment, expansion);
      multiclass.steps.push({ step, span: parent });
    } catch (thrown) {
      context.recover(thrown, parent);
    }
  }
  return { scope: scope.nested(), steps: multiclass.steps };
}
