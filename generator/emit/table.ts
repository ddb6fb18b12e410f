// A processor's table: one row per instruction, in an order that makes a plain diff of two generations useful.
import { basename } from "node:path";
import type { Conventions, Instruction, Processor } from "../model/types.ts";
import { type Data, hex } from "./code.ts";
import type { FormEmitter } from "./forms.ts";

export function tableView(processor: Processor, conventions: Conventions, forms: FormEmitter): Record<string, Data> {
  const groups: { format: string; file: string; rows: Data[] }[] = [];
  for (const instruction of processor.instructions) {
    const { format, origin } = instruction.form.layout;
    if (groups.at(-1)?.format !== format) groups.push({ format, file: basename(origin.span.source.path), rows: [] });
    groups.at(-1)?.rows.push(row(instruction, forms));
  }
  const { wordSize, bigEndian, comments, ignoreCase } = conventions;
  const names = processor.registers.flatMap(({ name, altNames }) => [name, ...altNames]);
  return {
    groups,
    conventions: { wordSize, bigEndian, comments, ignoreCase },
    aliases: [...processor.aliases],
    registerNames: [...new Set([...processor.registerFiles.map(({ prefix }) => `${prefix}#`), ...names])],
  };
}

function row({ mnemonic, opcode, form, origin }: Instruction, forms: FormEmitter): Data {
  const recordAddsNothing = origin.isAnonymous || origin.record.toLowerCase() === mnemonic;
  return {
    mnemonic,
    opcode: hex(opcode, 2),
    form: forms.form(form).text,
    record: recordAddsNothing ? "" : origin.record,
  };
}
