// Decides what on one side is what on the other.
import { memoizePair, memoizeWeakly } from "../../../runtime/memo.ts";
import { describeSlices, extract, maskOf } from "../table/bits.ts";
import { type Identity, type Pairing, pairUp } from "../table/collections.ts";
import {
  fillSyntax,
  type LinkedForm,
  type LinkedOperand,
  type LinkedRow,
  type LinkedSyntax,
  type LinkedTable,
} from "../table/linked.ts";

/** The text without the operands that may be left out, and with the others unnamed. */
const shape = memoizeWeakly(({ syntax, operands }: LinkedSyntax): string =>
  fillSyntax(syntax, (name) => (operands.some((one) => one.name === name && !isPrinted(one)) ? "" : "_")),
);

/** What tells an instruction's forms apart. */
const signature = memoizeWeakly((form: LinkedSyntax): string => {
  return `${form.operands
    .filter(isPrinted)
    .map(({ name }) => name)
    .sort()} ${keywords(form)}`;
});

const isPrinted = (operand: LinkedOperand): boolean => operand.default === undefined || operand.alwaysPrinted === true;

/** The text with each operand's name, less the operands that may be left out. */
export function outlineSyntax(form: LinkedSyntax): string {
  return namedSyntax(form, (operand) => {
    if (!isPrinted(operand)) return "";
    const shown = operand.type.length === 1 && operand.type[0].kind === "literal" ? "literal" : operand.name;
    return operand.alwaysPrinted ? ` ${shown}` : shown;
  });
}

/** The text with a word for each operand, after any comma that the operand brings along. */
export function namedSyntax({ syntax, operands }: LinkedSyntax, wordFor: (operand: LinkedOperand) => string): string {
  const text = fillSyntax(syntax.replace(/\}(?=\$\{)/g, "} "), (name) => {
    const operand = operands.find((one) => one.name === name);
    const word = operand ? wordFor(operand) : name;
    const [first] = operand?.type ?? [];
    return word && first?.kind === "compound" && first.syntax.startsWith(",") ? `, ${word}` : word;
  });
  return text
    .replace(/\s+/g, " ")
    .replace(/ (?=[,\]])/g, "")
    .trim();
}

/** What must be written of a form. */
export const requiredSyntax = memoizeWeakly((form: LinkedSyntax): string =>
  namedSyntax(form, (operand) => (operand.default === undefined ? operand.name : "")),
);

/** The words of the text that are no operand, such as a modifier that a form always has. */
export const keywords = memoizeWeakly(({ syntax }: LinkedSyntax): string =>
  (fillSyntax(syntax.replaceAll("raw()", ""), () => " ").match(/\w+/g) ?? []).join(" "),
);

/** What makes two instructions of one name the same form of it, the surest first. */
const SURE_TRAITS: readonly ((row: LinkedRow) => string)[] = [
  (row) => `${row.format} ${row.record} ${signature(row.form)}`,
  (row) => `${row.format} ${row.record}`,
  (row) => `${row.form.suffix} ${row.record}`,
  (row) => `${row.format} ${signature(row.form)} ${row.form.match}`,
  (row) => `${row.format} ${signature(row.form)}`,
  (row) => `${row.format} ${shape(row.form)}`,
  (row) => `${row.form.suffix} ${signature(row.form)}`,
];

/** From names that a side does not print to its own: its aliases, and its successors that are only new names. */
export function otherNames({ table, aliases }: LinkedTable, other: LinkedTable): Map<string, string> {
  const taken = new Set(other.rows.map(({ name }) => name));
  const renames = (table.successors ?? []).filter(
    ({ use, caveat }) => !caveat && use.length === 1 && !taken.has(use[0]),
  );
  return new Map([...aliases, ...renames.map(({ of, use }) => [of, use[0]] as const)]);
}

/** Where one instruction's text names a second, as in a pair that issues together, the second takes its new name. */
export function withLaterNames(before: LinkedTable, after: LinkedTable): LinkedTable {
  const own = new Set(before.rows.map(({ name }) => name));
  const earlier = Array.from(otherNames(before, after), ([later, name]) => [name, later] as const);
  const printed = new Set(after.rows.map(({ name }) => name));
  const names = new Map(
    [...earlier, ...otherNames(after, before)].filter(
      ([from, to]) => own.has(from) && !printed.has(from) && printed.has(to),
    ),
  );
  const respelt = memoizeWeakly((form: LinkedForm): LinkedForm => {
    const syntax = form.syntax.replace(/\$\{[^}]*\}|\w+/g, (word) => names.get(word) ?? word);
    return syntax === form.syntax ? form : { ...form, syntax, ownSyntax: form.syntax };
  });
  const rows = before.rows.map((row) => (respelt(row.form) === row.form ? row : { ...row, form: respelt(row.form) }));
  return { ...before, rows };
}

export function pairRows(before: LinkedTable, after: LinkedTable): Pairing<LinkedRow> {
  const names = (table: LinkedTable): Set<string> => new Set(table.rows.map(({ name }) => name));
  const [oldNames, newNames] = [names(before), names(after)];
  const [oldAliases, newAliases] = [otherNames(before, after), otherNames(after, before)];
  const byName: Identity<LinkedRow>[] = [
    (row) => row.originalName,
    (row) => row.name,
    // A name that one side has dropped and still reads, as an alias, was renamed.
    (row, side) => (side === "after" ? row.name : newNames.has(row.name) ? undefined : newAliases.get(row.name)),
    (row, side) => (side === "before" ? row.name : oldNames.has(row.name) ? undefined : oldAliases.get(row.name)),
  ];
  const byRecord: Identity<LinkedRow> = ({ record }) => record;
  const narrowed = (traits: readonly ((row: LinkedRow) => string)[]): Identity<LinkedRow>[] =>
    [...byName, byRecord].flatMap((identity) =>
      traits.map(
        (trait): Identity<LinkedRow> =>
          (row, side) => {
            const name = identity(row, side);
            return name === undefined ? undefined : `${name} ${trait(row)}`;
          },
      ),
    );
  const sure = pairUp(before.rows, after.rows, narrowed(SURE_TRAITS));
  // Once some forms of an instruction are paired, others that look different are not the same forms.
  const paired = new Set(sure.pairs.flat().map(({ name }) => name));
  const unplaced = (rows: readonly LinkedRow[]): LinkedRow[] => rows.filter(({ name }) => !paired.has(name));
  const likely = pairUp(
    unplaced(sure.removed),
    unplaced(sure.added),
    narrowed([(row) => row.format, (row) => row.form.suffix, () => ""]),
  );
  const partners = new Map([...sure.pairs, ...likely.pairs].map(([old, row]) => [old, row]));
  const earlier = new Map([...partners].map(([old, row]) => [row, old]));
  return {
    pairs: after.rows.flatMap((row) => (earlier.has(row) ? [[earlier.get(row) as LinkedRow, row] as const] : [])),
    removed: before.rows.filter((row) => !partners.has(row)),
    added: after.rows.filter((row) => !earlier.has(row)),
  };
}

/** A format's only instruction has no opcode, just fixed bits. Beside a counterpart that has one, it is read alike. */
export function withOpcodeLike(row: LinkedRow, counterpart: LinkedRow): LinkedRow {
  const { form } = row;
  const { opcode } = counterpart.form.layout;
  const bits = maskOf(opcode);
  if (form.layout.opcode.length > 0 || bits === 0n || (form.mask & bits) !== bits) return row;
  const [layout, mask, match] = [{ ...form.layout, opcode }, form.mask & ~bits, form.match & ~bits];
  return { ...row, opcode: extract(opcode, form.match), form: { ...form, layout, mask, match } };
}

/** Operands are the same by name, or else by their place among those that must be written. */
export const pairOperands = memoizePair((before: LinkedSyntax, after: LinkedSyntax): Pairing<LinkedOperand> => {
  const position: Identity<LinkedOperand> = (operand, side) => {
    const required = (side === "before" ? before : after).operands.filter((one) => one.default === undefined);
    return operand.default === undefined ? `${required.indexOf(operand)} of ${required.length}` : undefined;
  };
  const bits: Identity<LinkedOperand> = (operand) =>
    operand.default === undefined && operand.slices.length > 0 ? describeSlices(operand.slices) : undefined;
  return pairUp(before.operands, after.operands, [({ name }) => name, position, bits]);
});
