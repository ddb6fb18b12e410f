// Decides what on one side is what on the other.
import { describeSlices, extract, maskOf } from "../bits.ts";
import { type Identity, memoizePair, type Pairing, pairUp } from "../collections.ts";
import { fillSyntax, type LinkedTable, type Operand, type Row, type Syntax } from "../table/linked.ts";

/** The names of the operands that are always printed, which tell an instruction's forms apart. */
export function signature({ operands }: Syntax): string {
  return operands
    .flatMap((operand) => (operand.default === undefined || operand.alwaysPrinted ? [operand.name] : []))
    .join(", ");
}

/** The text with each operand's name, less the operands that may be left out. */
export function outlineSyntax({ syntax, operands }: Syntax): string {
  return fillSyntax(syntax, (name) => {
    const operand = operands.find((one) => one.name === name);
    if (operand?.default !== undefined && !operand.alwaysPrinted) return "";
    const shown = operand?.type.length === 1 && operand.type[0].kind === "literal" ? "literal" : name;
    return operand?.alwaysPrinted ? ` ${shown}` : shown;
  }).trim();
}

export function pairRows(before: LinkedTable, after: LinkedTable): Pairing<Row> {
  const names = (table: LinkedTable): Set<string> => new Set(table.rows.map(({ name }) => name));
  const [oldNames, newNames] = [names(before), names(after)];
  const [oldAliases, newAliases] = [new Map(before.table.aliases), new Map(after.table.aliases)];
  const byName: Identity<Row>[] = [
    (row) => row.originalName,
    (row) => row.name,
    // A name that one side has dropped and still reads, as an alias, was renamed.
    (row, side) => (side === "after" ? row.name : newNames.has(row.name) ? undefined : newAliases.get(row.name)),
    (row, side) => (side === "before" ? row.name : oldNames.has(row.name) ? undefined : oldAliases.get(row.name)),
  ];
  const byRecord: Identity<Row> = ({ record }) => record;
  const traits: ((row: Row) => string)[] = [
    (row) => `${row.format} ${row.record} ${signature(row.form)}`,
    (row) => `${row.format} ${row.record}`,
    (row) => row.record,
    (row) => `${row.format} ${signature(row.form)} ${row.form.match}`,
    (row) => `${row.format} ${signature(row.form)}`,
    (row) => signature(row.form),
    (row) => row.format,
    () => "",
  ];
  const narrowed = (identity: Identity<Row>): Identity<Row>[] =>
    traits.map((trait) => (row, side) => {
      const name = identity(row, side);
      return name === undefined ? undefined : `${name} ${trait(row)}`;
    });
  return pairUp(before.rows, after.rows, [...byName, byRecord].flatMap(narrowed));
}

/** A format's only instruction has no opcode, just fixed bits. Beside a counterpart that has one, it is read alike. */
export function withOpcodeLike(row: Row, counterpart: Row): Row {
  const { form } = row;
  const { opcode } = counterpart.form.layout;
  const bits = maskOf(opcode);
  if (form.layout.opcode.length > 0 || bits === 0n || (form.mask & bits) !== bits) return row;
  const [layout, mask, match] = [{ ...form.layout, opcode }, form.mask & ~bits, form.match & ~bits];
  return { ...row, opcode: extract(opcode, form.match), form: { ...form, layout, mask, match } };
}

/** Operands are the same by name, or else by their place among those that must be written. */
export const pairOperands = memoizePair((before: Syntax, after: Syntax): Pairing<Operand> => {
  const position: Identity<Operand> = (operand, side) => {
    const required = (side === "before" ? before : after).operands.filter((one) => one.default === undefined);
    return operand.default === undefined ? `${required.indexOf(operand)} of ${required.length}` : undefined;
  };
  const bits: Identity<Operand> = (operand) =>
    operand.default === undefined && operand.slices.length > 0 ? describeSlices(operand.slices) : undefined;
  return pairUp(before.operands, after.operands, [({ name }) => name, position, bits]);
});
