import { Dag, Def, type Value } from "../../dsl/index.ts";
import { remember } from "../../runtime/memo.ts";
import { failAt } from "./record-fields.ts";

/** What one processor has, and so which records exist on it. */
export class FeatureSet {
  readonly processor: string;
  readonly features: ReadonlySet<Def>;
  private readonly verdicts = new Map<Def, boolean>();

  constructor(processor: Def) {
    const features = new Set(processor.defs("Features"));
    for (const feature of features) for (const implied of feature.defs("Implies")) features.add(implied);
    this.processor = processor.string("Name");
    this.features = features;
  }

  has(def: Def): boolean {
    return !def.has("Predicates") || this.allHold(def.defs("Predicates"));
  }

  allHold(predicates: readonly Def[]): boolean {
    return predicates.every((predicate) => this.holds(predicate));
  }

  private holds(predicate: Def): boolean {
    if (predicate.isA("SubtargetFeature")) return this.features.has(predicate);
    return remember(this.verdicts, predicate, () => {
      // A predicate that names itself must end here, and not recurse.
      this.verdicts.set(predicate, false);
      return this.evaluate(predicate.dag("AssemblerCondDag"), predicate);
    });
  }

  private evaluate(condition: Value, owner: Def): boolean {
    if (condition instanceof Def) return this.holds(condition);
    if (condition instanceof Dag && condition.operator instanceof Def) {
      const results = condition.args.map((argument) => this.evaluate(argument, owner));
      if (condition.operator.name === "all_of") return !results.includes(false);
      if (condition.operator.name === "any_of") return results.includes(true);
      if (condition.operator.name === "not" && results.length === 1) return !results[0];
    }
    return failAt(
      owner,
      "AssemblerCondDag",
      "a condition is made of predicates, (all_of ...), (any_of ...) and (not ...)",
    );
  }
}
