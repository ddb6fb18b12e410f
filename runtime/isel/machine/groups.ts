// Units whose registers lie at fixed distances from each other. Those at one place in a group never live at once.
import type { Unit } from "./code.ts";

/** Bounds the work of a merge. Past it, a copy is made. */
const MOST_IN_PLACE = 32;
const WIDEST = 32;

/** A unit's life, from `start` up to but not including `end`. */
export interface Life {
  readonly unit: Unit;
  start: number;
  end: number;
  group: Group;
  place: number;
  /** Its register's number must be lower than this. */
  below: number;
}

export class Group {
  readonly bank: number;
  /** In a fixed group, a place is a register's number. */
  readonly isFixed: boolean;
  readonly places = new Map<number, Life[]>();
  /** The register of place 0 leaves `remainder` when divided by `alignment`. */
  alignment: number;
  remainder = 0;

  constructor(bank: number, alignment: number, isFixed = false) {
    this.bank = bank;
    this.alignment = isFixed ? 1 << 16 : alignment;
    this.isFixed = isFixed;
  }

  add(unit: Unit, place: number, start: number, end: number): Life {
    const life = { unit, start, end, group: this, place, below: Infinity };
    this.put(life, place);
    return life;
  }

  put(life: Life, place: number): void {
    life.group = this;
    life.place = place;
    this.places.set(place, [...(this.places.get(place) ?? []), life]);
  }

  remove(life: Life): void {
    this.places.set(life.place, this.places.get(life.place)?.filter((other) => other !== life) ?? []);
  }

  isFree(place: number, { start, end }: Life): boolean {
    return (this.places.get(place) ?? []).every((other) => other.end <= start || end <= other.start);
  }
}

const modulo = (value: number, by: number): number => ((value % by) + by) % by;

/** Makes `place` of `group` the same register as `life` has, if that breaks nothing. */
export function unite(group: Group, place: number, life: Life, isUsable: (register: number) => boolean): boolean {
  if (group === life.group) return place === life.place;
  const swap = life.group.isFixed || (!group.isFixed && life.group.places.size > group.places.size);
  const [kept, merged] = swap ? [life.group, group] : [group, life.group];
  const shift = swap ? life.place - place : place - life.place;
  const remainder = merged.remainder - shift;
  if (modulo(kept.remainder - remainder, Math.min(kept.alignment, merged.alignment)) !== 0) return false;
  for (const [at, lives] of merged.places) {
    const present = kept.places.get(at + shift)?.length ?? 0;
    if (kept.isFixed ? lives.length > 0 && !isUsable(at + shift) : Math.abs(at + shift) > WIDEST) return false;
    if (present + lives.length > MOST_IN_PLACE && lives.length > 0) return false;
    if (!lives.every((each) => kept.isFree(at + shift, each) && !(kept.isFixed && at + shift >= each.below)))
      return false;
  }
  if (merged.alignment > kept.alignment) {
    kept.alignment = merged.alignment;
    kept.remainder = modulo(remainder, merged.alignment);
  }
  for (const [at, lives] of merged.places) for (const each of lives) kept.put(each, at + shift);
  return true;
}
