// Reads `Rewrite` and `Pat` records, and the patterns that meanings give.
import type { Def } from "../../../dsl/index.ts";
import { operationName } from "../records/operation-name.ts";
import { flag, originOf } from "../records/record-fields.ts";
import type { NodePattern, RuleModel } from "../types/patterns.ts";
import { Inference, type TypeClass } from "./inference.ts";
import { type Scope, termOf } from "./terms.ts";
import { complain, type Expansion, type Site, type Tree, type TreeReader } from "./trees.ts";

export interface RuleContext {
  readonly reader: TreeReader;
  readonly useInstruction: (site: Site, instruction: Def, count: number) => string | undefined;
}

export interface RuleText {
  readonly def: Def;
  readonly stage: string;
  readonly cost: number;
  readonly processors: bigint;
  readonly source: Expansion;
  readonly guards: readonly Tree[];
  readonly result: Tree;
}

export function readRules(def: Def, processors: bigint, context: RuleContext): RuleModel[] {
  const { reader } = context;
  const guards = def.list("When").map((guard) => reader.single({ def, field: "When" }, guard));
  const result = reader.single({ def, field: "Result" }, def.dag("Result"));
  const [stage, cost] = [def.string("Stage"), def.int("Cost")];
  const sources = reader.expand({ def, field: "PatternToMatch" }, def.dag("PatternToMatch"));
  return sources.map((source) => compileRule({ def, stage, cost, processors, source, guards, result }, context));
}

export function compileRule(text: RuleText, context: RuleContext): RuleModel {
  const { def, source, result } = text;
  const site = (field: string): Site => ({ def, field: def.has(field) ? field : "Pattern" });
  const [from, to, when] = [site("PatternToMatch"), site("Result"), site("When")];
  const guards = [...source.guards, ...text.guards];
  if (source.tree.operator === undefined && !source.tree.isConstant && source.tree.value === undefined) {
    complain(from, "a pattern must start with an operation or a constant");
  }

  const types = new Inference();
  types.visit(from, source.tree);
  // Of nodes that the operations give one type, only the first is tested.
  const matched: { tree: Tree; shape: NodePattern; leads: boolean }[] = [];
  const seen = new Set<TypeClass>();
  const slots = new Map<string, number>();
  const names: string[] = [];
  const newSlot = (name = ""): number => names.push(name) - 1;
  const shapeOf = (tree: Tree): NodePattern => {
    if (tree.operator?.isA("Instruction") || tree.text !== undefined) complain(from, "only operations can be matched");
    const isConstant = tree.isConstant || tree.value !== undefined;
    const op = tree.operator ? operationName(tree.operator) : isConstant ? "imm" : undefined;
    const shape: NodePattern = {
      op,
      args: [],
      value: tree.value,
      checks: tree.checks.length === 0 ? [] : [...new Set(tree.checks)],
    };
    if (tree.names.length > 0) {
      shape.slot =
        tree.names.map((name) => slots.get(name)).find((slot) => slot !== undefined) ?? newSlot(tree.names[0]);
      for (const name of tree.names) slots.set(name, shape.slot);
    }
    matched.push({ tree, shape, leads: !seen.has(types.of(tree)) });
    seen.add(types.of(tree));
    shape.args = tree.args.map(shapeOf);
    return shape;
  };
  const shape = shapeOf(source.tree);
  const knownAtFirst = matched.map(({ tree }) => types.of(tree).known);

  types.visit(to, result);
  for (const guard of guards) types.visit(when, guard);
  const isUntyped = (tree: Tree): boolean => types.of(tree).known === "untyped";
  if (!isUntyped(source.tree) && !isUntyped(result)) types.unify(to, types.of(source.tree), types.of(result));

  const slotOfType = (type: TypeClass): number | undefined => {
    const first = matched.find(({ tree }) => types.of(tree) === type)?.shape;
    if (first) first.slot ??= newSlot();
    return first?.slot;
  };
  const firstOf = (type: TypeClass): number => matched.findIndex(({ tree }) => types.of(tree) === type);
  matched.forEach(({ tree, shape, leads }, index) => {
    const type = types.of(tree);
    const compared = type.compared ? firstOf(type.compared.root) : -1;
    shape.inferred = type.known ?? (compared < 0 ? firstOf(type) : { conditionOf: compared });
    // A number matches at any type, so it needs no test only where its operation fixes the type.
    const isImplied =
      knownAtFirst[index] !== undefined &&
      shape.value !== undefined &&
      matched.every((each) => types.of(each.tree) !== type || each.tree.types.length === 0);
    if (!leads || isImplied || type.known === "untyped") return;
    if (type.known) shape.type = type.known;
    else if (firstOf(type) < index) shape.typedLike = slotOfType(type);
  });

  const instructions: string[] = [];
  const scope: Scope = {
    reader: context.reader,
    types,
    slots,
    zeros: source.zeros,
    newSlot,
    slotOfType,
    useInstruction(instruction, count) {
      instructions.push(instruction.name);
      return context.useInstruction(to, instruction, count);
    },
  };
  return {
    origin: originOf(def),
    stage: text.stage,
    cost: text.cost,
    earlyClobber: flag(def, "EarlyClobber"),
    processors: text.processors,
    shape,
    names,
    instructions,
    guards: guards.map((guard) => termOf(when, guard, scope)),
    result: termOf(to, result, scope),
  };
}

/** How much a shape demands. Of rules that cost the same, the one that demands most is tried first. */
export function sizeOf({ op, value, checks, args }: NodePattern): number {
  const own = (op === undefined ? 0 : op === "imm" ? 2 : 3) + (value === undefined ? 0 : 2) + checks.length;
  return args.reduce((size, arg) => size + sizeOf(arg), own);
}
