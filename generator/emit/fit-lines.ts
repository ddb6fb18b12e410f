// Breaks the lines of generated code that are too long, so that no template or emitter has to think about width.
import { memoize } from "../../runtime/memo.ts";

/** The columns that a line of generated code may fill. */
export const LINE_WIDTH = 120;
const TOKEN = /"(?:[^"\\]|\\.)*"|\/\*.*?\*\/| \/\/|[()[\]{}]|,(?= )| (?:\|\||&&|[|+]) /g;
const LONG_STRING = /"(?:[^"\\]|\\.){60,}"/;
/** A path or a type must stay one string. */
const KEEPS_STRINGS = /^(?:import|export (?:type|\*|\{))|^\|/;

/** The outermost parts of a line. */
interface LineOutline {
  /** Where the space before each operator is. */
  readonly operators: number[];
  /** The longest stretch between brackets. */
  brackets: { open: number; close: number; commas: number[] } | undefined;
  /** Where the space before a comment at its end is, or -1. */
  comment: number;
}

/** Makes a function that fits a file's text. Processors repeat each other's lines, so it fits each line once. */
export function lineFitter(): (text: string) => string {
  const fitOnce = memoize(fitWhole);
  return (text) => {
    let fitted = "";
    let done = 0;
    for (let start = 0; start + LINE_WIDTH < text.length; ) {
      // One step passes over all the lines that end within a line's width.
      let end = text.lastIndexOf("\n", start + LINE_WIDTH);
      if (end < start) {
        end = Math.min(text.indexOf("\n", start) >>> 0, text.length);
        fitted += text.slice(done, start) + fitOnce(text.slice(start, end));
        done = end;
      }
      start = end + 1;
    }
    return fitted + text.slice(done);
  };
}

function fitWhole(whole: string): string {
  const line = whole.replace(/^ +/, "");
  return fitLine(whole.slice(0, whole.length - line.length), line, !KEEPS_STRINGS.test(line));
}

function fitLine(indent: string, line: string, cutsStrings: boolean): string {
  if (indent.length + line.length <= LINE_WIDTH) return indent + line;
  if (line.startsWith("// ")) return fill(`${indent}// `, line.slice(3).split(" "), (word) => `${indent}// ${word}`);
  const inner = `${indent}  `;
  const nested = (part: string): string => fitLine(inner, part, cutsStrings);
  const { operators, brackets, comment } = outlineOf(line);
  if (comment >= 0)
    return [line.slice(comment + 1), line.slice(0, comment)]
      .map((part) => fitLine(indent, part, cutsStrings))
      .join("\n");
  if (operators.length > 0) {
    const [first, ...rest] = cutAt(line, operators);
    return `${fitLine(indent, first, cutsStrings)}\n${fill(inner, rest, nested)}`;
  }
  const [, declared, value] = (brackets === undefined && /^(export const \w+ =) (.*)$/.exec(line)) || [];
  if (declared !== undefined) return `${indent}${declared}\n${nested(value)}`;
  if (brackets === undefined) return cutsStrings ? cutString(indent, line) : indent + line;
  const { open, close, commas } = hugged(line, brackets);
  const items = cutAt(line.slice(0, close), [open, ...commas]).slice(1);
  // A table's row goes on under itself, and takes no lines for its brackets.
  if (open === 0 && line[0] === "[" && items.length > 1 && items.every((item) => item.length <= LINE_WIDTH / 2))
    return fill(inner, [`[${items[0]}`, ...items.slice(1, -1), items.at(-1) + line.slice(close)], nested).slice(2);
  if (items.length > 1) items[items.length - 1] += ",";
  const [head, tail] = [line.slice(0, open + 1), line.slice(close)].map((part) => fitLine(indent, part, cutsStrings));
  return `${head}\n${fill(inner, items, nested)}\n${tail}`;
}

function outlineOf(line: string): LineOutline {
  const outline: LineOutline = { operators: [], brackets: undefined, comment: -1 };
  let depth = 0;
  let open = 0;
  let commas: number[] = [];
  // Each match ends with a token, and `test` makes no object for it.
  for (TOKEN.lastIndex = 0; TOKEN.test(line); ) {
    const index = TOKEN.lastIndex - 1;
    const last = line[index];
    if (last === "(" || last === "[" || last === "{") {
      if (depth++ > 0) continue;
      open = index;
      commas = [];
    } else if ((last === ")" || last === "]" || last === "}") && depth > 0 && --depth === 0) {
      const longest = outline.brackets ?? { open: 0, close: 8 };
      if (index - open > longest.close - longest.open) outline.brackets = { open, close: index, commas };
    } else if (last === "," && depth === 1) commas.push(index + 1);
    else if (last === " " && depth === 0) outline.operators.push(line.lastIndexOf(" ", index - 1));
    else if (last === "/" && line[index - 1] === "/") {
      outline.comment = index - 2;
      break;
    }
  }
  return outline;
}

/** Keeps `({` and `})` together. */
function hugged(line: string, brackets: NonNullable<LineOutline["brackets"]>): NonNullable<LineOutline["brackets"]> {
  const { open, close, commas } = brackets;
  const only = commas.length === 0 ? outlineOf(line.slice(open + 1, close)).brackets : undefined;
  if (only?.open !== 0 || only.close !== close - open - 2) return brackets;
  return { open: open + 1, close: close - 1, commas: only.commas.map((at) => at + open + 1) };
}

/** The parts between the characters at these places. */
function cutAt(line: string, places: readonly number[]): string[] {
  return [-1, ...places].map((place, index) => line.slice(place + 1, places[index]).trim());
}

/** Short items share a line, and a long one has lines of its own. */
function fill(lead: string, items: readonly string[], alone: (item: string) => string): string {
  const lines: string[] = [];
  let room = 0;
  for (const item of items) {
    const isLong = item.length > Math.min(LINE_WIDTH / 2, LINE_WIDTH - lead.length);
    if (!isLong && item.length < room) lines[lines.length - 1] += ` ${item}`;
    else lines.push(isLong ? alone(item) : lead + item);
    room = isLong ? 0 : LINE_WIDTH - lines[lines.length - 1].length;
  }
  return lines.join("\n");
}

/** Cuts a long string between words where it has any, and joins the parts with a plus. */
function cutString(indent: string, line: string): string {
  const found = LONG_STRING.exec(line);
  if (found === null || line.slice(0, found.index).includes('"')) return indent + line;
  const room = Math.max(LINE_WIDTH - indent.length - (line.length - found[0].length) - 6, LINE_WIDTH / 4);
  const parts = [""];
  for (const word of found[0].slice(1, -1).match(/(?:\\u....|\\.|[^ \\]){1,24} ?| /g) ?? []) {
    if (parts[parts.length - 1].length + word.length > room) parts.push("");
    parts[parts.length - 1] += word;
  }
  const joined = `"${parts.join(`"\n${indent}  + "`)}"`;
  return indent + line.replace(found[0], () => joined);
}
