// A processor's table: one row per instruction, in an order that makes a plain diff of two generations useful.
import { basename } from "node:path";
import { TABLE_VERSION } from "../../runtime/codec/types.ts";
import { recordNames } from "../model/encodings/record-names.ts";
import type { Form, Processor, Target } from "../model/types/index.ts";
import { type Data, hex, literal } from "./code.ts";
import { instructionLine } from "./instruction-lines.ts";

const rowLine = instructionLine(({ mnemonic, opcode }, record, form) =>
  ["  [", literal(mnemonic), ", ", hex(opcode, 2), ", f.", form, ", ", literal(record), "],\n"].join(""),
);

export function tableView(
  processor: Processor,
  target: Target,
  nameOf: (form: Form, record: string) => string,
): Record<string, Data> {
  const { conventions } = target;
  const records = recordNames(processor);
  // Forms are named in order of definition, so that an instruction added later renames none.
  const forms = new Map<Form, string>();
  for (const [{ form }, record] of records) if (!form.row && !forms.has(form)) forms.set(form, nameOf(form, record));
  const groups: { format: string; file: string; rows: string[] }[] = [];
  let group: (typeof groups)[number] | undefined;
  for (const instruction of processor.instructions) {
    if (instruction.form.row !== undefined) continue;
    const { format, origin } = instruction.form.layout;
    if (group?.format !== format) {
      group = { format, file: basename(origin.span.source.path), rows: [] };
      groups.push(group);
    }
    group.rows.push(rowLine(instruction, records.get(instruction) as string, forms.get(instruction.form) as string));
  }
  const { wordSize, bigEndian, comments, ignoreCase, numberPrefixes } = conventions;
  const names = processor.registers.flatMap(({ name, altNames }) => [name, ...altNames]);
  return {
    // A template would take three times as long over the rows.
    groups: groups.map((each) => ({ ...each, rows: each.rows.join("") })),
    version: TABLE_VERSION,
    conventions: { wordSize, bigEndian, comments, ignoreCase, numberPrefixes },
    disassembly: Object.values(processor.disassembly ?? {}).some((rules) => rules.length > 0) && processor.disassembly,
    aliases: [...processor.aliases],
    registerNames: [...new Set([...processor.registerFiles.map(({ prefix }) => `${prefix}#`), ...names])],
  };
}
