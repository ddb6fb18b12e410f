// Takes away the instructions and the block parameters whose values nothing needs, and counts the readers of the rest.
import { append, emptyList, NOTHING } from "../../../runtime/match/lists.ts";
import {
  type BlockFunction,
  COPY,
  MachineBlock,
  type MachineInstruction,
  type Unit,
  unitsRead,
  unitsWritten,
} from "./code.ts";

const isRead = ({ readers }: Unit): boolean => readers > 0;
const isNeeded = ({ readers, register }: Unit): boolean => readers > 0 || register >= 0;

export function removeDeadCode({ blocks }: BlockFunction): void {
  const pending = emptyList<Unit>();
  for (let at = 0; at < blocks.length; at++) noteWriters(blocks[at], pending);
  const kept = new Set<MachineInstruction>();
  for (let unit = pending.pop(); unit; unit = pending.pop()) {
    const { writer } = unit;
    if (writer instanceof MachineBlock) {
      const at = writer.parameters.indexOf(unit);
      for (let edge = 0; edge < writer.predecessors.length; edge++) read(writer.predecessors[edge].args[at], pending);
    } else if (writer && !writer.pinned) {
      const hasOthers = writer.outputs.length > 1 || writer.outputs[0].length > 1;
      if (hasOthers && kept.has(writer)) continue;
      if (hasOthers) kept.add(writer);
      readInputs(writer, pending);
    }
  }
  for (let at = 0; at < blocks.length; at++) sweep(blocks[at]);
}

/** What must be done in any case reads its inputs. */
function noteWriters(block: MachineBlock, pending: Unit[]): void {
  const { parameters, code } = block;
  for (let at = 0; at < parameters.length; at++) parameters[at].writer = block;
  for (let index = 0; index < code.length; index++) {
    const written = unitsWritten(code[index]);
    for (let at = 0; at < written.length; at++) written[at].writer = code[index];
    if (code[index].pinned) readInputs(code[index], pending);
  }
}

function readInputs(machine: MachineInstruction, pending: Unit[]): void {
  const units = unitsRead(machine);
  for (let at = 0; at < units.length; at++) read(units[at], pending);
}

function read(unit: Unit, pending: Unit[]): void {
  if (unit.readers++ === 0) pending.push(unit);
}

function sweep(block: MachineBlock): void {
  const { parameters, code } = block;
  if (!parameters.every(isRead)) {
    for (const edge of block.predecessors) edge.args = besideNeeded(edge.args, parameters);
    block.parameters = besideNeeded(parameters, parameters);
  }
  let count = 0;
  for (let index = 0; index < code.length; index++) {
    const machine = code[index];
    if (!machine.pinned && !unitsWritten(machine).some(isRead)) continue;
    code[count++] = machine;
    const { instruction, inputs, outputs } = machine;
    if (instruction !== COPY || outputs[0].every(isNeeded)) continue;
    inputs[0] = besideNeeded(inputs[0] as readonly Unit[], outputs[0]);
    outputs[0] = besideNeeded(outputs[0], outputs[0]);
  }
  if (count < code.length) code.length = count;
}

/** The units that go to targets which are needed. */
function besideNeeded(units: readonly Unit[], targets: readonly Unit[]): readonly Unit[] {
  let needed: readonly Unit[] = NOTHING;
  for (let at = 0; at < units.length; at++) if (isNeeded(targets[at])) needed = append(needed, units[at]);
  return needed;
}
