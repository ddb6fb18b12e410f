// Which of a target's processors have each mnemonic.
import { remember } from "../../runtime/memo.ts";
import { type Catalogue, withoutSuffix } from "../../tools/assembler/catalogue.ts";
import { namesOf, suffixesOf } from "../model/encodings/successors.ts";
import type { Processor } from "../model/types/index.ts";

/** Undefined if there is nothing to tell. */
export function catalogueOf(all: readonly Processor[]): Catalogue | undefined {
  const variants = all.filter(({ byteCode }) => byteCode === undefined);
  const processors = [...new Set(variants.map(({ name }) => name))];
  const tables = [...new Set(variants.map(({ instructions }) => instructions))];
  const suffixes = [...new Set(tables.flatMap(suffixesOf))];
  const distinct = [...new Set(variants.map(namesOf))];
  const byTables = new Map<string, string[]>();
  for (const mnemonic of [...new Set(distinct.flatMap((names) => [...names.keys()]))].sort()) {
    const key = distinct.map((names) => Number(names.has(mnemonic))).join("");
    if (key.includes("0")) remember(byTables, key, () => []).push(mnemonic);
  }
  const groups = Array.from(byTables)
    .sort(([a], [b]) => (a < b ? 1 : -1))
    .map(([, mnemonics]) => {
      const readers = variants.filter((variant) => namesOf(variant).has(mnemonics[0]));
      return { on: runsOf(processors, new Set(readers.map(({ name }) => name))), mnemonics };
    });
  const renames = new Map<string, string>();
  for (const table of tables)
    for (const { mnemonic, originalMnemonic } of table)
      if (mnemonic !== originalMnemonic) renames.set(mnemonic, originalMnemonic);
  const stem = (mnemonic: string): string => withoutSuffix(mnemonic, suffixes);
  const originals = [...new Map(Array.from(renames, ([later, first]) => [stem(later), stem(first)]))].sort();
  const successors = variants[0]?.successors ?? [];
  return groups.length + successors.length > 0 ? { processors, suffixes, groups, originals, successors } : undefined;
}

function runsOf(all: readonly string[], chosen: ReadonlySet<string>): [first: string, last: string][] {
  const firsts = all.filter((name, at) => chosen.has(name) && !chosen.has(all[at - 1]));
  const lasts = all.filter((name, at) => chosen.has(name) && !chosen.has(all[at + 1]));
  return firsts.map((first, at) => [first, lasts[at]]);
}
