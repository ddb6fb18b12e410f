import { count, printable, styled } from "../../../runtime/diagnostics/wording.ts";
import type { Diff } from "../compare/diff.ts";
import { groupBy } from "../table/collections.ts";
import { fitted, type List } from "./lists.ts";
import { MATRIX_LEGEND, MATRIX_TITLE, type ShownRow, showRow } from "./matrix.ts";
import { HAZARDS_TITLE, type LabelledHazard, type Outline, outline } from "./outline.ts";

export interface TextOptions {
  /** List every change, however long the report gets. */
  readonly all?: boolean;
  readonly color?: boolean;
}

const WIDTH = 120;
const LABEL_WIDTH = 14;
const MOST_LINES = 300;
const FEWEST_LINES_OF_LIST = 3;
const HAZARDS_PER_LINE_OF_LIST = 30;
/** Changes of layout are few and matter most, so their lists get this many times the lines. */
const LAYOUT_SHARE = 3;
const STYLES = { added: "32", removed: "31", changed: "33", danger: "1;31", strong: "1", faint: "2", plain: "" };

type Paint = (style: keyof typeof STYLES, text: string) => string;

export function textReport({ processors, steps, matrix }: Diff, { all = false, color = false }: TextOptions): string {
  const paint: Paint = (style, text) => styled(color ? STYLES[style] : "", printable(text));
  const shortened = (layOut: (limit: number) => string[]): string =>
    fitted(layOut, (lines) => all || lines.length <= MOST_LINES, FEWEST_LINES_OF_LIST).join("\n");
  const parts = steps.map(({ comparison }) => {
    const content = outline(comparison, !all);
    return shortened((limit) => outlineLines(content, limit, paint));
  });
  const rows = matrix?.map(showRow).filter(({ isUnchanged }) => all || !isUnchanged) ?? [];
  if (rows.length > 0) parts.push(shortened((limit) => matrixLines(processors, rows, limit, paint)));
  return `${parts.join("\n\n")}\n`;
}

function outlineLines(
  { title, summary, hazards, sections, notCompared }: Outline,
  limit: number,
  paint: Paint,
): string[] {
  const lines = [`${paint("strong", title)}: ${summary}`];
  let isCut = false;
  const shown = hazards.slice(0, limit * HAZARDS_PER_LINE_OF_LIST);
  if (shown.length > 0) lines.push("", paint("danger", HAZARDS_TITLE), ...hazardLines(shown, paint));
  if (shown.length < hazards.length) lines.push(paint("faint", `  … and ${hazards.length - shown.length} more`));
  for (const section of sections) {
    lines.push("", paint("strong", section.title));
    for (const [label, lists] of groupBy(section.lists, ({ label }) => label)) {
      const wrapped = lists.flatMap((list) => wrap(list, WIDTH - LABEL_WIDTH - 2));
      const most = label === "fields" || label === "ranges" ? limit * LAYOUT_SHARE : limit;
      const kept = wrapped.slice(0, wrapped.length > most + 1 ? most : undefined);
      while (kept.length < wrapped.length && kept.at(-1)?.items === 0) kept.push(wrapped[kept.length]);
      const left = wrapped.slice(kept.length).reduce((sum, { items }) => sum + items, 0);
      const texts = kept.map(({ text }) => printable(text));
      if (left > 0) texts.push(paint("faint", `… and ${left} more`));
      isCut ||= left > 0;
      const heading = paint(lists[0].tone, label) + " ".repeat(LABEL_WIDTH - label.length);
      lines.push(...texts.map((text, index) => `  ${index === 0 ? heading : " ".repeat(LABEL_WIDTH)}${text}`));
    }
  }
  const notes = [...notCompared];
  if (isCut || shown.length < hazards.length) notes.push("Long lists are cut: narrow them with --only, or pass --all.");
  const noteLines = notes.flatMap((note) => wrap({ items: note.split(", ") }, WIDTH));
  return [...lines, ...(notes.length > 0 ? [""] : []), ...noteLines.map(({ text }) => paint("faint", text))];
}

function hazardLines(hazards: readonly LabelledHazard[], paint: Paint): string[] {
  const widest = (text: (hazard: LabelledHazard) => string): number =>
    hazards.reduce((width, hazard) => Math.max(width, text(hazard).length), 0);
  const [labelWidth, bytesWidth] = [widest(({ label }) => label), widest(({ bytes }) => bytes)];
  const indent = labelWidth + bytesWidth + 6;
  return hazards.flatMap(({ label, bytes, before, after }) => {
    const start = `  ${paint("plain", label.padEnd(labelWidth))}  ${paint("faint", bytes.padEnd(bytesWidth))}  `;
    const [old, current] = [start + paint("removed", before), `→ ${paint("added", after)}`];
    const fits = indent + before.length + after.length + 3 <= WIDTH;
    return fits ? [`${old} ${current}`] : [old, " ".repeat(indent - 2) + current];
  });
}

/** Fills lines with whole items. */
function wrap({ lead, items }: Pick<List, "lead" | "items">, width: number): { text: string; items: number }[] {
  // A long lead is a list too.
  const leads = lead && lead.length > width ? wrap({ items: lead.split(", ") }, width) : [{ text: lead ?? "" }];
  const lines = leads.map(({ text }, index) => ({ text: index > 0 ? `   ${text}` : text, items: 0 }));
  for (const [index, item] of items.entries()) {
    const text = index < items.length - 1 ? `${item},` : item;
    const line = lines[lines.length - 1];
    if (line.text !== "" && line.text.length + text.length >= width) {
      lines.push({ text: lead === undefined ? text : `  ${text}`, items: 1 });
    } else {
      line.text += line.text === "" ? text : ` ${text}`;
      line.items++;
    }
  }
  return lines;
}

function matrixLines(processors: readonly string[], rows: readonly ShownRow[], limit: number, paint: Paint): string[] {
  const nameWidth = rows.reduce((width, { name, format }) => Math.max(width, name.length + 2, format.length), 0);
  const widths = processors.map((processor, index) =>
    rows.reduce((width, { cells }) => Math.max(width, cells[index].text.length), processor.length),
  );
  const header = processors.map((processor, index) => processor.padStart(widths[index])).join("  ");
  const rowLine = ({ name, cells, formerNames }: ShownRow): string => {
    const texts = cells.map(({ text, state }, index) => {
      const isMarked = state === "added" || state === "removed" || state === "changed";
      return paint(isMarked ? state : "plain", text.padStart(widths[index]));
    });
    const former = formerNames.length > 0 ? [paint("faint", `was ${formerNames.join(", ")}`)] : [];
    return [paint("plain", `  ${name}`.padEnd(nameWidth)), ...texts, ...former].join("  ");
  };
  const lines = [`${paint("strong", MATRIX_TITLE)} (${MATRIX_LEGEND})`];
  for (const [format, members] of groupBy(rows, ({ format }) => format)) {
    lines.push("", paint("strong", `${format.padEnd(nameWidth)}  ${header}`), ...members.slice(0, limit).map(rowLine));
    if (members.length > limit) lines.push(paint("faint", `  … and ${count(members.length - limit, "other")}`));
  }
  return lines;
}
