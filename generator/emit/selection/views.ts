// What the templates of selection are given: the rules with their matchers, the settings, and the selectors.
import { remember } from "../../../runtime/memo.ts";
import type { Conditions } from "../../model/patterns/conditions.ts";
import { fileOf } from "../../model/patterns/names.ts";
import type { Processor, Target } from "../../model/types/index.ts";
import type { HookName, RuleModel, Selection } from "../../model/types/patterns.ts";
import { Code, type Data, exportName, propertyKey } from "../code.ts";
import { decisionTree } from "./decision-tree.ts";
import { lazyEntry, property } from "./entries.ts";
import { patternComment } from "./pattern-comment.ts";

/** The selectors of one processor's modes. They share a module, since a function may ask for any of them. */
export function modesView(modes: readonly Processor[]): Data[] {
  return modes.map(({ id, name, features, byteCode }) => {
    const exported = exportName(id);
    const codec = byteCode ? undefined : new Code(`${exported}_codec`);
    return { id, exported, codec: codec?.text, codecModule: `./${id}.js`, table: { name, id, features, codec } };
  });
}

export function rulesView({ rules, ruleNames, operations }: Selection, conditions: Conditions): Record<string, Data> {
  // Two rules have one name only if they are alike in all, and then the first serves for both.
  const named = new Map<string, RuleModel>();
  for (const [at, rule] of rules.entries()) remember(named, ruleNames[at], () => rule);
  const stages = new Map<string, Map<string, [string, RuleModel][]>>();
  for (const [name, rule] of named) {
    const roots = remember(stages, rule.stage, () => new Map<string, [string, RuleModel][]>());
    remember(roots, rule.shape.op ?? "", () => []).push([name, rule]);
  }
  return {
    rules: Array.from(named, ([name, rule]) => ({
      comment: patternComment(rule),
      entry: lazyEntry(name, {
        file: fileOf(rule.origin.span),
        only: conditions.of(rule.processors),
        cost: rule.cost || undefined,
        earlyClobber: rule.earlyClobber || undefined,
        guards: rule.guards.length > 0 ? rule.guards : undefined,
        result: rule.result,
      }),
    })),
    stages: [...stages.keys()].sort().map((stage) => {
      const roots = stages.get(stage) ?? new Map();
      return {
        stage: propertyKey(stage),
        roots: [...roots.keys()]
          .sort()
          .map((op) => ({ op: propertyKey(op), lines: decisionTree(roots.get(op), operations) })),
      };
    }),
  };
}

export function settingsView(
  target: Target,
  selection: Selection,
  hookPath: (module: string) => string,
): Record<string, Data> {
  const imports: Data[] = [];
  const imported = (local: string, hook: HookName | undefined): Code | undefined => {
    if (hook === undefined) return undefined;
    imports.push({ exported: hook.exported, local, module: hookPath(hook.module) });
    return new Code(local);
  };
  const { banks, architecture, dataLayout, oppositeBranches, wordBits, scopes, splitsVectors, spreadsRegisters } =
    selection;
  const settings = {
    banks,
    comment: target.conventions.comments[0],
    architecture,
    dataLayout,
    oppositeBranches,
    counterparts: selection.counterparts,
    wordBits,
    scopes,
    groupSpace: selection.groupSpace,
    hasLibrary: selection.hasLibrary,
    separateSpaces: selection.separateSpaces,
    splitsVectors,
    branchReach: selection.branchReach,
    spreadsRegisters,
    hooks: imported("selectionHooks", selection.hooks),
  };
  const operations = [...selection.operations].flatMap(([name, operation]) => {
    const { commutes, hasEffects, intrinsic, arity, isUniformlyTyped, hook, register } = operation;
    const traits = {
      commutes: commutes || undefined,
      hasEffects: hasEffects || undefined,
      isLanewise: operation.isLanewise || undefined,
      hook: imported(`hook_${name.replace(/\W/g, (mark) => `$${mark.charCodeAt(0)}`)}`, hook),
      register,
      ...(intrinsic === "" ? {} : { intrinsic, arity, isUniformlyTyped }),
    };
    return Object.values(traits).some(Boolean) ? property(name, traits) : [];
  });
  return {
    settings: Object.entries(settings).flatMap(([name, value]) => (value === undefined ? [] : property(name, value))),
    operations,
    imports,
  };
}
