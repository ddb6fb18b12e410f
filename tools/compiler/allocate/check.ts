// Proves an allocation right: on every path, each operand's register holds the value that the instruction was given.
// It follows values through the code as it is, and trusts nothing that the allocator worked out.
import {
  COPY,
  carriesBank,
  choiceOf,
  isRegisters,
  type MachineBlock,
  type MachineInstruction,
  RELOAD,
  SPILL,
  type Unit,
  unitsRead,
  unitsWritten,
} from "../machine/code.ts";
import type { Bank } from "../patterns/tables.ts";
import type { Lifetime } from "./lifetimes.ts";
import { allocatable, scratchOf } from "./register-pool.ts";

/** The names of the value that each register or slot holds. A fixed register's own key names what is meant to be in it. */
type HeldValues = Map<string, ReadonlySet<Unit | string>>;

export interface AllocationRecord {
  readonly originals: ReadonlyMap<MachineInstruction, MachineInstruction>;
  readonly remade: ReadonlyMap<MachineInstruction, Lifetime>;
}

const keyOf = ({ bank, register }: Unit): string => `${bank}:${register}`;
const nameOf = (unit: Unit): Unit | string => (unit.register < 0 ? unit : keyOf(unit));

/** Throws for the first fault. The copies that were left in the code for it are then taken out. */
export function checkAllocation(
  blocks: readonly MachineBlock[],
  banks: readonly Bank[],
  record: AllocationRecord,
): void {
  // Threads' own registers and those that they share may follow different edges.
  for (const perThread of new Set(banks.map((bank) => bank.perThread)))
    follow(blocks, new AllocationChecker(banks, record, perThread));
  for (const block of blocks) block.code = block.code.filter(({ instruction }) => instruction !== COPY);
}

function follow(blocks: readonly MachineBlock[], checker: AllocationChecker): void {
  const atStart = new Map<MachineBlock, HeldValues>([[blocks[0], new Map()]]);
  const changed = new Set([blocks[0]]);
  while (changed.size > 0) {
    for (const block of blocks) {
      if (!changed.delete(block)) continue;
      const contents = checker.run(block, new Map(atStart.get(block)));
      for (const { to, args } of block.successors.filter((edge) => carriesBank(edge, checker))) {
        const arriving = new Map(contents);
        checker.rename(arriving, to.parameters, args);
        const known = atStart.get(to);
        if (known === undefined) atStart.set(to, arriving);
        if (known === undefined || keepCommon(known, arriving)) changed.add(to);
      }
    }
  }
}

/** Returns whether anything was lost. */
function keepCommon(known: HeldValues, arriving: HeldValues): boolean {
  let isChanged = false;
  for (const [key, names] of known) {
    const other = arriving.get(key);
    if (other === names) continue;
    const common = [...names].filter((name) => other?.has(name));
    if (common.length === names.size) continue;
    isChanged = true;
    if (common.length > 0) known.set(key, new Set(common));
    else known.delete(key);
  }
  return isChanged;
}

class AllocationChecker {
  /** Which banks it checks. */
  readonly perThread: boolean;
  private readonly banks: readonly Bank[];
  private readonly record: AllocationRecord;
  private readonly remade: ReadonlySet<Unit>;
  /** Those that some path leaves undefined, for which any register will do. */
  private readonly undefinedUnits = new Set<Unit | string>();

  constructor(banks: readonly Bank[], record: AllocationRecord, perThread: boolean) {
    this.perThread = perThread;
    this.banks = banks;
    this.record = record;
    this.remade = new Set(Array.from(record.remade.values(), ({ unit }) => unit));
  }

  run({ code }: MachineBlock, contents: HeldValues): HeldValues {
    for (const machine of code) {
      const original = this.record.originals.get(machine);
      if (machine.instruction === COPY) this.rename(contents, machine.outputs[0], unitsRead(machine));
      else if (original) this.execute(machine, original, contents);
      else this.move(machine, contents);
    }
    return contents;
  }

  /** Gives values new names, all at once. */
  rename(contents: HeldValues, to: readonly Unit[], from: readonly Unit[]): void {
    if (to.length === 0) return;
    const renamed = to.map(nameOf);
    for (const [at, unit] of from.entries()) {
      if (this.isUndefined(unit)) this.undefinedUnits.add(renamed[at]);
      else if (to[at].register >= 0) this.undefinedUnits.delete(renamed[at]);
      if (unit.register >= 0) contents.set(keyOf(unit), this.held(contents, unit));
      else if (this.remade.has(unit)) contents.set(`recipe ${unit.index}`, new Set([unit]));
    }
    for (const [key, names] of contents) {
      const gained = renamed.filter((_, at) => names.has(nameOf(from[at])));
      if (gained.length > 0 || renamed.some((name) => names.has(name)))
        contents.set(key, new Set([...[...names].filter((name) => !renamed.includes(name)), ...gained]));
    }
  }

  /** A register that nothing has written still has what it had on entry. */
  private held(contents: HeldValues, unit: Unit): ReadonlySet<Unit | string> {
    return contents.get(keyOf(unit)) ?? new Set([keyOf(unit)]);
  }

  private isUndefined(unit: Unit): boolean {
    return this.undefinedUnits.has(nameOf(unit)) || (unit.register < 0 && unit.index < 0);
  }

  private move(machine: MachineInstruction, contents: HeldValues): void {
    const { instruction, inputs, outputs } = machine;
    const slot = isRegisters(inputs[0] ?? []) ? "" : `slot ${(inputs[0] as { value: bigint }).value}`;
    const remade = this.record.remade.get(machine);
    const sources = unitsRead(machine).map((unit) => this.held(contents, unit));
    if (instruction === SPILL) contents.set(slot, sources[0]);
    else if (instruction === RELOAD) contents.set(keyOf(outputs[0][0]), contents.get(slot) ?? new Set());
    else if (remade) contents.set(keyOf(outputs[0][0]), this.namesOfRemade(contents, remade.unit));
    else for (const [at, unit] of unitsWritten(machine).entries()) contents.set(keyOf(unit), sources[at] ?? new Set());
  }

  /** A recipe is like a place that always holds its value, and so has the other names that the value is given. */
  private namesOfRemade(contents: HeldValues, unit: Unit): ReadonlySet<Unit | string> {
    return new Set([unit, ...(contents.get(`recipe ${unit.index}`) ?? [])]);
  }

  private execute(machine: MachineInstruction, original: MachineInstruction, contents: HeldValues): void {
    const { instruction, implicit } = machine;
    const refuse = (reason: string): never => {
      throw new Error(`the allocation is wrong: ${instruction.name}, from ${machine.origin}, ${reason}`);
    };
    const [reads, wanted] = [unitsRead(machine), unitsRead(original)];
    for (const [at, unit] of wanted.entries()) {
      if (this.banks[unit.bank].perThread !== this.perThread) continue;
      const isTracked = unit.register < 0 ? !this.banks[unit.bank].isFlag : at < (implicit?.reads.length ?? 0);
      if (isTracked && !this.isUndefined(unit) && !contents.get(keyOf(reads[at]))?.has(nameOf(unit)))
        refuse(`reads ${this.banks[unit.bank].prefix}${reads[at].register}, which does not hold its value`);
    }
    const specs = [...instruction.outputs, ...instruction.inputs];
    for (const [at, units] of specs.length > 0 ? [...machine.outputs, ...machine.inputs].entries() : []) {
      if (!isRegisters(units) || this.banks[units[0].bank].isFlag) continue;
      const { alignment, below = Number.POSITIVE_INFINITY } = choiceOf(specs[at], units[0].bank, units.length);
      if (units[0].register % alignment !== 0 || units.some(({ register }) => register >= below))
        refuse("has a register that its operand cannot take");
    }
    for (const [output, input] of instruction.ties ?? [])
      if ((machine.inputs[input] as readonly Unit[])[0].register !== machine.outputs[output][0].register)
        refuse("has tied operands in two registers");
    if (implicit && machine.flow === "call")
      for (const bank of this.banks.keys())
        for (const register of scratchOf(allocatable(implicit.convention, bank)))
          contents.set(`${bank}:${register}`, new Set());
    const [writes, given] = [unitsWritten(machine), unitsWritten(original)];
    const isEarly = (instruction.earlyClobber || machine.earlyClobber) && !instruction.ties;
    if (isEarly && writes.some((unit) => unit.register >= 0 && reads.some((read) => keyOf(read) === keyOf(unit))))
      refuse("overwrites an input too early");
    for (const [at, unit] of given.entries()) {
      if (this.banks[unit.bank].isFlag) continue;
      // An earlier trip of a loop may have left its old value elsewhere.
      const name = nameOf(unit);
      for (const [key, names] of contents)
        if (names.has(name)) contents.set(key, new Set([...names].filter((each) => each !== name)));
      contents.set(keyOf(writes[at]), new Set([name]));
      this.undefinedUnits.delete(name);
    }
  }
}
