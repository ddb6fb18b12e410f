// Works out which instructions each item of the page touches, so that the filter finds all that concerns one.
import { memoize, remember } from "../../../runtime/memo.ts";
import type { Hazard } from "../compare/changes.ts";
import type { ComparedPair } from "../compare/compare.ts";
import { registersOf } from "../compare/registers.ts";
import { groupBy, unique } from "../table/collections.ts";
import { isNamedByRecord, type LinkedForm, type LinkedRow } from "../table/linked.ts";
import { describe } from "./details.ts";
import type { List } from "./lists.ts";
import type { SearchIndex } from "./page/search-index.ts";

const wordsIn = (text: string): string[] => text.match(/[\w.%]+/g) ?? [];
const namesOf = (rows: readonly LinkedRow[]): string[] => rows.map(({ name }) => name);

export class SearchIndexBuilder {
  /** By an instruction's name in the report. */
  private readonly entries = new Map<string, { place: number; names: Set<string>; texts: Set<string> }>();
  private readonly sets = new Map<string, number>();
  /** Mnemonics too, which may have a suffix that the report's names lack. */
  private readonly places = new Map<string, number>();

  constructor(steps: readonly ComparedPair[]) {
    for (const { pairing, aliases } of steps) {
      const aliasesOf = groupBy(aliases ?? [], ([, name]) => name);
      for (const rows of [...pairing.pairs, ...[...pairing.removed, ...pairing.added].map((row) => [row])]) {
        const names = rows.flatMap((row) => [
          row.name,
          row.originalName,
          row.record,
          ...(isNamedByRecord(row) ? [] : [row.mnemonic]),
          ...(aliasesOf.get(row.name) ?? []).map(([alias]) => alias),
        ]);
        for (const row of rows) this.add(row, names);
      }
    }
  }

  /** For an item's `data-touches`. Words that name no instruction are passed over. */
  setOf(words: readonly string[]): number {
    const places = unique(words.flatMap((word) => this.places.get(word) ?? [])).sort((a, b) => a - b);
    return remember(this.sets, JSON.stringify(places), () => this.sets.size);
  }

  finish(): SearchIndex {
    return {
      instructions: Array.from(this.entries.values(), ({ names, texts }) => [[...names], [...texts]]),
      sets: Array.from(this.sets.keys(), (set) => JSON.parse(set)),
    };
  }

  private add(row: LinkedRow, names: readonly string[]): void {
    const entry = remember(this.entries, row.name, () => ({
      place: this.entries.size,
      names: new Set<string>(),
      texts: new Set<string>(),
    }));
    for (const name of names) entry.names.add(name.toLowerCase());
    this.places.set(row.name, entry.place);
    if (isNamedByRecord(row)) entry.texts.add(row.mnemonic + (row.form.stream ?? row.form).syntax);
    else if (!this.places.has(row.mnemonic)) this.places.set(row.mnemonic, entry.place);
  }
}

/** Gives words, among which are the names of the instructions that one comparison's item touches. */
export class StepTouches {
  private readonly step: ComparedPair;
  private readonly byFormat: ReadonlyMap<string, LinkedRow[]>;
  private readonly byForm: ReadonlyMap<LinkedForm, LinkedRow[]>;
  private readonly registersIn = memoize((rows: readonly LinkedRow[]) => registersOf([rows[0]]));

  constructor(step: ComparedPair) {
    const rows = step.pairing.pairs.flat();
    this.step = step;
    this.byFormat = groupBy(rows, ({ format }) => format);
    this.byForm = groupBy(rows, ({ form }) => form);
  }

  ofHazard({ cause, format, subject, before, after }: Hazard): string[] {
    const shown = [subject, ...wordsIn(before), ...wordsIn(after)];
    if (cause === "register") return [...shown, ...this.namingRegister(subject)];
    return cause === "field" || cause === "value" ? [...shown, ...this.withOperand(format, subject)] : shown;
  }

  /** `format` is that of the item's section. */
  ofItem(item: string, { details }: List, format: string | undefined): string[] {
    if (details) {
      const own = details.filter((detail) => describe(detail) === item);
      return (own.length > 0 ? own : details).flatMap(({ instructions }) => instructions);
    }
    const words = wordsIn(item);
    const { renamed, registers } = this.step.comparison;
    if (format === undefined) {
      const register = registers.find(({ name }) => [name, `${name}0`].includes(words[0]));
      return register ? this.namingRegister(register.name) : [];
    }
    const modifier = renamed.find((each) => each.isModifier && item === `${each.before} → ${each.after}`);
    return modifier ? words.flatMap((word) => this.withOperand(format, word)) : words;
  }

  private withOperand(format: string, subject: string): string[] {
    const [name] = subject.split(".");
    const has = ({ form }: LinkedRow): boolean => (form.stream ?? form).operands.some((each) => each.name === name);
    return namesOf(this.byFormat.get(format)?.filter(has) ?? []);
  }

  /** `name` is a register's, or a file's. */
  private namingRegister(name: string): string[] {
    const file = name.replace(/\d+$/, "");
    const canName = (rows: readonly LinkedRow[]): boolean =>
      [name, file].some((each) => this.registersIn(rows).has(each));
    return [...this.byForm.values()].filter(canName).flatMap(namesOf);
  }
}
