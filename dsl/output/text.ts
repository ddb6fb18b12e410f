// The `Defs` section of llvm-tblgen's default output.
import type { Records } from "../engine/records.ts";
import { showField, showRecord } from "../engine/show.ts";
import { inChunks, rememberingLast, sortedByName, type WriteText } from "./stream.ts";

export function printRecords(records: Records, write: WriteText): void {
  const line = rememberingLast(showField);
  inChunks(write, (add) => {
    add("------------- Defs -----------------\n");
    for (const def of sortedByName(records)) add(`def ${showRecord(def, line)}`);
  });
}
