// A multiclass compiles to steps, and a defm runs them in a new frame.
import { Fault } from "../engine/fault.ts";
import { Frame } from "../engine/frame.ts";
import type { Template } from "../engine/shape.ts";
import type { DefNode, MulticlassNode, Name, Reference, Statement } from "../syntax/ast.ts";
import { STRING } from "../values/types.ts";
import { compileArguments, declareParameters, withArguments } from "./arguments.ts";
import { compileApplication } from "./bodies.ts";
import { type Context, duplicate } from "./context.ts";
import { compileRecordName, type DefmRun, type DefmSite, type Step } from "./defs.ts";
import { runOf } from "./expr.ts";
import type { Scope } from "./scope.ts";

export interface Multiclass extends Template {
  /** Absent while it is being compiled. */
  run: Step | undefined;
}

/** The slot of a multiclass's frame that holds NAME. */
const NAME = 0;

type Call = (name: string, frame: Frame, expansion: DefmRun | undefined) => void;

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

function compileCall(node: Reference, scope: Scope): Call {
  const target = findMulticlass(node.name, scope.context);
  const { run } = target;
  if (!run) throw new Fault(`'${target.name}' cannot expand itself`, node.name);
  const { indices, values } = compileArguments(node, target, scope);
  const initial = withArguments(target, indices, values);
  return (name, frame, expansion) => {
    const slots = initial.slice();
    slots[NAME] = name;
    run(new Frame(slots, frame), expansion);
  };
}

export function compileMulticlass(
  node: MulticlassNode,
  outer: Scope,
  compileBlock: (statements: readonly Statement[], scope: Scope) => Step,
): void {
  const { context } = outer;
  const { name } = node;
  const first = context.multiclasses.get(name.text);
  if (first) throw duplicate(name.text, name, first.span);
  if (node.parents.length + node.body.length === 0) throw new Fault("a multiclass needs a parent or a statement", name);
  const multiclass: Multiclass = { name: name.text, span: name, parameters: [], slots: [], run: undefined };
  context.multiclasses.set(name.text, multiclass);
  context.declared("multiclass", name.text, name);

  const scope = outer.nested(multiclass.slots);
  scope.multiclassName = scope.allocate("parameter", name, { type: STRING, slot: undefined }, true);
  scope.bind("NAME", scope.multiclassName);
  declareParameters(node.parameters, multiclass, scope);
  const parents = node.parents.flatMap((parent) => {
    try {
      return [compileCall(parent, scope)];
    } catch (thrown) {
      context.recover(thrown, parent);
      return [];
    }
  });
  const body = compileBlock(node.body, scope.nested());
  multiclass.run = (frame, expansion) => {
    for (const parent of parents) parent(frame.slots[NAME] as string, frame, expansion);
    body(frame, expansion);
  };
}

export function compileDefm(node: DefNode, scope: Scope): Step {
  const { context, multiclassName } = scope;
  const prefix = multiclassName && runOf(scope.read(multiclassName));
  const readName =
    compileRecordName(node, scope) ?? ((frame: Frame) => `${prefix?.(frame) ?? ""}${context.records.anonymousName()}`);
  // The multiclasses come first. From the first class on, all are classes.
  const firstClass = node.parents.findIndex(({ name }, at) => at > 0 && context.records.classes.has(name.text));
  const split = firstClass < 0 ? node.parents.length : firstClass;
  const calls = node.parents.slice(0, split).map((parent) => compileCall(parent, scope));
  const site: DefmSite = {
    span: { source: node.source, start: node.start, end: node.end },
    applications: node.parents.slice(split).map((parent) => compileApplication(parent, scope, undefined)),
    assignments: scope.lets.map(({ assignment }) => assignment),
    lets: scope.lets.map((outer) => ({ ...outer, expr: scope.read(outer.variable) })),
  };
  return (frame, outer) => {
    const name = readName(frame);
    const expansion = { site, name, frame, outer };
    for (const call of calls) call(name, frame, expansion);
  };
}
