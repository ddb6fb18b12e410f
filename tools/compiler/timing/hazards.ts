// Keeps apart the instructions that a description's hazards name, with idle cycles or with each hazard's remedy.
import { mapList } from "../../../runtime/match/lists.ts";
import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { memoize } from "../../../runtime/memo.ts";
import type { MachineInstruction } from "../machine/code.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { HazardRule, TimingRule } from "../patterns/timing-rules.ts";
import { clear, lastWords, newState, spell, type TimingTracker, type UnderWay } from "./flow.ts";
import { ALL_READ, ALL_WRITTEN, type Kinds, NO_REGISTER, type RegisterFilter, RegisterKeys } from "./kinds.ts";
import type { RegisterNumbers } from "./register-numbers.ts";

/** The key for a hazard that needs no register, and for all of them. */
const EVERY = NO_REGISTER;
const [READ, WRITTEN] = [0, 1];
/** Armed groups are kept as bits, 16 to a number. */
const WORD_SHIFT = 4;
const bitOf = (group: number): number => 1 << (group & 15);

/** A hazard by its index, and the registers by which an instruction has a part in it. */
interface HazardPart {
  readonly at: number;
  readonly filter: RegisterFilter | undefined;
}

/** What one instruction is to the hazards. */
interface HazardRoles {
  readonly first: readonly HazardPart[];
  readonly second: readonly HazardPart[];
  readonly arming: readonly HazardPart[];
  /** For each hazard. */
  readonly effects: readonly ("ends" | "counts" | undefined)[];
  readonly mayBeRemedy: boolean;
  /** For each kind of run that may be repeated. */
  readonly joinsRun: readonly boolean[];
}

export class HazardTracker implements TimingTracker {
  isFollowed = true;
  /** Whether other code has run before the function. */
  isCalled = false;
  /** The cycles left of each hazard, then each one's armed groups, then what each run reads and writes. */
  readonly state: UnderWay;
  readonly firstOfBits: number;
  private readonly patterns: Patterns;
  private readonly kinds: Kinds;
  private readonly hazards: readonly HazardRule[];
  private readonly replayed: readonly string[];
  private readonly idle: TimingRule["idle"];
  private readonly registers = new RegisterKeys();
  private readonly rolesOf = memoize((spec: InstructionSpec) => this.findRoles(spec));

  constructor(patterns: Patterns, kinds: Kinds) {
    const { timing } = patterns.processor;
    this.patterns = patterns;
    this.kinds = kinds;
    this.hazards = timing.flatMap(({ hazard }) => hazard ?? []);
    this.firstOfBits = this.hazards.length;
    this.replayed = timing.flatMap(({ replayed }) => replayed ?? []);
    this.idle = timing.find(({ idle }) => idle)?.idle;
    this.state = newState(2 * this.hazards.length + this.replayed.length);
  }

  start(): void {
    clear(this.state);
    if (this.isCalled) this.armAll();
  }

  step(machine: MachineInstruction | undefined, code: MachineInstruction[]): void {
    if (machine === undefined) {
      if (this.isFollowed) this.keepApart(undefined, code);
      return;
    }
    const roles = this.rolesOf(machine.instruction);
    let clashes = isLeaving(machine);
    for (let at = 0; at < roles.second.length && !clashes; at++)
      clashes = this.cyclesLeft(roles.second[at], machine) > 0;
    if (clashes) this.keepApart(machine, code);
    for (let at = 0; at < roles.joinsRun.length; at++)
      if (roles.joinsRun[at] && this.breaksRun(at, machine)) this.pass(1, "ends a run that may be repeated", code);
    this.note(machine, roles, 1);
  }

  private keepApart(machine: MachineInstruction | undefined, code: MachineInstruction[]): void {
    const clashes = this.clashes(machine);
    if (clashes.length === 0) return;
    const remedies = clashes.flatMap(([{ remedy }]) => remedy ?? []);
    const origin = `a hazard in ${clashes[0][0].origin}`;
    for (const each of spell(this.patterns, remedies, origin)) this.add(each, code);
    this.pass(Math.max(0, ...this.clashes(machine).map(([, left]) => left)), origin, code);
  }

  /** Each with the cycles that it has left. */
  private clashes(machine: MachineInstruction | undefined): [HazardRule, number][] {
    const { hazards, state } = this;
    const found: [HazardRule, number][] = [];
    if (machine === undefined || isLeaving(machine)) {
      for (let at = 0; at < hazards.length; at++)
        if (hazards[at].endsBeforeLeaving && state[at].size > 0) found.push([hazards[at], state[at].greatest]);
    }
    if (machine === undefined) return found;
    for (const part of this.rolesOf(machine.instruction).second) {
      const left = this.cyclesLeft(part, machine);
      if (left > 0) found.push([hazards[part.at], left]);
    }
    return found;
  }

  private cyclesLeft({ at, filter }: HazardPart, machine: MachineInstruction): number {
    const open = this.state[at];
    if (open.size === 0) return 0;
    const { keys, count } = this.registers.fill(machine, filter);
    let left = 0;
    for (let index = 0; index < count; index++) left = Math.max(left, open.get(keys[index]));
    return left;
  }

  private pass(cycles: number, origin: string, code: MachineInstruction[]): void {
    for (let left = cycles; left > 0; ) {
      const { instruction, most } = this.idle as NonNullable<TimingRule["idle"]>;
      const count = Math.min(left, most);
      const [idle] = spell(this.patterns, [{ instruction, operands: [String(count - 1)] }], origin);
      this.add(idle, code, count);
      left -= count;
    }
  }

  private add(machine: MachineInstruction, code: MachineInstruction[], cycles = 1): void {
    code.push(machine);
    this.note(machine, this.rolesOf(machine.instruction), cycles);
  }

  private note(machine: MachineInstruction, roles: HazardRoles, cycles: number): void {
    const { hazards, state } = this;
    const { first, arming, effects, joinsRun } = roles;
    if (roles.mayBeRemedy) this.noteRemedy(machine);
    for (let at = 0; at < hazards.length; at++) {
      if (state[at].size === 0) continue;
      if (effects[at] === "ends") state[at].clear();
      else if (effects[at] === "counts") state[at].lower(cycles, 0);
    }
    for (let index = 0; index < arming.length; index++) this.arm(arming[index], machine);
    for (let index = 0; index < first.length; index++) this.open(first[index], machine);
    for (let at = 0; at < joinsRun.length; at++) {
      const run = state[2 * hazards.length + at];
      if (joinsRun[at]) for (const key of this.keysInRun(machine)) run.set(key, 1);
      else run.clear();
    }
    if (machine.flow === "call") this.armAll();
  }

  private noteRemedy(machine: MachineInstruction): void {
    const { hazards, state } = this;
    for (let at = 0; at < hazards.length; at++) {
      const { dependence, remedy } = hazards[at];
      if (state[at].size === 0 || !remedy || !lastWords(machine, remedy).includes(remedy.operands.at(-1) as string))
        continue;
      if (dependence === "InAnyCase") state[hazards.length + at].clear();
      state[at].clear();
    }
  }

  private open({ at, filter }: HazardPart, machine: MachineInstruction): void {
    const { hazards, state } = this;
    const { keys, count } = this.registers.fill(machine, filter);
    for (let index = 0; index < count; index++)
      if (isArmed(hazards[at], state[hazards.length + at], keys[index]))
        state[at].set(keys[index], hazards[at].gap || 1);
  }

  private arm({ at, filter }: HazardPart, machine: MachineInstruction): void {
    const { groupSize } = this.hazards[at].arming as NonNullable<HazardRule["arming"]>;
    const armed = this.state[this.hazards.length + at];
    if (filter === undefined) armed.set(EVERY, 1);
    if (armed.get(EVERY) > 0) return;
    const { keys, count } = this.registers.fill(machine, filter);
    for (let index = 0; index < count; index++) {
      const group = Math.floor(keys[index] / groupSize);
      armed.set(group >> WORD_SHIFT, armed.get(group >> WORD_SHIFT) | bitOf(group));
    }
  }

  private breaksRun(at: number, machine: MachineInstruction): boolean {
    const { keys, size } = this.state[2 * this.hazards.length + at];
    const earlier = keys.slice(0, size);
    if (!earlier.some((key) => key % 2 === WRITTEN)) return false;
    const all = earlier.concat(this.keysInRun(machine));
    return machine.outputs.length === 0 || all.some((key) => all.includes(key ^ 1));
  }

  private keysInRun(machine: MachineInstruction): number[] {
    const found: number[] = [];
    for (const role of [READ, WRITTEN]) {
      const { keys, count } = this.registers.fill(machine, role === READ ? ALL_READ : ALL_WRITTEN);
      for (let at = 0; at < count; at++) found.push(2 * keys[at] + role);
    }
    return found;
  }

  private armAll(): void {
    const { hazards, state } = this;
    for (let at = 0; at < hazards.length; at++)
      if (hazards[at].arming?.byOthers) state[hazards.length + at].set(EVERY, 1);
  }

  private findRoles(spec: InstructionSpec): HazardRoles {
    const { hazards } = this;
    const kinds = this.kinds.of(spec);
    const parts = (kindOf: (hazard: HazardRule) => string | undefined, readsIn?: string): HazardPart[] =>
      mapList(hazards, (hazard, at) => {
        const { dependence, banks } = hazard;
        const kind = kindOf(hazard) ?? "";
        if (!kinds.has(kind)) return undefined;
        const reads = readsIn === undefined || dependence === readsIn;
        return { at, filter: dependence === "InAnyCase" ? undefined : this.kinds.filter(spec, kind, reads, banks) };
      }).filter((part) => part !== undefined);
    return {
      first: parts(({ first }) => first, "WriteAfterRead"),
      second: parts(({ second }) => second, "ReadAfterWrite"),
      arming: parts(({ arming }) => arming?.kind),
      effects: mapList(hazards, ({ endedBy, gap, counted }) =>
        endedBy.some((kind) => kinds.has(kind)) ? "ends" : gap > 0 && kinds.has(counted) ? "counts" : undefined,
      ),
      mayBeRemedy: hazards.some(({ remedy }) => remedy?.instruction === spec.name),
      joinsRun: mapList(this.replayed, (kind) => kinds.has(kind)),
    };
  }
}

function isLeaving({ flow }: MachineInstruction): boolean {
  return flow === "call" || flow === "return";
}

function isArmed({ arming }: HazardRule, armed: RegisterNumbers, key: number): boolean {
  if (arming === undefined || armed.get(EVERY) > 0) return true;
  const group = Math.floor(key / arming.groupSize);
  return (armed.get(group >> WORD_SHIFT) & bitOf(group)) !== 0;
}
