// What the two printers share. Neither holds more than a chunk of its output.
import type { Def } from "../engine/def.ts";
import type { Field } from "../engine/layout.ts";
import type { Records } from "../engine/records.ts";
import { compareText } from "../values/show.ts";
import type { Raw } from "../values/value.ts";

export type Write = (chunk: string) => void;

const CHUNK = 1 << 16;

export function sortedByName(records: Records): Def[] {
  return records.defs.toSorted((a, b) => compareText(a.name, b.name));
}

export function inChunks(write: Write, produce: (add: Write) => void): void {
  let chunk = "";
  produce((text) => {
    chunk += text;
    if (chunk.length < CHUNK) return;
    write(chunk);
    chunk = "";
  });
  write(chunk);
}

type Format = (field: Field, value: Raw) => string;

/** A field mostly has the value that it had in the record before. */
export function rememberingLast(format: Format): Format {
  const last = new Map<Field, { value: Raw; text: string }>();
  return (field, value) => {
    let entry = last.get(field);
    if (!entry || entry.value !== value) {
      entry = { value, text: format(field, value) };
      last.set(field, entry);
    }
    return entry.text;
  };
}
