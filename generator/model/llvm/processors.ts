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
  const everything = [...instructions, ...aliases, ...rewrites.texts, ...rewrites.compressions];
  const distinct = [...new Set(everything.map(([processors]) => processors))];
  const shared = new Map<string, Pick<Processor, "instructions" | "aliases" | "rewrites">>();
  const ids = new Map<string, Def>();
  const read = (def: Def, index: number): Processor => {
    const answers = new Map(distinct.map((each) => [each, Number((each >> BigInt(index)) & 1n)]));
    const own = <T>(all: readonly Available<T>[]): T[] =>
      all.filter(([processors]) => answers.get(processors)).map(([, item]) => item);
    const contents = remember(shared, [...answers.values()].join(""), () => {
      const present = own(instructions);
      const [texts, compressions] = [own(rewrites.texts), own(rewrites.compressions)];
      const switches = rewrites.compressions.length > 0 ? options : [];
      const all: ProcessorRewrites = { aliases: texts, compressions, relaxations: [], options: switches };
      const hasAny = texts.length + switches.length > 0;
      return { instructions: present, aliases: readAliases(own(aliases), present), rewrites: hasAny ? all : undefined };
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
  const mnemonics = new Set(instructions.map(({ mnemonic }) => mnemonic));
  const pairs = defs.map((def) => [def.string("FromMnemonic"), def.string("ToMnemonic")] as const);
  return new Map(pairs.filter(([from, to]) => /^[!-~]+$/.test(from) && !mnemonics.has(from) && mnemonics.has(to)));
}
