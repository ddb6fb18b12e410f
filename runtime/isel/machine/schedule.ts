// Keeps the order of selection, but holds an instruction back while that saves a copy or a wait: while the register
// that it should write still holds an argument, or while its input is on its way from memory.
import type { Bank } from "../tables.ts";
import { type MachineFunction, type MachineInstruction, type Unit, unitsRead, unitsWritten } from "./code.ts";

/** Bounds the time taken, and the registers that holding back can cost. */
const MOST_HELD = 24;

/** Instructions that a flag ties together. */
interface Bundle {
  readonly code: readonly MachineInstruction[];
  readonly reads: readonly Unit[];
  readonly writes: readonly Unit[];
}

/** `returned` has the unit that each of the function's results comes from. */
export function schedule(machine: MachineFunction, returned: readonly Unit[], banks: readonly Bank[]): void {
  const bundles = bundle(machine.code, banks);
  const readers = new Map<Unit, number>();
  for (const { reads } of bundles) for (const unit of reads) readers.set(unit, (readers.get(unit) ?? 0) + 1);
  const displaces = new Map<Unit, Unit | undefined>();
  machine.results.forEach(({ bank, register }, index) => {
    const argument = machine.arguments.find((unit) => unit.bank === bank && unit.register === register);
    displaces.set(returned[index], argument);
  });

  const code: MachineInstruction[] = [];
  const held: Bundle[] = [];
  const awaited = new Set<Unit>();
  const follows = (later: Bundle, index: number): boolean =>
    held.some((earlier, at) => at < index && earlier.writes.some((unit) => later.reads.includes(unit)));
  const waits = ({ reads }: Bundle): boolean => reads.some((unit) => awaited.has(unit));
  const overwrites = ({ reads, writes }: Bundle): boolean =>
    writes.some((unit) => {
      const argument = displaces.get(unit);
      return argument !== undefined && (readers.get(argument) ?? 0) > (reads.includes(argument) ? 1 : 0);
    });
  const issue = (index: number): void => {
    const [next] = held.splice(index, 1);
    if (waits(next)) awaited.clear();
    code.push(...next.code);
    for (const unit of next.reads) readers.set(unit, (readers.get(unit) ?? 0) - 1);
    if (next.code[0].instruction.isSlow) for (const unit of next.writes) awaited.add(unit);
  };
  const drainTo = (limit: number): void => {
    while (held.length > 0) {
      const ready = held.findIndex((each, index) => !waits(each) && !overwrites(each) && !follows(each, index));
      if (ready < 0 && held.length <= limit) return;
      const forced = ready >= 0 ? ready : held.findIndex((each, index) => !overwrites(each) && !follows(each, index));
      issue(Math.max(forced, 0));
    }
  };
  for (const next of bundles) {
    const isPinned = next.code.some(({ pinned }) => pinned);
    held.push(next);
    drainTo(isPinned ? 0 : MOST_HELD);
  }
  drainTo(0);
  machine.code = code;
}

function bundle(code: readonly MachineInstruction[], banks: readonly Bank[]): Bundle[] {
  const lastRead = new Map<Unit, number>();
  code.forEach((machine, index) => {
    for (const unit of unitsRead(machine)) if (banks[unit.bank].isFlag) lastRead.set(unit, index);
  });
  const bundles: Bundle[] = [];
  for (let first = 0, last = 0; first < code.length; first = ++last) {
    for (let at = first; at <= last; at++) {
      for (const [unit] of code[at].outputs) last = Math.max(last, lastRead.get(unit) ?? 0);
    }
    const members = code.slice(first, last + 1);
    bundles.push({
      code: members,
      reads: [...new Set(members.flatMap(unitsRead))],
      writes: members.flatMap(unitsWritten),
    });
  }
  return bundles;
}
