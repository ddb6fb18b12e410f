// Lifetimes whose registers lie at fixed distances from each other. Those at one place in a group never live at once.
import { firstAfter, type Lifetime, type LiveRange } from "./lifetimes.ts";

const WIDEST = 32;

export class RegisterGroup {
  readonly members: Lifetime[] = [];
  /** The register of place 0 leaves `remainder` when divided by `alignment`. */
  alignment: number;
  remainder = 0;
  /** By place, in order. */
  readonly ranges = new Map<number, LiveRange[]>();

  constructor(alignment: number) {
    this.alignment = alignment;
  }

  add(lifetime: Lifetime, place: number): void {
    lifetime.group = this;
    lifetime.place = place;
    this.members.push(lifetime);
    const row = this.ranges.get(place);
    if (row === undefined) this.ranges.set(place, lifetime.ranges.slice());
    else for (const range of lifetime.ranges) row.splice(firstAfter(row, range.from), 0, range);
  }

  /** Takes back a lifetime of one range. */
  remove(lifetime: Lifetime): void {
    const row = this.ranges.get(lifetime.place) as LiveRange[];
    row.splice(row.lastIndexOf(lifetime.ranges[0]), 1);
    this.members.splice(this.members.lastIndexOf(lifetime), 1);
  }

  isFree(place: number, { from, to }: LiveRange): boolean {
    const row = this.ranges.get(place);
    if (row === undefined) return true;
    const next = firstAfter(row, to - 1);
    return next === 0 || row[next - 1].to <= from;
  }
}

export function groupOf(lifetime: Lifetime): RegisterGroup {
  if (lifetime.group === undefined) new RegisterGroup(1).add(lifetime, 0);
  return lifetime.group as RegisterGroup;
}

const modulo = (value: number, by: number): number => ((value % by) + by) % by;

/** Makes `place` of `group` the same register as a lifetime has, if that breaks nothing. */
export function unite(group: RegisterGroup, place: number, lifetime: Lifetime): boolean {
  const other = groupOf(lifetime);
  if (group === other) return place === lifetime.place;
  const swaps = other.members.length > group.members.length;
  const [kept, merged] = swaps ? [other, group] : [group, other];
  const shift = swaps ? lifetime.place - place : place - lifetime.place;
  const remainder = merged.remainder - shift;
  if (modulo(kept.remainder - remainder, Math.min(kept.alignment, merged.alignment)) !== 0) return false;
  for (const [at, row] of merged.ranges)
    if (Math.abs(at + shift) > WIDEST || !row.every((range) => kept.isFree(at + shift, range))) return false;
  if (merged.alignment > kept.alignment) {
    kept.alignment = merged.alignment;
    kept.remainder = modulo(remainder, merged.alignment);
  }
  for (const member of merged.members) kept.add(member, member.place + shift);
  return true;
}
