// Drops dead code and keeps the order of the rest, but holds an instruction back while that saves a copy or a wait: while
// the register that it should write still holds an argument, or while its input is on its way from memory.
import type { Bank } from "../patterns/tables.ts";
import { type MachineFunction, type MachineInstruction, type Unit, unitsRead, unitsWritten } from "./code.ts";

/** Bounds the time taken, and the registers that holding back can cost. */
const MOST_HELD = 24;

/** Instructions that a flag ties together. */
interface Bundle {
  readonly code: MachineInstruction[];
  readonly reads: Unit[];
  writes: readonly Unit[];
  /** Where its first instruction stood. */
  readonly start: number;
}

/** `returned` has the unit that each of the function's results comes from. */
export function schedule(machine: MachineFunction, returned: readonly Unit[], banks: readonly Bank[]): void {
  const queue = new Queue(machine, returned);
  for (const next of bundle(liveCode(machine.code, returned), banks)) {
    queue.held.push(next);
    queue.drainTo(next.code.some(isPinned) ? 0 : MOST_HELD);
  }
  queue.drainTo(0);
  machine.code = queue.issued;
}

const isPinned = ({ pinned }: MachineInstruction): boolean => pinned === true;

/** A bundle for each instruction whose results are needed. */
function liveCode(code: readonly MachineInstruction[], returned: readonly Unit[]): Bundle[] {
  for (const unit of returned) unit.lastRead = code.length;
  const live: Bundle[] = [];
  for (let start = code.length - 1; start >= 0; start--) {
    const machine = code[start];
    const writes = unitsWritten(machine);
    if (!machine.pinned && !writes.some(isRead)) continue;
    const reads = unitsRead(machine);
    for (let at = 0; at < reads.length; at++) if (!isRead(reads[at])) reads[at].lastRead = start;
    live.push({ code: [machine], reads, writes, start });
  }
  return live.reverse();
}

const isRead = ({ lastRead }: Unit): boolean => lastRead >= 0;

function bundle(singles: readonly Bundle[], banks: readonly Bank[]): Bundle[] {
  const bundles: Bundle[] = [];
  let tiedUntil = -1;
  for (const single of singles) {
    const { code, reads, writes } = single;
    if (single.start > tiedUntil) bundles.push(single);
    else {
      const open = bundles[bundles.length - 1];
      open.code.push(code[0]);
      open.reads.push(...reads);
      open.writes = open.writes.concat(writes);
    }
    for (let at = 0; at < reads.length; at++) reads[at].readers++;
    for (let at = 0; at < writes.length; at++)
      if (banks[writes[at].bank].isFlag) tiedUntil = Math.max(tiedUntil, writes[at].lastRead);
  }
  return bundles;
}

class Queue {
  readonly issued: MachineInstruction[] = [];
  readonly held: Bundle[] = [];
  private readonly awaited = new Set<Unit>();
  /** The argument whose register each result is to have. */
  private readonly displaces = new Map<Unit, Unit | undefined>();

  constructor(machine: MachineFunction, returned: readonly Unit[]) {
    machine.results.forEach(({ bank, register }, index) => {
      const argument = machine.arguments.find((unit) => unit.bank === bank && unit.register === register);
      this.displaces.set(returned[index], argument);
    });
  }

  drainTo(limit: number): void {
    while (this.held.length > 0) {
      const ready = this.firstFree(false);
      if (ready === undefined && this.held.length <= limit) return;
      this.issue(ready ?? this.firstFree(true) ?? 0);
    }
  }

  private firstFree(mayWait: boolean): number | undefined {
    for (let index = 0; index < this.held.length; index++) {
      const next = this.held[index];
      if ((mayWait || !this.waits(next)) && !this.overwrites(next) && !this.follows(next, index)) return index;
    }
    return undefined;
  }

  private issue(index: number): void {
    const { held } = this;
    const next = held[index];
    for (let at = index + 1; at < held.length; at++) held[at - 1] = held[at];
    held.pop();
    if (this.waits(next)) this.awaited.clear();
    for (const machine of next.code) this.issued.push(machine);
    for (const unit of next.reads) unit.readers--;
    if (next.code[0].instruction.isSlow) for (const unit of next.writes) this.awaited.add(unit);
  }

  private follows({ reads }: Bundle, index: number): boolean {
    for (let at = 0; at < index; at++) for (const unit of this.held[at].writes) if (reads.includes(unit)) return true;
    return false;
  }

  private waits({ reads }: Bundle): boolean {
    if (this.awaited.size > 0) for (const unit of reads) if (this.awaited.has(unit)) return true;
    return false;
  }

  private overwrites({ reads, writes }: Bundle): boolean {
    for (let at = 0; at < writes.length; at++) {
      const argument = this.displaces.get(writes[at]);
      if (argument === undefined) continue;
      let others = argument.readers;
      for (const unit of reads) if (unit === argument) others--;
      if (others > 0) return true;
    }
    return false;
  }
}
