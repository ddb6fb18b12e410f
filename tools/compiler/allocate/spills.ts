// Decides where the lifetimes that were split are kept, and which moves join their parts.
import { remember } from "../../../runtime/memo.ts";
import { carriesBank, type MachineEdge } from "../machine/code.ts";
import type { Bank } from "../patterns/tables.ts";
import type { StackFrame } from "../ssa/frame.ts";
import { IN_MEMORY, type Lifetime, type Lifetimes } from "./lifetimes.ts";
import type { ValueMove, ValuePlace } from "./parallel-moves.ts";
import type { Timeline } from "./timeline.ts";

/** Bounds the search for a slot that is free again. */
const MOST_SLOTS_TRIED = 64;

/** Where a lifetime goes from one place to another: before an instruction, or on an edge. */
interface Transition {
  readonly site: number | MachineEdge;
  readonly from: number;
  readonly to: number;
  readonly frequency: number;
}

export class Spills {
  /** By an edge, or by the time of the instruction that they come before. */
  readonly moves = new Map<number | MachineEdge, ValueMove[]>();
  /** Those that are stored once, where they are written. Their slots are right from then on. */
  readonly storedAtOnce = new Set<Lifetime>();
  private readonly timeline: Timeline;
  private readonly banks: readonly Bank[];
  private readonly slots = new Map<Lifetime, ValuePlace>();

  constructor({ all, timeline, banks }: Lifetimes, frame: StackFrame, newSlot: (bank: number) => ValuePlace) {
    this.timeline = timeline;
    this.banks = banks;
    const split = all.filter(({ isSplit }) => isSplit);
    const stored = split.filter(
      ({ recipe, ranges }) => !recipe && ranges.some(({ register }) => register === IN_MEMORY),
    );
    this.giveSlots(stored, frame, newSlot);
    for (const lifetime of split) this.join(lifetime);
  }

  slotOf(lifetime: Lifetime): ValuePlace | undefined {
    return this.slots.get(lifetime);
  }

  storageAt(lifetime: Lifetime, time: number): ValueMove["from"] {
    return this.storageOf(lifetime, lifetime.registerAt(time));
  }

  private storageOf(lifetime: Lifetime, register: number): ValueMove["from"] {
    return register !== IN_MEMORY ? register : (this.slots.get(lifetime) ?? lifetime);
  }

  /** Those at one place of a group share a slot, so that a parameter in memory needs no move. */
  private giveSlots(stored: readonly Lifetime[], frame: StackFrame, newSlot: (bank: number) => ValuePlace): void {
    const sharers = new Map<unknown, Lifetime[]>();
    for (const each of stored) remember(sharers, each.group?.rowAt(each.place) ?? each, () => []).push(each);
    const byBank = new Map<number, { readonly slot: ValuePlace; until: number }[]>();
    const spans = Array.from(sharers.values(), (members) => ({
      members,
      from: members.reduce((least, { writtenAt }) => Math.min(least, writtenAt), this.timeline.end),
      to: members.reduce((most, { ranges }) => Math.max(most, ranges[ranges.length - 1].to), 0),
    }));
    for (const { members, from, to } of spans.sort((a, b) => a.from - b.from)) {
      const { bank } = members[0].unit;
      const taken = remember(byBank, bank, () => []);
      let found = frame.returnsTwice ? undefined : taken.slice(-MOST_SLOTS_TRIED).find(({ until }) => until < from - 1);
      if (found === undefined) {
        found = { slot: newSlot(bank), until: 0 };
        taken.push(found);
      }
      found.until = to;
      for (const each of members) this.slots.set(each, found.slot);
    }
  }

  private join(lifetime: Lifetime): void {
    const transitions = this.transitionsOf(lifetime);
    const stores = transitions.reduce((sum, { to, frequency }) => (to === IN_MEMORY ? sum + frequency : sum), 0);
    const isAtOnce =
      lifetime.ranges[0].register === IN_MEMORY || this.timeline.blockAt(lifetime.writtenAt).frequency <= stores * 1.01;
    if (isAtOnce && this.slots.has(lifetime)) this.storedAtOnce.add(lifetime);
    for (const { site, from, to } of transitions) {
      if (to === IN_MEMORY && (isAtOnce || lifetime.recipe)) continue;
      const move = {
        bank: lifetime.unit.bank,
        from: this.storageOf(lifetime, from),
        to: this.storageOf(lifetime, to) as ValuePlace,
      };
      remember(this.moves, site, () => []).push(move);
    }
  }

  private transitionsOf(lifetime: Lifetime): Transition[] {
    const { timeline } = this;
    const { ranges, writtenAt } = lifetime;
    const found: Transition[] = [];
    for (const [at, { from, to, register }] of ranges.entries()) {
      const first = timeline.blockAt(from);
      if (from > first.start && at > 0 && ranges[at - 1].register !== register)
        found.push({ site: from, from: ranges[at - 1].register, to: register, frequency: first.frequency });
      for (let index = first.index; index < timeline.blocks.length && timeline.blocks[index].start < to; index++) {
        const { start, predecessors } = timeline.blocks[index];
        if (start < from || start === writtenAt) continue;
        for (const edge of predecessors) {
          if (!carriesBank(edge, this.banks[lifetime.unit.bank])) continue;
          const before =
            edge.from.end > from && edge.from.end <= to ? register : lifetime.registerAt(edge.from.end - 1);
          if (before !== register) found.push({ site: edge, from: before, to: register, frequency: edge.frequency });
        }
      }
    }
    return found;
  }
}
