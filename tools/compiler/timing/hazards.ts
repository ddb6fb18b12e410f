// Keeps apart the instructions that a description's hazards name, with idle cycles or with each hazard's remedy.
import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { remember } from "../../../runtime/memo.ts";
import type { MachineInstruction } from "../machine/code.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { HazardRule, TimingRule } from "../patterns/timing-rules.ts";
import { lastWords, spell, type TimingTracker, type UnderWay } from "./flow.ts";
import { bankOfKey, type Kinds } from "./kinds.ts";

/** In place of a register, for a hazard that needs none, and for all of them. */
const EVERY = -1;
const [READ, WRITTEN] = [0, 1];
/** Armed groups are kept as bits, 16 to a number. */
const WORD_SHIFT = 4;
const bitOf = (group: number): number => 1 << (group & 15);

/** What one instruction is to the hazards. Each list has indexes. */
interface HazardRoles {
  readonly first: readonly number[];
  readonly second: readonly number[];
  readonly arming: readonly number[];
  readonly kinds: ReadonlySet<string>;
}

/** Its state has the cycles left of each hazard, then each one's armed groups, then what each run reads and writes. */
export class HazardTracker implements TimingTracker {
  isFollowed = true;
  /** Whether other code has run before the function. */
  isCalled = false;
  readonly firstOfBits: number;
  private readonly patterns: Patterns;
  private readonly kinds: Kinds;
  private readonly hazards: readonly HazardRule[];
  private readonly replayed: readonly string[];
  private readonly idle: TimingRule["idle"];
  private readonly roles = new Map<InstructionSpec, HazardRoles>();

  constructor(patterns: Patterns, kinds: Kinds) {
    const { timing } = patterns.processor;
    this.patterns = patterns;
    this.kinds = kinds;
    this.hazards = timing.flatMap(({ hazard }) => hazard ?? []);
    this.firstOfBits = this.hazards.length;
    this.replayed = timing.flatMap(({ replayed }) => replayed ?? []);
    this.idle = timing.find(({ idle }) => idle)?.idle;
  }

  start(): UnderWay {
    const state = Array.from({ length: 2 * this.hazards.length + this.replayed.length }, () => new Map());
    if (this.isCalled) this.armAll(state);
    return state;
  }

  step(state: UnderWay, machine: MachineInstruction | undefined, code: MachineInstruction[]): void {
    if (machine === undefined && !this.isFollowed) return;
    const clashes = this.clashes(state, machine);
    if (clashes.length > 0) {
      const remedies = clashes.flatMap(([{ remedy }]) => remedy ?? []);
      const origin = `a hazard in ${clashes[0][0].origin}`;
      for (const each of spell(this.patterns, remedies, origin)) this.add(state, each, code);
      this.pass(state, Math.max(0, ...this.clashes(state, machine).map(([, left]) => left)), origin, code);
    }
    if (machine === undefined) return;
    if (this.breaksRun(state, machine)) this.pass(state, 1, "ends a run that may be repeated", code);
    this.note(state, machine, 1);
  }

  /** Each with the cycles that it has left. */
  private clashes(state: UnderWay, machine: MachineInstruction | undefined): [HazardRule, number][] {
    const found: [HazardRule, number][] = [];
    if (machine === undefined || machine.flow === "call" || machine.flow === "return") {
      for (const [at, hazard] of this.hazards.entries())
        if (hazard.endsBeforeLeaving && state[at].size > 0) found.push([hazard, Math.max(...state[at].values())]);
    }
    for (const at of machine ? this.rolesOf(machine.instruction).second : []) {
      if (state[at].size === 0) continue;
      const hazard = this.hazards[at];
      let left = 0;
      for (const key of this.registers(hazard, machine as MachineInstruction, false))
        left = Math.max(left, state[at].get(key) ?? 0);
      if (left > 0) found.push([hazard, left]);
    }
    return found;
  }

  private registers(hazard: HazardRule, machine: MachineInstruction, isFirst: boolean): readonly number[] {
    const { dependence } = hazard;
    if (dependence === "InAnyCase") return [EVERY];
    const kind = isFirst ? hazard.first : hazard.second;
    const reads = dependence === (isFirst ? "WriteAfterRead" : "ReadAfterWrite");
    return reads ? this.kinds.reads(machine, kind) : this.kinds.writes(machine, kind);
  }

  private pass(state: UnderWay, cycles: number, origin: string, code: MachineInstruction[]): void {
    for (let left = cycles; left > 0; ) {
      const { instruction, most } = this.idle as NonNullable<TimingRule["idle"]>;
      const count = Math.min(left, most);
      const [idle] = spell(this.patterns, [{ instruction, operands: [String(count - 1)] }], origin);
      this.add(state, idle, code, count);
      left -= count;
    }
  }

  private add(state: UnderWay, machine: MachineInstruction, code: MachineInstruction[], cycles = 1): void {
    code.push(machine);
    this.note(state, machine, cycles);
  }

  private note(state: UnderWay, machine: MachineInstruction, cycles: number): void {
    const { hazards } = this;
    const { first, arming, kinds } = this.rolesOf(machine.instruction);
    for (let at = 0; at < hazards.length; at++) if (state[at].size > 0) this.age(state, at, machine, kinds, cycles);
    for (const at of arming) this.arm(hazards[at], state[hazards.length + at], machine);
    for (const at of first) {
      const hazard = hazards[at];
      for (const key of this.registers(hazard, machine, true))
        if (concerns(hazard, key) && isArmed(hazard, state[hazards.length + at], key))
          state[at].set(key, hazard.gap || 1);
    }
    for (let at = 0; at < this.replayed.length; at++) {
      const run = state[2 * hazards.length + at];
      if (kinds.has(this.replayed[at])) for (const key of this.keysInRun(machine)) run.set(key, 1);
      else if (run.size > 0) run.clear();
    }
    if (machine.flow === "call") this.armAll(state);
  }

  private arm(hazard: HazardRule, armed: Map<number, number>, machine: MachineInstruction): void {
    const { kind, groupSize } = hazard.arming as NonNullable<HazardRule["arming"]>;
    if (hazard.dependence === "InAnyCase") armed.set(EVERY, 1);
    if (armed.has(EVERY)) return;
    for (const key of this.kinds.reads(machine, kind)) {
      const group = Math.floor(key / groupSize);
      if (concerns(hazard, key)) armed.set(group >> WORD_SHIFT, (armed.get(group >> WORD_SHIFT) ?? 0) | bitOf(group));
    }
  }

  private age(
    state: UnderWay,
    at: number,
    machine: MachineInstruction,
    kinds: ReadonlySet<string>,
    cycles: number,
  ): void {
    const { dependence, gap, counted, endedBy, remedy } = this.hazards[at];
    const open = state[at];
    const isRemedy = remedy && lastWords(machine, remedy).includes(remedy.operands.at(-1) as string);
    if (isRemedy && dependence === "InAnyCase") state[this.hazards.length + at].clear();
    if (isRemedy || endedBy.some((kind) => kinds.has(kind))) open.clear();
    else if (gap > 0 && kinds.has(counted)) {
      for (const [key, left] of open) {
        if (left > cycles) open.set(key, left - cycles);
        else open.delete(key);
      }
    }
  }

  private breaksRun(state: UnderWay, machine: MachineInstruction): boolean {
    const { kinds } = this.rolesOf(machine.instruction);
    return this.replayed.some((kind, at) => {
      const run = state[2 * this.hazards.length + at];
      if (!kinds.has(kind) || run.size === 0 || ![...run.keys()].some((key) => key % 2 === WRITTEN)) return false;
      const all = new Set([...run.keys(), ...this.keysInRun(machine)]);
      return machine.outputs.length === 0 || [...all].some((key) => all.has(key ^ 1));
    });
  }

  private keysInRun(machine: MachineInstruction): number[] {
    const { kinds } = this;
    return [
      ...kinds.reads(machine).map((key) => 2 * key + READ),
      ...kinds.writes(machine).map((key) => 2 * key + WRITTEN),
    ];
  }

  private armAll(state: UnderWay): void {
    for (const [at, { arming }] of this.hazards.entries())
      if (arming?.byOthers) state[this.hazards.length + at].set(EVERY, 1);
  }

  private rolesOf(spec: InstructionSpec): HazardRoles {
    return (
      this.roles.get(spec) ??
      remember(this.roles, spec, () => {
        const kinds = this.kinds.of(spec);
        const where = (kindOf: (hazard: HazardRule) => string | undefined): number[] =>
          this.hazards.flatMap((hazard, at) => (kinds.has(kindOf(hazard) ?? "") ? at : []));
        return {
          first: where(({ first }) => first),
          second: where(({ second }) => second),
          arming: where(({ arming }) => arming?.kind),
          kinds,
        };
      })
    );
  }
}

function concerns({ banks }: HazardRule, key: number): boolean {
  return key === EVERY || banks.length === 0 || banks.includes(bankOfKey(key));
}

function isArmed({ arming }: HazardRule, armed: ReadonlyMap<number, number>, key: number): boolean {
  if (arming === undefined || armed.has(EVERY)) return true;
  const group = Math.floor(key / arming.groupSize);
  return ((armed.get(group >> WORD_SHIFT) ?? 0) & bitOf(group)) !== 0;
}
