// What each instruction of a run must wait for. A packet reads its registers and its memory before it writes any, so
// a write may join a read that comes before it.
import { isRegisters, type Unit } from "tdgen/runtime/isel";
import type { Issued, PacketResources } from "./resources.js";
import { numberOf, registerOf } from "./runs.js";

const UNPLACED = 1 << 29;
/** No scalar access is longer. */
const LONGEST_ACCESS = 8;
const MOST_REGISTERS = 32;

/** An instruction, or a gather with its store. */
export class Task {
  code: Issued[];
  /** What must be in an earlier packet, and what must not be in a later one. */
  readonly earlier: Task[] = [];
  readonly notLater: Task[] = [];
  /** The vector loads whose results it can use in their own packet. */
  readonly loads: Task[] = [];
  /** What makes the value that it stores, which it can do in the same packet. */
  stored: Task | undefined = undefined;
  /** What last wrote its first input. */
  source: Task | undefined = undefined;
  followers = 0;
  height = 0;
  packet = UNPLACED;

  constructor(code: Issued[]) {
    this.code = code;
  }
}

export class Dependences {
  private readonly resources: PacketResources;
  private readonly stackPointer: number;
  /** By register. */
  private writers: (Task | undefined)[] = [];
  private readers: (Task[] | undefined)[] = [];
  private access: Task | undefined = undefined;

  constructor(resources: PacketResources) {
    const { bank = 0, index = -1 } = resources.patterns.processor.frame?.stackPointer ?? {};
    this.resources = resources;
    this.stackPointer = bank * MOST_REGISTERS + index;
  }

  tasksOf(code: readonly Issued[]): Task[] {
    const tasks: Task[] = [];
    this.writers = [];
    this.readers = [];
    this.access = undefined;
    for (let at = 0; at < code.length; at++) {
      const task = new Task(code[at].assembled.operation.traits.temporary ? [code[at], code[++at]] : [code[at]]);
      for (const each of task.code) this.noteReads(task, each);
      for (const each of task.code) this.noteWrites(task, each);
      this.noteAccess(task);
      tasks.push(task);
    }
    return tasks;
  }

  private noteReads(task: Task, { machine, assembled }: Issued): void {
    const { patterns } = this.resources;
    const { inputs, instruction } = machine;
    const { stores, vectorAccess } = assembled.operation.traits;
    for (let at = 0; at < inputs.length; at++) {
      const units = inputs[at];
      if (!isRegisters(units)) continue;
      for (const unit of units) {
        const writer = this.read(task, unit);
        if (at === 0) task.source = writer;
        if (writer === undefined) continue;
        const producer = writer.code[0];
        const isResult = units.length === 1 && keyOf(registerOf(producer.machine.outputs[0])) === keyOf(unit);
        if (isResult && producer.assembled.operation.traits.vectorAccess) {
          const isCurrent = !vectorAccess && patterns.counterpart("current", producer.machine.instruction);
          (isCurrent ? task.loads : task.earlier).push(writer);
        } else if (isResult && stores && at === inputs.length - 1 && patterns.counterpart("new value", instruction))
          task.stored = writer;
        else task.earlier.push(writer);
      }
    }
    for (const unit of assembled.reads) {
      const writer = this.read(task, unit);
      if (writer) task.earlier.push(writer);
    }
  }

  /** Returns what has written the register. */
  private read(task: Task, unit: Unit): Task | undefined {
    const key = keyOf(unit);
    if (key < 0) return undefined;
    const readers = this.readers[key];
    if (readers) readers.push(task);
    else this.readers[key] = [task];
    const writer = this.writers[key];
    if (writer) writer.followers++;
    return writer;
  }

  private noteWrites(task: Task, { machine, assembled }: Issued): void {
    for (const units of machine.outputs) for (const unit of units) this.write(task, keyOf(unit));
    for (const unit of assembled.writes) this.write(task, keyOf(unit));
  }

  private write(task: Task, key: number): void {
    if (key < 0) return;
    const writer = this.writers[key];
    if (writer) follow(task, task.earlier, writer);
    for (const reader of this.readers[key] ?? []) follow(task, task.notLater, reader);
    this.writers[key] = task;
    this.readers[key] = undefined;
  }

  /** Accesses keep their order, with the changes of the stack pointer among them. A packet has at most two. */
  private noteAccess(task: Task): void {
    const [{ machine, assembled }] = task.code;
    const { loads, stores, alone } = assembled.operation.traits;
    if (!(machine.pinned && (loads || stores || alone)) && this.writers[this.stackPointer] !== task) return;
    const { access } = this;
    if (access) follow(task, this.mayShare(access, task) ? task.notLater : task.earlier, access);
    this.access = task;
  }

  private mayShare(first: Task, second: Task): boolean {
    const [before, after] = [first, second].map(({ code }) => code[0].assembled.operation.traits);
    if (before.vectorAccess || after.vectorAccess)
      return !before.stores && first.code.length + second.code.length === 2;
    return !before.stores || (after.stores === true && !after.loads) || this.areApart(first, second);
  }

  /** Whether two accesses are at offsets from one address that cannot overlap. */
  private areApart(first: Task, second: Task): boolean {
    const [a, b] = [first, second].map(({ code }) => code[0].machine);
    const hasOffset = [a, b].every(({ instruction }) => this.resources.patterns.counterpart("stepping", instruction));
    if (
      !hasOffset ||
      first.source !== second.source ||
      keyOf(registerOf(a.inputs[0])) !== keyOf(registerOf(b.inputs[0]))
    )
      return false;
    return Math.abs((numberOf(a.inputs[1]) ?? Number.NaN) - (numberOf(b.inputs[1]) ?? Number.NaN)) >= LONGEST_ACCESS;
  }
}

function follow(task: Task, list: Task[], other: Task): void {
  if (other === task) return;
  list.push(other);
  other.followers++;
}

/** A flag has none. */
function keyOf(unit: Unit | undefined): number {
  return unit === undefined || unit.register < 0 ? -1 : unit.bank * MOST_REGISTERS + unit.register;
}
