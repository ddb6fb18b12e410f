// LLVM lets any feature be switched on, so two instructions can meet although no processor lists both.
import { Dag, Def, type Value } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { Availability, type Processors, withImplied } from "../records/features.ts";

/** An instruction's record, and the processors whose decoders look at its namespace. */
export interface Gated {
  readonly def: Def;
  readonly gate: Processors;
}

export class FeatureSearch {
  private readonly processors: readonly Def[];
  private readonly availability: Availability;
  /** The features that some processor has. */
  private readonly listed: ReadonlySet<Def>;
  private readonly known = new Map<string, string | undefined>();

  constructor(processors: readonly Def[], availability: Availability) {
    this.processors = processors;
    this.availability = availability;
    this.listed = new Set(processors.flatMap((_, index) => [...availability.featuresOf(index)]));
  }

  /**
   * Names a processor that has both, with the features that it needs for that, as in `generic with +zba`. Features that
   * other processors list often stand for a generation, so they are added only if `addsAny`.
   */
  whereBoth(a: Gated, b: Gated, addsAny: boolean): string | undefined {
    const { availability } = this;
    const gate = a.gate & b.gate;
    const both = gate & availability.of(a.def) & availability.of(b.def);
    if (both !== 0n) return this.processors[(both & -both).toString(2).length - 1].string("Name");
    const predicates = [...a.def.defs("Predicates"), ...b.def.defs("Predicates")];
    const key = `${addsAny} ${gate} ${predicates.map(({ id }) => id)}`;
    return remember(this.known, key, () => this.search(predicates, gate, addsAny));
  }

  private search(predicates: readonly Def[], gate: Processors, addsAny: boolean): string | undefined {
    const wanted = [...new Set(predicates.flatMap((predicate) => featuresFor(predicate, true, new Set())))];
    let added = wanted.filter((feature) => addsAny || !this.listed.has(feature));
    const holdsWith = (features: readonly Def[]): Processors => {
      const sets = this.processors.map((_, index) =>
        withImplied([...this.availability.featuresOf(index), ...features]),
      );
      return gate & new Availability(sets).ofAll(predicates);
    };
    if (added.length === 0 || holdsWith(added) === 0n) return undefined;
    for (const feature of added) {
      const fewer = added.filter((each) => each !== feature);
      if (holdsWith(fewer) !== 0n) added = fewer;
    }
    const holders = holdsWith(added);
    const name = this.processors[(holders & -holders).toString(2).length - 1].string("Name");
    return `${name} with ${added.map((feature) => `+${feature.string("Name")}`).join(",")}`;
  }
}

/** The features that help a condition to hold, or with `holds` false, to fail. */
function featuresFor(condition: Value, holds: boolean, seen: Set<Def>): Def[] {
  if (condition instanceof Dag) {
    const isNot = condition.operator instanceof Def && condition.operator.name === "not";
    return condition.args.flatMap((each) => featuresFor(each, holds !== isNot, seen));
  }
  if (!(condition instanceof Def) || seen.has(condition)) return [];
  if (condition.isA("SubtargetFeature")) return holds ? [condition] : [];
  seen.add(condition);
  return condition.has("AssemblerCondDag") ? featuresFor(condition.get("AssemblerCondDag"), holds, seen) : [];
}
