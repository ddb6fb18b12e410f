// Each processor's features, as LLVM's tools work them out.
import type { Def, Records } from "../../../dsl/index.ts";
import { didYouMean, fail } from "../../../runtime/diagnostics/index.ts";
import { withImplied } from "../records/features.ts";
import type { Supplement } from "./supplement.ts";

/** None where this version of the description lacks it. */
export function featuresCalled(records: Records, name: string): Def[] {
  return records.derivedFrom("SubtargetFeature").filter((def) => def.string("Name") === name);
}

/** `changes` is as in `+m,-c`. A feature comes with those that it implies, and goes with those that imply it. */
export function readFeatures(records: Records, changes: string, { chooseOne }: Supplement): Set<Def>[] {
  const byName = new Map(records.derivedFrom("SubtargetFeature").map((def) => [def.string("Name"), def]));
  const named = (name: string): Def =>
    byName.get(name) ?? fail(`unknown feature '${name}'${didYouMean(name, byName.keys())}`);
  const steps = changes
    .split(",")
    .filter((change) => change !== "")
    .map((change) => ({ feature: named(change.replace(/^[+-]/, "")), isAdded: !change.startsWith("-") }));
  const choices = chooseOne.map((names) => names.flatMap((name) => featuresCalled(records, name)));
  return records.derivedFrom("Processor").map((processor) => {
    let features = withImplied(processor.defs("Features"));
    for (const { feature, isAdded } of steps) {
      features = isAdded
        ? withImplied([...features, feature])
        : new Set([...features].filter((each) => !withImplied([each]).has(feature)));
    }
    const unchosen = choices.filter((choice) => !choice.some((feature) => features.has(feature)));
    return withImplied([...features, ...unchosen.flatMap((choice) => choice.slice(0, 1))]);
  });
}
