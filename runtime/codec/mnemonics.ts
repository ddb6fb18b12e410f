import { remember } from "../memo.ts";
import { byPriority } from "./decoder.ts";
import type { Row, Table } from "./types.ts";

/** Every name that the assembler reads, with its rows in the order in which they are tried. "" is always first. */
export function rowsByMnemonic(rows: readonly Row[], aliases: Table["aliases"]): Map<string, Row[]> {
  const groups = new Map<string, Row[]>([["", []]]);
  const add = (mnemonic: string, row: Row): number => remember(groups, mnemonic, () => []).push(row);
  const suffixed: Row[] = [];
  for (const row of byPriority(rows)) if (row[2].suffix === undefined) add(row[0], row);
  for (const row of rows) if (row[2].suffix !== undefined) suffixed.push(row);
  for (const row of suffixed.sort((a, b) => a[2].layout.size - b[2].layout.size)) {
    const [mnemonic, , { suffix = "" }] = row;
    const isPrinted = mnemonic.endsWith(suffix);
    add(mnemonic, row);
    add(isPrinted ? mnemonic.slice(0, -suffix.length) : mnemonic + suffix, row);
  }
  for (const [alias, mnemonic] of aliases) {
    for (const row of groups.get(mnemonic) ?? []) {
      add(alias, row);
      if (row[2].suffix !== undefined) add(alias + row[2].suffix, row);
    }
  }
  return groups;
}
