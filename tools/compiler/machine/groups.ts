// Units whose registers lie at fixed distances from each other. Those at one place in a group never live at once.
import type { Unit } from "./code.ts";

/** Bounds the work of a merge. Past it, a copy is made. */
const MOST_IN_PLACE = 32;
const WIDEST = 32;
export const ANY_REGISTER = 1 << 20;

/** A unit's life, from `start` up to but not including `end`. */
export interface Life {
  readonly unit: Unit;
  readonly start: number;
  end: number;
  group: Group;
  place: number;
  /** Its register's number must be lower than this. */
  below: number;
  /** The one that was put at its place before it. */
  next: Life | undefined;
}

export class Group {
  readonly bank: number;
  /** In a fixed group, a place is a register's number. */
  readonly isFixed: boolean;
  /** The latest life at each place that has one. */
  heads: Life[] = [];
  /** The register of place 0 leaves `remainder` when divided by `alignment`. */
  alignment: number;
  remainder = 0;

  constructor(bank: number, alignment: number, isFixed = false) {
    this.bank = bank;
    this.alignment = isFixed ? 1 << 16 : alignment;
    this.isFixed = isFixed;
  }

  add(unit: Unit, place: number, start: number, end: number, below = ANY_REGISTER): Life {
    unit.life = { unit, start, end, group: this, place, below, next: undefined };
    this.put(unit.life, place);
    return unit.life;
  }

  put(life: Life, place: number): void {
    const at = this.indexOf(place);
    life.group = this;
    life.place = place;
    life.next = at < this.heads.length ? this.heads[at] : undefined;
    if (this.heads.length === 0) this.heads = [life];
    else this.heads[at] = life;
  }

  remove(life: Life): void {
    const at = this.indexOf(life.place);
    let before = this.heads[at];
    if (before !== life) {
      while (before.next !== life) before = before.next as Life;
      before.next = life.next;
    } else if (life.next) this.heads[at] = life.next;
    else this.heads.splice(at, 1);
  }

  latestAt(place: number): Life | undefined {
    const at = this.indexOf(place);
    return at < this.heads.length ? this.heads[at] : undefined;
  }

  isFree(place: number, { start, end }: Life): boolean {
    for (let other = this.latestAt(place); other; other = other.next)
      if (start < other.end && other.start < end) return false;
    return true;
  }

  /** Oldest first, at each place. */
  members(): Life[] {
    if (this.heads.length === 1 && this.heads[0].next === undefined) return this.heads;
    const members: Life[] = [];
    for (const head of this.heads) for (let life: Life | undefined = head; life; life = life.next) members.push(life);
    return members.reverse();
  }

  private indexOf(place: number): number {
    let at = 0;
    while (at < this.heads.length && this.heads[at].place !== place) at++;
    return at;
  }
}

const modulo = (value: number, by: number): number => (value + by * Math.abs(value)) % by;

function countFrom(first: Life | undefined): number {
  let count = 0;
  for (let life = first; life; life = life.next) count++;
  return count;
}

/** Makes `place` of `group` the same register as `life` has, if that breaks nothing. */
export function unite(group: Group, place: number, life: Life, usable: ReadonlySet<number>): boolean {
  if (group === life.group) return place === life.place;
  const swap = life.group.isFixed || (!group.isFixed && life.group.heads.length > group.heads.length);
  const kept = swap ? life.group : group;
  const merged = swap ? group : life.group;
  const shift = swap ? life.place - place : place - life.place;
  const remainder = merged.remainder - shift;
  if (modulo(kept.remainder - remainder, Math.min(kept.alignment, merged.alignment)) !== 0) return false;
  for (const head of merged.heads) {
    const at = head.place + shift;
    if (kept.isFixed ? !usable.has(at) : Math.abs(at) > WIDEST) return false;
    if (countFrom(kept.latestAt(at)) + countFrom(head) > MOST_IN_PLACE) return false;
    for (let each: Life | undefined = head; each; each = each.next)
      if (!kept.isFree(at, each) || (kept.isFixed && at >= each.below)) return false;
  }
  if (merged.alignment > kept.alignment) {
    kept.alignment = merged.alignment;
    kept.remainder = modulo(remainder, merged.alignment);
  }
  for (const each of merged.members()) kept.put(each, each.place + shift);
  return true;
}
