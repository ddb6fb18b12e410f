// Values as llvm-tblgen prints them.

import { LIMITS } from "../limits.ts";
import { Bits, type RawBit } from "./bits.ts";
import { Def } from "./def.ts";
import type { RecordField } from "./layout.ts";
import { CodeString, Dag, isList, type Raw, Unresolved } from "./value.ts";

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function showBit(bit: RawBit): string {
  return typeof bit !== "object" || bit instanceof Unresolved ? show(bit) : `${bit.field}{${bit.index}}`;
}

function showBits(bits: Bits): string {
  let text = "";
  for (let index = bits.width - 1; index >= 0; index--) text += showBit(bits.raw(index)) + (index ? ", " : "");
  return `{ ${text} }`;
}

function showDag({ operator, name, items, names }: Dag): string {
  const label = (text: string | undefined): string => (text === undefined ? "" : `:$${text}`);
  const shown = items.map((item, at) => show(item) + label(names[at])).join(", ");
  return `(${show(operator)}${label(name)}${items.length ? " " : ""}${shown})`;
}

const LONGEST_EXPRESSION = 10_000;
let expressionParts = 0;
let expressionDepth = 0;

/** An expression may share its operands, so that its full text would have no end. */
function showUnresolved({ head, operands }: Unresolved): string {
  if (!operands) return head;
  if (expressionDepth === 0) expressionParts = 0;
  if (++expressionParts > LONGEST_EXPRESSION || expressionDepth > LIMITS.nesting) return "…";
  expressionDepth++;
  try {
    return `${head}(${operands.map(show).join(", ")})`;
  } finally {
    expressionDepth--;
  }
}

export function show(value: Raw): string {
  if (value === undefined) return "?";
  if (typeof value === "string") return `"${value}"`;
  if (typeof value !== "object") return String(value);
  if (value instanceof Def) return value.name;
  if (isList(value)) return `[${value.map(show).join(", ")}]`;
  if (value instanceof Bits) return showBits(value);
  if (value instanceof Dag) return showDag(value);
  if (value instanceof CodeString) return `[{${value.text}}]`;
  return showUnresolved(value);
}

const BRIEF = 80;

/** A value for a message. */
export function showBriefly(value: Raw): string {
  const text = show(value);
  return text.length > BRIEF ? `${text.slice(0, BRIEF)}…` : text;
}

export function showField(field: RecordField, value: Raw): string {
  const type = value instanceof CodeString ? "code" : field.type;
  return `  ${field.mayStayUnresolved ? "field " : ""}${type} ${field.name} = ${show(value)};\n`;
}

export function showRecord(def: Def, line = showField): string {
  const { fields, lineage } = def.layout;
  let text = `${def.name} {${lineage.length ? `\t// ${lineage.join(" ")}` : ""}\n`;
  // Those declared with `field` come first.
  let others = "";
  for (let slot = 0; slot < fields.length; slot++) {
    const shown = line(fields[slot], def.raw(slot));
    if (fields[slot].mayStayUnresolved) text += shown;
    else others += shown;
  }
  return `${text}${others}}\n`;
}
