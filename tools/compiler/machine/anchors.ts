// Code that reaches a symbol from its own address. The distance holds whatever is later put between the instructions.
import { fail } from "../../../runtime/diagnostics/index.ts";
import { UnresolvedText, unresolved } from "../graph/symbols.ts";
import { type BlockFunction, isRegisters, MachineBlock, type MachineInstruction } from "./code.ts";

/** In a text operand, it stands for a label after the instruction that read the program counter. */
const ANCHOR = "<pc>";

export function labelAnchors({ blocks, facts }: BlockFunction): void {
  let count = 0;
  for (let block = 0; block < blocks.length; block++) {
    const { code } = blocks[block];
    for (let index = 0; index < code.length; index++) {
      const machine = code[index];
      const { inputs } = machine;
      for (let at = 0; at < inputs.length; at++) {
        const input = inputs[at];
        if (isRegisters(input) || !(input.data instanceof UnresolvedText) || !input.data.text.includes(ANCHOR))
          continue;
        const anchor = sourceOf(machine);
        anchor.labelAfter ??= `${facts.labelPrefix}pc${count++}`;
        inputs[at] = unresolved(input.data.text.replaceAll(ANCHOR, anchor.labelAfter));
      }
    }
  }
}

/** Follows first inputs back to an instruction that reads no register. */
function sourceOf(machine: MachineInstruction): MachineInstruction {
  const input = machine.inputs.find(isRegisters);
  if (input === undefined) return machine;
  const [{ writer }] = input;
  if (writer === undefined || writer instanceof MachineBlock)
    return fail(`the pattern at ${machine.origin} has a ${ANCHOR}, and does not read the program counter`);
  return sourceOf(writer);
}
