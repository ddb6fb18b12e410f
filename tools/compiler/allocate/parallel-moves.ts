// Orders moves that are meant to happen at once, between registers and slots on the stack.

import { fail } from "../../../runtime/diagnostics/index.ts";
import { emptyList, mapList } from "../../../runtime/match/lists.ts";
import { I32, typeNamed } from "../../../runtime/match/value-type.ts";
import { treeBuilder } from "../graph/builders.ts";
import {
  fixedUnits,
  isRegisters,
  type MachineInstruction,
  machineInstruction,
  RELOAD,
  SPILL,
} from "../machine/code.ts";
import { findMove, moveInstruction, moveLength } from "../machine/moves.ts";
import type { FunctionFacts } from "../ssa/function.ts";
import { OutOfRegisters } from "./assign.ts";
import type { Lifetime } from "./lifetimes.ts";
import { OPEN, type RegisterPool } from "./register-pool.ts";

/** A register's number, or the complement of an offset in the frame. */
export type ValuePlace = number;

export interface ValueMove {
  readonly bank: number;
  /** A lifetime is made again from its recipe. */
  from: ValuePlace | Lifetime;
  readonly to: ValuePlace;
}

const isRegister = (place: ValueMove["from"]): place is number => typeof place === "number" && place >= 0;
export const isReal = ({ from, to }: ValueMove): boolean => from !== to;
const reads = (move: ValueMove, { bank, to }: ValueMove): boolean => move.from === to && (to < 0 || move.bank === bank);

const copyOfMove = ({ bank, from, to }: ValueMove): ValueMove => ({ bank, from, to });

/** Whether one of the others has yet to read what it would overwrite. */
function isBlocked(move: ValueMove, others: readonly ValueMove[]): boolean {
  for (let at = 0; at < others.length; at++) if (reads(others[at], move)) return true;
  return false;
}

export class MoveSequencer {
  /** For the checker: the value that each last instruction of a recipe makes. */
  readonly remade = new Map<MachineInstruction, Lifetime>();
  private readonly facts: FunctionFacts;
  private readonly pools: readonly RegisterPool[];
  private readonly emergencySlots = new Map<string, ValuePlace>();
  private code: MachineInstruction[] = [];
  private times: readonly number[] = [];
  private busy: ValueMove[] = [];

  constructor(facts: FunctionFacts, pools: readonly RegisterPool[]) {
    this.facts = facts;
    this.pools = pools;
  }

  newSlot(bank: number): ValuePlace {
    const { frame, patterns } = this.facts;
    if (!frame.spillRule(bank) && !frame.spillsToLanes(bank)) throw new OutOfRegisters(patterns.table.banks[bank].name);
    return ~frame.addSpillSlot(bank);
  }

  /** Adds the instructions to `code`. A register that is free at the two times may be overwritten. */
  sequence(moves: readonly ValueMove[], before: number, after: number, code: MachineInstruction[]): void {
    if (!moves.some(isReal)) return;
    this.code = code;
    this.times = [before, after];
    this.busy = mapList(moves, copyOfMove);
    this.order(moves);
  }

  private order(moves: readonly ValueMove[]): void {
    const pending = moves.filter(isReal);
    while (pending.length > 0) {
      let at = 0;
      while (at < pending.length && isBlocked(pending[at], pending)) at++;
      if (at === pending.length) {
        this.breakCycle(pending, moves.length);
        continue;
      }
      const next = pending[at];
      const second = pending.length > 1 ? this.movePair(next, pending) : undefined;
      if (second === undefined) this.move(next);
      let count = 0;
      for (let index = 0; index < pending.length; index++)
        if (pending[index] !== next && pending[index] !== second) pending[count++] = pending[index];
      while (pending.length > count) pending.pop();
    }
  }

  /** Only cycles are left, and any that was broken before is done, so what saved its value is free again. */
  private breakCycle(pending: readonly ValueMove[], count: number): void {
    this.busy.length = count;
    const [blocked] = pending;
    const { bank, from } = pending.find((move) => reads(move, blocked)) as ValueMove;
    const saved = { bank, from, to: this.spare(bank) ?? this.emergencySlot(bank, "cycle") };
    this.move(saved);
    this.busy.push(saved);
    for (const move of pending) if (reads(move, blocked)) move.from = saved.to;
  }

  private movePair(first: ValueMove, pending: readonly ValueMove[]): ValueMove | undefined {
    const { patterns } = this.facts;
    const { bank, from, to } = first;
    if (!isRegister(from) || to < 0 || from % 2 !== to % 2) return undefined;
    const double = patterns.processor.moves.find(
      (move) => move.from === bank && move.to === bank && moveLength(patterns, move) === 2,
    );
    const second =
      double &&
      pending.find(
        (move) => move.bank === bank && move.from === (from ^ 1) && move.to === (to ^ 1) && !isBlocked(move, pending),
      );
    if (second)
      this.code.push(moveInstruction(patterns, double, fixedUnits(bank, from & ~1, 2), fixedUnits(bank, to & ~1, 2)));
    return second;
  }

  private move({ bank, from, to }: ValueMove): void {
    if (to < 0 && isRegister(from)) this.access(SPILL, bank, from, to);
    else if (to < 0) {
      this.withRegister(bank, (register) => {
        this.move({ bank, from, to: register });
        this.access(SPILL, bank, register, to);
      });
    } else if (typeof from !== "number") this.remake(from, to);
    else if (from < 0) this.access(RELOAD, bank, to, from);
    else this.transfer(bank, from, bank, to);
  }

  private transfer(fromBank: number, from: number, toBank: number, to: number, type?: string): void {
    const { patterns } = this.facts;
    const { banks } = patterns.table;
    const move =
      findMove(patterns, fromBank, toBank, type === undefined ? undefined : typeNamed(type)) ??
      fail(
        `the description has no Move ${fromBank === toBank ? "within" : `from ${banks[fromBank].name} to`} ${banks[toBank].name}`,
      );
    this.code.push(moveInstruction(patterns, move, fixedUnits(fromBank, from, 1), fixedUnits(toBank, to, 1)));
  }

  private remake(lifetime: Lifetime, register: number): void {
    const units = fixedUnits(lifetime.unit.bank, register, 1);
    for (const each of lifetime.recipe ?? []) {
      const inputs = mapList(each.inputs, (input) => (isRegisters(input) && input[0].register < 0 ? units : input));
      this.code.push(machineInstruction(each.instruction, [units], inputs, each.origin));
    }
    this.remade.set(this.code[this.code.length - 1], lifetime);
  }

  private access(kind: typeof SPILL, bank: number, register: number, slot: ValuePlace): void {
    const { through = bank, movedAs } = this.facts.frame.spillRule(bank) ?? {};
    if (through !== bank) {
      this.withRegister(through, (other) => {
        if (kind === SPILL) this.transfer(bank, register, through, other, movedAs);
        this.access(kind, through, other, slot);
        if (kind === RELOAD) this.transfer(through, other, bank, register, movedAs);
      });
      return;
    }
    const units = fixedUnits(bank, register, 1);
    const offset = treeBuilder.constant(I32, BigInt(~slot));
    this.code.push(
      machineInstruction(
        kind,
        kind === SPILL ? emptyList() : [units],
        kind === SPILL ? [offset, units] : [offset],
        `a ${kind.name}`,
        true,
      ),
    );
  }

  /** Lends a register. If none is free, one is kept on the stack meanwhile. */
  private withRegister(bank: number, use: (register: number) => void): void {
    const spare = this.spare(bank);
    const register = spare ?? this.pools[bank].first;
    const slot = spare === undefined ? this.emergencySlot(bank, "loan") : undefined;
    if (slot !== undefined) this.access(SPILL, bank, register, slot);
    use(register);
    if (slot !== undefined) this.access(RELOAD, bank, register, slot);
  }

  private spare(bank: number): number | undefined {
    const pool = this.pools[bank];
    return pool.order.find(
      (register) =>
        pool.status[register] === OPEN &&
        this.times.every((time) => pool.isFree(register, time, time + 1)) &&
        !this.busy.some((move) => move.bank === bank && (move.from === register || move.to === register)),
    );
  }

  private emergencySlot(bank: number, purpose: string): ValuePlace {
    const key = `${bank} ${purpose}`;
    if (!this.emergencySlots.has(key)) this.emergencySlots.set(key, this.newSlot(bank));
    return this.emergencySlots.get(key) as ValuePlace;
  }
}
