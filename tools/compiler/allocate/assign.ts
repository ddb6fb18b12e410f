// Gives bundles their registers. One that finds none takes those of lighter bundles, or is split.
import { appendAll, emptyList, NOTHING } from "../../../runtime/match/lists.ts";
import { Bundle, split } from "./bundles.ts";
import { IN_MEMORY, type Lifetime, type Lifetimes, type LiveRange } from "./lifetimes.ts";
import { OPEN, type RegisterPool, UNSAVED } from "./register-pool.ts";
import type { Timeline } from "./timeline.ts";

/** The first use of a preserved register costs a store and a load. */
const SAVING_COST = 2;

/** Thrown with the name of the bank that has too few registers. */
export class OutOfRegisters extends Error {}

const widthOf = ({ group }: Bundle): number => group?.rows.length ?? 1;

/** With those of its group, in a list that splitting does not change. */
function rangesOf({ group, ranges }: Lifetime): readonly LiveRange[] {
  if (group === undefined) return ranges.length === 1 ? ranges : ranges.slice();
  let all: readonly LiveRange[] = NOTHING;
  for (let at = 0; at < group.members.length; at++) all = appendAll(all, group.members[at].ranges);
  return all;
}

export class Assigner {
  private readonly lifetimes: Lifetimes;
  private readonly timeline: Timeline;
  private readonly pools: readonly RegisterPool[];
  private readonly spreads: boolean;

  /** With `spreads`, a bundle takes the registers that have been idle longest, and not the first that fit. */
  constructor(lifetimes: Lifetimes, pools: readonly RegisterPool[], spreads: boolean) {
    this.lifetimes = lifetimes;
    this.timeline = lifetimes.timeline;
    this.pools = pools;
    this.spreads = spreads;
    for (let bank = 0; bank < pools.length; bank++) {
      const ranges = lifetimes.reserved[bank];
      for (let at = 0; at < ranges.length; at++) pools[bank].add(ranges[at]);
    }
  }

  /** Returns the bundles that have found no registers. */
  assignWhole(): Bundle[] {
    const { timeline } = this;
    const { all } = this.lifetimes;
    const bundles = emptyList<Bundle>();
    for (let at = 0; at < all.length; at++) {
      const { group, ranges } = all[at];
      if (ranges.length > 0 && (group === undefined || group.members[0] === all[at]))
        bundles.push(new Bundle(rangesOf(all[at]), timeline));
    }
    // Where two hints clash, that of the longer run of registers saves more copies.
    const hinted = bundles.filter(({ hint }) => hint !== undefined).sort((a, b) => widthOf(b) - widthOf(a));
    for (let at = 0; at < hinted.length; at++) this.takeHint(hinted[at]);
    const global = emptyList<Bundle>();
    const local = emptyList<Bundle>();
    for (let at = 0; at < bundles.length; at++) {
      const { ranges, start, end } = bundles[at];
      if (ranges[0].register === IN_MEMORY) (end <= timeline.blockAt(start).end ? local : global).push(bundles[at]);
    }
    // Long ones are the hardest to place. Within a block, the order of their starts needs the fewest registers.
    global.sort((a, b) => b.size - a.size);
    local.sort((a, b) => a.start - b.start);
    return global.concat(local).filter((bundle) => !this.takeFree(bundle));
  }

  /** Returns the bank that has too few registers for one instruction, if there is one. */
  settle(queue: Bundle[]): number | undefined {
    queue.sort((a, b) => b.weight - a.weight);
    for (let next = 0; next < queue.length; next++) {
      const bundle = queue[next];
      if (this.takeHint(bundle) || this.takeFree(bundle) || this.evict(bundle, queue)) continue;
      if (!bundle.canSplit) return bundle.bank;
      for (const part of split(bundle, this.timeline)) queue.push(part);
    }
    for (const lifetime of queue.length > 0 ? this.lifetimes.all.filter(({ isSplit }) => isSplit) : [])
      lifetime.ranges = lifetime.ranges.filter(({ from, to }) => from < to).sort((a, b) => a.from - b.from);
    return undefined;
  }

  private takeHint(bundle: Bundle): boolean {
    return bundle.hint !== undefined && this.fits(bundle, bundle.hint) && this.take(bundle, bundle.hint);
  }

  private takeFree(bundle: Bundle): boolean {
    const { order, scratchCount, lastUsed } = this.pools[bundle.bank];
    let best: number | undefined;
    let earliest = 0;
    for (let at = 0; at < order.length; at++) {
      if (best !== undefined && (earliest === 0 || at >= scratchCount)) break;
      const base = order[at] - bundle.lowestPlace;
      let used = 0;
      for (let index = 0; this.spreads && index < bundle.ranges.length; index++)
        used = Math.max(used, lastUsed[base + (bundle.ranges[index].lifetime as Lifetime).place] ?? 0);
      if ((best !== undefined && used >= earliest) || !this.fits(bundle, base)) continue;
      best = base;
      earliest = used;
    }
    return best !== undefined && this.take(bundle, best);
  }

  private evict(bundle: Bundle, queue: Bundle[]): boolean {
    const pool = this.pools[bundle.bank];
    let best: { base: number; losers: Set<Bundle> } | undefined;
    let limit = bundle.weight;
    const losers: Bundle[] = [];
    const yields = ({ bundle: other }: LiveRange): boolean =>
      other !== undefined && other.weight < limit && losers.push(other) > 0;
    for (const register of pool.order) {
      const base = register - bundle.lowestPlace;
      losers.length = 0;
      if (!this.fits(bundle, base, yields)) continue;
      best = { base, losers: new Set(losers) };
      limit = 0;
      for (const { weight } of losers) limit = Math.max(limit, weight);
    }
    if (best === undefined) return false;
    for (const loser of best.losers) {
      for (const range of loser.ranges) {
        pool.remove(range);
        range.register = IN_MEMORY;
      }
      queue.push(loser);
    }
    return this.take(bundle, best.base);
  }

  private fits({ bank, group, ranges, cost }: Bundle, base: number, allows?: (other: LiveRange) => boolean): boolean {
    if (group && (base - group.remainder) % group.alignment !== 0) return false;
    const pool = this.pools[bank];
    for (let at = 0; at < ranges.length; at++) {
      const { from, to } = ranges[at];
      const { place, below } = ranges[at].lifetime as Lifetime;
      const register = base + place;
      const status = register >= 0 && register < pool.status.length ? pool.status[register] : undefined;
      if (register >= below || (status !== OPEN && (status !== UNSAVED || cost <= SAVING_COST))) return false;
      if (pool.clobbered[register] === 1 && this.timeline.hasCall(from, to)) return false;
      if (!pool.isFree(register, from, to, allows)) return false;
    }
    return true;
  }

  private take({ bank, ranges }: Bundle, base: number): true {
    for (let at = 0; at < ranges.length; at++) {
      const range = ranges[at];
      range.register = base + (range.lifetime as Lifetime).place;
      this.pools[bank].add(range);
    }
    return true;
  }
}
