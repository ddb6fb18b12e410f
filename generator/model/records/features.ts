import { Dag, Def, type Value } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { failAt, flag } from "./record-fields.ts";

/** A set of processors: a bit for each, in order of definition. */
export type Processors = bigint;

/** Results, each with the processors that it is right for. */
export type SharedResults<K, V> = Map<K, { readonly validFor: Processors; readonly value: V }[]>;

export const EVERYWHERE: Processors = -1n;

export function withImplied(listed: Iterable<Def>): Set<Def> {
  const features = new Set(listed);
  for (const feature of features) for (const implied of feature.defs("Implies")) features.add(implied);
  return features;
}

/** Where each predicate holds, among all of a target's processors. */
export class Availability {
  private readonly features: readonly ReadonlySet<Def>[];
  private readonly predicates = new Map<Def, Processors>();
  private readonly records = new Map<Def, Processors>();

  constructor(featuresByProcessor: readonly ReadonlySet<Def>[]) {
    this.features = featuresByProcessor;
  }

  featuresOf(index: number): ReadonlySet<Def> {
    return this.features[index];
  }

  /** The processors on which a record exists. */
  of(def: Def): Processors {
    let processors = this.records.get(def);
    if (processors === undefined) {
      processors = def.has("Predicates") ? this.ofAll(def.defs("Predicates")) : EVERYWHERE;
      this.records.set(def, processors);
    }
    return processors;
  }

  ofAll(predicates: readonly Def[]): Processors {
    let processors = EVERYWHERE;
    for (const predicate of predicates) processors &= this.predicates.get(predicate) ?? this.ofPredicate(predicate);
    return processors;
  }

  private ofPredicate(predicate: Def): Processors {
    return remember(this.predicates, predicate, () => {
      if (predicate.isA("SubtargetFeature")) {
        return this.features.reduce(
          (all, each, index) => (each.has(predicate) ? all | (1n << BigInt(index)) : all),
          0n,
        );
      }
      // Most of LLVM's predicates are C++ for its instruction selector, and do not bind the assembler.
      if (predicate.has("AssemblerMatcherPredicate") && !flag(predicate, "AssemblerMatcherPredicate"))
        return EVERYWHERE;
      // A predicate that names itself must end here, and not recurse.
      this.predicates.set(predicate, 0n);
      return this.evaluate(predicate.dag("AssemblerCondDag"), predicate);
    });
  }

  private evaluate(condition: Value, owner: Def): Processors {
    if (condition instanceof Def) return this.ofPredicate(condition);
    if (condition instanceof Dag && condition.operator instanceof Def) {
      const results = condition.args.map((argument) => this.evaluate(argument, owner));
      if (condition.operator.name === "all_of") return results.reduce((a, b) => a & b, EVERYWHERE);
      if (condition.operator.name === "any_of") return results.reduce((a, b) => a | b, 0n);
      if (condition.operator.name === "not" && results.length === 1) return ~results[0];
    }
    const grammar = "a condition is made of predicates, (all_of ...), (any_of ...) and (not ...)";
    return failAt(owner, "AssemblerCondDag", grammar);
  }
}

/** For processors that have the features that their records list. */
export function availabilityAmong(processors: readonly Def[]): Availability {
  return new Availability(processors.map((def) => withImplied(def.defs("Features"))));
}

/** What one processor has, and so which records exist on it. */
export class FeatureSet {
  readonly processor: string;
  readonly features: ReadonlySet<Def>;
  private readonly availability: Availability;
  private readonly self: Processors;
  /** The processors that would have given the same answers to all that `share` has asked so far. */
  private alike = EVERYWHERE;

  constructor(name: string, index: number, availability: Availability) {
    this.processor = name;
    this.features = availability.featuresOf(index);
    this.availability = availability;
    this.self = 1n << BigInt(index);
  }

  has(def: Def): boolean {
    return this.isAmong(this.availability.of(def));
  }

  isAmong(processors: Processors): boolean {
    const isAmong = (processors & this.self) !== 0n;
    this.alike &= isAmong ? processors : ~processors;
    return isAmong;
  }

  /** Computes a result once for all the processors that agree on every predicate that it depends on. */
  share<K, V>(results: SharedResults<K, V>, key: K, compute: () => V): V {
    let known = results.get(key);
    if (known === undefined) {
      known = [];
      results.set(key, known);
    }
    const outer = this.alike;
    let at = known.length - 1;
    while (at >= 0 && (known[at].validFor & this.self) === 0n) at--;
    let result = at < 0 ? undefined : known[at];
    if (result === undefined) {
      this.alike = EVERYWHERE;
      try {
        const value = compute();
        result = { validFor: this.alike, value };
        known.push(result);
      } finally {
        this.alike &= outer;
      }
    }
    this.alike = outer & result.validFor;
    return result.value;
  }
}
