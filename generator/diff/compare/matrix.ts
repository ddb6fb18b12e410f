// Follows each instruction through three or more processors.
import { pairUp, unique } from "../table/collections.ts";
import type { LinkedRow, LinkedTable } from "../table/linked.ts";
import { pairRows } from "./pairing.ts";

export interface MatrixRow {
  /** The name and format on the last processor that has the instruction. */
  readonly name: string;
  readonly format: string;
  /** One for each processor. */
  readonly cells: readonly MatrixCell[];
}

export type MatrixCell = { readonly name: string; readonly opcode: number } | "absent" | "undescribed";

type Lineage = (LinkedRow | undefined)[];

const latest = (lineage: Lineage): LinkedRow => lineage.findLast((row) => row !== undefined) as LinkedRow;

export function buildMatrix(tables: readonly LinkedTable[], isWanted: (row: LinkedRow) => boolean): MatrixRow[] {
  const lineages = new Map<LinkedRow, Lineage>();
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
  const rows = mergeForms(wanted).map((forms): MatrixRow => {
    const { name, format } = latest(forms[0]);
    const cells = tables.map(({ table }, index): MatrixCell => {
      const row = forms.find((lineage) => lineage[index])?.[index];
      if (row) return { name: row.name, opcode: row.opcode };
      return table.undescribedFormats.includes(format) ? "undescribed" : "absent";
    });
    return { name, format, cells };
  });
  const opcode = ({ cells }: MatrixRow): number => cells.findLast((cell) => typeof cell !== "string")?.opcode ?? 0;
  return rows.sort((a, b) => order(a.format, b.format) || opcode(a) - opcode(b) || order(a.name, b.name));
}

/** The forms of one instruction share a row, which the one that lasts longest leads. */
function mergeForms(lineages: readonly Lineage[]): Lineage[][] {
  const byKey = new Map<string, Lineage[]>();
  for (const lineage of lineages.toSorted((a, b) => b.length - a.length)) {
    const keys = lineage.flatMap((row, index) => (row ? [`${index} ${row.format} ${row.name}`] : []));
    keys.push(`${latest(lineage).format} ${latest(lineage).name}`);
    const forms = keys.map((key) => byKey.get(key)).find((known) => known) ?? [];
    forms.push(lineage);
    for (const key of keys) if (!byKey.has(key)) byKey.set(key, forms);
  }
  return unique(byKey.values());
}

const order = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
