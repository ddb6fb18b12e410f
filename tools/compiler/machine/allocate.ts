// Gives each unit a register. Wherever units must be in certain places, a copy is planned, and then dropped if the unit
// can be given that register from the start. Instruction i copies at time 2i and writes at 2i + 1. Nothing is spilled.
import { mapList } from "../../../runtime/match/lists.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Bank } from "../patterns/tables.ts";
import { assign, type Scratch, scratchOf } from "./assign.ts";
import { choiceOf, isRegisters, type MachineFunction, type MachineInstruction, Unit } from "./code.ts";
import { type Copy, sequenceCopies } from "./copies.ts";
import { ANY_REGISTER, type LiveRange, RegisterGroup, unite } from "./groups.ts";

/** In registers. */
const LONG_RESULT = 8;

/** Thrown with the bank that has too few registers. */
export class OutOfRegisters extends Error {}

export function allocate(machine: MachineFunction, returned: readonly Unit[], patterns: Patterns): void {
  const { banks, spreadsRegisters } = patterns.table;
  const { code } = machine;
  const scratch = scratchOf(machine.convention, banks);
  const planner = new Planner(machine, returned, banks, scratch);
  const copiesBefore = mapList(code, (each, index) => planner.placeInputs(each, 2 * index));
  const last: Copy[] = [];
  const inPlace = planner.placeResults(machine.results, 2 * code.length, last);

  const { fixed } = planner;
  const ranges = planner.ranges.filter((range) => range.unit.range === range).sort((a, b) => a.start - b.start);
  // Spreading can leave no room for a run, where first fit would.
  const isSpread = spreadsRegisters && assign(ranges, fixed, scratch, true) === undefined;
  const exhausted = isSpread ? undefined : assign(ranges, fixed, scratch, false);
  if (exhausted !== undefined) throw new OutOfRegisters(banks[exhausted].name);
  const spare = (bank: number): number | undefined =>
    scratch[bank].order.find(
      (register) => ![...inPlace, ...returned].some((unit) => unit.bank === bank && unit.register === register),
    );
  machine.code = [];
  for (let index = 0; index <= code.length; index++) {
    const copies = index < code.length ? copiesBefore[index] : last;
    if (copies.length > 0) machine.code.push(...sequenceCopies(copies, spare, patterns));
    if (index < code.length) machine.code.push(code[index]);
  }
}

/** Measures the units' live ranges, and groups those that must be neighbours or share a register. */
class Planner {
  readonly ranges: LiveRange[] = [];
  /** By bank. */
  readonly fixed: readonly RegisterGroup[];
  private readonly returned: readonly Unit[];
  private readonly banks: readonly Bank[];
  private readonly scratch: readonly Scratch[];

  constructor(
    machine: MachineFunction,
    returned: readonly Unit[],
    banks: readonly Bank[],
    scratch: readonly Scratch[],
  ) {
    this.returned = returned;
    this.banks = banks;
    this.scratch = scratch;
    this.fixed = mapList(banks, (_, bank) => new RegisterGroup(bank, 1, true));
    const { code } = machine;
    for (const unit of machine.arguments) this.ranges.push(this.fixed[unit.bank].add(unit, unit.register, -1, 0));
    for (let index = 0; index < code.length; index++) {
      // Slow instructions in a row may be repeated together, so it pays to keep their inputs intact.
      const lingers = code[index].instruction.isSlow && code[index - 1]?.instruction.isSlow;
      this.extendInputs(code[index], 2 * index, lingers === true);
      this.beginOutputs(code[index], 2 * index);
    }
    for (const { range } of returned) if (range) range.end = 2 * code.length;
  }

  /** Returns the copies that must come before the instruction. */
  placeInputs(machine: MachineInstruction, time: number): Copy[] {
    const { instruction, inputs } = machine;
    let placed = 0;
    const copies: Copy[] = [];
    for (let at = 0; at < inputs.length; at++) {
      const units = inputs[at];
      if (!isRegisters(units) || this.banks[units[0].bank].isFlag || (placed >> at) & 1) continue;
      const { bank } = units[0];
      const { alignment, below = ANY_REGISTER } = choiceOf(instruction.inputs[at], bank);
      if (this.evicts(machine)) {
        inputs[at] = this.evict(units, new RegisterGroup(bank, alignment), time, copies);
        continue;
      }
      const beside = tiedTo(machine, at);
      if (beside === undefined && below > this.scratch[bank].highest && isInPlace(units, alignment)) continue;
      const group = beside?.group ?? new RegisterGroup(bank, alignment);
      inputs[at] = this.gather(units, group, beside?.place ?? 0, time, below, copies);
      // A value that is read twice counts as one shared read only if it is in one place.
      for (let later = at + 1; later < inputs.length && !beside; later++) {
        if (inputs[later] !== units || tiedTo(machine, later)) continue;
        const wanted = choiceOf(instruction.inputs[later], bank);
        if (wanted.alignment > alignment || (wanted.below ?? ANY_REGISTER) < below) continue;
        inputs[later] = inputs[at];
        placed |= 1 << later;
      }
    }
    return copies;
  }

  /** Returns the units that end in the results' registers. */
  placeResults(results: readonly Unit[], time: number, copies: Copy[]): Unit[] {
    const planned = mapList(results, (unit) =>
      this.plan(unit, this.fixed[unit.bank], unit.register, time, ANY_REGISTER),
    );
    return mapList(this.returned, (unit, index) => this.settle(unit, planned[index], copies));
  }

  private extendInputs({ inputs }: MachineInstruction, time: number, lingers: boolean): void {
    for (let at = 0; at < inputs.length; at++) {
      const units = inputs[at];
      if (!isRegisters(units)) continue;
      for (let place = 0; place < units.length; place++) {
        const { range } = units[place];
        if (range) range.end = time + (lingers && !range.group.isFixed ? 2 : 1);
      }
    }
  }

  private beginOutputs(machine: MachineInstruction, time: number): void {
    const { outputs, earlyClobber = machine.earlyClobber } = machine.instruction;
    const start = time + (earlyClobber && !this.evicts(machine) ? 0 : 1);
    for (let at = 0; at < machine.outputs.length; at++) {
      const units = machine.outputs[at];
      const { bank } = units[0];
      if (this.banks[bank].isFlag) continue;
      const { alignment, below } = choiceOf(outputs[at], bank);
      const group = new RegisterGroup(bank, alignment);
      for (let place = 0; place < units.length; place++)
        this.ranges.push(group.add(units[place], place, start, time + 2, below));
    }
  }

  /** Where a long result must not overlap its inputs, it takes fewer copies to move the inputs out of its way. */
  private evicts({ earlyClobber, outputs }: MachineInstruction): boolean {
    return earlyClobber === true && outputs[0]?.length >= LONG_RESULT && this.returned.includes(outputs[0][0]);
  }

  private evict(units: readonly Unit[], group: RegisterGroup, time: number, copies: Copy[]): Unit[] {
    return mapList(units, (from, offset) => {
      const copy = this.plan(new Unit(group.bank), group, offset, time, ANY_REGISTER);
      copy.end++;
      const { range } = from;
      if (range && !range.group.isFixed) {
        range.end = Math.max(range.end, copy.end);
        return this.settle(from, copy, copies);
      }
      copies.push({ from, to: copy.unit });
      return copy.unit;
    });
  }

  private gather(
    units: readonly Unit[],
    group: RegisterGroup,
    first: number,
    time: number,
    below: number,
    copies: Copy[],
  ): Unit[] {
    const planned = mapList(units, (_, offset) => this.plan(new Unit(group.bank), group, first + offset, time, below));
    return mapList(units, (unit, offset) => this.settle(unit, planned[offset], copies));
  }

  private plan(unit: Unit, group: RegisterGroup, place: number, time: number, below: number): LiveRange {
    const range = group.add(unit, place, time, time + 1, below);
    this.ranges.push(range);
    return range;
  }

  /** The source itself, if it can have the copy's register, and otherwise the copy. */
  private settle(source: Unit, copy: LiveRange, copies: Copy[]): Unit {
    const { range } = source;
    // A unit that nothing writes is undefined: any register will do.
    if (range === undefined) return copy.unit;
    const { group, place } = copy;
    group.remove(copy);
    const isLowEnough = !range.group.isFixed || range.place < copy.below;
    if (isLowEnough && unite(group, place, range, this.scratch[source.bank].usable)) {
      range.below = Math.min(range.below, copy.below);
      copy.unit.range = undefined;
      return source;
    }
    group.put(copy, place);
    copies.push({ from: source, to: copy.unit });
    return copy.unit;
  }
}

/** The live range of the output that shares an input's register. */
function tiedTo({ instruction: { ties }, outputs }: MachineInstruction, input: number): LiveRange | undefined {
  if (ties) for (const [output, tied] of ties) if (tied === input) return outputs[output][0].range;
  return undefined;
}

function isInPlace(units: readonly Unit[], alignment: number): boolean {
  const first = units[0].range;
  if (!first || first.group.alignment < alignment || (first.group.remainder + first.place) % alignment !== 0)
    return false;
  for (let offset = 1; offset < units.length; offset++) {
    const { range } = units[offset];
    if (range?.group !== first.group || range.place !== first.place + offset) return false;
  }
  return true;
}
