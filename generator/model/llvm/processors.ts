// Deals out to each processor what it has. Those that have the same share their lists.
import type { Def } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Findings } from "../../findings.ts";
import type { Availability, Processors } from "../records/features.ts";
import { uniqueId } from "../records/identity.ts";
import { originOf } from "../records/record-fields.ts";
import type { Instruction, Processor } from "../types/index.ts";
import type { Alias, OptionWord, ProcessorRewrites, Replacement } from "../types/rewrites.ts";

/** Something, and the processors that have it. */
export type Available<T> = readonly [Processors, T];

interface Everything {
  readonly instructions: readonly Available<Instruction>[];
  readonly aliases: readonly Available<Def>[];
  readonly rewrites: {
    readonly texts: readonly Available<Alias>[];
    readonly compressions: readonly Available<Replacement>[];
  };
  readonly options: readonly OptionWord[];
}

export function readProcessors(
  defs: readonly Def[],
  availability: Availability,
  { instructions, aliases, rewrites, options }: Everything,
  findings: Findings,
): Processor[] {
  // The sets of processors that have something are few, so each processor asks about them once.
  const sets = new Map<Processors, number>();
  const dealer = <T>(all: readonly Available<T>[]): ((answers: readonly number[]) => T[]) => {
    const setAt = all.map(([processors]) => remember(sets, processors, () => sets.size));
    const items = all.map(([, item]) => item);
    return (answers) => items.filter((_, at) => answers[setAt[at]]);
  };
  const [ownInstructions, ownAliases] = [dealer(instructions), dealer(aliases)];
  const [ownTexts, ownCompressions] = [dealer(rewrites.texts), dealer(rewrites.compressions)];
  const shared = new Map<string, Pick<Processor, "instructions" | "aliases" | "rewrites">>();
  const ids = new Map<string, Def>();
  const read = (def: Def, index: number): Processor => {
    const answers = Array.from(sets.keys(), (each) => Number((each >> BigInt(index)) & 1n));
    const contents = remember(shared, answers.join(""), () => {
      const present = ownInstructions(answers);
      const [texts, compressions] = [ownTexts(answers), ownCompressions(answers)];
      const switches = rewrites.compressions.length > 0 ? options : [];
      const all: ProcessorRewrites = { aliases: texts, compressions, relaxations: [], options: switches };
      const hasAny = texts.length + switches.length > 0;
      return {
        instructions: present,
        aliases: readAliases(ownAliases(answers), present),
        rewrites: hasAny ? all : undefined,
      };
    });
    return {
      id: uniqueId(def, ids),
      name: def.string("Name"),
      origin: originOf(def),
      features: Array.from(availability.featuresOf(index), (feature) => feature.string("Name")),
      elfFlags: 0,
      registers: [],
      registerFiles: [],
      undescribedFormats: [],
      ...contents,
    };
  };
  return findings.attemptEach(defs, read);
}

function readAliases(defs: readonly Def[], instructions: readonly Instruction[]): Map<string, string> {
  if (defs.length === 0) return new Map();
  const mnemonics = new Set(instructions.map(({ mnemonic }) => mnemonic));
  const pairs = defs.map((def) => [def.string("FromMnemonic"), def.string("ToMnemonic")] as const);
  return new Map(pairs.filter(([from, to]) => /^[!-~]+$/.test(from) && !mnemonics.has(from) && mnemonics.has(to)));
}
