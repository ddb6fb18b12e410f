// Says which processors are in a set by their features, so that the words stay the same when one is added.
import { remember } from "../../../runtime/memo.ts";
import { type Condition, processorTag } from "../../../tools/compiler/patterns/variants.ts";
import type { Processors } from "../records/features.ts";
import type { Processor } from "../types/index.ts";

type FeatureTest = readonly [text: string, holdsOn: Processors];

const sizeOf = (set: Processors): number => set.toString(2).replaceAll("0", "").length;

export class Conditions {
  private readonly everywhere: Processors;
  private readonly tests: readonly FeatureTest[];
  private readonly known = new Map<Processors, Condition>();

  constructor(processors: readonly Pick<Processor, "id" | "features">[]) {
    this.everywhere = (1n << BigInt(processors.length)) - 1n;
    const having = new Map<string, Processors>();
    for (const [at, { features }] of processors.entries())
      for (const name of features) having.set(name, (having.get(name) ?? 0n) | (1n << BigInt(at)));
    this.tests = [
      ...Array.from(having, ([name, set]): FeatureTest => [`+${name}`, set]),
      ...Array.from(having, ([name, set]): FeatureTest => [`-${name}`, ~set]),
      ...processors.map(({ id }, at): FeatureTest => [`+${processorTag(id)}`, 1n << BigInt(at)]),
    ];
  }

  /** Undefined for all the processors. */
  of(processors: Processors): Condition | undefined {
    const set = processors & this.everywhere;
    return set === this.everywhere ? undefined : remember(this.known, set, () => this.describe(set));
  }

  private describe(set: Processors): Condition {
    const alternatives: string[][] = [];
    for (let left = set; left !== 0n; ) {
      const tests = this.testsAround(left & -left, set);
      alternatives.push(tests.map(([text]) => text));
      left &= ~this.passing(tests);
    }
    return alternatives;
  }

  /** Tests that one processor passes, with as many others of the set as may be, and none outside it. */
  private testsAround(member: Processors, set: Processors): FeatureTest[] {
    let chosen: FeatureTest[] = [];
    for (let passing = this.everywhere; (passing & ~set) !== 0n; passing = this.passing(chosen)) {
      const outside = passing & ~set;
      const kept = ([, holdsOn]: FeatureTest, among: Processors): number => sizeOf(holdsOn & among);
      const [best] = this.tests
        .filter(([, holdsOn]) => (holdsOn & member) !== 0n && (outside & ~holdsOn) !== 0n)
        .map((test) => ({ test, inside: kept(test, passing & set), outside: kept(test, outside) }))
        .sort((a, b) => b.inside - a.inside || a.outside - b.outside);
      chosen.push(best.test);
    }
    for (const test of chosen) {
      const others = chosen.filter((other) => other !== test);
      if ((this.passing(others) & ~set) === 0n) chosen = others;
    }
    return chosen;
  }

  private passing(tests: readonly FeatureTest[]): Processors {
    return tests.reduce((set, [, holdsOn]) => set & holdsOn, this.everywhere);
  }
}
