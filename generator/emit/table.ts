// A processor's table: one row per instruction, in an order that makes a plain diff of two generations useful.
import { basename } from "node:path";
import type { ObjectConventions } from "../../runtime/elf/types.ts";
import type { Form, Instruction, Processor, Target } from "../model/types.ts";
import { type Data, hex } from "./code.ts";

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
  const groups: { format: string; file: string; rows: Data[] }[] = [];
  for (const instruction of processor.instructions) {
    if (instruction.form.row !== undefined) continue;
    const { format, origin } = instruction.form.layout;
    if (groups.at(-1)?.format !== format) groups.push({ format, file: basename(origin.span.source.path), rows: [] });
    groups.at(-1)?.rows.push(row(instruction, nameOf));
  }
  const { wordSize, bigEndian, comments, ignoreCase } = conventions;
  const names = processor.registers.flatMap(({ name, altNames }) => [name, ...altNames]);
  return {
    groups,
    namesRecords: target.rawOperands !== undefined,
    conventions: { wordSize, bigEndian, comments, ignoreCase },
    objects: conventions.objects ?? NO_OBJECTS,
    aliases: [...processor.aliases],
    registerNames: [...new Set([...processor.registerFiles.map(({ prefix }) => `${prefix}#`), ...names])],
  };
}

function row({ mnemonic, opcode, form, origin }: Instruction, nameOf: FormNamer): Data {
  const recordAddsNothing = origin.isAnonymous || origin.record.toLowerCase() === mnemonic;
  return {
    mnemonic,
    opcode: hex(opcode, 2),
    form: nameOf(form),
    record: origin.record,
    isTelling: !recordAddsNothing,
  };
}
