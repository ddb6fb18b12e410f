import { byPriority } from "../../runtime/codec/decoder.ts";
import type { Row, Table } from "../../runtime/codec/types.ts";

/** Every name that the assembler reads, with its rows in the order in which they are tried. "" is always first. */
export function rowsByMnemonic(rows: readonly Row[], aliases: Table["aliases"]): Map<string, Row[]> {
  const groups = new Map<string, Row[]>([["", []]]);
  const add = (mnemonic: string, row: Row): void => {
    const group = groups.get(mnemonic);
    if (group === undefined) groups.set(mnemonic, [row]);
    else group.push(row);
  };
  const suffixed = rows.filter((row) => row[2].suffix !== undefined);
  for (const row of byPriority(rows.filter((row) => row[2].suffix === undefined))) add(row[0], row);
  for (const row of suffixed.sort((a, b) => a[2].layout.size - b[2].layout.size)) {
    const mnemonic = row[0];
    const { suffix = "" } = row[2];
    add(mnemonic, row);
    add(mnemonic.endsWith(suffix) ? mnemonic.slice(0, -suffix.length) : mnemonic + suffix, row);
  }
  for (const [alias, mnemonic] of aliases) {
    for (const row of groups.get(mnemonic) ?? []) {
      add(alias, row);
      if (row[2].suffix !== undefined) add(alias + row[2].suffix, row);
    }
  }
  return groups;
}
