// The passes that follow allocation: joining instructions, and forming packets.
import {
  fixedUnits,
  I32,
  isRegisters,
  type MachineFunction,
  type MachineInstruction,
  machineInstruction,
  type Node,
  type Patterns,
  PSEUDO,
  treeBuilder,
  unresolved,
} from "tdgen/runtime/isel";
import { WORD } from "../packets/bits.js";
import { combine } from "./combine.js";
import { Dependences } from "./dependences.js";
import { packWithEnding } from "./endings.js";
import { mergeIncrements } from "./increments.js";
import { pack } from "./packer.js";
import { placeTables } from "./print.js";
import { type Issued, type PacketResources, resourcesOf } from "./resources.js";
import { labelText, numberOf, runsOf, type StraightRun } from "./runs.js";

/** The assembler fills the last packet of a loop with nops, up to this size. */
const LONGEST_LOOP_END = 3 * WORD;

export function finishFunction(machine: MachineFunction, patterns: Patterns): void {
  const resources = resourcesOf(patterns);
  const dependences = new Dependences(resources);
  placeTables(machine);
  const runs = runsOf(withSpareNumbers(machine.code, patterns), patterns.table.banks.length);
  for (const run of runs) {
    combine(run, machine);
    mergeIncrements(run, patterns);
  }
  const { starts, labels } = measure(runs, resources);
  const code: MachineInstruction[] = [];
  for (const [index, run] of runs.entries()) {
    const distanceOf = (each: MachineInstruction): number => {
      const { constantInput, operation } = resources.assembled(each.instruction);
      const target = operation.constant?.isRelative
        ? labels.get(String((each.inputs[constantInput] as Node).data))
        : undefined;
      return target === undefined ? 0 : target - starts[target > starts[index] ? index : index + 1];
    };
    const loopEnd = run.code.at(-1)?.instruction === PSEUDO ? run.code.pop() : undefined;
    const last = run.code.at(-1);
    const tasks = dependences.tasksOf(run.code.map((each) => resources.issued(each, distanceOf(each))));
    const packets = last?.flow ? packWithEnding(tasks, run, distanceOf(last), resources) : pack(tasks, resources);
    for (const label of run.labels) code.push(label);
    for (const packet of packets)
      for (let at = 0; at < packet.length; at++) code.push(spelt(packet[at], at < packet.length - 1, patterns));
    if (loopEnd) code.push(loopEnd);
  }
  machine.code = code;
}

/** A mask is spilled by an instruction that takes a number in a register. It gets the frame's spare one. */
function withSpareNumbers(code: readonly MachineInstruction[], patterns: Patterns): MachineInstruction[] {
  const { bank = 0, index = 0 } = patterns.processor.frame?.temporary ?? {};
  const spare = fixedUnits(bank, index, 1);
  return code.flatMap((each) => {
    const { instruction, inputs, origin } = each;
    const number = inputs.length === 2 ? numberOf(inputs[1]) : undefined;
    if (number === undefined || instruction === PSEUDO || instruction.inputs[1].registers.length === 0) return each;
    const set = machineInstruction(
      patterns.instruction("A2_tfrsi"),
      [spare],
      [treeBuilder.constant(I32, BigInt(number))],
      origin,
    );
    return [set, { ...each, inputs: [inputs[0], spare] }];
  });
}

/** Addresses that are no closer together than the true ones will be. */
function measure(
  runs: readonly StraightRun[],
  resources: PacketResources,
): { starts: number[]; labels: Map<string, number> } {
  const starts = [0];
  const labels = new Map<string, number>();
  let address = 0;
  for (const run of runs) {
    for (const label of run.labels) labels.set(labelText(label), address);
    for (const each of run.code) {
      const assembled = each.instruction === PSEUDO ? undefined : resources.assembled(each.instruction);
      const isLong = assembled && (assembled.operation.constant?.isRelative || resources.hasExtender(each, assembled));
      address += assembled === undefined ? LONGEST_LOOP_END : isLong ? 2 * WORD : WORD;
    }
    starts.push(address);
  }
  return { starts, labels };
}

/** Gives as text the operands that a row does not hold as they are written: an extended number, and a new value. */
function spelt(
  { machine, assembled, isExtended }: Issued,
  sharesBundle: boolean,
  { table }: Patterns,
): MachineInstruction {
  const { constantInput, newInput } = assembled;
  let { inputs } = machine;
  const constant = isExtended ? (inputs[constantInput] as Node) : undefined;
  if (constant?.op === "imm") {
    const isSigned = machine.instruction.inputs[constantInput].numbers[0].min < 0n;
    inputs = inputs.with(constantInput, unresolved(`#${isSigned ? constant.signed : constant.value}`));
  }
  const value = newInput < 0 ? undefined : inputs[newInput];
  if (value && isRegisters(value))
    inputs = inputs.with(newInput, treeBuilder.text(table.banks[value[0].bank].prefix + value[0].register));
  machine.inputs = inputs;
  machine.sharesBundle = sharesBundle;
  return machine;
}
