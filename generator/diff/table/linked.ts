// A table with its ids replaced by what they name, which is how the comparison reads it.
import { fail } from "../../../runtime/diagnostics/index.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import { withoutSuffix } from "../../../tools/assembler/catalogue.ts";
import { extract } from "./bits.ts";
import type {
  EncoderTable,
  LookupChoice,
  RecordChoice,
  TableChoice,
  TableCompound,
  TableField,
  TableLayout,
  TableOperand,
  TableRule,
  TableSlice,
  TableSyntax,
} from "./types.ts";

export interface LinkedTable {
  readonly table: EncoderTable;
  readonly rows: readonly LinkedRow[];
  /** Without suffixes. */
  readonly aliases: ReadonlyMap<string, string>;
}

export interface LinkedRow {
  /** Without its form's suffix, so that all encodings of an instruction have one name. */
  readonly name: string;
  readonly originalName: string;
  readonly mnemonic: string;
  readonly record: string;
  readonly opcode: number;
  readonly format: string;
  readonly form: LinkedForm;
}

export interface LinkedSyntax {
  readonly syntax: string;
  readonly operands: readonly LinkedOperand[];
  readonly fields: readonly TableField[];
}

export interface LinkedForm extends LinkedSyntax {
  readonly layout: TableLayout;
  readonly mask: bigint;
  readonly match: bigint;
  readonly priority: number;
  readonly suffix: string;
  /** That of its table. */
  readonly version: number;
  /** Set where `syntax` has been given the other side's names for the comparison. */
  readonly ownSyntax?: string;
  /** Undefined in a table from before they were saved. */
  readonly rules: readonly LinkedRule[] | undefined;
  /** Undefined too in a byte code's table from before fields were saved. */
  readonly stream?: (StreamRecord & { readonly priority: number }) | undefined;
}

export interface StreamRecord extends LinkedSyntax {
  readonly constants: readonly string[];
}

export interface LinkedRule extends Omit<TableRule, "types"> {
  readonly types: readonly OperandType[];
}

export interface LinkedOperand extends Omit<TableOperand, "type"> {
  readonly type: OperandType;
  /** Empty for an operand that has no field. */
  readonly slices: readonly TableSlice[];
  readonly lookup?: LinkedLookup;
}

/** A table from before lookups were saved has only the names of their keys, and no picks. */
export interface LinkedLookup {
  readonly keys: readonly (TableField & { readonly width: number })[];
  readonly alternatives: readonly OperandType[];
  readonly picks: readonly number[];
}

export type OperandType = readonly LinkedChoice[];
export type LinkedChoice =
  Exclude<TableChoice, TableCompound | RecordChoice | LookupChoice> | LinkedCompound | LinkedRecord;
export interface LinkedRecord extends Omit<RecordChoice, "operands">, StreamRecord {}
export interface LinkedCompound extends Omit<TableCompound, "operands">, LinkedSyntax {}

type Path = (string | number)[];
type Refuse = (message: string, ...path: Path) => never;

/** What versions 1 and 2 wrote in place of a lookup. */
const CHOSEN_BY = "chosen by ";

/** An older table takes each format's suffix from the later ones that it is compared with. */
export function linkAll(tables: readonly EncoderTable[]): LinkedTable[] {
  const suffixes = new Map<string, string>();
  for (const { layouts, forms } of tables) {
    const formats = new Map(layouts.map(({ id, format }) => [id, format]));
    for (const { layout, suffix } of forms) if (suffix) suffixes.set(formats.get(layout) ?? "", suffix);
  }
  return tables.map((table) => link(table, undefined, table.version < 3 ? suffixes : undefined));
}

export function link(
  table: EncoderTable,
  refuse: Refuse = (message) => fail(message),
  suffixesByFormat?: ReadonlyMap<string, string>,
): LinkedTable {
  function find<Entry>(entries: ReadonlyMap<string, Entry>, what: string, id: string, path: Path): Entry {
    return entries.get(id) ?? refuse(`the ${what} ${JSON.stringify(id)} is not defined before its use`, ...path);
  }
  const types = new Map<string, OperandType>();
  const lookups = new Map<string, Omit<LookupChoice, "alternatives"> & Pick<LinkedLookup, "alternatives">>();
  function lookupIn(fields: readonly TableField[], type: string): LinkedLookup | undefined {
    const found = lookups.get(type);
    const keys = found?.keys.map(([name, width]) => ({ name, width, slices: slicesIn(fields, name) }));
    return found && keys && { ...found, keys };
  }
  /** Forms that have a layout in common share their operands, which are then compared once. */
  const operandsIn = memoize((_: readonly TableField[]) => new Map<string, LinkedOperand>());
  const operandsOf = ({ operands }: TableSyntax, fields: readonly TableField[], path: Path): LinkedOperand[] =>
    operands.map(({ name, type, implied, default: usual, alwaysPrinted }, index) =>
      remember(operandsIn(fields), `${implied} ${usual} ${alwaysPrinted} ${name.length} ${name}${type}`, () => ({
        name,
        implied,
        default: usual,
        alwaysPrinted,
        type: find(types, "operand type", type, [...path, "operands", index, "type"]),
        slices: slicesIn(fields, name),
        lookup: lookupIn(fields, type),
      })),
    );

  for (const [index, { id, choices }] of table.operandTypes.entries()) {
    const linked = choices.flatMap((choice, position): LinkedChoice | [] => {
      const path = ["operandTypes", index, "choices", position];
      if (choice.kind === "lookup") {
        const alternatives = choice.alternatives.map((each) => find(types, "operand type", each, path));
        lookups.set(id, { ...choice, alternatives });
        return [];
      }
      if (choice.kind === "opaque" && choice.name.startsWith(CHOSEN_BY)) {
        const keys = choice.name.slice(CHOSEN_BY.length).split(", ");
        lookups.set(id, { kind: "lookup", keys: keys.map((name) => [name, 0]), alternatives: [], picks: [] });
        return [];
      }
      if (choice.kind !== "compound" && choice.kind !== "record") return choice;
      return { ...choice, operands: operandsOf(choice, choice.fields, path) };
    });
    types.set(id, linked);
  }
  const layouts = new Map(table.layouts.map((layout) => [layout.id, layout]));
  const rules = new Map<string, LinkedRule>();
  for (const [index, rule] of (table.rules ?? []).entries()) {
    const own = (rule.types ?? []).map((id, at) => find(types, "operand type", id, ["rules", index, "types", at]));
    rules.set(rule.id, { ...rule, types: own });
  }
  const forms = new Map<string, LinkedForm>();
  for (const [index, form] of table.forms.entries()) {
    const layout = find(layouts, "layout", form.layout, ["forms", index, "layout"]);
    const { fields } = layout;
    const operands = operandsOf(form, fields, ["forms", index]);
    const own =
      table.rules && (form.rules ?? []).map((id, at) => find(rules, "rule", id, ["forms", index, "rules", at]));
    const [mask, match] = [form.mask, form.match].map(BigInt);
    forms.set(form.id, {
      syntax: form.syntax,
      priority: form.priority,
      version: table.version,
      suffix: form.suffix ?? suffixesByFormat?.get(layout.format) ?? "",
      layout,
      fields,
      operands,
      mask,
      match,
      rules: own,
      stream: form.stream && {
        ...form.stream,
        operands: operandsOf(form.stream, form.stream.fields, ["forms", index, "stream"]),
      },
    });
  }
  const rows = table.instructions.map((instruction, index): LinkedRow => {
    const { name, originalName = name, mnemonic = name, record, opcode } = instruction;
    const form = find(forms, "form", instruction.form, ["instructions", index, "form"]);
    const stem = (text: string): string => (form.suffix ? withoutSuffix(text, [form.suffix]) : text);
    const { format } = form.layout;
    return { name: stem(name), originalName: stem(originalName), mnemonic, record, opcode, format, form };
  });
  const suffixes = [...new Set(Array.from(forms.values(), ({ suffix }) => suffix))];
  const aliases = new Map(
    table.aliases.map(([from, to]) => [withoutSuffix(from, suffixes), withoutSuffix(to, suffixes)]),
  );
  return { table, rows, aliases };
}

const slicesIn = (fields: readonly TableField[], name: string): readonly TableSlice[] =>
  fields.find((field) => field.name === name)?.slices ?? [];

/** Whether reports know it by its record, because its text has no one mnemonic. */
export const isNamedByRecord = ({ name, mnemonic, form }: LinkedRow): boolean =>
  mnemonic !== name && mnemonic !== name + form.suffix;

export function valueIn({ slices, implied = 0 }: LinkedOperand, word: bigint): number {
  return extract(slices, word) + implied;
}

/** The text with each operand replaced. */
export function fillSyntax(syntax: string, fill: (operand: string) => string): string {
  return syntax.replace(/\$\$|\$\{([^}]*)\}/g, (_, name?: string) => (name === undefined ? "$" : fill(name)));
}
