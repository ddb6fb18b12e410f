// Selected code. Until registers are allocated, each unit is written once.
import type { Node } from "../../../runtime/match/node.ts";
import type { InstructionSpec, OperandSpec, RegisterChoice } from "../../../runtime/match/types.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Convention } from "../patterns/tables.ts";
import type { LiveRange } from "./groups.ts";
import type { LinkedSymbol } from "./symbols.ts";

/** One register's worth of a value. */
export class Unit {
  readonly bank: number;
  /** Its number in the bank, once it has one. */
  register = -1;
  /** For the schedule: how many reads are still to come, and the place of the last. */
  readers = 0;
  lastRead = -1;
  /** For the allocator. A unit that nothing writes has none. */
  range: LiveRange | undefined = undefined;

  constructor(bank: number, register = -1) {
    this.bank = bank;
    this.register = register;
  }
}

/** Consecutive registers, or an `imm` or `text` node. */
export type MachineOperand = readonly Unit[] | Node;

export interface MachineInstruction {
  instruction: InstructionSpec;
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
  readonly symbol: LinkedSymbol;
  /** Those of the processor in the mode that the function asks for. */
  readonly patterns: Patterns;
  readonly convention: Convention;
  code: MachineInstruction[];
  /** The registers that hold the arguments on entry, and the results at the end. */
  readonly arguments: readonly Unit[];
  readonly results: readonly Unit[];
  /** Comments on where the arguments are, for those who call it. */
  readonly notes: readonly string[];
}

export function isRegisters(operand: MachineOperand): operand is readonly Unit[] {
  return Array.isArray(operand);
}

export function unitsRead({ inputs }: MachineInstruction): Unit[] {
  const units: Unit[] = [];
  for (let index = 0; index < inputs.length; index++) {
    const input = inputs[index];
    if (isRegisters(input)) for (let at = 0; at < input.length; at++) units.push(input[at]);
  }
  return units;
}

export function unitsWritten({ outputs }: MachineInstruction): readonly Unit[] {
  let units = outputs.at(0) ?? [];
  for (let index = 1; index < outputs.length; index++) units = units.concat(outputs[index]);
  return units;
}

/** How an operand takes a bank's registers. */
export function choiceOf({ registers }: OperandSpec, bank: number): RegisterChoice {
  for (let index = 0; index < registers.length; index++) if (registers[index].bank === bank) return registers[index];
  return registers[0];
}
