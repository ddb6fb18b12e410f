// The `Defs` section of llvm-tblgen's default output.
import type { Records } from "../engine/records.ts";
import { showField, showRecord } from "../values/show.ts";
import { inChunks, rememberingLast, sortedByName, type Write } from "./stream.ts";

export function printRecords(records: Records, write: Write): void {
  const line = rememberingLast(showField);
  inChunks(write, (add) => {
    add("------------- Defs -----------------\n");
    for (const def of sortedByName(records)) add(`def ${showRecord(def, line)}`);
  });
}
