// Units whose registers lie at fixed distances from each other. Those at one place in a group never live at once.
import type { Unit } from "./code.ts";

/** Bounds the work of a merge. Past it, a copy is made. */
const MOST_IN_PLACE = 32;
const WIDEST = 32;
export const ANY_REGISTER = 1 << 20;

/** When a unit holds its value: from `start` up to but not including `end`. */
export interface LiveRange {
  readonly unit: Unit;
  readonly start: number;
  end: number;
  group: RegisterGroup;
  place: number;
  /** Its register's number must be lower than this. */
  below: number;
  /** The one that was put at its place before it. */
  next: LiveRange | undefined;
}

export class RegisterGroup {
  readonly bank: number;
  /** In a fixed group, a place is a register's number. */
  readonly isFixed: boolean;
  /** The latest range at each place that has one. */
  heads: LiveRange[] = [];
  /** The register of place 0 leaves `remainder` when divided by `alignment`. */
  alignment: number;
  remainder = 0;

  constructor(bank: number, alignment: number, isFixed = false) {
    this.bank = bank;
    this.alignment = isFixed ? 1 << 16 : alignment;
    this.isFixed = isFixed;
  }

  add(unit: Unit, place: number, start: number, end: number, below = ANY_REGISTER): LiveRange {
    unit.range = { unit, start, end, group: this, place, below, next: undefined };
    this.put(unit.range, place);
    return unit.range;
  }

  put(range: LiveRange, place: number): void {
    const at = this.indexOf(place);
    range.group = this;
    range.place = place;
    range.next = at < this.heads.length ? this.heads[at] : undefined;
    if (this.heads.length === 0) this.heads = [range];
    else this.heads[at] = range;
  }

  remove(range: LiveRange): void {
    const at = this.indexOf(range.place);
    let before = this.heads[at];
    if (before !== range) {
      while (before.next !== range) before = before.next as LiveRange;
      before.next = range.next;
    } else if (range.next) this.heads[at] = range.next;
    else this.heads.splice(at, 1);
  }

  latestAt(place: number): LiveRange | undefined {
    const at = this.indexOf(place);
    return at < this.heads.length ? this.heads[at] : undefined;
  }

  isFree(place: number, { start, end }: LiveRange): boolean {
    for (let other = this.latestAt(place); other; other = other.next)
      if (start < other.end && other.start < end) return false;
    return true;
  }

  /** Oldest first, at each place. */
  members(): LiveRange[] {
    if (this.heads.length === 1 && this.heads[0].next === undefined) return this.heads;
    const members: LiveRange[] = [];
    for (const head of this.heads)
      for (let range: LiveRange | undefined = head; range; range = range.next) members.push(range);
    return members.reverse();
  }

  private indexOf(place: number): number {
    let at = 0;
    while (at < this.heads.length && this.heads[at].place !== place) at++;
    return at;
  }
}

const modulo = (value: number, by: number): number => (value + by * Math.abs(value)) % by;

function countFrom(first: LiveRange | undefined): number {
  let count = 0;
  for (let range = first; range; range = range.next) count++;
  return count;
}

/** Makes `place` of `group` the same register as `range` has, if that breaks nothing. */
export function unite(group: RegisterGroup, place: number, range: LiveRange, usable: ReadonlySet<number>): boolean {
  if (group === range.group) return place === range.place;
  const swap = range.group.isFixed || (!group.isFixed && range.group.heads.length > group.heads.length);
  const kept = swap ? range.group : group;
  const merged = swap ? group : range.group;
  const shift = swap ? range.place - place : place - range.place;
  const remainder = merged.remainder - shift;
  if (modulo(kept.remainder - remainder, Math.min(kept.alignment, merged.alignment)) !== 0) return false;
  for (const head of merged.heads) {
    const at = head.place + shift;
    if (kept.isFixed ? !usable.has(at) : Math.abs(at) > WIDEST) return false;
    if (countFrom(kept.latestAt(at)) + countFrom(head) > MOST_IN_PLACE) return false;
    for (let each: LiveRange | undefined = head; each; each = each.next)
      if (!kept.isFree(at, each) || (kept.isFixed && at >= each.below)) return false;
  }
  if (merged.alignment > kept.alignment) {
    kept.alignment = merged.alignment;
    kept.remainder = modulo(remainder, merged.alignment);
  }
  for (const each of merged.members()) kept.put(each, each.place + shift);
  return true;
}
