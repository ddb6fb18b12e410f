// A comparison in words, grouped for reading. Text, Markdown and HTML only lay this out.
import { count, firstFew, hex } from "../../../runtime/diagnostics/wording.ts";
import { successorText } from "../../../tools/assembler/catalogue.ts";
import type { Comparison, Hazard, InstructionEntry, RegisterChange, Renumbering } from "../compare/changes.ts";
import { groupBy, unique, uniqueBy } from "../table/collections.ts";
import { detailLists, isShared, sharedLists, withoutRepeatedDetails } from "./details.ts";
import { type List, list, series } from "./lists.ts";

export interface Outline {
  readonly title: string;
  readonly summary: string;
  readonly hazards: readonly LabelledHazard[];
  readonly sections: readonly ReportSection[];
  readonly notCompared: readonly string[];
}

export interface LabelledHazard extends Hazard {
  readonly label: string;
}

export interface ReportSection {
  readonly title: string;
  /** Set when the section is about one format. */
  readonly format?: string;
  readonly lists: readonly List[];
}

export const HAZARDS_TITLE = "Same bytes, another meaning";
const SHORTEST_RUN = 4;
const MOST_IN_TITLE = 3;

export const opcodeText = (opcode: number): string => (opcode > 0xfff ? hex(opcode) : `${opcode}`);

/** When `folded`, one example stands for a format's reused opcodes, and one item for a run of renumbered ones. */
export function outline(whole: Comparison, folded: boolean): Outline {
  const comparison = folded ? withoutRepeats(whole) : whole;
  const { before, processors, after, hazards, registers, details, notCompared } = comparison;
  const { changed = [] } = processors ?? {};
  const shared = isShared(details);
  const changes = [comparison.added, comparison.removed, comparison.renamed, comparison.renumbered, details];
  const formats = unique(changes.flat().map(({ format }) => format)).sort();
  const sections: ReportSection[] = [
    {
      title: "Processors",
      lists: [
        ...list("changed", changed.length > MOST_IN_TITLE ? changed : []),
        ...list("removed", processors?.removed ?? []),
        ...list("added", processors?.added ?? []),
      ],
    },
    { title: "Registers", lists: registerLists(registers, folded) },
    { title: "Operands", lists: sharedLists(details.filter(shared), folded) },
    ...formats.map((format) => {
      const within = <Change extends { format: string }>(all: readonly Change[]): Change[] =>
        all.filter((change) => change.format === format);
      const renames = within(comparison.renamed).map(({ before, after }) => `${before} → ${after}`);
      const lists = [
        ...detailLists(
          within(details).filter((detail) => !shared(detail)),
          folded,
        ),
        ...list("renamed", renames),
        ...list("renumbered", renumberings(within(comparison.renumbered), folded)),
        ...entryLists("removed", within(comparison.removed)),
        ...entryLists("added", within(comparison.added)),
      ];
      return { title: format, format, lists };
    }),
  ];
  return {
    title: `${before} → ${after}${changed.length > 0 ? `, on ${firstFew(changed, MOST_IN_TITLE)}` : ""}`,
    summary: summary(whole),
    hazards: labelHazards(hazards, folded),
    sections: sections.filter(({ lists }) => lists.length > 0),
    notCompared:
      notCompared.length > 0
        ? [`Not described, so not compared: ${notCompared.map(({ format }) => format).join(", ")}`]
        : [],
  };
}

/** An instruction that has several encodings is named under the first format that it changes in. */
function withoutRepeats(comparison: Comparison): Comparison {
  const once = <Change extends { format: string }>(
    all: readonly Change[],
    keyOf: (change: Change) => string,
  ): Change[] => {
    const firsts = new Map(uniqueBy(all, keyOf).map((change) => [keyOf(change), change.format]));
    return all.filter((change) => firsts.get(keyOf(change)) === change.format);
  };
  const entryKey = ({ name, form }: InstructionEntry): string => `${name} ${form}`;
  return {
    ...comparison,
    details: withoutRepeatedDetails(comparison.details),
    added: once(comparison.added, entryKey),
    removed: once(comparison.removed, entryKey),
    renamed: once(comparison.renamed, (each) => `${each.before} ${each.after} ${each.isModifier && each.format}`),
    renumbered: once(comparison.renumbered, ({ name, before, after }) => `${name} ${before} ${after}`),
  };
}

function summary({ processors, added, removed, renamed, renumbered, registers, details }: Comparison): string {
  const names = (entries: readonly { name: string; form?: string }[]): number =>
    unique(entries.filter(({ form }) => form === undefined).map(({ name }) => name)).length;
  const counts = Object.entries({
    added: names(added),
    removed: names(removed),
    renamed: unique(renamed.filter(({ isModifier }) => !isModifier).map(({ after }) => after)).length,
    renumbered: names(renumbered),
  }).filter(([, number]) => number > 0);
  const forms = [...added, ...removed].filter(({ form }) => form !== undefined);
  const formats = unique([...details, ...forms].map(({ format }) => format));
  const modifiers = unique(renamed.filter(({ isModifier }) => isModifier).map(({ after }) => after));
  const parts = [
    processors?.added.length ? `${count(processors.added.length, "processor")} added` : "",
    processors?.removed.length ? `${count(processors.removed.length, "processor")} removed` : "",
    counts.map(([verb, number], index) => `${index === 0 ? count(number, "instruction") : number} ${verb}`).join(", "),
    modifiers.length > 0 ? `${count(modifiers.length, "modifier")} renamed` : "",
    formats.length > 0 ? `${count(formats.length, "format")} changed` : "",
    registers.length > 0 ? `${count(registers.length, "register")} changed` : "",
  ];
  return parts.filter((part) => part !== "").join("; ") || "no differences";
}

function labelHazards(hazards: readonly Hazard[], folded: boolean): LabelledHazard[] {
  const groups = groupBy(hazards, (hazard) => (folded ? hazardFamily(hazard) : hazard));
  return [...groups.values()].map(({ 0: hazard, length }) => {
    const { cause, format, subject } = hazard;
    if (cause === "register") return { ...hazard, label: `${cause} ${folded ? wholeRegister(subject) : subject}` };
    const what = cause === "opcode" || cause === "size" ? cause : subject;
    return { ...hazard, label: length === 1 ? `${format} ${what}` : count(length, `${format} ${cause}`) };
  });
}

/** Hazards that one example can stand for: a format's of one cause, or a register and its halves. */
export function hazardFamily({ cause, format, subject }: Hazard): string {
  return `${cause} ${cause === "register" ? wholeRegister(subject) : format}`;
}

const wholeRegister = (name: string): string => name.replace(/_(lo|hi)$/i, "");

function registerLists(changes: readonly RegisterChange[], folded: boolean): List[] {
  const brief = (names: string[]): string[] => (folded ? series(names) : names);
  const items = (describe: (change: RegisterChange) => string | false | undefined): string[] =>
    changes.flatMap((change) => describe(change) || []);
  const span = (name: string, number?: number): string =>
    number === undefined ? name : `${name}0-${name}${number - 1}`;
  return [
    ...list(
      "renumbered",
      items(({ name, before, after }) => {
        if (!before || !after || before.encoding === after.encoding) return false;
        return `${name}${after.count === undefined ? "" : "0"} ${before.encoding} → ${after.encoding}`;
      }),
    ),
    ...list(
      "resized",
      items(({ name, before, after }) => {
        if (!before || !after || before.count === after.count) return false;
        return `${span(name, before.count)} → ${span(name, after.count)}`;
      }),
    ),
    ...list("removed", brief(items(({ name, before, after }) => !after && span(name, before?.count)))),
    ...list("added", brief(items(({ name, before, after }) => !before && span(name, after?.count)))),
  ];
}

function renumberings(changes: readonly Renumbering[], folded: boolean): string[] {
  const runs: Renumbering[][] = [];
  // Several instructions may share an opcode, so several runs may wait for the same next one.
  const waiting = new Map<string, Renumbering[][]>();
  for (const change of changes.toSorted((a, b) => a.before - b.before)) {
    const { before, after } = change;
    const run = (folded && !change.syntax && waiting.get(`${before} ${after}`)?.shift()) || [];
    if (run.length === 0) runs.push(run);
    run.push(change);
    const next = `${before + 1} ${after + 1}`;
    waiting.set(next, [...(waiting.get(next) ?? []), run]);
  }
  return runs.flatMap((run) => {
    if (run.length < SHORTEST_RUN) {
      return run.map((each) => `${shownName(each)} ${opcodeText(each.before)} → ${opcodeText(each.after)}`);
    }
    const [first, last] = [run[0], run[run.length - 1]];
    const range = (side: "before" | "after"): string => `${opcodeText(first[side])}-${opcodeText(last[side])}`;
    return `${first.name} … ${last.name} ${range("before")} → ${range("after")}`;
  });
}

const shownName = ({ name, syntax }: Pick<InstructionEntry, "name" | "syntax">): string =>
  syntax === undefined ? name : `'${syntax}' (${name})`;

function entryLists(verb: "added" | "removed", entries: readonly InstructionEntry[]): List[] {
  const replaced = entries.flatMap((entry) =>
    entry.successor ? `${shownName(entry)} → ${successorText(entry.successor).replace(/, (which .*)/, " ($1)")}` : [],
  );
  const aliasNote = ({ readAs }: InstructionEntry): string =>
    readAs ? ` (${verb === "added" ? "was" : "now"} read as ${readAs})` : "";
  const rest = entries.filter(({ successor }) => successor === undefined);
  const groups = [...groupBy(rest, ({ form }) => form)].sort(([a], [b]) => Number(!!a) - Number(!!b));
  return [
    ...list("replaced", unique(replaced)),
    ...groups.flatMap(([form, members]) => {
      const names = unique(members.map((entry) => shownName(entry) + aliasNote(entry)));
      return form === undefined ? list(verb, names) : list(`form ${verb}`, names, `'${form}' of`);
    }),
  ];
}
