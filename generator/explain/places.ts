// The one part of `explain` that needs the description: the line that placed each bit.

import { memoize, memoizeWeakly } from "../../runtime/memo.ts";
import type { bytecode, Codec, ExplainOptions, Place, Span } from "../../tools/index.ts";
import { instructionsByRecord } from "../model/encodings/record-names.ts";
import type { Instruction, Processor } from "../model/types/index.ts";

/** Gives no places where the codec was generated from another revision of the description. */
export function placesIn(processor: Processor, codec: Codec): NonNullable<ExplainOptions["placeOf"]> {
  const byName = instructionsByRecord(processor);
  const placersOf = memoize((placedBy: Instruction["placedBy"]) => memoize(placedBy));
  const placerOf = memoize((row: number): Instruction["placedBy"] | undefined => {
    const [, opcode, { layout }, record] = codec.instructionSet.rows[row];
    const instruction = byName.get(record);
    const isSame = instruction?.form.layout.format === layout.format && (instruction.opcode | 0) === (opcode | 0);
    return isSame ? placersOf(instruction.placedBy) : undefined;
  });
  return (row, bit) => {
    const span = placerOf(row)?.(bit);
    return span && placeAt(span);
  };
}

/** A byte code's fields have no statement each, so the place is the instruction's record. */
export function placesInByteCode(
  processor: Processor,
  { code }: bytecode.ByteCodec,
): NonNullable<ExplainOptions["placeOf"]> {
  const byName = instructionsByRecord(processor);
  return (row, bit) => {
    const span = byName.get(code.table.instructions[row].name)?.placedBy(bit);
    return span && placeAt(span);
  };
}

const placeAt = memoizeWeakly(({ source, start, end }: Span): Place => {
  const text = source.text.slice(start, end).replace(/\s+/g, " ");
  return { path: source.path, line: source.locate(start).line, text };
});
