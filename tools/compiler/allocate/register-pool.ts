// Which ranges have the registers of one bank.
import { append, emptyList, NOTHING } from "../../../runtime/match/lists.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Convention, Passing } from "../patterns/tables.ts";
import type { LiveRange } from "./lifetimes.ts";

/** Ranges are filed under each period of 64 times that they touch, so a search does not grow with the function. */
const PERIOD_BITS = 6;

/** What a convention lets a function do with a bank's registers. */
export interface Allocatable {
  /** Those that it may overwrite, and then those that it must put back. */
  readonly order: readonly number[];
  readonly scratchCount: number;
  /** By register, as a function starts. */
  readonly status: Uint8Array;
}

const byConvention = new WeakMap<Convention, Allocatable[]>();

export function allocatable(convention: Convention, bank: number): Allocatable {
  const known = remember(byConvention, convention, (): Allocatable[] => []);
  known[bank] ??= findAllocatable(convention, bank);
  return known[bank];
}

export function scratchOf({ order, scratchCount }: Allocatable): number[] {
  return order.slice(0, scratchCount);
}

function findAllocatable({ scratch, preserved }: Convention, bank: number): Allocatable {
  const within = (sets: readonly Passing[]): number[] =>
    sets.flatMap((set) => (set.bank === bank ? set.registers : []));
  const order = within([...scratch, ...preserved]);
  const scratchCount = within(scratch).length;
  const status = new Uint8Array(Math.max(-1, ...order) + 1);
  for (const [at, register] of order.entries()) status[register] = at < scratchCount ? OPEN : UNSAVED;
  return { order, scratchCount, status };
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
  private readonly periods: (readonly LiveRange[])[][] = emptyList();

  constructor({ order, scratchCount, status }: Allocatable, called: readonly Allocatable[]) {
    this.order = order;
    this.scratchCount = scratchCount;
    this.status = status.slice();
    this.clobbered = new Uint8Array(status.length);
    this.lastUsed = new Int32Array(status.length);
    for (const callee of called) for (const register of scratchOf(callee)) this.clobbered[register] = 1;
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
    while (this.periods.length <= register) this.periods.push(emptyList());
    const periods = this.periods[register];
    const last = (to - 1) >> PERIOD_BITS;
    while (periods.length <= last) periods.push(NOTHING);
    for (let period = from >> PERIOD_BITS; period <= last; period++) periods[period] = append(periods[period], range);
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
      for (let at = ranges.length - 1; at >= 0; at--) {
        const other = ranges[at];
        if (other.from < to && from < other.to && !allows?.(other)) return false;
      }
    }
    return true;
  }
}
