import type { Form, Row, Table } from "./types.ts";

/** A table with some forms replaced, and without the rows of those that have no replacement. */
export function withForms(base: Table, replacements: readonly (readonly [old: Form, replacement?: Form])[]): Table {
  const replaced = new Map(replacements.map(([old, replacement]) => [old, replacement]));
  const rows = base.rows.flatMap((row): Row[] => {
    if (!replaced.has(row[2])) return [row];
    const form = replaced.get(row[2]);
    return form === undefined ? [] : [[row[0], row[1], form, row[3]]];
  });
  return { ...base, rows };
}
