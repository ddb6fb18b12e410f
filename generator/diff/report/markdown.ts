// For a pull request: the dangerous changes in view, and each format's folded away when there are many.
import { count, fenceFor, printable } from "../../../runtime/diagnostics/wording.ts";
import type { Diff } from "../compare/diff.ts";
import { groupBy } from "../table/collections.ts";
import { fitted, type List } from "./lists.ts";
import { MATRIX_LEGEND, MATRIX_TITLE, type ShownRow, showRow } from "./matrix.ts";
import { HAZARDS_TITLE, type Outline, outline } from "./outline.ts";

/** GitHub takes 65,536 characters in a comment. */
const MOST_CHARACTERS = 60_000;
const FEWEST_ITEMS = 3;
const MOST_UNFOLDED_ITEMS = 40;

export function markdownReport({ processors, steps, matrix }: Diff, { all = false }): string {
  const outlines = steps.map(({ comparison }) => outline(comparison, !all));
  const rows = matrix?.map(showRow).filter(({ isUnchanged }) => all || !isUnchanged) ?? [];
  const layOut = (limit: number): string => {
    const blocks = outlines.flatMap((content) => outlineBlocks(content, limit));
    return `${[...blocks, ...(rows.length > 0 ? matrixBlocks(processors, rows, limit) : [])].join("\n\n")}\n`;
  };
  return fitted(layOut, (text) => all || text.length <= MOST_CHARACTERS, FEWEST_ITEMS);
}

function outlineBlocks({ title, summary, hazards, sections, notCompared }: Outline, limit: number): string[] {
  const blocks = [`## ${plain(title)}`, `${summary[0].toUpperCase()}${summary.slice(1)}.`];
  if (hazards.length > 0) {
    const rows = hazards.slice(0, limit).map(({ label, bytes, before, after }) => {
      return [plain(label), ...[bytes, before, after].map(codeCell)];
    });
    blocks.push(`### ${HAZARDS_TITLE}`, table(["What", "Bytes", "Before", "After"], rows), ...more(hazards, limit));
  }
  const itemCount = (lists: readonly List[]): number => lists.reduce((sum, { items }) => sum + items.length, 0);
  const isLong = itemCount(sections.flatMap(({ lists }) => lists)) > MOST_UNFOLDED_ITEMS;
  for (const { title, lists } of sections) {
    const body = [
      lists
        .slice(0, limit)
        .map((list) => bullet(list, limit))
        .join("\n"),
      ...more(lists, limit),
    ];
    blocks.push(
      ...(isLong ? folded(title, count(itemCount(lists), "change"), body) : [`### ${plain(title)}`, ...body]),
    );
  }
  return [...blocks, ...notCompared.map((note) => `${plain(note)}.`)];
}

function bullet({ label, lead, items }: List, limit: number): string {
  const shown = [...items.slice(0, limit).map(code), ...more(items, limit)];
  return `- **${label}** ${lead === undefined ? "" : `${plain(lead)} `}${shown.join(", ")}`;
}

function matrixBlocks(processors: readonly string[], rows: readonly ShownRow[], limit: number): string[] {
  const formats = [...groupBy(rows, ({ format }) => format)].flatMap(([format, members]) => {
    const lines = members.slice(0, limit).map(({ name, cells, formerNames }) => {
      return [codeCell(name), ...cells.map(({ text }) => text), formerNames.map(codeCell).join(", ")];
    });
    const body = [table(["Instruction", ...processors.map(plain), "Was"], lines), ...more(members, limit)];
    return folded(format, count(members.length, "instruction"), body);
  });
  return [`## ${MATRIX_TITLE}`, `${MATRIX_LEGEND}.`, ...formats];
}

const more = ({ length }: readonly unknown[], limit: number): string[] =>
  length > limit ? [`… and ${length - limit} more`] : [];

function folded(title: string, note: string, body: readonly string[]): string[] {
  const escaped = printable(title).replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return [`<details><summary><b>${escaped}</b>: ${note}</summary>`, ...body, "</details>"];
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** An underscore inside a word is no markup, and is left alone so that the source stays easy to read. */
export const plain = (text: string): string =>
  printable(text).replace(/[\\`*[\]<>|&~#$@]|(?<![a-z\d])_|_(?![a-z\d])/gi, "\\$&");

function code(text: string): string {
  const fence = fenceFor(text, 1);
  const pad = fence.length > 1 || text === "" ? " " : "";
  return fence + pad + printable(text) + pad + fence;
}

export const codeCell = (text: string): string => code(text).replaceAll("|", "\\|");
