// Gives each group of units its registers, in the order that they start.
import { mapList } from "../../../runtime/match/lists.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Bank, Convention } from "../patterns/tables.ts";
import type { LiveRange, RegisterGroup } from "./groups.ts";

/** The registers of a bank that a function may overwrite. */
export interface Scratch {
  readonly order: readonly number[];
  readonly usable: ReadonlySet<number>;
  readonly highest: number;
}

const byConvention = new WeakMap<Convention, Scratch[]>();

export function scratchOf(convention: Convention, banks: readonly Bank[]): readonly Scratch[] {
  return remember(byConvention, convention, () =>
    banks.map((_, bank) => {
      const order = convention.scratch.flatMap((set) => (set.bank === bank ? set.registers : []));
      return { order, usable: new Set(order), highest: Math.max(-1, ...order) };
    }),
  );
}

/** Takes the first that fit, or with `spreads` those that have been idle longest. Returns the bank that runs out. */
export function assign(
  ranges: readonly LiveRange[],
  fixed: readonly RegisterGroup[],
  scratch: readonly Scratch[],
  spreads: boolean,
): number | undefined {
  const files = mapList(fixed, (group) => new RegisterPool(group, scratch[group.bank]));
  for (const { unit, group, place } of ranges) unit.register = group.isFixed ? place : -1;
  for (const { unit, group } of ranges)
    if (unit.register < 0 && !files[group.bank].take(group, spreads)) return group.bank;
  return undefined;
}

class RegisterPool {
  private readonly fixed: RegisterGroup;
  private readonly scratch: Scratch;
  /** By register, up to the highest that has been taken. */
  private readonly busyUntil: number[] = [];

  constructor(fixed: RegisterGroup, scratch: Scratch) {
    this.fixed = fixed;
    this.scratch = scratch;
  }

  take(group: RegisterGroup, spreads: boolean): boolean {
    const { order } = this.scratch;
    const members = group.members();
    let lowest = members[0].place;
    for (let at = 1; at < members.length; at++) lowest = Math.min(lowest, members[at].place);
    let best: number | undefined;
    let earliest = 0;
    for (let at = 0; at < order.length && earliest >= 0; at++) {
      const base = order[at] - lowest;
      const lastUse = spreads ? this.lastUse(members, base) : -1;
      if (best !== undefined && lastUse >= earliest) continue;
      if ((base - group.remainder) % group.alignment !== 0 || !this.fits(members, base)) continue;
      best = base;
      earliest = lastUse;
    }
    if (best === undefined) return false;
    for (const { unit, place, end } of members) {
      unit.register = best + place;
      while (this.busyUntil.length <= unit.register) this.busyUntil.push(-1);
      this.busyUntil[unit.register] = Math.max(this.busyUntil[unit.register], end);
    }
    return true;
  }

  private fits(members: readonly LiveRange[], base: number): boolean {
    for (let at = 0; at < members.length; at++) {
      const range = members[at];
      const register = base + range.place;
      if (register >= range.below || this.freeFrom(register) > range.start) return false;
      if (!this.fixed.isFree(register, range) || !this.scratch.usable.has(register)) return false;
    }
    return true;
  }

  private lastUse(members: readonly LiveRange[], base: number): number {
    let last = -1;
    for (const { place } of members)
      last = Math.max(last, this.freeFrom(base + place), this.fixed.latestAt(base + place)?.end ?? -1);
    return last;
  }

  private freeFrom(register: number): number {
    return register < this.busyUntil.length ? this.busyUntil[register] : -1;
  }
}
