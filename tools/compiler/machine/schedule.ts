// Keeps the order of each block, but holds an instruction back while that saves a copy or a wait: while the register
// that it should write still holds an argument, or while its input is on its way from memory.
import { append, appendAll, emptyList } from "../../../runtime/match/lists.ts";
import type { Bank } from "../patterns/tables.ts";
import {
  type BlockFunction,
  COPY,
  type MachineInstruction,
  RETURN,
  type Unit,
  unitsRead,
  unitsWritten,
} from "./code.ts";

/** Bounds the time taken, and the registers that holding back can cost. */
const MOST_HELD = 24;

/** Instructions that a flag ties together. */
interface FlagRun {
  code: readonly MachineInstruction[];
  reads: readonly Unit[];
  writes: readonly Unit[];
}

const isSlow = ({ instruction }: MachineInstruction): boolean => instruction.isSlow === true;
const isPinned = ({ pinned }: MachineInstruction): boolean => pinned === true;
/** What ends a block, or fills registers for a call, must follow all else. */
const followsAll = ({ flow, instruction }: MachineInstruction): boolean => flow !== undefined || instruction === COPY;

export function schedule({ blocks, facts }: BlockFunction): void {
  const displaces = blocks.length === 1 ? displacedArguments(blocks[0].code) : new Map<Unit, Unit>();
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index];
    if (displaces.size === 0 && !block.code.some(isSlow)) continue;
    const queue = new Queue(displaces);
    const runs = flagRuns(block.code, facts.patterns.table.banks);
    for (let at = 0; at < runs.length; at++) {
      if (runs[at].code.some(followsAll)) queue.drainTo(0);
      queue.held.push(runs[at]);
      queue.drainTo(runs[at].code.some(isPinned) ? 0 : MOST_HELD);
    }
    queue.drainTo(0);
    block.code = queue.issued;
  }
}

/** For each result, the argument whose register it is to have. */
function displacedArguments(code: readonly MachineInstruction[]): Map<Unit, Unit> {
  const displaces = new Map<Unit, Unit>();
  const [first, last] = [code[0], code[code.length - 2]];
  if (code.at(-1)?.instruction !== RETURN || first === last || first.instruction !== COPY) return displaces;
  const [arrived, returned] = [unitsRead(first), unitsRead(last)];
  for (const [at, { bank, register }] of last.outputs[0].entries()) {
    const index = arrived.findIndex((unit) => unit.bank === bank && unit.register === register);
    if (index >= 0) displaces.set(returned[at], first.outputs[0][index]);
  }
  return displaces;
}

function flagRuns(code: readonly MachineInstruction[], banks: readonly Bank[]): FlagRun[] {
  const runs: FlagRun[] = [];
  /** The reads of flags that are still to come. */
  let awaited = 0;
  for (let index = 0; index < code.length; index++) {
    const machine = code[index];
    const reads = unitsRead(machine);
    const writes = unitsWritten(machine);
    if (awaited === 0) runs.push({ code: [machine], reads, writes });
    else {
      const open = runs[runs.length - 1];
      open.code = append(open.code, machine);
      open.reads = appendAll(open.reads, reads);
      open.writes = open.writes.concat(writes);
    }
    for (let at = 0; at < reads.length; at++) if (banks[reads[at].bank].isFlag) awaited--;
    for (let at = 0; at < writes.length; at++) if (banks[writes[at].bank].isFlag) awaited += writes[at].readers;
  }
  return runs;
}

class Queue {
  readonly issued = emptyList<MachineInstruction>();
  readonly held = emptyList<FlagRun>();
  private readonly awaited = new Set<Unit>();
  private readonly displaces: ReadonlyMap<Unit, Unit>;

  constructor(displaces: ReadonlyMap<Unit, Unit>) {
    this.displaces = displaces;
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
    for (let at = 0; at < next.code.length; at++) this.issued.push(next.code[at]);
    for (let at = 0; at < next.reads.length; at++) next.reads[at].readers--;
    if (next.code[0].instruction.isSlow) for (const unit of next.writes) this.awaited.add(unit);
  }

  private follows({ reads }: FlagRun, index: number): boolean {
    for (let at = 0; at < index; at++) {
      const { writes } = this.held[at];
      for (let place = 0; place < writes.length; place++) if (reads.includes(writes[place])) return true;
    }
    return false;
  }

  private waits({ reads }: FlagRun): boolean {
    if (this.awaited.size > 0) for (let at = 0; at < reads.length; at++) if (this.awaited.has(reads[at])) return true;
    return false;
  }

  private overwrites({ reads, writes }: FlagRun): boolean {
    for (let at = 0; at < writes.length && this.displaces.size > 0; at++) {
      const argument = this.displaces.get(writes[at]);
      if (argument === undefined) continue;
      let others = argument.readers;
      for (const unit of reads) if (unit === argument) others--;
      if (others > 0) return true;
    }
    return false;
  }
}
