// Explains a byte code's instructions. Bit 0 is the lowest of the first byte.
import { CountedOperand } from "../../runtime/bytecode/groups.ts";
import type { ConstantOperand } from "../../runtime/bytecode/leaves.ts";
import { RecordValue } from "../../runtime/bytecode/record-value.ts";
import { TextReader } from "../../runtime/bytecode/text-reader.ts";
import type { ByteOperand, ByteValue } from "../../runtime/bytecode/types.ts";
import { count, hex } from "../../runtime/diagnostics/wording.ts";
import { toUtf8 } from "../../runtime/text/characters.ts";
import { byteEffectsOf } from "../bytecode/effects.ts";
import { readsBack, textOf } from "../bytecode/line-printer.ts";
import { pathOf } from "../bytecode/meanings.ts";
import { isList } from "../bytecode/walk.ts";
import type { ByteCodec } from "../codec/byte-codec.ts";
import { bitAt, differingPositions } from "./bit-map.ts";
import { explainEffects } from "./effects.ts";
import type { ExplainedField, ExplainOptions, Explanation, FieldPiece } from "./types.ts";

export function explainByteCode(
  codec: ByteCodec,
  bytes: Uint8Array,
  path: string,
  options: ExplainOptions,
  names = codec.names,
): Explanation[] {
  const { code } = codec;
  const input = code.bitReader(bytes, path, names);
  const explanations: Explanation[] = [];
  for (let at = 0; at < bytes.length; at = input.offset) {
    const node = code.decode(input) ?? code.refuse(input, at);
    const own = bytes.subarray(at, input.offset);
    const text = textOf(node.record, node);
    const place = options.placeOf?.(code.table.instructions.indexOf(node.record), 0);
    const fields = new FieldLister(own, code.table.bigEndian)
      .list(node)
      .map((field) => (field.role === "opcode" && place ? { ...field, places: [place] } : field));
    const explanation = { bytes: [...own], text, format: node.record.format, size: own.length, fields };
    const reader = (): TextReader => new TextReader(toUtf8(text), code.table.lexicon, names);
    if (readsBack(code, reader(), node)) {
      explanations.push({
        ...explanation,
        effects: explainEffects(byteEffectsOf(node, names, (options.address ?? 0) + at), []),
      });
      continue;
    }
    const out = code.bitWriter(names);
    const other = code.parse(reader()) ?? node;
    other.record.encode(out, other);
    const nearest = { bytes: [...out.bytes], differingBits: differingPositions(own, out.bytes).sort((a, b) => b - a) };
    explanations.push({ ...explanation, problem: "its text would assemble to other bytes", nearest });
  }
  return explanations;
}

/** Goes through an instruction's fields in the order that they were read in. */
class FieldLister {
  private readonly bytes: Uint8Array;
  private readonly bigEndian: boolean;
  private readonly fields: ExplainedField[] = [];
  private bit = 0;
  /** Where the next field is, if it was set apart from the rest of its operand. */
  private detour: number | undefined;

  constructor(bytes: Uint8Array, bigEndian: boolean) {
    this.bytes = bytes;
    this.bigEndian = bigEndian;
  }

  list(instruction: RecordValue): ExplainedField[] {
    this.record(instruction, "");
    return this.fields.sort((a, b) => a.pieces[0].low - b.pieces[0].low);
  }

  private record({ record, values }: RecordValue, path: string): void {
    const names = [...record.slots.keys()];
    const setApart = new Map<number, number>();
    for (const [index, { kind, slot, flag, width }] of record.fields.entries()) {
      if (kind !== undefined && values[flag] !== 0) {
        this.detour = setApart.get(slot) ?? this.detour;
        this.operand(kind, values[slot], record.isWrapper ? path : pathOf(path, names[slot]));
      } else if (kind === undefined && slot >= 0) setApart.set(slot, this.advance(width));
      else if (kind === undefined && path === "") {
        const isOpcode = index < Math.min(2, record.opcode.length);
        this.add(isOpcode ? "opcode" : "fixed", isOpcode ? "opcode" : "", width, isOpcode ? record.name : "");
      } else if (kind === undefined) {
        this.add("fixed", index === 0 ? path : "", width, index > 0 ? "" : record.isBlank ? "left out" : record.name);
      }
    }
  }

  private operand(operand: ByteOperand, value: ByteValue, path: string): void {
    if (value instanceof RecordValue) this.record(value, path);
    else if (operand instanceof CountedOperand && isList(value)) {
      this.add("operand", path, operand.width, count(value.length, "item"));
      for (const [index, item] of value.entries()) this.operand(operand.item, item, pathOf(path, index));
    } else {
      const { width } = operand as ConstantOperand;
      this.add("operand", path, width, textOf(operand, value) || "left out");
    }
  }

  private advance(width: number): number {
    const at = this.detour ?? this.bit;
    if (this.detour === undefined) this.bit += width;
    this.detour = undefined;
    return at;
  }

  private add(role: ExplainedField["role"], name: string, width: number, meaning: string): void {
    // Only the first 32 bits of a wider constant are set apart.
    const runs = width > 32 && this.detour !== undefined ? [32, width - 32] : [width];
    const isSwapped = this.bigEndian && width % 8 === 0;
    const inMemory = runs.flatMap((run) => {
      const at = this.advance(run);
      return isSwapped ? Array.from({ length: run / 8 }, (_, byte) => [at + 8 * byte, 8]) : [[at, run]];
    });
    let from = width;
    const pieces = (isSwapped ? inMemory : inMemory.reverse()).map(([low, size]): FieldPiece => {
      from -= size;
      const bits = Array.from({ length: size }, (_, bit) => bitAt(this.bytes, low + bit));
      return { high: low + size - 1, low, from, digits: bits.reverse().join("") };
    });
    const number = BigInt(`0b${pieces.map(({ digits }) => digits).join("")}`);
    const value = number > 9n ? hex(number) : `${number}`;
    this.fields.push({ role, name, pieces, value, meaning, places: [] });
  }
}
