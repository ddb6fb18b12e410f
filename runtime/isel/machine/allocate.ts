// Gives each unit a register. Wherever units must be in certain places, a copy is planned, and then dropped if the unit
// can be born there. Instruction i copies at time 2i and writes at 2i + 1. Nothing is spilled.
import type { Patterns } from "../patterns.ts";
import type { OperandSpec, RegisterChoice } from "../tables.ts";
import { isRegisters, type MachineFunction, type MachineInstruction, Unit, unitsRead } from "./code.ts";
import { type Copy, sequenceCopies } from "./copies.ts";
import { Group, type Life, unite } from "./groups.ts";

/** In registers. */
const LONG_RESULT = 8;

/** Thrown with the bank that has too few registers. */
export class OutOfRegisters extends Error {}

export function allocate(machine: MachineFunction, returned: readonly Unit[], patterns: Patterns): void {
  const { banks } = patterns.table;
  const { code, convention } = machine;
  const order = banks.map((_, bank) => convention.scratch.flatMap((set) => (set.bank === bank ? set.registers : [])));
  const usable = order.map((registers) => new Set(registers));
  const highest = order.map((registers) => Math.max(...registers));
  const fixed = banks.map((_, bank) => new Group(bank, 1, true));
  const end = 2 * code.length;
  // Where a long result must not overlap its inputs, it takes fewer copies to move the inputs out of its way.
  const evicts = ({ earlyClobber, outputs }: MachineInstruction): boolean =>
    earlyClobber === true && outputs[0]?.length >= LONG_RESULT && returned.includes(outputs[0][0]);
  const lives = measureLives(machine, fixed, patterns, evicts);
  for (const unit of returned) {
    const life = lives.get(unit);
    if (life) life.end = end;
  }

  /** The source itself, if it can have the copy's register, and otherwise the copy. */
  const settle = (source: Unit, copy: Life, copies: Copy[]): Unit => {
    const life = lives.get(source);
    // A unit that nothing writes is undefined: any register will do.
    if (life === undefined) return copy.unit;
    const { group, place } = copy;
    group.remove(copy);
    const isLowEnough = !life.group.isFixed || life.place < copy.below;
    if (isLowEnough && unite(group, place, life, (register) => usable[source.bank].has(register))) {
      life.below = Math.min(life.below, copy.below);
      lives.delete(copy.unit);
      return source;
    }
    group.put(copy, place);
    copies.push({ from: source, to: copy.unit });
    return copy.unit;
  };
  const plan = (group: Group, place: number, time: number, unit = new Unit(group.bank)): Life => {
    const life = group.add(unit, place, time, time + 1);
    lives.set(unit, life);
    return life;
  };

  const copiesBefore = code.map(({ instruction, inputs, outputs }, index) => {
    const copies: Copy[] = [];
    inputs.forEach((units, at) => {
      if (!isRegisters(units) || banks[units[0].bank].isFlag) return;
      if (evicts(code[index])) {
        const group = new Group(units[0].bank, choiceOf(instruction.inputs[at], units[0].bank).alignment);
        inputs[at] = units.map((from, offset) => {
          const copy = plan(group, offset, 2 * index);
          copy.end++;
          const life = lives.get(from);
          if (life && !life.group.isFixed) {
            life.end = Math.max(life.end, copy.end);
            return settle(from, copy, copies);
          }
          copies.push({ from, to: copy.unit });
          return copy.unit;
        });
        return;
      }
      const tie = instruction.ties?.find(([, input]) => input === at);
      const { alignment, below = Infinity } = choiceOf(instruction.inputs[at], units[0].bank);
      const isLimited = below <= highest[units[0].bank];
      if (tie === undefined && !isLimited && isInPlace(units, lives, alignment)) return;
      const beside = tie && (lives.get(outputs[tie[0]][0]) as Life);
      const group = beside?.group ?? new Group(units[0].bank, alignment);
      const planned = units.map((_, offset) => plan(group, (beside?.place ?? 0) + offset, 2 * index));
      for (const life of planned) life.below = below;
      inputs[at] = units.map((unit, offset) => settle(unit, planned[offset], copies));
    });
    return copies;
  });
  const last: Copy[] = [];
  const planned = machine.results.map((unit) => plan(fixed[unit.bank], unit.register, end, unit));
  const inPlace = returned.map((unit, index) => settle(unit, planned[index], last));

  const assignAll = (spreads: boolean): number | undefined => assign(lives, fixed, order, usable, spreads);
  // Spreading can leave no room for a run, where first fit would.
  const isSpread = patterns.table.spreadsRegisters && assignAll(true) === undefined;
  const exhausted = isSpread ? undefined : assignAll(false);
  if (exhausted !== undefined) throw new OutOfRegisters(banks[exhausted].name);
  const spare = (bank: number): number | undefined =>
    order[bank].find(
      (register) => ![...inPlace, ...returned].some((unit) => unit.bank === bank && unit.register === register),
    );
  machine.code = [
    ...code.flatMap((each, index): MachineInstruction[] => [
      ...sequenceCopies(copiesBefore[index], spare, patterns),
      each,
    ]),
    ...sequenceCopies(last, spare, patterns),
  ];
}

function choiceOf({ registers }: OperandSpec, bank: number): RegisterChoice {
  return registers.find((choice) => choice.bank === bank) ?? registers[0];
}

function isInPlace(units: readonly Unit[], lives: ReadonlyMap<Unit, Life>, alignment: number): boolean {
  const first = lives.get(units[0]);
  if (!first || first.group.alignment < alignment || (first.group.remainder + first.place) % alignment !== 0)
    return false;
  return units.every((unit, offset) => {
    const life = lives.get(unit);
    return life?.group === first.group && life.place === first.place + offset;
  });
}

function measureLives(
  machine: MachineFunction,
  fixed: readonly Group[],
  patterns: Patterns,
  evicts: (machine: MachineInstruction) => boolean,
): Map<Unit, Life> {
  const lives = new Map<Unit, Life>();
  for (const unit of machine.arguments) lives.set(unit, fixed[unit.bank].add(unit, unit.register, -1, 0));
  machine.code.forEach((each, index) => {
    const { outputs, earlyClobber = each.earlyClobber } = each.instruction;
    for (const unit of unitsRead(each)) {
      const life = lives.get(unit);
      // Slow instructions in a row may be repeated together, so it pays to keep their inputs intact.
      const lingers = each.instruction.isSlow && machine.code[index - 1]?.instruction.isSlow && !life?.group.isFixed;
      if (life) life.end = 2 * index + (lingers ? 2 : 1);
    }
    each.outputs.forEach((units, at) => {
      const [{ bank }] = units;
      if (patterns.table.banks[bank].isFlag) return;
      const { alignment, below = Infinity } = choiceOf(outputs[at], bank);
      const group = new Group(bank, alignment);
      const start = 2 * index + (earlyClobber && !evicts(each) ? 0 : 1);
      for (const [place, unit] of units.entries()) {
        lives.set(unit, Object.assign(group.add(unit, place, start, 2 * index + 2), { below }));
      }
    });
  });
  return lives;
}

/** In order of birth, the first that fits or the one that has been idle longest. Returns the bank that runs out. */
function assign(
  lives: ReadonlyMap<Unit, Life>,
  fixed: readonly Group[],
  order: readonly (readonly number[])[],
  usable: readonly ReadonlySet<number>[],
  spreads: boolean,
): number | undefined {
  const busyUntil = fixed.map((): number[] => []);
  const done = new Set(fixed);
  for (const life of lives.values()) if (life.group.isFixed) life.unit.register = life.place;
  for (const { group } of [...lives.values()].sort((a, b) => a.start - b.start)) {
    if (done.has(group)) continue;
    done.add(group);
    const { bank, alignment, remainder } = group;
    const members = [...group.places.values()].flat();
    const lowest = Math.min(...members.map(({ place }) => place));
    const busy = busyUntil[bank];
    const fits = (base: number): boolean =>
      (base - remainder) % alignment === 0 &&
      members.every((life) => {
        const register = base + life.place;
        return (
          register < life.below &&
          (busy[register] ?? 0) <= life.start &&
          usable[bank].has(register) &&
          fixed[bank].isFree(register, life)
        );
      });
    let first: number | undefined;
    let earliest = Infinity;
    for (const register of order[bank]) {
      let lastUse = -1;
      for (const { place } of spreads ? members : []) {
        const at = register - lowest + place;
        lastUse = Math.max(lastUse, busy[at] ?? -1, fixed[bank].places.get(at)?.at(-1)?.end ?? -1);
      }
      if (lastUse >= earliest || !fits(register - lowest)) continue;
      [first, earliest] = [register, lastUse];
      if (earliest < 0) break;
    }
    if (first === undefined) return bank;
    for (const { unit, place, end } of members) {
      unit.register = first - lowest + place;
      busy[unit.register] = Math.max(busy[unit.register] ?? 0, end);
    }
  }
  return undefined;
}
