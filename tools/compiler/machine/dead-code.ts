// Takes away the instructions and the block parameters whose values nothing needs, and counts the readers of the rest.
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

export function removeDeadCode({ blocks }: BlockFunction): void {
  const pending: Unit[] = [];
  const read = (unit: Unit): void => {
    if (unit.readers++ === 0) pending.push(unit);
  };
  const kept = new Set<MachineInstruction>();
  for (const block of blocks) {
    for (const unit of block.parameters) unit.writer = block;
    for (const machine of block.code) {
      for (const unit of unitsWritten(machine)) unit.writer = machine;
      if (machine.pinned) for (const unit of unitsRead(machine)) read(unit);
    }
  }
  for (let unit = pending.pop(); unit; unit = pending.pop()) {
    const { writer } = unit;
    if (writer instanceof MachineBlock) {
      const at = writer.parameters.indexOf(unit);
      for (const { args } of writer.predecessors) read(args[at]);
    } else if (writer && !writer.pinned && !kept.has(writer)) {
      if (writer.outputs.length > 1 || writer.outputs[0].length > 1) kept.add(writer);
      for (const each of unitsRead(writer)) read(each);
    }
  }
  for (const block of blocks) sweep(block);
}

function sweep(block: MachineBlock): void {
  const { parameters } = block;
  if (!parameters.every(isRead)) {
    for (const edge of block.predecessors) edge.args = edge.args.filter((_, at) => isRead(parameters[at]));
    block.parameters = parameters.filter(isRead);
  }
  block.code = block.code.filter((machine) => machine.pinned || unitsWritten(machine).some(isRead));
  for (const { instruction, outputs, inputs } of block.code) {
    if (instruction !== COPY) continue;
    const isNeeded = (_: Unit, at: number): boolean => isRead(outputs[0][at]) || outputs[0][at].register >= 0;
    inputs[0] = (inputs[0] as readonly Unit[]).filter(isNeeded);
    outputs[0] = outputs[0].filter(isNeeded);
  }
}
