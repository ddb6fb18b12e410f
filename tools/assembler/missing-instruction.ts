// The message about a mnemonic that a processor does not read.

import { didYouMean } from "../../runtime/diagnostics/index.ts";
import { memoizeWeakly } from "../../runtime/memo.ts";
import {
  type Catalogue,
  type PrintedName,
  printedNames,
  successorOf,
  successorText,
  withoutSuffix,
} from "./catalogue.ts";
import type { InstructionSet } from "./instruction-set.ts";

/** `mnemonics` are all that the processor reads. */
export function missingInstruction(set: InstructionSet, name: string, mnemonics: readonly string[]): string {
  const advice = set.catalogue && adviceOn(name, set, set.catalogue());
  return `${set.name} has no instruction '${name}'${advice ?? didYouMean(name, mnemonics)}`;
}

function adviceOn(name: string, set: InstructionSet, catalogue: Catalogue): string | undefined {
  const { processors, suffixes, groups, originals, successors } = catalogue;
  const printed = printerOf(set);
  const stem = withoutSuffix(name.toLowerCase(), suffixes);
  if (printed(stem)) return stem.length < name.length ? `: it has '${stem}', but not with that suffix` : undefined;
  const original = originals.find(([mnemonic]) => mnemonic === stem)?.[1];
  const ownName = original && printed(original);
  if (ownName) return `: it calls that '${ownName}'`;
  const successor = successorOf(stem, successors, printed) ?? successorOf(original ?? stem, successors, printed);
  const advice = successor ? `: use ${successorText(successor)}` : "";
  const runs = groups.find(({ mnemonics }) => mnemonics.includes(stem))?.on;
  if (runs === undefined) return advice || undefined;
  const members = runs.map(([first, last]) =>
    processors.slice(processors.indexOf(first), processors.indexOf(last) + 1),
  );
  if (members.flat().includes(set.name)) return `${advice}; it is on another variant of ${set.name}`;
  const items = members.flatMap((run) => (run.length > 2 ? `${run[0]} to ${run.at(-1)}` : run));
  return `${advice}; it is on ${items.join(", ")}`;
}

const printerOf = memoizeWeakly(({ rows, aliases, catalogue }: InstructionSet): PrintedName => {
  const mnemonics = rows.map(([mnemonic]) => mnemonic);
  const names = printedNames(mnemonics, aliases, catalogue?.().suffixes ?? []);
  return (mnemonic) => names.get(mnemonic);
});
