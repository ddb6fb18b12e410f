// Selected code. Until registers are allocated, each unit is written once.
import { append, appendAll, emptyList, NOTHING } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { BankRegister, InstructionSpec, OperandSpec, RegisterChoice } from "../../../runtime/match/types.ts";
import { unresolved } from "../graph/symbols.ts";
import { instructionSpec } from "../patterns/instruction-specs.ts";
import type { Bank, Convention } from "../patterns/tables.ts";
import type { BasicBlock, NaturalLoop } from "../ssa/blocks.ts";
import type { FunctionFacts } from "../ssa/function.ts";

/** One register's worth of a value. */
export class Unit {
  readonly bank: number;
  /** Its number in the bank, or -1 if the allocator is to choose. */
  readonly register: number;
  /** The loop that it is written in. */
  loop: NaturalLoop | undefined = undefined;
  /** How many operands read it. */
  readers = 0;
  /** The instruction that writes it, or the block whose parameter it is. One that has neither is undefined. */
  writer: MachineInstruction | MachineBlock | undefined = undefined;
  /** Where the allocator keeps its lifetime. */
  index = -1;

  constructor(bank: number, register = -1) {
    this.bank = bank;
    this.register = register;
  }
}

/** By bank, length and first register. */
const fixedRuns: (readonly Unit[])[][][] = [];

/** Consecutive registers that have been chosen. */
export function fixedUnits(bank: number, first: number, length: number): readonly Unit[] {
  fixedRuns[bank] ??= [];
  fixedRuns[bank][length] ??= [];
  fixedRuns[bank][length][first] ??= registerUnits({ bank, index: first }, length);
  return fixedRuns[bank][length][first];
}

/** As `fixedUnits`, but no other operand has these units. */
export function registerUnits({ bank, index }: BankRegister, length: number): readonly Unit[] {
  let units: readonly Unit[] = NOTHING;
  while (units.length < length) units = append(units, new Unit(bank, index + units.length));
  return units;
}

/** Consecutive registers, or an `imm` or `text` node. */
export type MachineOperand = readonly Unit[] | Node;

/** How an instruction leaves the code that follows it. A branch may also go on. */
export type ControlFlow = "call" | "branch" | "jump" | "return";

/** The registers that a call or a return deals in, and does not name. */
export interface ImplicitRegisters {
  readonly reads: readonly Unit[];
  readonly writes: readonly Unit[];
  /** A call may overwrite any of its scratch registers. */
  readonly convention: Convention;
}

export interface MachineInstruction {
  instruction: InstructionSpec;
  outputs: (readonly Unit[])[];
  inputs: MachineOperand[];
  /** The `file:line` of the pattern that chose it, or another reason for it. */
  origin: string;
  /** Whether it keeps its place among others that do. */
  pinned?: boolean;
  earlyClobber?: boolean;
  flow?: ControlFlow;
  implicit?: ImplicitRegisters;
  labelAfter?: string;
  /** Once the blocks are laid out: the labels that a branch or a jump may go to. */
  targets?: readonly string[];
  /** Once a hook has made bundles: whether the next instruction is in the same one. */
  sharesBundle?: boolean;
}

/** Every instruction that this makes has every property, which keeps the code that reads them quick. */
export function machineInstruction(
  instruction: InstructionSpec,
  outputs: (readonly Unit[])[],
  inputs: MachineOperand[],
  origin: string,
  pinned = false,
): MachineInstruction {
  return {
    instruction,
    outputs,
    inputs,
    origin,
    pinned,
    earlyClobber: false,
    flow: undefined,
    implicit: undefined,
    labelAfter: undefined,
    targets: undefined,
    sharesBundle: false,
  };
}

/** Copies each unit of its one input to that of its one output, all at once. Allocation replaces it with moves. */
export const COPY = instructionSpec("copy");
/** Gives the address of the arguments on the stack, until the frame's size is known. */
export const INCOMING = instructionSpec("incoming");
/** These two take an offset in the frame, and stand for a store and a load until the frame is built. */
export const SPILL = instructionSpec("spill");
export const RELOAD = instructionSpec("reload");
/** Stands for a return, until the blocks are laid out. */
export const RETURN = instructionSpec("return");
/** Its input is its name. */
export const LABEL = instructionSpec("label");
/** A `Pseudo` of the description. Its inputs are its name, its text and its operands. */
export const PSEUDO = instructionSpec("pseudo");

export function labelAt(name: string): MachineInstruction {
  return machineInstruction(LABEL, emptyList(), [unresolved(name)], "", true);
}

export function copyOf(to: readonly Unit[], from: readonly Unit[]): MachineInstruction {
  return machineInstruction(COPY, [to], [from], "a copy", true);
}

export interface MachineEdge {
  readonly from: MachineBlock;
  to: MachineBlock;
  /** For each of the target's parameters. */
  args: readonly Unit[];
  readonly frequency: number;
  /** Where threads part: whether only their own registers follow it, or only those that the wave shares. */
  carries: "threads" | "wave" | undefined;
}

export function carriesBank({ carries }: MachineEdge, { perThread }: Pick<Bank, "perThread">): boolean {
  return carries === undefined || (carries === "threads") === perThread;
}

export class MachineBlock {
  code = emptyList<MachineInstruction>();
  parameters: readonly Unit[] = NOTHING;
  /** With two or more, its last instruction chooses. A branch goes to the first. */
  successors: readonly MachineEdge[] = NOTHING;
  predecessors: readonly MachineEdge[] = NOTHING;
  table: { readonly label: string; readonly entries: readonly number[] } | undefined = undefined;
  readonly loop: NaturalLoop | undefined;
  readonly frequency: number;
  /** The block of the function that it was selected from. */
  source: BasicBlock | undefined = undefined;
  index = 0;
  /** For the allocator: the time of its parameters, and that of the next block's. */
  start = 0;
  end = 0;

  constructor(loop: NaturalLoop | undefined, frequency: number) {
    this.loop = loop;
    this.frequency = frequency;
  }
}

export function link(from: MachineBlock, to: MachineBlock, args: readonly Unit[], frequency: number): MachineEdge {
  const edge = { from, to, args, frequency, carries: undefined };
  from.successors = append(from.successors, edge);
  to.predecessors = append(to.predecessors, edge);
  return edge;
}

/** Puts a new block on an edge, which then leads to it. */
export function splitMachineEdge(edge: MachineEdge): MachineBlock {
  const { to, args, frequency, carries } = edge;
  const between = new MachineBlock(edge.from.loop, frequency);
  between.predecessors = [edge];
  link(between, to, args, frequency).carries = carries;
  const others = to.predecessors as MachineEdge[];
  others[others.indexOf(edge)] = others.pop() as MachineEdge;
  edge.to = between;
  edge.args = NOTHING;
  return between;
}

/** A function whose code is in blocks. The entry is first, and a loop's blocks stand together. */
export interface BlockFunction {
  readonly facts: FunctionFacts;
  blocks: MachineBlock[];
}

/** A function whose blocks are laid out, and whose units have their registers. */
export interface MachineFunction extends FunctionFacts {
  readonly name: string;
  /** With a `LABEL` wherever a branch may land. */
  code: MachineInstruction[];
  /** The registers that hold the arguments on entry, and the results at the end. */
  readonly arguments: readonly Unit[];
  readonly results: readonly Unit[];
  /** The lines that follow its code. */
  readonly epilogue: readonly string[];
  readonly jumpTables: readonly { readonly label: string; readonly targets: readonly string[] }[];
  /** Comments on where the arguments are, for those who call it. */
  readonly notes: readonly string[];
  /** In bytes, without what it allocates as it runs. */
  readonly frameSize: number;
}

export function isRegisters(operand: MachineOperand): operand is readonly Unit[] {
  return Array.isArray(operand);
}

export function unitsRead({ inputs, implicit }: MachineInstruction): readonly Unit[] {
  let units = implicit ? appendAll(NOTHING, implicit.reads) : NOTHING;
  for (let index = 0; index < inputs.length; index++) {
    const input = inputs[index];
    if (isRegisters(input)) units = appendAll(units, input);
  }
  return units;
}

export function unitsWritten({ outputs, implicit }: MachineInstruction): readonly Unit[] {
  if (outputs.length === 1 && implicit === undefined) return outputs[0];
  let units: readonly Unit[] = NOTHING;
  for (let index = 0; index < outputs.length; index++) units = appendAll(units, outputs[index]);
  return implicit ? appendAll(units, implicit.writes) : units;
}

/** How an operand takes a bank's registers. A few take runs of several lengths. */
export function choiceOf({ registers }: OperandSpec, bank: number, length = 0): RegisterChoice {
  let found: RegisterChoice | undefined;
  for (let index = 0; index < registers.length; index++) {
    const choice = registers[index];
    if (choice.bank === bank && (found === undefined || choice.length === length)) found = choice;
  }
  return found ?? registers[0];
}
