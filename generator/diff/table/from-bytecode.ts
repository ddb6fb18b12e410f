// The table of a byte code. An instruction's layout is its opcode, which is all that has a fixed place.
import { type ByteRecord, leadingBytes } from "../../model/types/bytecode.ts";
import { TableBuilder } from "./builder.ts";
import type { EncoderTable, TableForm, TableInstruction } from "./types.ts";

/** What follows an instruction's opcode, by name. */
export function outlineOf(record: ByteRecord): Pick<ByteCodeInstruction, "opcode" | "operands"> {
  const opcode = leadingBytes(record);
  const operands = record.fields.slice(opcode.length).map((field, index) => {
    if (field.type === "operand") return { name: field.name, type: "operand" };
    return { name: field.type === "first" ? `${field.name}_first` : `fixed${index}`, type: "bits" };
  });
  return { opcode, operands };
}

export interface ByteCodeInstruction {
  readonly mnemonic: string;
  readonly record: string;
  /** The heading that reports list it under. */
  readonly format: string;
  /** The bytes that it starts with: an opcode, then any sub-opcode. */
  readonly opcode: readonly number[];
  /** In the order of their bytes. A type is any text that changes when the operand's encoding does. */
  readonly operands: readonly { readonly name: string; readonly type: string }[];
}

/** The table of a variable-length byte code, whose operands have an order and no bit positions. */
export function byteCodeTable(processor: string, instructions: readonly ByteCodeInstruction[]): EncoderTable {
  const builder = new TableBuilder();
  const addForm = byteFormAdder(builder);
  const rows = instructions.map((instruction): TableInstruction => {
    const { mnemonic, record, opcode } = instruction;
    return {
      name: mnemonic,
      record,
      opcode: opcode.reduce((value, byte) => value * 256 + byte, 0),
      form: addForm(instruction),
    };
  });
  return builder.finish(processor, rows);
}

/** Returns a function that adds an instruction's form to the table, and gives its id. */
export function byteFormAdder(
  builder: TableBuilder,
): (instruction: Omit<ByteCodeInstruction, "mnemonic">, more?: Pick<TableForm, "stream" | "rules">) => string {
  const sharers = new Map<string, number>();
  return ({ record, format, opcode, operands }, more) => {
    const size = opcode.length;
    const earlier = sharers.get(`${opcode}`) ?? 0;
    sharers.set(`${opcode}`, earlier + 1);
    return builder.forms.add(record, {
      layout: builder.layouts.add(format, { format, size, bigEndian: true, opcode: [[0, 0, size * 8]], fields: [] }),
      syntax: operands.map(({ name }) => ` \${${name}}`).join(""),
      operands: operands.map(({ name, type }) => ({
        name,
        type: builder.operandTypes.add(type, { choices: [{ kind: "opaque", name: type }] }),
      })),
      mask: "0x0",
      match: "0x0",
      // Of instructions that share an opcode, and differ in an operand's tag, the one that says most is read first.
      priority: 0x100 * size - earlier,
      ...more,
    });
  };
}
