// Waits for each access just before its registers are needed, and for no more accesses than it must.
import { mapList } from "../../../runtime/match/lists.ts";
import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { memoize } from "../../../runtime/memo.ts";
import type { MachineInstruction } from "../machine/code.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { AccessCounter, AccessQueue } from "../patterns/timing-rules.ts";
import { clear, lastWords, newState, spell, type TimingTracker, type UnderWay } from "./flow.ts";
import {
  ALL_READ,
  ALL_USED,
  ALL_WRITTEN,
  type Kinds,
  NO_REGISTER,
  type RegisterFilter,
  RegisterKeys,
} from "./kinds.ts";

/** The key of a queue's latest access. */
const LATEST = NO_REGISTER;
const NONE: RegisterFilter = { inputs: 0, outputs: 0, banks: 0 };

/** What one instruction is to the queues. */
interface WaitRoles {
  /** For each: the registers that must be free of its accesses. Undefined if it must be empty. */
  readonly needed: readonly (RegisterFilter | undefined)[];
  /** For each that it joins: the registers that are then in use. */
  readonly guarded: readonly (RegisterFilter | undefined)[];
  readonly isWait: boolean;
}

export class WaitTracker implements TimingTracker {
  /** Whether any code runs after the function's end. */
  isFollowed = true;
  /** For each queue and register, the counter's `most` less the count that a wait for it may leave. */
  readonly state: UnderWay;
  readonly firstOfBits: number;
  private readonly patterns: Patterns;
  private readonly kinds: Kinds;
  private readonly counters: readonly AccessCounter[];
  private readonly queues: readonly (Omit<AccessQueue, "counter"> & { readonly counter: AccessCounter })[];
  private readonly registers = new RegisterKeys();
  private readonly rolesOf = memoize((spec: InstructionSpec) => this.findRoles(spec));

  constructor(patterns: Patterns, kinds: Kinds) {
    const { timing } = patterns.processor;
    this.patterns = patterns;
    this.kinds = kinds;
    this.counters = timing.flatMap(({ counter }) => counter ?? []);
    this.queues = this.counters.flatMap((counter) =>
      timing.flatMap(({ queue }) => (queue?.counter === counter.name ? { ...queue, counter } : [])),
    );
    this.firstOfBits = this.queues.length;
    this.state = newState(this.queues.length);
  }

  start(): void {
    clear(this.state);
  }

  step(machine: MachineInstruction | undefined, code: MachineInstruction[]): void {
    if (machine === undefined) {
      if (this.isFollowed) this.waitBefore(undefined, [], code);
      return;
    }
    const { needed, guarded, isWait } = this.rolesOf(machine.instruction);
    this.waitBefore(machine.flow === "return" ? undefined : machine, needed, code);
    if (isWait) this.noteWaits(machine);
    // A callee starts by waiting for everything.
    if (machine.flow === "call") clear(this.state);
    else for (let at = 0; at < guarded.length; at++) if (guarded[at]) this.issue(at, machine, guarded[at]);
  }

  /** With no instruction, it waits for everything. */
  private waitBefore(
    machine: MachineInstruction | undefined,
    needed: WaitRoles["needed"],
    code: MachineInstruction[],
  ): void {
    let counts: Map<AccessCounter, number> | undefined;
    for (let at = 0; at < this.state.length; at++) {
      const pending = this.state[at];
      if (pending.size === 0) continue;
      let urgency = machine ? 0 : pending.get(LATEST);
      if (machine) {
        const { keys, count } = this.registers.fill(machine, needed[at]);
        for (let index = 0; index < count; index++) urgency = Math.max(urgency, pending.get(keys[index]));
      }
      if (urgency === 0) continue;
      const { counter } = this.queues[at];
      counts ??= new Map();
      counts.set(counter, Math.min(counter.most - urgency, counts.get(counter) ?? counter.most));
    }
    if (counts) this.wait(counts, code);
  }

  private wait(counts: ReadonlyMap<AccessCounter, number>, code: MachineInstruction[]): void {
    const disorder = this.queues.filter(({ inOrder }, at) => !inOrder && this.state[at].size > 0);
    const waits = Array.from(counts, ([counter, count]) => {
      const left = disorder.some((each) => each.counter === counter || each.disordersAll) ? 0 : count;
      this.settle(counter, left);
      return { ...counter.wait, operands: counter.wait.operands.map((text) => text.replace("$", String(left))) };
    });
    code.push(...spell(this.patterns, waits, "waits for an access"));
  }

  /** A pattern may have waits of its own, as for a fence. */
  private noteWaits(machine: MachineInstruction): void {
    for (const counter of this.counters) {
      for (const word of lastWords(machine, counter.wait)) {
        const [before, after] = (counter.wait.operands.at(-1) as string).split("$");
        const count = word.slice(before.length, word.length - after.length);
        if (word === before + count + after && /^(0x)?\d+$/.test(count)) this.settle(counter, Number(count));
      }
    }
  }

  private settle(counter: AccessCounter, left: number): void {
    for (let at = 0; at < this.state.length; at++)
      if (this.queues[at].counter === counter) this.state[at].forgetUpTo(counter.most - left);
  }

  private issue(queue: number, machine: MachineInstruction, guarded: RegisterFilter | undefined): void {
    const { counter, inOrder } = this.queues[queue];
    const pending = this.state[queue];
    // While an access is under way, so are all the later ones of its queue, whatever else the counter counts.
    if (inOrder) pending.lower(1, 1);
    pending.set(LATEST, counter.most);
    const { keys, count } = this.registers.fill(machine, guarded);
    for (let at = 0; at < count; at++) pending.set(keys[at], counter.most);
  }

  private findRoles(spec: InstructionSpec): WaitRoles {
    const kinds = this.kinds.of(spec);
    const needed = mapList(this.queues, ({ kind, counter, holdsSources, writesInOrder }) => {
      if (counter.emptyBefore.some((each) => kinds.has(each))) return undefined;
      if (writesInOrder && kinds.has(kind)) return holdsSources ? NONE : ALL_READ;
      return holdsSources ? ALL_WRITTEN : ALL_USED;
    });
    const guarded = mapList(this.queues, ({ kind, holdsSources }) =>
      !kinds.has(kind) ? undefined : holdsSources ? this.kinds.filter(spec, kind, true) : ALL_WRITTEN,
    );
    return { needed, guarded, isWait: this.counters.some(({ wait }) => wait.instruction === spec.name) };
  }
}
