import type { OperandSpec } from "../../../runtime/match/types.ts";
import type { Bank } from "../patterns/tables.ts";
import { choiceOf, isRegisters, type MachineInstruction, type MachineOperand } from "./code.ts";
import { heldNumber, numberText } from "./numbers.ts";

export function printInstruction({ instruction, outputs, inputs }: MachineInstruction, banks: readonly Bank[]): string {
  const { syntax } = instruction;
  let text = instruction.mnemonic;
  for (let index = 0; index < syntax.length; index++) {
    const piece = syntax[index];
    if (typeof piece === "string") text += piece;
    else if (piece < outputs.length) text += printOperand(outputs[piece], instruction.outputs[piece], banks);
    else text += printOperand(inputs[piece - outputs.length], instruction.inputs[piece - outputs.length], banks);
  }
  return text;
}

function printOperand(operand: MachineOperand, spec: OperandSpec, banks: readonly Bank[]): string {
  if (!isRegisters(operand)) {
    if (operand.op === "text") return String(operand.data);
    const held = heldNumber(spec, operand.type, operand.value);
    return held ? numberText(held) : String(operand.signed);
  }
  const { bank, register } = operand[0];
  const { prefix, runSyntax, isFlag } = banks[bank];
  const { text = prefix, suffix = "" } = choiceOf(spec, bank);
  if (isFlag) return text;
  if (operand.length === 1) return `${prefix}${register}${suffix}`;
  return prefix + runSyntax.replace("$first", String(register)).replace("$last", String(register + operand.length - 1));
}
