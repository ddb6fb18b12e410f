// Two encoder tables in, their changes out.
import { memoizePair } from "../../../runtime/memo.ts";
import { type Pairing, unique, uniqueBy } from "../table/collections.ts";
import { isNamedByRecord, type LinkedForm, type LinkedRow, type LinkedTable, linkAll } from "../table/linked.ts";
import type { EncoderTable } from "../table/types.ts";
import type { Comparison, Difference } from "./changes.ts";
import { collectDetails, modifierRenames } from "./details.ts";
import { entriesOf, syntaxOf } from "./entries.ts";
import { formDifferences } from "./forms.ts";
import { findHazards } from "./hazards.ts";
import { Likeness } from "./likeness.ts";
import { operandComparer } from "./operands.ts";
import { pairRows, withLaterNames, withOpcodeLike } from "./pairing.ts";
import { registerChanges, registersOf } from "./registers.ts";
import { globMatcher } from "./scope.ts";

export interface CompareOptions {
  /** Globs. Only instructions whose name, record or format matches one, on either side, are compared. */
  readonly only?: readonly string[];
}

export function compareTables(before: EncoderTable, after: EncoderTable, options: CompareOptions = {}): Comparison {
  const [old, current] = linkAll([before, after]);
  return compareLinked(old, current, options).comparison;
}

export function rowFilter({ only }: CompareOptions): (row: LinkedRow) => boolean {
  const matches = globMatcher(only);
  return (row) => [row.name, row.name + row.form.suffix, row.originalName, row.record, row.format].some(matches);
}

export interface ComparedPair {
  readonly comparison: Comparison;
  /** The instructions that were compared. */
  readonly pairing: Pairing<LinkedRow>;
  /** Names that either side also reads, each with the one that it stands for. */
  readonly aliases?: readonly (readonly [string, string])[];
}

export function compareLinked(first: LinkedTable, after: LinkedTable, options: CompareOptions): ComparedPair {
  const before = withLaterNames(first, after);
  const isWanted = rowFilter(options);
  const all = pairRows(before, after);
  const wanted = all.pairs.filter((pair) => pair.some(isWanted));
  const pairs = wanted.map(([old, row]) => [withOpcodeLike(old, row), withOpcodeLike(row, old)] as const);
  const lackedBy = ({ table }: LinkedTable, rows: readonly LinkedRow[]): LinkedRow[] =>
    rows.filter((row) => isWanted(row) && !table.undescribedFormats.includes(row.format));
  const [removed, added] = [lackedBy(after, all.removed), lackedBy(before, all.added)];
  const compared = [...wanted.flat(), ...removed, ...added];

  const registers = [registersOf(before.rows), registersOf(after.rows)] as const;
  const usedRegisters = registersOf(compared);
  const compareOperands = operandComparer(...registers);
  const likeness = new Likeness();
  const compareForms = memoizePair((old: LinkedForm, form: LinkedForm) =>
    likeness.isSame(old, form) ? [] : formDifferences(old, form, compareOperands),
  );
  const distinct = <Entry>(entries: Entry[]): Entry[] => uniqueBy(entries, (entry) => JSON.stringify(entry));
  const compareRows = (old: LinkedRow, row: LinkedRow): Difference[] => [
    ...compareForms(old.form, row.form),
    ...leadDifference(old, row),
  ];

  const comparison: Comparison = {
    before: before.table.processor,
    after: after.table.processor,
    hazards: findHazards(before, after, all.pairs, new Set(compared), likeness),
    registers: registerChanges(...registers).filter(({ name }) => usedRegisters.has(name)),
    added: distinct(entriesOf(added.toSorted(bySize), all.pairs, 1, before)),
    removed: distinct(entriesOf(removed.toSorted(bySize), all.pairs, 0, after)),
    renamed: distinct([
      ...modifierRenames(pairs, compareRows),
      ...pairs
        .toSorted(([, a], [, b]) => bySize(a, b))
        .flatMap(([old, { name, format }]) => (old.name === name ? [] : [{ format, before: old.name, after: name }])),
    ]),
    renumbered: distinct(
      pairs.flatMap(([old, row]) => {
        const { name, format, opcode } = row;
        return old.opcode === opcode ? [] : [{ name, ...syntaxOf(row), format, before: old.opcode, after: opcode }];
      }),
    ),
    details: collectDetails(pairs, compareRows),
    notCompared: notCompared([before.table, after.table], options),
  };
  return { comparison, pairing: { pairs, removed, added }, aliases: [...before.aliases, ...after.aliases] };
}

/** Reports name an instruction under its first format, which should be its shortest. */
const bySize = (a: LinkedRow, b: LinkedRow): number => a.form.layout.size - b.form.layout.size;

/** An instruction that is named by its record can change the start of its text and keep its name. */
function leadDifference(old: LinkedRow, row: LinkedRow): Difference[] {
  if (old.mnemonic === row.mnemonic || ![old, row].some(isNamedByRecord)) return [];
  return [{ aspect: "syntax", subject: "", before: `${old.mnemonic}…`, after: `${row.mnemonic}…` }];
}

function notCompared(tables: readonly EncoderTable[], { only }: CompareOptions): Comparison["notCompared"] {
  const formats = unique(tables.flatMap((table) => table.undescribedFormats));
  return formats.filter(globMatcher(only)).map((format) => ({
    format,
    undescribedOn: tables.filter((table) => table.undescribedFormats.includes(format)).map((table) => table.processor),
  }));
}
