// The instructions and forms that only one side has.
import { groupBy, type Pairing } from "../table/collections.ts";
import { isNamedByRecord, type LinkedForm, type LinkedRow, type LinkedTable } from "../table/linked.ts";
import type { InstructionEntry } from "./changes.ts";
import { outlineSyntax, requiredSyntax } from "./pairing.ts";

/** `rows` are unpaired, and `side` is their place in a pair. */
export function entriesOf(
  rows: readonly LinkedRow[],
  pairs: Pairing<LinkedRow>["pairs"],
  side: 0 | 1,
  other: LinkedTable,
): InstructionEntry[] {
  const surviving = groupBy(pairs, (pair) => pair[side].name);
  const successors = new Map(side === 0 ? other.table.successors?.map(({ of, ...rest }) => [of, rest]) : []);
  return rows.flatMap((row): InstructionEntry[] => {
    const { name, format, opcode, form } = row;
    const entry = { name, format, opcode, ...syntaxOf(row) };
    const kept = surviving.get(name);
    if (kept === undefined) {
      const successor = successors.get(name) ?? successors.get(row.originalName);
      const readAs = other.aliases.get(name);
      return [{ ...entry, form: undefined, ...(readAs ? { readAs } : successor && { successor }) }];
    }
    const alike = kept.filter((pair) => pair[1 - side].form.suffix === form.suffix);
    if (alike.length === 0 && form.suffix !== "") return [{ ...entry, form: form.suffix }];
    // Its text may still be read, by a form that has this opcode and more optional operands.
    const isRead = alike.some(
      (pair) => pair[side].opcode === opcode && requiredSyntax(pair[1 - side].form) === requiredSyntax(form),
    );
    return isRead ? [] : [{ ...entry, form: [outlineSyntax(form.stream ?? form), ...demandedFlags(form)].join(" ") }];
  });
}

/** The modifiers that look optional, and that a rule makes the mark of this form. */
function demandedFlags({ rules = [] }: LinkedForm): string[] {
  return rules.flatMap(({ condition = "" }) => /^\(equal \$(\w+), 1\)$/.exec(condition)?.[1] ?? []);
}

/** The text of an instruction whose name does not show it. */
export function syntaxOf(row: LinkedRow): { syntax: string } | undefined {
  if (!isNamedByRecord(row)) return undefined;
  const form = row.form.stream ?? row.form;
  return { syntax: outlineSyntax({ ...form, syntax: row.mnemonic.replaceAll("$", "$$$$") + form.syntax }) };
}
