// The `Defs` section of llvm-tblgen's default output.
import type { Def } from "../engine/def.ts";
import type { Records } from "../engine/records.ts";
import { compareText } from "../operators/strings.ts";
import { showRecord } from "../values/show.ts";

export type Write = (chunk: string) => void;

const CHUNK = 1 << 16;

export function sortedByName(records: Records): Def[] {
  return records.defs.toSorted((a, b) => compareText(a.name, b.name));
}

/** Gathers small pieces into chunks. */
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

export function printRecords(records: Records, write: Write): void {
  inChunks(write, (add) => {
    add("------------- Defs -----------------\n");
    for (const def of sortedByName(records)) add(`def ${showRecord(def)}`);
  });
}
