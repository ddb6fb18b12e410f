// An instruction's bytes from the name of its record and the raw values of its fields.
import { didYouMean, fail } from "../diagnostics/index.ts";
import { Optional } from "../operands/options.ts";
import { measureAll, type Row } from "./types.ts";

export interface InstructionFields {
  /** Only a description in LLVM's classes gives it. */
  readonly record?: string;
  /** The raw value of each of the format's fields. */
  readonly fields: Readonly<Record<string, number>>;
  /** With `record`, the bytes after the format, if a field calls for some. */
  readonly literal?: Uint8Array;
}

export function encodeFields(rows: ReadonlyMap<string, Row>, instruction: InstructionFields): Uint8Array {
  const { record = "", fields, literal = [] } = instruction;
  const [, opcode, { layout, match, operands }] =
    rows.get(record) ?? fail(`this processor has no record '${record}'${didYouMean(record, rows.keys())}`);
  const unknown = Object.keys(fields).find((name) => !layout.fields.includes(name));
  if (unknown !== undefined) fail(`'${record}' has no field '${unknown}'${didYouMean(unknown, layout.fields)}`);
  const wanted = layout.fields.map((name, slot) => {
    const operand = operands[slot];
    if (Object.hasOwn(fields, name)) return fields[name];
    return operand instanceof Optional ? operand.default >>> 0 : fail(`'${record}' needs a value for '${name}'`);
  });
  const words = Int32Array.from(match);
  const held = Int32Array.from(wanted);
  layout.encode(words, opcode, held);
  layout.decode(words, held);
  for (const [slot, value] of wanted.entries()) {
    if (held[slot] >>> 0 === value && (operands[slot]?.measure(held[slot]) ?? 0) >= 0) continue;
    fail(`the field '${layout.fields[slot]}' of '${record}' cannot be ${value}`);
  }
  const literalSize = measureAll(operands, held);
  if (literal.length !== literalSize) fail(`these fields of '${record}' call for a literal of ${literalSize} bytes`);
  return Uint8Array.of(...new Uint8Array(words.buffer, 0, layout.size), ...literal);
}
