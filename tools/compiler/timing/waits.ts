// Waits for each access just before its registers are needed, and for no more accesses than it must.
import type { MachineInstruction } from "../machine/code.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { AccessCounter, AccessQueue } from "../patterns/timing-rules.ts";
import { clear, lastWords, spell, type TimingTracker, type UnderWay } from "./flow.ts";
import type { Kinds } from "./kinds.ts";

/** In place of a register, for a queue's latest access. */
const LATEST = -1;

/** Its state has, for each queue and register, the counter's `most` less the count that a wait for it may leave. */
export class WaitTracker implements TimingTracker {
  /** Whether any code runs after the function's end. */
  isFollowed = true;
  readonly firstOfBits: number;
  private readonly patterns: Patterns;
  private readonly kinds: Kinds;
  private readonly counters: readonly AccessCounter[];
  private readonly queues: readonly (Omit<AccessQueue, "counter"> & { readonly counter: AccessCounter })[];

  constructor(patterns: Patterns, kinds: Kinds) {
    const { timing } = patterns.processor;
    this.patterns = patterns;
    this.kinds = kinds;
    this.counters = timing.flatMap(({ counter }) => counter ?? []);
    this.queues = this.counters.flatMap((counter) =>
      timing.flatMap(({ queue }) => (queue?.counter === counter.name ? { ...queue, counter } : [])),
    );
    this.firstOfBits = this.queues.length;
  }

  start(): UnderWay {
    return this.queues.map(() => new Map());
  }

  step(state: UnderWay, machine: MachineInstruction | undefined, code: MachineInstruction[]): void {
    if (state.some(({ size }) => size > 0) && (machine || this.isFollowed)) {
      this.waitBefore(state, machine, code);
      if (machine) this.noteWaits(state, machine);
    }
    // A callee starts by waiting for everything.
    if (machine?.flow === "call") clear(state);
    else if (machine) this.issue(state, machine);
  }

  private waitBefore(state: UnderWay, machine: MachineInstruction | undefined, code: MachineInstruction[]): void {
    let counts: Map<AccessCounter, number> | undefined;
    for (let at = 0; at < state.length; at++) {
      const registers = state[at];
      if (registers.size === 0) continue;
      const { counter } = this.queues[at];
      for (const register of this.neededBy(machine, at)) {
        const urgency = registers.get(register);
        if (!urgency) continue;
        counts ??= new Map();
        counts.set(counter, Math.min(counter.most - urgency, counts.get(counter) ?? counter.most));
      }
    }
    if (counts === undefined) return;
    const disorder = this.queues.filter(({ inOrder }, at) => !inOrder && state[at].size > 0);
    const waits = Array.from(counts, ([counter, count]) => {
      const left = disorder.some((each) => each.counter === counter || each.disordersAll) ? 0 : count;
      this.settle(state, counter, left);
      return { ...counter.wait, operands: counter.wait.operands.map((text) => text.replace("$", String(left))) };
    });
    code.push(...spell(this.patterns, waits, "waits for an access"));
  }

  /** The registers that must be free of a queue's accesses. */
  private neededBy(machine: MachineInstruction | undefined, queue: number): readonly number[] {
    if (machine === undefined || machine.flow === "return") return [LATEST];
    const { kind, counter, holdsSources, writesInOrder } = this.queues[queue];
    const kinds = this.kinds.of(machine.instruction);
    if (counter.emptyBefore.some((each) => kinds.has(each))) return [LATEST];
    const writes = writesInOrder && kinds.has(kind) ? [] : this.kinds.writes(machine);
    return holdsSources ? writes : [...writes, ...this.kinds.reads(machine)];
  }

  /** A pattern may have waits of its own, as for a fence. */
  private noteWaits(state: UnderWay, machine: MachineInstruction): void {
    for (const counter of this.counters) {
      if (machine.instruction.name !== counter.wait.instruction) continue;
      for (const word of lastWords(machine, counter.wait)) {
        const [before, after] = (counter.wait.operands.at(-1) as string).split("$");
        const count = word.slice(before.length, word.length - after.length);
        if (word === before + count + after && /^(0x)?\d+$/.test(count)) this.settle(state, counter, Number(count));
      }
    }
  }

  private settle(state: UnderWay, counter: AccessCounter, left: number): void {
    for (const [at, registers] of state.entries()) {
      if (this.queues[at].counter !== counter) continue;
      for (const [register, urgency] of registers) if (counter.most - urgency >= left) registers.delete(register);
    }
  }

  private issue(state: UnderWay, machine: MachineInstruction): void {
    const kinds = this.kinds.of(machine.instruction);
    for (let at = 0; at < state.length; at++) {
      const { kind, counter, inOrder, holdsSources } = this.queues[at];
      if (!kinds.has(kind)) continue;
      const registers = state[at];
      // While an access is under way, so are all the later ones of its queue, whatever else the counter counts.
      if (inOrder) for (const [register, urgency] of registers) registers.set(register, Math.max(1, urgency - 1));
      const guarded = holdsSources ? this.kinds.reads(machine, kind) : this.kinds.writes(machine);
      for (const register of [LATEST, ...guarded]) registers.set(register, counter.most);
    }
  }
}
