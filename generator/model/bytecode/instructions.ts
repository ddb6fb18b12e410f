// Reads a `ByteInstruction` as one of the processor's instructions. Its layout is its opcode, and a stream follows.
import type { Def } from "../../../dsl/index.ts";
import { mnemonicOf } from "../../../runtime/bytecode/record.ts";
import { readByteEffects } from "../effects/operands.ts";
import type { Mnemonics } from "../encodings/mnemonics.ts";
import type { OperandReader } from "../operands/operands.ts";
import { failAt, originOf } from "../records/record-fields.ts";
import { withField } from "../types/bits.ts";
import { type ByteRecord, leadingBytes, numberOperands, withMnemonic } from "../types/bytecode.ts";
import type { Instruction, Layout } from "../types/index.ts";
import { oddBits } from "./fields.ts";

export function readByteInstruction(
  def: Def,
  record: ByteRecord,
  mnemonics: Mnemonics,
  operands: OperandReader,
): Instruction {
  if (oddBits(record) !== 0) failAt(def, "Inst", "an instruction must always be a whole number of bytes");
  if (record.texts[0].trim() === "") failAt(def, "AsmString", "an instruction needs some text");
  const origin = originOf(def);
  const originalMnemonic = mnemonicOf(record.texts[0]);
  const mnemonic = mnemonics.current(originalMnemonic);
  const texts = record.texts.map((text) =>
    mnemonicOf(text) === originalMnemonic ? withMnemonic(text, mnemonic) : text,
  );
  const opcode = leadingBytes(record);
  const size = opcode.length;
  const slices = [{ from: 0, to: 0, width: 8 * size }];
  const layout: Layout = { format: def.string("Family"), origin, size, bigEndian: true, opcode: slices, fields: [] };
  return {
    origin,
    encodingOrigin: origin,
    placedBy: () => def.span,
    mnemonic,
    originalMnemonic,
    effects: readByteEffects(def, record, operands),
    opcode: opcode.reduce((value, byte) => value * 256 + byte, 0),
    form: {
      stream: { ...record, texts },
      layout,
      fixed: withField({ mask: [0], match: [0] }, layout, [], 0),
      constants: new Map(),
      operands: numberOperands(record.fields),
      pieces: [],
      aliases: [],
      priority: def.int("Priority"),
      rules: record.rules.length > 0 ? record.rules : undefined,
    },
  };
}
