// The one part of `explain` that needs the description: the line that placed each bit.
import type { Codec, ExplainOptions, Place } from "../../runtime/index.ts";
import type { Processor } from "../model/types.ts";

/** Gives no places where the codec was generated from another revision of the description. */
export function placesIn(processor: Processor, codec: Codec): NonNullable<ExplainOptions["placeOf"]> {
  return (row, bit): Place | undefined => {
    const [mnemonic, opcode, { layout }] = codec.instructionSet.rows[row];
    const instruction = processor.instructions.at(row);
    const isSame = instruction?.mnemonic === mnemonic && instruction.opcode === opcode;
    const span = isSame && instruction.form.layout.format === layout.format ? instruction.placedBy(bit) : undefined;
    if (!span) return undefined;
    const { source, start, end } = span;
    const text = source.text.slice(start, end).replace(/\s+/g, " ");
    return { path: source.path, line: source.locate(start).line, text };
  };
}
