import { createHash } from "node:crypto";
import { bytecode } from "../../../runtime/index.ts";
import { remember } from "../../../runtime/memo.ts";
import type { ByteCode, ByteKind } from "../../model/bytecode-types.ts";
import { byteCodeTable } from "./builder.ts";
import type { EncoderTable } from "./types.ts";

const types = new WeakMap<ByteKind, string>();

/** An operand's name, and a digest that changes when its text or bytes do. */
function typeOf(kind: ByteKind): string {
  return remember(types, kind, () => {
    const content = JSON.stringify(kind, (key, value) => (key === "origin" ? undefined : value));
    return `${kind.name} (${createHash("sha1").update(content).digest("hex").slice(0, 6)})`;
  });
}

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
