// Groups the units that must be neighbours or share a register, and then those that had better. Where a unit cannot be
// in the place that an operand needs, a copy of it is.

import { append, emptyList, mapList, NOTHING } from "../../../runtime/match/lists.ts";
import type { InstructionSpec } from "../../../runtime/match/types.ts";
import {
  COPY,
  choiceOf,
  copyOf,
  isRegisters,
  type MachineBlock,
  type MachineEdge,
  type MachineInstruction,
  Unit,
} from "../machine/code.ts";
import type { Bank } from "../patterns/tables.ts";
import { groupOf, RegisterGroup, unite } from "./groups.ts";
import { ANY_REGISTER, COPIED, type Lifetime, type Lifetimes, LiveRange, NEEDS_REGISTER } from "./lifetimes.ts";
import { timeOf } from "./timeline.ts";

/** Puts an empty copy before each instruction that may need one, so that the copy has a time. */
export function makeRoomForCopies(blocks: readonly MachineBlock[], banks: readonly Bank[]): void {
  for (let index = 0; index < blocks.length; index++) {
    const { code } = blocks[index];
    let roomier: MachineInstruction[] | undefined;
    for (let at = 0; at < code.length; at++) {
      if (isConstrained(code[at], banks)) {
        roomier ??= code.slice(0, at);
        roomier.push(copyOf(NOTHING, NOTHING));
      }
      roomier?.push(code[at]);
    }
    if (roomier) blocks[index].code = roomier;
  }
}

function isConstrained({ instruction, inputs }: MachineInstruction, banks: readonly Bank[]): boolean {
  if (instruction.ties) return true;
  for (let at = 0; at < instruction.inputs.length; at++) {
    const units = inputs[at];
    if (!isRegisters(units) || banks[units[0].bank].isFlag) continue;
    const { bank, register, writer } = units[0];
    if (units.length > 1) return true;
    if (register < 0 ? !writer : register >= (choiceOf(instruction.inputs[at], bank).below ?? ANY_REGISTER))
      return true;
  }
  return false;
}

export function coalesce(lifetimes: Lifetimes, banks: readonly Bank[]): void {
  const { blocks } = lifetimes.timeline;
  const edges = emptyList<MachineEdge>();
  for (let index = 0; index < blocks.length; index++) {
    const { successors } = blocks[index];
    placeOperands(lifetimes, banks, blocks[index]);
    for (let at = 0; at < successors.length; at++) if (successors[at].args.length > 0) edges.push(successors[at]);
  }
  edges.sort((a, b) => b.frequency - a.frequency);
  for (let at = 0; at < edges.length; at++) uniteAcross(lifetimes, edges[at]);
}

function placeOperands(lifetimes: Lifetimes, banks: readonly Bank[], block: MachineBlock): void {
  const { code } = block;
  for (let index = 0; index < code.length; index++) {
    if (code[index].instruction === COPY) continue;
    groupOutputs(lifetimes, code[index]);
    const before = index > 0 ? code[index - 1] : undefined;
    if (before?.instruction === COPY && before.outputs[0].length === 0)
      new InputPlacer(lifetimes, banks, code[index], before, timeOf(block, index)).place();
  }
}

function uniteAcross(lifetimes: Lifetimes, { args, to }: MachineEdge): void {
  for (let at = 0; at < args.length; at++) {
    const passed = lifetimes.of(args[at]);
    const parameter = lifetimes.of(to.parameters[at]) as Lifetime;
    if (passed) unite(groupOf(parameter), parameter.place, passed);
  }
}

function groupOutputs(lifetimes: Lifetimes, { instruction, outputs }: MachineInstruction): void {
  for (let at = 0; at < outputs.length; at++) {
    const units = outputs[at];
    if (units.length === 1 || units[0].index < 0) continue;
    const group = new RegisterGroup(choiceOf(instruction.outputs[at], units[0].bank).alignment);
    for (let place = 0; place < units.length; place++) group.add(lifetimes.of(units[place]) as Lifetime, place);
  }
}

function isRun(units: readonly Unit[]): boolean {
  return units.every(({ register }, at) => register === units[0].register + at);
}

function tieOf(ties: NonNullable<InstructionSpec["ties"]>, input: number): readonly number[] | undefined {
  return ties.find((tie) => tie[1] === input);
}

class InputPlacer {
  private readonly lifetimes: Lifetimes;
  private readonly banks: readonly Bank[];
  private readonly machine: MachineInstruction;
  private readonly copy: MachineInstruction;
  private readonly time: number;

  constructor(
    lifetimes: Lifetimes,
    banks: readonly Bank[],
    machine: MachineInstruction,
    copy: MachineInstruction,
    time: number,
  ) {
    this.lifetimes = lifetimes;
    this.banks = banks;
    this.machine = machine;
    this.copy = copy;
    this.time = time;
  }

  place(): void {
    const { instruction, inputs } = this.machine;
    const given = inputs.slice();
    for (let at = 0; at < instruction.inputs.length; at++) {
      const units = inputs[at];
      if (!isRegisters(units) || this.banks[units[0].bank].isFlag || units !== given[at]) continue;
      const { bank } = units[0];
      const { alignment, below = ANY_REGISTER } = choiceOf(instruction.inputs[at], bank, units.length);
      const beside = this.tiedTo(at);
      if (beside === undefined && this.isInPlace(units, alignment, below)) continue;
      inputs[at] = this.gather(
        units,
        beside ? groupOf(beside) : new RegisterGroup(alignment),
        beside?.place ?? 0,
        below,
      );
      // A value that is read twice counts as one shared read only if it is in one place.
      for (let later = at + 1; later < inputs.length && !beside; later++) {
        if (inputs[later] !== units || this.tiedTo(later)) continue;
        const wanted = choiceOf(instruction.inputs[later], bank);
        if (wanted.alignment <= alignment && (wanted.below ?? ANY_REGISTER) >= below) inputs[later] = inputs[at];
      }
    }
  }

  /** The output that shares an input's register. */
  private tiedTo(input: number): Lifetime | undefined {
    const { instruction, outputs } = this.machine;
    const tie = instruction.ties && tieOf(instruction.ties, input);
    return tie && this.lifetimes.of(outputs[tie[0]][0]);
  }

  private isInPlace(units: readonly Unit[], alignment: number, below: number): boolean {
    const { register } = units[0];
    if (register >= 0 && isRun(units)) return register % alignment === 0 && register < below;
    const first = this.lifetimes.of(units[0]);
    if (first === undefined) return false;
    if (units.length === 1) return true;
    const { group, place } = first;
    if (group === undefined || group.alignment < alignment || (group.remainder + place) % alignment !== 0) return false;
    for (let at = 1; at < units.length; at++) {
      const next = this.lifetimes.of(units[at]);
      if (next?.group !== group || next.place !== place + at) return false;
    }
    return true;
  }

  private gather(units: readonly Unit[], group: RegisterGroup, first: number, below: number): Unit[] {
    const { lifetimes, time } = this;
    const copies = mapList(units, ({ bank }, at) => {
      const copy = lifetimes.add(new Unit(bank), time - 1);
      copy.below = below;
      copy.ranges = [new LiveRange(copy, time - 1, time + 1)];
      group.add(copy, first + at);
      return copy;
    });
    return mapList(units, (unit, at) => this.settle(unit, copies[at]));
  }

  /** The source itself, if it can have the copy's register, and otherwise the copy. */
  private settle(unit: Unit, copy: Lifetime): Unit {
    const source = this.lifetimes.of(unit);
    const group = groupOf(copy);
    if (source) {
      group.remove(copy);
      if (unite(group, copy.place, source)) {
        copy.ranges = NOTHING;
        return unit;
      }
      group.add(copy, copy.place);
    }
    copy.use(this.time - 1, COPIED);
    copy.use(this.time, NEEDS_REGISTER);
    this.copy.inputs[0] = append(this.copy.inputs[0] as readonly Unit[], unit);
    this.copy.outputs[0] = append(this.copy.outputs[0], copy.unit);
    if (source) {
      // The copy reads it now, and may do so from memory.
      const first = source.firstUseFrom(this.time);
      const at = source.needs.indexOf(NEEDS_REGISTER, first);
      if (at === first) source.uses[at] = this.time - 2;
      if (at >= 0 && source.uses[at] <= this.time + 1) source.needs[at] = COPIED;
    }
    return copy.unit;
  }
}
