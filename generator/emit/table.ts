// A processor's table: one row per instruction, in an order that makes a plain diff of two generations useful.
import { basename } from "node:path";
import type { ObjectConventions } from "../../tools/elf/types.ts";
import type { Form, Instruction, Processor, Target } from "../model/types/index.ts";
import { commentText, type Data, hex, literal } from "./code.ts";

const NO_OBJECTS: ObjectConventions = {
  machine: 0,
  addressSize: 4,
  osAbi: 0,
  abiVersion: 0,
  padding: 0,
  flags: [],
  dataRelocations: [],
  directives: [],
};

type FormNamer = (form: Form) => string;

export function tableView(processor: Processor, target: Target, nameOf: FormNamer): Record<string, Data> {
  const { conventions } = target;
  const namesRecords = target.rawOperands !== undefined;
  const groups: { format: string; file: string; rows: string }[] = [];
  let group: (typeof groups)[number] | undefined;
  for (const instruction of processor.instructions) {
    if (instruction.form.row !== undefined) continue;
    const { format, origin } = instruction.form.layout;
    if (group?.format !== format) {
      group = { format, file: basename(origin.span.source.path), rows: "" };
      groups.push(group);
    }
    group.rows += rowText(instruction, nameOf(instruction.form), namesRecords);
  }
  const { wordSize, bigEndian, comments, ignoreCase } = conventions;
  const names = processor.registers.flatMap(({ name, altNames }) => [name, ...altNames]);
  return {
    groups,
    namesRecords,
    conventions: { wordSize, bigEndian, comments, ignoreCase },
    objects: conventions.objects ?? NO_OBJECTS,
    aliases: [...processor.aliases],
    registerNames: [...new Set([...processor.registerFiles.map(({ prefix }) => `${prefix}#`), ...names])],
  };
}

/** Rows are most of what is generated, and a template would take three times as long over them. */
function rowText({ mnemonic, opcode, origin }: Instruction, form: string, namesRecords: boolean): string {
  const start = `  [${literal(mnemonic)}, ${hex(opcode, 2)}, f.${form}`;
  if (namesRecords) return `${start}, ${literal(origin.record)}],\n`;
  const recordAddsNothing = origin.isAnonymous || origin.record.toLowerCase() === mnemonic;
  return recordAddsNothing ? `${start}],\n` : `${start}], // ${commentText(origin.record)}\n`;
}
