// Which ranges have the registers of one bank.
import { remember } from "../../../runtime/memo.ts";
import type { Convention, Passing } from "../patterns/tables.ts";
import type { LiveRange } from "./lifetimes.ts";

/** Ranges are filed under each period of 64 times that they touch, so a search does not grow with the function. */
const PERIOD_BITS = 6;

/** What a convention lets a function do with a bank's registers. */
export interface Allocatable {
  /** Those that it may overwrite, and then those that it must put back. */
  readonly order: readonly number[];
  readonly scratch: ReadonlySet<number>;
}

const byConvention = new WeakMap<Convention, Allocatable[]>();

export function allocatable(convention: Convention, bank: number): Allocatable {
  const known = remember(byConvention, convention, (): Allocatable[] => []);
  const within = (sets: readonly Passing[]): number[] =>
    sets.flatMap((set) => (set.bank === bank ? set.registers : []));
  known[bank] ??= {
    order: within([...convention.scratch, ...convention.preserved]),
    scratch: new Set(within(convention.scratch)),
  };
  return known[bank];
}

/** What a register is to one function. */
export const UNUSABLE = 0;
export const OPEN = 1;
/** Its old value would have to be saved first. */
export const UNSAVED = 2;

export class RegisterPool {
  readonly order: readonly number[];
  readonly scratchCount: number;
  readonly status: Uint8Array;
  /** 1 for those that a call may overwrite. */
  readonly clobbered: Uint8Array;
  /** The end of the latest range that each has had. */
  readonly lastUsed: Int32Array;
  private readonly periods: (LiveRange[] | undefined)[][] = [];

  constructor({ order, scratch }: Allocatable, called: readonly Allocatable[]) {
    const count = Math.max(-1, ...order) + 1;
    this.order = order;
    this.scratchCount = scratch.size;
    this.status = new Uint8Array(count);
    this.clobbered = new Uint8Array(count);
    this.lastUsed = new Int32Array(count);
    for (let at = 0; at < order.length; at++) this.status[order[at]] = at < scratch.size ? OPEN : UNSAVED;
    for (const callee of called) for (const register of callee.scratch) this.clobbered[register] = 1;
  }

  get first(): number {
    return this.order.find((register) => this.status[register] === OPEN) as number;
  }

  /** The preserved registers that have been used. */
  get saved(): number[] {
    return this.order
      .slice(this.scratchCount)
      .filter((register) => this.status[register] === OPEN || this.clobbered[register] === 1);
  }

  add(range: LiveRange): void {
    const { register, from, to } = range;
    while (this.periods.length <= register) this.periods.push([]);
    const periods = this.periods[register];
    const last = (to - 1) >> PERIOD_BITS;
    while (periods.length <= last) periods.push(undefined);
    for (let period = from >> PERIOD_BITS; period <= last; period++) {
      const ranges = periods[period];
      if (ranges) ranges.push(range);
      else periods[period] = [range];
    }
    if (this.status[register] === UNSAVED && range.lifetime) this.status[register] = OPEN;
    this.lastUsed[register] = Math.max(this.lastUsed[register], to);
  }

  remove(range: LiveRange): void {
    for (let period = range.from >> PERIOD_BITS; period <= (range.to - 1) >> PERIOD_BITS; period++) {
      const ranges = this.periods[range.register][period] as LiveRange[];
      ranges.splice(ranges.indexOf(range), 1);
    }
  }

  /** Whether nothing has a register between two times, or nothing that `allows` refuses. */
  isFree(register: number, from: number, to: number, allows?: (other: LiveRange) => boolean): boolean {
    if (register >= this.periods.length) return true;
    const periods = this.periods[register];
    const last = Math.min((to - 1) >> PERIOD_BITS, periods.length - 1);
    for (let period = from >> PERIOD_BITS; period <= last; period++) {
      const ranges = periods[period];
      for (let at = ranges ? ranges.length - 1 : -1; at >= 0; at--) {
        const other = (ranges as LiveRange[])[at];
        if (other.from < to && from < other.to && !allows?.(other)) return false;
      }
    }
    return true;
  }
}
