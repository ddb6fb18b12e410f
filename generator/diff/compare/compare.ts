// Two encoder tables in, their changes out.
import { memoizePair } from "../../../runtime/memo.ts";
import { groupBy, type Pairing, unique, uniqueBy } from "../table/collections.ts";
import { type LinkedForm, type LinkedRow, type LinkedTable, link } from "../table/linked.ts";
import type { EncoderTable } from "../table/types.ts";
import type { Comparison, Detail, Difference, InstructionEntry } from "./changes.ts";
import { formDifferences } from "./forms.ts";
import { findHazards } from "./hazards.ts";
import { operandComparer } from "./operands.ts";
import { outlineSyntax, pairRows, withOpcodeLike } from "./pairing.ts";
import { registerChanges, registersOf } from "./registers.ts";
import { describeScope, globMatcher } from "./scope.ts";

export interface CompareOptions {
  /** Globs. Only instructions whose name, record or format matches one, on either side, are compared. */
  readonly only?: readonly string[];
}

export function compareTables(before: EncoderTable, after: EncoderTable, options: CompareOptions = {}): Comparison {
  return compareLinked(link(before), link(after), options).comparison;
}

export function rowFilter({ only }: CompareOptions): (row: LinkedRow) => boolean {
  const matches = globMatcher(only);
  return (row) => [row.name, row.originalName, row.record, row.format].some(matches);
}

export interface ComparedPair {
  readonly comparison: Comparison;
  /** The instructions that were compared. */
  readonly pairing: Pairing<LinkedRow>;
}

export function compareLinked(before: LinkedTable, after: LinkedTable, options: CompareOptions): ComparedPair {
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
  const compareForms = memoizePair((old: LinkedForm, form: LinkedForm) => formDifferences(old, form, compareOperands));
  const distinct = <Entry>(entries: Entry[]): Entry[] => uniqueBy(entries, (entry) => JSON.stringify(entry));
  const entries = (rows: readonly LinkedRow[], side: 0 | 1): InstructionEntry[] => {
    const surviving = new Set(all.pairs.map((pair) => pair[side].name));
    return rows.map(({ name, format, opcode, form }) => ({
      name,
      format,
      opcode,
      form: surviving.has(name) ? outlineSyntax(form) : undefined,
    }));
  };

  const comparison: Comparison = {
    before: before.table.processor,
    after: after.table.processor,
    hazards: findHazards(before, after, all.pairs, new Set(compared)),
    registers: registerChanges(...registers).filter(({ name }) => usedRegisters.has(name)),
    added: distinct(entries(added, 1)),
    removed: distinct(entries(removed, 0)),
    renamed: distinct(
      pairs.flatMap(([old, { name, format }]) =>
        old.name === name ? [] : [{ format, before: old.name, after: name }],
      ),
    ),
    renumbered: distinct(
      pairs.flatMap(([old, { name, format, opcode }]) =>
        old.opcode === opcode ? [] : [{ name, format, before: old.opcode, after: opcode }],
      ),
    ),
    details: collectDetails(pairs, (old, row) => [...compareForms(old.form, row.form), ...leadDifference(old, row)]),
    notCompared: notCompared([before.table, after.table], options),
  };
  return { comparison, pairing: { pairs, removed, added } };
}

/** An instruction that is named by its record can change the start of its text and keep its name. */
function leadDifference(old: LinkedRow, row: LinkedRow): Difference[] {
  const renamed = old.name === old.mnemonic && row.name === row.mnemonic;
  if (renamed || old.mnemonic === row.mnemonic) return [];
  return [{ aspect: "syntax", subject: "", before: `${old.mnemonic}…`, after: `${row.mnemonic}…` }];
}

function collectDetails(
  pairs: Pairing<LinkedRow>["pairs"],
  compare: (old: LinkedRow, row: LinkedRow) => Difference[],
): Detail[] {
  return [...groupBy(pairs, ([, row]) => row.format)].flatMap(([format, members]) => {
    const found = members.flatMap(([old, row]) => compare(old, row).map((difference) => ({ difference, row })));
    const groups = groupBy(found, ({ difference }) => Object.values(difference).join("\n"));
    return [...groups.values()].map((group): Detail => {
      const { difference } = group[0];
      const instructions = unique(group.map(({ row }) => row.name));
      const concerned = members.filter((pair) => pair.some(({ form }) => concerns(difference, form)));
      const scope = describeScope(instructions, unique(concerned.map(([, row]) => row.name)));
      return { format, ...difference, instructions, scope };
    });
  });
}

/** Whether the form has the operand that the difference is about. */
function concerns({ aspect, subject }: Difference, form: LinkedForm): boolean {
  const [name] = subject.split(".");
  const candidates = aspect === "fixed" ? form.fields : (form.stream ?? form).operands;
  return name === "" || name === "opcode" || candidates.some((one) => one.name === name);
}

function notCompared(tables: readonly EncoderTable[], { only }: CompareOptions): Comparison["notCompared"] {
  const formats = unique(tables.flatMap((table) => table.undescribedFormats));
  return formats.filter(globMatcher(only)).map((format) => ({
    format,
    undescribedOn: tables.filter((table) => table.undescribedFormats.includes(format)).map((table) => table.processor),
  }));
}
