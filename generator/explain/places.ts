// The one part of `explain` that needs the description: the line that placed each bit.
import type { Codec, ExplainOptions, Place } from "../../runtime/index.ts";
import type { Instruction, Processor } from "../model/types.ts";

/** Gives no places where the codec was generated from another revision of the description. */
export function placesIn(processor: Processor, codec: Codec): NonNullable<ExplainOptions["placeOf"]> {
  return (row, bit): Place | undefined => {
    const [mnemonic, opcode, { layout }] = codec.instructionSet.rows[row];
    const isSame = (instruction?: Instruction): boolean =>
      instruction?.form.layout.format === layout.format &&
      (instruction.opcode | 0) === (opcode | 0) &&
      (instruction.form.row !== undefined || instruction.mnemonic === mnemonic);
    const { instructions } = processor;
    const span = (isSame(instructions.at(row)) ? instructions[row] : instructions.find(isSame))?.placedBy(bit);
    if (!span) return undefined;
    const { source, start, end } = span;
    const text = source.text.slice(start, end).replace(/\s+/g, " ");
    return { path: source.path, line: source.locate(start).line, text };
  };
}
