import {
  type EncoderTable,
  TABLE_VERSION,
  type TableForm,
  type TableInstruction,
  type TableLayout,
  type TableOperandType,
} from "./types.ts";

/** Holds each distinct entry once. Ids are names and not positions, so that an edit changes few lines of a table. */
class Pool<Entry extends { readonly id: string }> {
  readonly entries: Entry[] = [];
  private readonly ids = new Map<string, string>();
  private readonly uses = new Map<string, number>();

  add(name: string, content: Omit<Entry, "id">): string {
    const key = JSON.stringify(content);
    const known = this.ids.get(key);
    if (known !== undefined) return known;
    const use = (this.uses.get(name) ?? 0) + 1;
    const id = use === 1 ? name : `${name} ${use}`;
    this.uses.set(name, use);
    this.ids.set(key, id);
    this.entries.push({ id, ...JSON.parse(key) });
    return id;
  }
}

export class TableBuilder {
  readonly operandTypes = new Pool<TableOperandType>();
  readonly layouts = new Pool<TableLayout>();
  readonly forms = new Pool<TableForm>();

  finish(
    processor: string,
    instructions: readonly TableInstruction[],
    { undescribedFormats = [], aliases = [] }: Partial<Pick<EncoderTable, "undescribedFormats" | "aliases">> = {},
  ): EncoderTable {
    return {
      version: TABLE_VERSION,
      processor,
      undescribedFormats,
      aliases,
      operandTypes: this.operandTypes.entries,
      layouts: this.layouts.entries,
      forms: this.forms.entries,
      instructions,
    };
  }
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
  const rows = instructions.map(({ mnemonic, record, format, opcode, operands }, index): TableInstruction => {
    const size = opcode.length;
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
      priority: 0x100 * size - instructions.slice(0, index).filter((other) => `${other.opcode}` === `${opcode}`).length,
    });
    return { name: mnemonic, record, opcode: opcode.reduce((value, byte) => value * 256 + byte, 0), form };
  });
  return builder.finish(processor, rows);
}
