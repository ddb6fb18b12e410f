// Makes one instruction of two, where counterparts.td has one: moves that fill a pair, neighbours on the stack, and
// the end of a frame with its return.
import {
  heldNumber,
  type InstructionSpec,
  isRegisters,
  type MachineFunction,
  type MachineInstruction,
  type MachineOperand,
  machineInstruction,
  type Node,
  type Unit,
} from "tdgen/runtime/isel";
import { isLiveAfter, isSame, numberOf, reads, registerOf, type StraightRun, writes } from "./runs.js";

/** How far apart two moves may stand. */
const FARTHEST = 6;
const WORD = 4;

/** Whether an instruction's operands take these inputs. Only one of them has an extender. */
export function takes(instruction: InstructionSpec, inputs: readonly MachineOperand[]): boolean {
  return inputs.every((input, at) => {
    const operand = instruction.inputs[at];
    if (isRegisters(input)) return true;
    return input.op === "text"
      ? operand.numbers.length > 1
      : heldNumber(operand, input.type, input.value) !== undefined;
  });
}

export function combine(run: StraightRun, machine: MachineFunction): void {
  const { code } = run;
  for (let at = 1; at < code.length; at++) {
    const both = joinAccesses(code[at - 1], code[at], machine) ?? joinReturn(code[at - 1], code[at], machine);
    if (both) code.splice(--at, 2, both);
    else at -= joinMoves(run, at, machine);
  }
}

function joinReturn(
  { instruction }: MachineInstruction,
  last: MachineInstruction,
  { patterns }: MachineFunction,
): MachineInstruction | undefined {
  // A tail call names a symbol, and a return names the register that the frame has given back.
  const isReturn = last.flow === "return" && registerOf(last.inputs[0]) !== undefined;
  const returning = isReturn ? patterns.counterpart("returning", instruction) : undefined;
  return returning && { ...last, instruction: returning, inputs: [] };
}

function joinAccesses(
  first: MachineInstruction,
  second: MachineInstruction,
  { patterns, frame }: MachineFunction,
): MachineInstruction | undefined {
  const double = first.instruction === second.instruction && patterns.counterpart("double", first.instruction);
  if (!double) return undefined;
  const isLoad = first.outputs.length > 0;
  const dataOf = ({ outputs, inputs }: MachineInstruction): Unit => registerOf(isLoad ? outputs[0] : inputs[2]) as Unit;
  const isOnStack = ({ inputs }: MachineInstruction): boolean => registerOf(inputs[0])?.register === frame.base?.index;
  const [low, high] = dataOf(first).register < dataOf(second).register ? [first, second] : [second, first];
  const offset = numberOf(low.inputs[1]) ?? WORD;
  const pair = [dataOf(low), dataOf(high)];
  if (offset % (2 * WORD) !== 0 || numberOf(high.inputs[1]) !== offset + WORD || !isPair(pair)) return undefined;
  if (!isOnStack(low) || !isOnStack(high) || (isLoad && reads(second, dataOf(first)))) return undefined;
  const inputs = isLoad ? low.inputs : [low.inputs[0], low.inputs[1], pair];
  return machineInstruction(double, isLoad ? [pair] : [], inputs, second.origin, true);
}

const isPair = ([low, high]: readonly Unit[]): boolean =>
  low.bank === high.bank && low.register % 2 === 0 && high.register === low.register + 1;

/** Joins the move at `at` with an earlier one. Returns how many instructions that saves. */
function joinMoves(run: StraightRun, at: number, { patterns }: MachineFunction): number {
  const { code } = run;
  const second = code[at];
  if (second.inputs.length !== 1 || !patterns.counterpart(`below ${second.instruction.name}`, second.instruction))
    return 0;
  const [[to]] = second.outputs;
  for (let back = at - 1; back >= Math.max(0, at - FARTHEST); back--) {
    const first = code[back];
    const other = registerOf(first.outputs[0]);
    if (other?.bank !== to.bank || other.register !== (to.register ^ 1)) continue;
    const from = registerOf(first.inputs[0]);
    const isInTheWay = (each: MachineInstruction): boolean =>
      reads(each, other) || writes(each, other) || (from !== undefined && each !== second && writes(each, from));
    const [low, high] = to.register % 2 === 0 ? [second, first] : [first, second];
    const instruction = patterns.counterpart(`below ${high.instruction.name}`, low.instruction);
    if (instruction === undefined || code.slice(back + 1, at + 1).some(isInTheWay)) return 0;
    const swapped = back === at - 1 ? savedForSwap(run, at) : undefined;
    const inputs = [high, low].map((each) => (each === second && swapped) || each.inputs[0]);
    if (!takes(instruction, inputs)) return 0;
    code[at] = machineInstruction(instruction, [[low.outputs[0][0], high.outputs[0][0]]], inputs, second.origin);
    return code.splice(swapped ? back - 1 : back, swapped ? 2 : 1).length;
  }
  return 0;
}

/** One instruction reads both halves before it writes them, so a swap needs no third register. */
function savedForSwap(run: StraightRun, at: number): readonly Unit[] | Node | undefined {
  if (at < 2) return undefined;
  const [saved, first, second] = run.code.slice(at - 2, at + 1);
  const spare = registerOf(second.inputs[0]);
  if (spare === undefined || saved.instruction !== second.instruction || !isSame(saved.outputs[0][0], spare))
    return undefined;
  return reads(first, spare) || isLiveAfter(run, at, spare) ? undefined : saved.inputs[0];
}
