// Lifetimes whose registers lie at fixed distances from each other. Those at one place in a group never live at once.
import { append, NOTHING } from "../../../runtime/match/lists.ts";
import { firstAfter, type Lifetime, type LiveRange } from "./lifetimes.ts";

const WIDEST = 32;

/** The ranges at one place of a group, in order. */
interface GroupRow {
  readonly place: number;
  readonly ranges: LiveRange[];
}

export class RegisterGroup {
  members: readonly Lifetime[] = NOTHING;
  /** The register of place 0 leaves `remainder` when divided by `alignment`. */
  alignment: number;
  remainder = 0;
  rows: readonly GroupRow[] = NOTHING;

  constructor(alignment: number) {
    this.alignment = alignment;
  }

  rowAt(place: number): LiveRange[] | undefined {
    const { rows } = this;
    for (let at = 0; at < rows.length; at++) if (rows[at].place === place) return rows[at].ranges;
    return undefined;
  }

  add(lifetime: Lifetime, place: number): void {
    const { ranges } = lifetime;
    lifetime.group = this;
    lifetime.place = place;
    this.members = append(this.members, lifetime);
    const row = this.rowAt(place);
    if (row === undefined) this.rows = append(this.rows, { place, ranges: ranges.slice() });
    else for (let at = 0; at < ranges.length; at++) row.splice(firstAfter(row, ranges[at].from), 0, ranges[at]);
  }

  /** Takes back a lifetime of one range. */
  remove(lifetime: Lifetime): void {
    const row = this.rowAt(lifetime.place) as LiveRange[];
    row.splice(row.lastIndexOf(lifetime.ranges[0]), 1);
    (this.members as Lifetime[]).splice(this.members.lastIndexOf(lifetime), 1);
  }

  isFree(place: number, ranges: readonly LiveRange[]): boolean {
    const row = this.rowAt(place);
    for (let at = 0; row && at < ranges.length; at++) {
      const next = firstAfter(row, ranges[at].to - 1);
      if (next > 0 && row[next - 1].to > ranges[at].from) return false;
    }
    return true;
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
  const kept = swaps ? other : group;
  const merged = swaps ? group : other;
  const shift = swaps ? lifetime.place - place : place - lifetime.place;
  const remainder = merged.remainder - shift;
  if (modulo(kept.remainder - remainder, Math.min(kept.alignment, merged.alignment)) !== 0) return false;
  for (let at = 0; at < merged.rows.length; at++) {
    const { place: old, ranges } = merged.rows[at];
    if (Math.abs(old + shift) > WIDEST || !kept.isFree(old + shift, ranges)) return false;
  }
  if (merged.alignment > kept.alignment) {
    kept.alignment = merged.alignment;
    kept.remainder = modulo(remainder, merged.alignment);
  }
  const { members } = merged;
  for (let at = 0; at < members.length; at++) kept.add(members[at], members[at].place + shift);
  return true;
}
