// One packet's use of registers. Reads see the values from before it, unless they ask for new ones.
// A scalar register is a cell, held in a local. Any other is stored in memory, where a copy called its shadow can keep
// its old value. A packet's members are its instructions and its marks.
import { remember } from "../../../runtime/memo.ts";
import type { FileLayout } from "../../semantics/processor.ts";
import { I1, integerType } from "../../semantics/scalar-types.ts";
import { refuse } from "../../semantics/table.ts";
import { getLocal, holderOf, i32, loadBytes, setLocal, storeBytes, type Wasm } from "../../semantics/wasm.ts";
import {
  type Computed,
  constantOf,
  type FunctionBuilder,
  inLocal,
  LOCAL,
  type RegisterCell,
} from "../wasm/function-builder.ts";

/** Some registers of a file that stays in memory. */
export interface StoredRun {
  readonly file: FileLayout;
  readonly index: number;
  readonly count: number;
  readonly reversed?: boolean;
}

/**
 * Stands for a loop whose turns each touch only their own lane or element. A register that such a loop reads and then
 * writes needs no shadow. Only the object's identity counts.
 */
export type ParallelLoop = object;

interface StoredAccess extends StoredRun {
  readonly member: number;
  /** Counts the packet's accesses. */
  readonly order: number;
  readonly parallelLoop: ParallelLoop | undefined;
  readonly isNew: boolean;
  readonly size: number;
  readonly offset: number;
  /** It is filled in once it is known whether the access goes to the register or to its shadow. */
  readonly code: Wasm[];
}

/** What the packet will give a scalar register. */
interface PendingCell {
  readonly local: number;
  isAlwaysWritten: boolean;
  /** Whether a write depends on what was there, as one to a part of the register does. */
  isMerged: boolean;
  readonly writers: Set<number>;
  /** Those that need its final value, and so come after all writers. */
  readonly readers: Set<number>;
  /** A place after each write, for the code that sets `writtenFlag`. */
  readonly afterWrites: Wasm[][];
  writtenFlag?: number;
}

interface PacketPlan {
  readonly before: Wasm[];
  readonly members: Wasm[];
  readonly after: Wasm[];
  /** For each member, those that must run before it. */
  readonly needs: readonly Set<number>[];
}

/** Thrown when `written` was taken to be false, and another instruction turns out to write the register. */
export class NeedsWrittenFlags extends Error {}

const overlap = (a: StoredRun, b: StoredRun): boolean =>
  a.file === b.file && a.index < b.index + b.count && b.index < a.index + a.count;

export class PacketState {
  /** Which of the packet's instructions and marks is being translated. */
  member = 0;
  /** How many conditions and loops are around the code that is being translated, and how many of them are loops. */
  nesting = 0;
  loops = 0;
  /** The cells that it reads and writes, as sets of `RegisterCell.bit`. */
  uses = 0n;
  defines = 0n;
  /** The last constant that each cell is given, by its offset, and by which member. */
  readonly constants = new Map<number, { readonly value: bigint; readonly member: number }>();
  private readonly builder: FunctionBuilder;
  private readonly stateSize: number;
  /** The members for which `written` of a cell was assumed false. It nearly always is, and flags for it cost time. */
  private readonly assumptions: [RegisterCell, number][] | undefined;
  private readonly pending = new Map<RegisterCell, PendingCell>();
  private readonly reads: StoredAccess[] = [];
  private readonly writes: StoredAccess[] = [];
  private readonly forwarded: StoredAccess[] = [];
  private readonly discarded: StoredRun[] = [];

  constructor(builder: FunctionBuilder, stateSize: number, hasWrittenFlags: boolean) {
    this.builder = builder;
    this.assumptions = hasWrittenFlags ? undefined : [];
    this.stateSize = stateSize;
  }

  readCell(cell: RegisterCell, isNew: boolean): Computed {
    const type = integerType(cell.file.bits);
    if (!isNew) {
      this.uses |= cell.bit;
      return inLocal(type, cell.local);
    }
    const pending = this.pendingOf(cell);
    pending.readers.add(this.member);
    return { type, code: getLocal(pending.local) };
  }

  writeCell(cell: RegisterCell, value: Computed): Wasm {
    const pending = this.pendingOf(cell);
    const after: Wasm[] = [];
    if (this.assumptions?.some(([each, asker]) => each === cell && asker !== this.member))
      throw new NeedsWrittenFlags();
    pending.isAlwaysWritten ||= this.nesting === 0;
    if (pending.readers.delete(this.member)) pending.isMerged = true;
    pending.writers.add(this.member);
    pending.afterWrites.push(after);
    if (value.constant !== undefined) this.constants.set(cell.offset, { value: value.constant, member: this.member });
    return [value.code, setLocal(pending.local), after];
  }

  isWritten(cell: RegisterCell): Computed {
    if (this.assumptions) {
      if (this.loops > 0 || this.pending.get(cell)?.writers.size) throw new NeedsWrittenFlags();
      this.assumptions.push([cell, this.member]);
      return constantOf(I1, 0);
    }
    const pending = this.pendingOf(cell);
    pending.writtenFlag ??= this.builder.temporary(i32.kind);
    pending.readers.add(this.member);
    return { type: I1, code: getLocal(pending.writtenFlag) };
  }

  /** A load, which turns to the register's shadow if the packet is found to overwrite or forward it. */
  readStored(
    run: StoredRun,
    parallelLoop: ParallelLoop | undefined,
    isNew: boolean,
    size: number,
    offset: number,
  ): Wasm {
    return this.access(this.reads, run, parallelLoop, isNew, size, offset);
  }

  /** A store, which turns to the register's shadow if the instruction is found to forward it. */
  writeStored(run: StoredRun, parallelLoop: ParallelLoop | undefined, size: number, offset: number): Wasm {
    return this.access(this.writes, run, parallelLoop, false, size, offset);
  }

  /** Makes the packet's other instructions read the new value. */
  forward(run: StoredRun): void {
    this.access(this.forwarded, run, undefined, false, 0, 0);
  }

  /** Keeps a forwarded value from its register. */
  discard(run: StoredRun): void {
    this.discarded.push(run);
  }

  /** The code of the whole packet, from that of its members. One that reads a new value runs after what writes it. */
  finish(given: readonly Wasm[]): Wasm {
    const plan: PacketPlan = { before: [], members: [...given], after: [], needs: given.map(() => new Set()) };
    this.planStored(plan);
    this.planCells(plan);
    const placed = new Set<number>();
    function place(member: number): Wasm {
      if (placed.has(member)) return [];
      placed.add(member);
      return [[...plan.needs[member]].map(place), plan.members[member]];
    }
    return [plan.before, given.map((_, member) => place(member)), plan.after];
  }

  /** Decides which accesses go to a shadow, and fills in their code. */
  private planStored({ before, members, needs }: PacketPlan): void {
    const copied = new Set<number>();
    const copy = ({ file, index, count }: StoredRun): void => {
      for (let at = file.offset + index * file.stride, left = count; left > 0; left--, at += file.stride) {
        if (!copied.has(at)) before.push(copyCode(at, at + this.stateSize, file.stride));
        copied.add(at);
      }
    };
    const isForwarded = (access: StoredAccess): boolean =>
      this.forwarded.some((each) => each.member === access.member && overlap(access, each));
    for (const read of this.reads) {
      const writes = this.writes.filter((write) => overlap(read, write));
      const sources = read.isNew ? writes : this.forwarded.filter((each) => overlap(read, each));
      const isOverwritten =
        !read.isNew &&
        writes.some(
          ({ parallelLoop, order }) => !parallelLoop || parallelLoop !== read.parallelLoop || order < read.order,
        );
      for (const { member } of sources) needs[read.member].add(member);
      if (isOverwritten) copy(read);
      read.code[0] = loadBytes(read.size, read.offset + (isOverwritten || isForwarded(read) ? this.stateSize : 0));
    }
    for (const write of this.writes)
      write.code[0] = storeBytes(write.size, write.offset + (isForwarded(write) ? this.stateSize : 0));
    if (this.discarded.some((run) => !this.forwarded.some((each) => overlap(run, each))))
      refuse("'discard' is for a register that is forwarded");
    for (const run of this.forwarded) {
      const at = run.file.offset + run.index * run.file.stride;
      copy(run);
      if (!this.discarded.some((each) => overlap(run, each)))
        members[run.member] = [members[run.member], copyCode(at + this.stateSize, at, run.count * run.file.stride)];
    }
  }

  /** A cell's new value is made in a local of its own, and moves to the cell when the packet ends. */
  private planCells({ before, after, needs }: PacketPlan): void {
    for (const [cell, pending] of this.pending) {
      const { local, writers, readers, afterWrites, writtenFlag } = pending;
      for (const reader of readers) for (const writer of writers) needs[reader].add(writer);
      if (pending.isMerged || !pending.isAlwaysWritten) before.push(this.readCell(cell, false).code, setLocal(local));
      if (writtenFlag !== undefined) {
        before.push(i32.of(0), setLocal(writtenFlag));
        for (const place of afterWrites) place.push(i32.of(1), setLocal(writtenFlag));
      }
      if (writers.size === 0) continue;
      after.push(getLocal(local), setLocal(cell.local));
      this.defines |= cell.bit;
    }
  }

  private access(
    list: StoredAccess[],
    { file, index, count }: StoredRun,
    parallelLoop: ParallelLoop | undefined,
    isNew: boolean,
    size: number,
    offset: number,
  ): Wasm {
    const order = this.reads.length + this.writes.length;
    const code: Wasm[] = [0];
    list.push({ file, index, count, member: this.member, order, parallelLoop, isNew, size, offset, code });
    return code;
  }

  private pendingOf(cell: RegisterCell): PendingCell {
    return remember(this.pending, cell, () => ({
      local: this.builder.temporary(holderOf(integerType(cell.file.bits)).kind),
      isAlwaysWritten: false,
      isMerged: false,
      writers: new Set(),
      readers: new Set(),
      afterWrites: [],
    }));
  }
}

function copyCode(from: number, to: number, size: number): Wasm {
  const thread = getLocal(LOCAL.thread);
  const step = size % 16 === 0 ? 16 : 1;
  return Array.from({ length: size / step }, (_, index) => [
    [thread, thread, loadBytes(step, from + index * step)],
    storeBytes(step, to + index * step),
  ]);
}
