// What a target's other processors have, for the message about an instruction that this one lacks.

export interface Successor {
  readonly of: string;
  /** All are needed, in this order. */
  readonly use: readonly string[];
  /** Completes "which …". */
  readonly caveat?: string;
}

/** Its mnemonics have no suffix. */
export interface Catalogue {
  readonly processors: readonly string[];
  readonly suffixes: readonly string[];
  /** The mnemonics that some processors lack, with the runs of `processors` that read them. */
  readonly groups: readonly {
    readonly on: readonly (readonly [first: string, last: string])[];
    readonly mnemonics: readonly string[];
  }[];
  /** From a later name to the instruction's first. */
  readonly originals: readonly (readonly [mnemonic: string, original: string])[];
  readonly successors: readonly Successor[];
}

/** What a processor prints for a mnemonic that it reads. */
export type PrintedName = (mnemonic: string) => string | undefined;

/** The first that the processor can follow, in its own names. */
export function successorOf(name: string, all: readonly Successor[], printed: PrintedName): Successor | undefined {
  const found = all.find(({ of, use }) => of === name && use.every(printed));
  return found && { ...found, use: found.use.map((mnemonic) => printed(mnemonic) ?? mnemonic) };
}

/** `fma, which rounds once` */
export function successorText({ use, caveat }: Pick<Successor, "use" | "caveat">): string {
  return use.join(" then ") + (caveat ? `, which ${caveat}` : "");
}

export function withoutSuffix(mnemonic: string, suffixes: readonly string[]): string {
  let longest = 0;
  for (const suffix of suffixes) if (suffix.length > longest && mnemonic.endsWith(suffix)) longest = suffix.length;
  return mnemonic.slice(0, mnemonic.length - longest);
}

/** From each mnemonic that is read to the one that is printed, both without a suffix. */
export function printedNames(
  mnemonics: readonly string[],
  aliases: Iterable<readonly [alias: string, mnemonic: string]>,
  suffixes: readonly string[],
): Map<string, string> {
  const stem = (mnemonic: string): string => withoutSuffix(mnemonic, suffixes);
  const names = new Map(Array.from(aliases, ([alias, mnemonic]) => [stem(alias), stem(mnemonic)]));
  for (const name of Array.from(new Set(mnemonics), stem)) names.set(name, name);
  names.delete("");
  return names;
}
