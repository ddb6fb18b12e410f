// Selected code. Until registers are allocated, each unit is written once.
import type { Node } from "../graph/node.ts";
import type { Convention, Instruction } from "../tables.ts";

/** One register's worth of a value. */
export class Unit {
  readonly bank: number;
  /** Its number in the bank, once it has one. */
  register = -1;

  constructor(bank: number, register = -1) {
    this.bank = bank;
    this.register = register;
  }
}

/** Consecutive registers, or an `imm` or `text` node. */
export type MachineOperand = readonly Unit[] | Node;

export interface MachineInstruction {
  instruction: Instruction;
  outputs: (readonly Unit[])[];
  inputs: MachineOperand[];
  /** The `file:line` of the pattern that chose it, or another reason for it. */
  origin: string;
  /** Whether it keeps its place among others that do. */
  pinned?: boolean;
  earlyClobber?: boolean;
}

export interface MachineFunction {
  readonly name: string;
  readonly convention: Convention;
  code: MachineInstruction[];
  /** The registers that hold the arguments on entry, and the results at the end. */
  readonly arguments: readonly Unit[];
  readonly results: readonly Unit[];
  /** The arguments that the convention gives no register, as they are not used. */
  readonly dropped: readonly string[];
}

export function isRegisters(operand: MachineOperand): operand is readonly Unit[] {
  return Array.isArray(operand);
}

export function unitsRead({ inputs }: MachineInstruction): Unit[] {
  const units: Unit[] = [];
  for (const input of inputs) if (isRegisters(input)) units.push(...input);
  return units;
}

export function unitsWritten({ outputs }: MachineInstruction): readonly Unit[] {
  return outputs.length === 1 ? outputs[0] : outputs.flat();
}
