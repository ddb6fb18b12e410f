// What the two printers share. Neither holds more than a chunk of its output.
import type { Def } from "../engine/def.ts";
import type { RecordField } from "../engine/layout.ts";
import type { Records } from "../engine/records.ts";
import { compareText } from "../engine/show.ts";
import type { Raw } from "../engine/value.ts";

export type WriteText = (chunk: string) => void;

const CHUNK = 1 << 16;

export function sortedByName(records: Records): Def[] {
  return records.defs.toSorted((a, b) => compareText(a.name, b.name));
}

export function inChunks(write: WriteText, produce: (add: WriteText) => void): void {
  let chunk = "";
  produce((text) => {
    chunk += text;
    if (chunk.length < CHUNK) return;
    write(chunk);
    chunk = "";
  });
  write(chunk);
}

type RecordPrinter = (field: RecordField, value: Raw) => string;

/** A field mostly has the value that it had in the record before. */
export function rememberingLast(format: RecordPrinter): RecordPrinter {
  const last = new Map<RecordField, { value: Raw; text: string }>();
  return (field, value) => {
    let entry = last.get(field);
    if (!entry || entry.value !== value) {
      entry = { value, text: format(field, value) };
      last.set(field, entry);
    }
    return entry.text;
  };
}
