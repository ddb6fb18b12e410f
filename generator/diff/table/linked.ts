// A table with its ids replaced by what they name, which is how the comparison reads it.
import { fail } from "../../../runtime/diagnostics/index.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import { extract } from "./bits.ts";
import type {
  EncoderTable,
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
}

export interface LinkedRow {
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
}

export type OperandType = readonly LinkedChoice[];
export type LinkedChoice = Exclude<TableChoice, TableCompound | RecordChoice> | LinkedCompound | LinkedRecord;
export interface LinkedRecord extends Omit<RecordChoice, "operands">, StreamRecord {}
export interface LinkedCompound extends Omit<TableCompound, "operands">, LinkedSyntax {}

type Path = (string | number)[];
type Refuse = (message: string, ...path: Path) => never;

export function link(table: EncoderTable, refuse: Refuse = (message) => fail(message)): LinkedTable {
  function find<Entry>(entries: ReadonlyMap<string, Entry>, what: string, id: string, path: Path): Entry {
    return entries.get(id) ?? refuse(`the ${what} ${JSON.stringify(id)} is not defined before its use`, ...path);
  }
  const types = new Map<string, OperandType>();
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
        slices: fields.find((field) => field.name === name)?.slices ?? [],
      })),
    );

  for (const [index, { id, choices }] of table.operandTypes.entries()) {
    const linked = choices.map((choice, position): LinkedChoice => {
      if (choice.kind !== "compound" && choice.kind !== "record") return choice;
      return { ...choice, operands: operandsOf(choice, choice.fields, ["operandTypes", index, "choices", position]) };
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
    return { name, originalName, mnemonic, record, opcode, format: form.layout.format, form };
  });
  return { table, rows };
}

export function valueIn({ slices, implied = 0 }: LinkedOperand, word: bigint): number {
  return extract(slices, word) + implied;
}

/** The text with each operand replaced. */
export function fillSyntax(syntax: string, fill: (operand: string) => string): string {
  return syntax.replace(/\$\$|\$\{([^}]*)\}/g, (_, name?: string) => (name === undefined ? "$" : fill(name)));
}
