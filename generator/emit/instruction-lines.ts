// A line for each instruction is most of what is generated, and most processors repeat the lines of another.
import type { Instruction } from "../model/types/index.ts";

/** `name` is what the processor calls a declaration that the line cites. */
type InstructionLine = (instruction: Instruction, record: string, name: string) => string;

/** Writes an instruction's line again only if it differs from the last time. */
export function instructionLine(write: InstructionLine): InstructionLine {
  const last = new WeakMap<Instruction, { record: string; name: string; line: string }>();
  return (instruction, record, name) => {
    const known = last.get(instruction);
    if (known?.record === record && known.name === name) return known.line;
    const line = write(instruction, record, name);
    last.set(instruction, { record, name, line });
    return line;
  };
}
