// An explanation for the terminal: boxes of bits, and then a row for each field.
import { hexBytes, printable, styled } from "../../runtime/diagnostics/wording.ts";
import { effectLines } from "./effects.ts";
import type { ExplainedField, Explanation, FieldPiece, Place } from "./types.ts";

const WIDTH = 118;
const WORD = 32;
const STYLES = {
  opcode: "36",
  operand: "32",
  literal: "32",
  constant: "2",
  fixed: "2",
  reserved: "2",
  bundle: "35",
  strong: "1",
  wrong: "1;31",
};

type BoxPaint = (style: keyof typeof STYLES, text: string) => string;

interface Box extends FieldPiece {
  readonly field: ExplainedField;
  readonly label: string;
  readonly width: number;
}

export function formatExplanation(explanation: Explanation, { color = false } = {}): string {
  const paint: BoxPaint = (style, text) => styled(color ? STYLES[style] : "", text);
  const differing = new Set(explanation.nearest?.differingBits);
  const lines = [
    ...heading(explanation, paint),
    "",
    ...rowsOfBoxes(explanation.fields).flatMap((boxes) => drawBoxes(boxes, differing, paint)),
    "",
    ...fieldTable(explanation.fields, paint),
    ...(explanation.effects ? effectLines(explanation.effects) : []).flatMap((line) => ["", printable(line)]),
  ];
  return lines.map((line) => `${line.trimEnd()}\n`).join("");
}

const range = ({ high, low }: Pick<FieldPiece, "high" | "low">): string => (high === low ? `${low}` : `${high}-${low}`);

function heading({ bytes, text, format, size, problem, nearest }: Explanation, paint: BoxPaint): string[] {
  const instruction = `${paint("strong", printable(text))}    (${printable(format)}, ${size * 8} bits)`;
  if (!nearest) return [`${hexBytes(bytes)}    ${instruction}`];
  const width = nearest.bytes.length * 3 - 1;
  const other = nearest.differingBits.length > 0 ? hexBytes(nearest.bytes) : "";
  return [
    `${hexBytes(bytes).padEnd(width)}    ${paint("wrong", `${problem}`)}`,
    `${other.padEnd(width)}    ${instruction}`,
  ];
}

/** A row holds one word, highest bit first, unless that would be too wide. */
function rowsOfBoxes(fields: readonly ExplainedField[]): Box[][] {
  const boxes = fields.flatMap((field) =>
    field.pieces.flatMap(splitAtWords).map((piece, _, { length }): Box => {
      const { from, digits } = piece;
      const isPart = length > 1 && field.name !== "";
      const label = isPart ? `${field.name}<${range({ high: from + digits.length - 1, low: from })}>` : field.name;
      return { ...piece, field, label, width: Math.max(digits.length, range(piece).length, label.length) + 2 };
    }),
  );
  const wordOf = ({ low }: Box): number => Math.floor(low / WORD);
  const rows: Box[][] = [];
  for (const box of boxes.sort((a, b) => wordOf(a) - wordOf(b) || b.low - a.low)) {
    const row = rows.at(-1);
    const fits = row && [...row, box].reduce((sum, { width }) => sum + width + 1, 1) <= WIDTH;
    if (fits && wordOf(row[0]) === wordOf(box)) row.push(box);
    else rows.push([box]);
  }
  return rows;
}

function splitAtWords(piece: FieldPiece): FieldPiece[] {
  const { high, low, from, digits } = piece;
  const boundary = high - (high % WORD);
  if (low >= boundary) return [piece];
  const upper = high - boundary + 1;
  const lower = { high: boundary - 1, low, from, digits: digits.slice(upper) };
  return [{ high, low: boundary, from: from + boundary - low, digits: digits.slice(0, upper) }, ...splitAtWords(lower)];
}

function drawBoxes(boxes: readonly Box[], differing: ReadonlySet<number>, paint: BoxPaint): string[] {
  const across = (edges: string, fill: (box: Box) => string): string =>
    edges[0] + boxes.map(fill).join(edges[1]) + edges[2];
  const centred = (text: string, { width }: Box): string => text.padStart((width + text.length) >> 1).padEnd(width);
  const rule = ({ width }: Box): string => "─".repeat(width);
  const marks = (box: Box): string =>
    [...box.digits].map((_, index) => (differing.has(box.high - index) ? "^" : " ")).join("");
  const style = (box: Box): keyof typeof STYLES => (marks(box).includes("^") ? "wrong" : box.field.role);
  const marked = across("   ", (box) => centred(marks(box), box));
  return [
    across("   ", (box) => centred(range(box), box)),
    across("┌┬┐", rule),
    across("│││", (box) => paint(box.field.role, centred(box.label, box))),
    across("│││", (box) => paint(style(box), centred(box.digits, box))),
    across("└┴┘", rule),
    ...(marked.includes("^") ? [paint("wrong", marked.trimEnd())] : []),
  ];
}

function fieldTable(fields: readonly ExplainedField[], paint: BoxPaint): string[] {
  const paths = [...new Set(fields.flatMap(({ places }) => places.map(({ path }) => path)))];
  // The folder that every file is in is said once.
  let folder = paths[0]?.replace(/[^\\/]*$/, "") ?? "";
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^\\/]*.$/, "");
  const source = (place?: Place): string[] =>
    place ? [`${place.path.slice(folder.length)}:${place.line}`, place.text] : [];
  const rows = fields.flatMap(({ role, name, pieces, value, expected, meaning, places }) => {
    const shown = expected === undefined ? value : `${value} → ${expected}`;
    const cells = [pieces.map(range).join(","), name, shown, meaning, ...source(places[0])];
    const style = expected === undefined ? role : ("wrong" as const);
    return [
      { cells, style },
      ...places.slice(1).map((place) => ({ cells: ["", "", "", "", ...source(place)], style })),
    ];
  });
  const header = ["bits", "field", "value", "meaning", paths.length > 0 ? "placed by" : ""];
  const widths = header.map((title, column) =>
    Math.max(title.length, ...rows.map(({ cells }) => cells[column]?.length ?? 0)),
  );
  const line = (cells: readonly string[], style: keyof typeof STYLES): string =>
    cells
      .map((cell, column) =>
        paint(column < 4 ? style : "fixed", printable(cell)).concat(
          " ".repeat(Math.max(0, (widths[column] ?? 0) - cell.length)),
        ),
      )
      .join("  ");
  const title = folder === "" ? header : [...header.slice(0, -1), `placed by, in ${folder}`];
  return [line(title, "strong"), ...rows.map(({ cells, style }) => line(cells, style))];
}
