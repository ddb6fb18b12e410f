import { createHash } from "node:crypto";
import { memoizeWeakly } from "../../../runtime/memo.ts";
import { bytecode } from "../../../tools/index.ts";
import type { ByteCode, ByteKind } from "../../model/types/bytecode.ts";
import { TableBuilder } from "./builder.ts";
import type { EncoderTable, TableInstruction } from "./types.ts";

/** An operand's name, and a digest that changes when its text or bytes do. */
const typeOf = memoizeWeakly((kind: ByteKind): string => {
  const content = JSON.stringify(kind, (key, value) => (key === "origin" ? undefined : value));
  return `${kind.name} (${createHash("sha1").update(content).digest("hex").slice(0, 6)})`;
});

export function tableOfByteCode(processor: string, { instructions }: ByteCode): EncoderTable {
  const rows = instructions.map(({ record, family, opcode }) => {
    // Constants after a sub-opcode are operands that cannot vary.
    const start = opcode.slice(0, 2);
    const operands = record.fields.slice(start.length).map((field, index) => {
      if (field.type === "operand")
        return { name: field.name, type: typeOf(field.kind) + (field.flag ? ` if ${field.flag}` : "") };
      if (field.type === "first") return { name: `${field.name}_first`, type: `${field.width} bits` };
      return { name: `fixed${index}`, type: `${field.value} in ${field.width} bits` };
    });
    const mnemonic = bytecode.mnemonicOf(record.texts[0]) || record.name;
    return { mnemonic, record: record.name, format: family, opcode: start, operands };
  });
  return byteCodeTable(processor, rows);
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
  const sharers = new Map<string, number>();
  const rows = instructions.map(({ mnemonic, record, format, opcode, operands }): TableInstruction => {
    const size = opcode.length;
    const earlier = sharers.get(`${opcode}`) ?? 0;
    sharers.set(`${opcode}`, earlier + 1);
    const form = builder.forms.add(record, {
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
    });
    return { name: mnemonic, record, opcode: opcode.reduce((value, byte) => value * 256 + byte, 0), form };
  });
  return builder.finish(processor, rows);
}
