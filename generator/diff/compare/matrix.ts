// Follows each instruction through three or more processors.
import { groupBy, pairUp } from "../collections.ts";
import type { LinkedTable, Row } from "../table/linked.ts";
import { pairRows } from "./pairing.ts";

export interface MatrixRow {
  /** The name and format on the last processor that has the instruction. */
  readonly name: string;
  readonly format: string;
  /** One for each processor. */
  readonly cells: readonly MatrixCell[];
}

export type MatrixCell = { readonly name: string; readonly opcode: number } | "absent" | "undescribed";

type Lineage = (Row | undefined)[];

const latest = (lineage: Lineage): Row => lineage.findLast((row) => row !== undefined) as Row;

export function buildMatrix(tables: readonly LinkedTable[], isWanted: (row: Row) => boolean): MatrixRow[] {
  const lineages = new Map<Row, Lineage>();
  for (const [index, table] of tables.entries()) {
    const { pairs, added } = index === 0 ? { pairs: [], added: table.rows } : pairRows(tables[index - 1], table);
    // An instruction may skip a generation.
    const dormant = [...lineages].flatMap(([row, lineage]) => (lineage.length < index ? [row] : []));
    const returned = pairUp(dormant, added, [(row) => `${row.format} ${row.originalName}`]);
    for (const [old, row] of [...pairs, ...returned.pairs, ...returned.added.map((row) => [row, row])]) {
      const lineage = lineages.get(old) ?? [];
      lineage[index] = row;
      lineages.delete(old);
      lineages.set(row, lineage);
    }
  }
  const wanted = [...lineages.values()].filter((lineage) => lineage.some((row) => row && isWanted(row)));
  // The forms of one instruction share a row.
  const merged = groupBy(wanted, (lineage) => `${latest(lineage).format} ${latest(lineage).name}`);
  const rows = [...merged.values()].map((forms): MatrixRow => {
    const { name, format } = latest(forms[0]);
    const cells = tables.map(({ table }, index): MatrixCell => {
      const row = forms.find((lineage) => lineage[index])?.[index];
      if (row) return { name: row.name, opcode: row.opcode };
      return table.undescribedFormats.includes(format) ? "undescribed" : "absent";
    });
    return { name, format, cells };
  });
  return rows.sort((a, b) => order(a.format, b.format) || order(a.name, b.name));
}

const order = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
