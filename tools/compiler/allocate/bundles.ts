// Ranges that get their registers together, and how such a bundle is split when it finds none.
import { append } from "../../../runtime/match/lists.ts";
import type { NaturalLoop } from "../ssa/blocks.ts";
import type { RegisterGroup } from "./groups.ts";
import { type Lifetime, LiveRange, NEEDS_REGISTER, PASSED_ON } from "./lifetimes.ts";
import type { Timeline } from "./timeline.ts";

/** Added to a size, so that a few instructions more or less do not decide between two short bundles. */
const LEAST_SIZE = 50;
/** In place of a depth, for the uses in a stretch of code that has no call and no loop. */
const CLUSTER = -1;
const ONE_INSTRUCTION = -2;

export class Bundle {
  readonly ranges: readonly LiveRange[];
  readonly bank: number;
  readonly group: RegisterGroup | undefined;
  /** How many loops deep it has been split. */
  readonly depth: number;
  /** How many instructions would run if it were in memory, and that for each unit of its size. */
  cost = 0;
  weight = 0;
  size = 0;
  start = 1 << 30;
  end = 0;
  lowestPlace = 1 << 30;
  /** The register for place 0 that saves the most copies. */
  hint: number | undefined = undefined;

  constructor(ranges: readonly LiveRange[], timeline: Timeline, depth = 0) {
    const { unit, group } = ranges[0].lifetime as Lifetime;
    this.ranges = ranges;
    this.bank = unit.bank;
    this.group = group;
    this.depth = depth;
    let saved = 0;
    for (let index = 0; index < ranges.length; index++) {
      const range = ranges[index];
      const { from, to } = range;
      const lifetime = range.lifetime as Lifetime;
      const { uses, needs, recipe, place } = lifetime;
      range.bundle = this;
      this.size += to - from;
      this.start = Math.min(this.start, from);
      this.end = Math.max(this.end, to);
      this.lowestPlace = Math.min(this.lowestPlace, place);
      for (
        let at = from === lifetime.writtenAt ? 0 : lifetime.firstUseFrom(from);
        at < uses.length && uses[at] < to;
        at++
      ) {
        if (needs[at] === PASSED_ON) continue;
        const { frequency } = timeline.blockAt(uses[at]);
        // A copy of a value that has a recipe is replaced by the recipe.
        this.cost +=
          frequency * (recipe === undefined ? 1 : at === 0 ? -recipe.length : recipe.length - (needs[at] >= 0 ? 1 : 0));
        if (needs[at] < 0 || frequency <= saved) continue;
        saved = frequency;
        this.hint = needs[at] - place;
      }
    }
    if (depth === ONE_INSTRUCTION) this.cost = Number.POSITIVE_INFINITY;
    this.weight = Math.max(0, this.cost) / (this.size + LEAST_SIZE);
  }

  get canSplit(): boolean {
    return this.depth !== ONE_INSTRUCTION;
  }
}

interface TimedUse {
  /** Of its instruction's reads. */
  readonly time: number;
  readonly needsRegister: boolean;
}

/** The part of a bundle's time that is to try for registers again. Its ends are even, so it has whole instructions. */
interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly depth: number;
}

/** What is in none of the new bundles is in memory. */
export function split(bundle: Bundle, timeline: Timeline): Bundle[] {
  const uses = usesOf(bundle);
  const stretches = bundle.depth === CLUSTER ? halvesOf(uses) : loopsAndClusters(uses, bundle.depth + 1, timeline);
  const parts = stretches.map((): LiveRange[] => []);
  let first = 0;
  for (const range of bundle.ranges.toSorted((a, b) => a.from - b.from)) {
    const lifetime = range.lifetime as Lifetime;
    let { from } = range;
    const cut = (to: number): LiveRange => {
      lifetime.ranges = append(lifetime.ranges, new LiveRange(lifetime, from, to));
      from = to;
      return lifetime.ranges[lifetime.ranges.length - 1];
    };
    while (first < stretches.length && stretches[first].to <= from) first++;
    for (let at = first; at < stretches.length && stretches[at].from < range.to; at++) {
      const stretch = stretches[at];
      if (stretch.from > from) cut(stretch.from);
      const part = cut(Math.min(stretch.to, range.to));
      if (stretch.depth >= 0 || needsRegister(part)) parts[at].push(part);
    }
    if (from < range.to) cut(range.to);
    range.to = range.from;
    lifetime.isSplit = true;
  }
  return parts.flatMap((ranges, at) => (ranges.length > 0 ? new Bundle(ranges, timeline, stretches[at].depth) : []));
}

/** The write of a value that has a recipe can be left out. */
function firstUseIn({ lifetime, from }: LiveRange): number {
  return Math.max((lifetime as Lifetime).firstUseFrom(from), lifetime?.recipe ? 1 : 0);
}

function needsRegister(range: LiveRange): boolean {
  const { uses, needs } = range.lifetime as Lifetime;
  for (let at = firstUseIn(range); at < uses.length && uses[at] < range.to; at++)
    if (needs[at] === NEEDS_REGISTER) return true;
  return false;
}

function usesOf({ ranges }: Bundle): TimedUse[] {
  const found: TimedUse[] = [];
  for (const range of ranges) {
    const { uses, needs } = range.lifetime as Lifetime;
    for (let at = firstUseIn(range); at < uses.length && uses[at] < range.to; at++)
      if (needs[at] !== PASSED_ON) found.push({ time: uses[at] & ~1, needsRegister: needs[at] === NEEDS_REGISTER });
  }
  return found.sort((a, b) => a.time - b.time);
}

function clusterOf(uses: readonly TimedUse[]): Stretch[] {
  if (!uses.some((use) => use.needsRegister)) return [];
  const [from, to] = [uses[0].time, uses[uses.length - 1].time + 2];
  return [{ from, to, depth: to - from === 2 ? ONE_INSTRUCTION : CLUSTER }];
}

/** Parts them at the longest gap that is not near an end. */
function halvesOf(uses: readonly TimedUse[]): Stretch[] {
  const gapBefore = (at: number): number =>
    (uses[at].time - uses[at - 1].time) * (Math.min(at, uses.length - at) * 4 >= uses.length ? 1 : 1e-9);
  let best = 0;
  for (let at = 1; at < uses.length; at++) if (gapBefore(at) > (best > 0 ? gapBefore(best) : 0)) best = at;
  return [...clusterOf(uses.slice(0, best)), ...clusterOf(uses.slice(best))];
}

function loopsAndClusters(uses: readonly TimedUse[], depth: number, timeline: Timeline): Stretch[] {
  const stretches: Stretch[] = [];
  for (let first = 0, next = 1; first < uses.length; first = next++) {
    const loop = loopAt(timeline.blockAt(uses[first].time).loop, depth);
    if (loop) {
      const [from, to] = timeline.extentOf(loop);
      while (next < uses.length && uses[next].time < to) next++;
      stretches.push({ from, to, depth });
    } else {
      while (next < uses.length && runsOn(timeline, uses[next - 1].time, uses[next].time)) next++;
      stretches.push(...clusterOf(uses.slice(first, next)));
    }
  }
  return stretches;
}

function loopAt(innermost: NaturalLoop | undefined, depth: number): NaturalLoop | undefined {
  let loop = innermost;
  while (loop && loop.depth > depth) loop = loop.parent;
  return loop?.depth === depth ? loop : undefined;
}

const MOST_BLOCKS_BETWEEN = 6;

/** Whether the code between two times has no call, and is entered only through the first. */
function runsOn(timeline: Timeline, from: number, to: number): boolean {
  const [first, last] = [timeline.blockAt(from), timeline.blockAt(to)];
  if (timeline.hasCall(from, to) || last.index - first.index > MOST_BLOCKS_BETWEEN) return false;
  for (let index = first.index + 1; index <= last.index; index++) {
    const { predecessors, loop } = timeline.blocks[index];
    if (loop !== first.loop || predecessors.some((edge) => edge.from.index < first.index || edge.from.index >= index))
      return false;
  }
  return true;
}
