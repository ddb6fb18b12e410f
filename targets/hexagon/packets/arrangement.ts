// Of the legal orders of a packet, the one that llvm-mc gives. Each slot, from the highest down, goes to the
// instruction that has the fewest other choices.
import { highestBit } from "./bits.js";
import { IS } from "./operation.js";
import type { PacketMember } from "./packet.js";
import { ALL_SLOTS, place } from "./slots.js";

const SLOT_3 = 8;
const SLOT_COUNT = 4;
/** The slots to try for two branches, best first. */
const BRANCH_SLOTS = [
  [8, 4],
  [8, 2],
  [8, 1],
  [4, 2],
  [4, 1],
  [2, 1],
];

/** By set of slots: how many it has, and how strong its claim to one of them is. Few and high slots are strong. */
const SIZES = Uint8Array.from({ length: ALL_SLOTS + 1 }, (_, set) => set.toString(2).replaceAll("0", "").length);
const CLAIMS = SIZES.map((size, set) => (7 - size) * (set & -set));

export class Arrangement {
  /** The first `count` are those to arrange. `settle` leaves them from the highest slot down. */
  instructions: PacketMember[];
  count = 0;
  private sorted: PacketMember[];
  /** Whether the slots allow the order of `sorted`, as they nearly always do. */
  private descends = false;
  private readonly scratch: PacketMember[];
  private kinds = 0;
  private readonly ranks: Int32Array;

  /** `room` is only there to fill the lists. */
  constructor(room: readonly PacketMember[]) {
    this.instructions = [...room];
    this.sorted = [...room];
    this.scratch = [...room];
    this.ranks = new Int32Array(room.length);
  }

  clear(): void {
    this.count = 0;
    this.kinds = 0;
  }

  add(instruction: PacketMember): void {
    this.instructions[this.count++] = instruction;
    this.kinds |= instruction.operation.kinds;
  }

  /** Returns whether they fit in the `free` slots. If not, their order stays. */
  settle(free: number): boolean {
    const { instructions, sorted, count } = this;
    if (count <= 1) return count === 0 || (instructions[0].slots & free) !== 0;
    if (!(this.kinds & (IS.branch | IS.prefersSlot3) ? this.sortPinned(free) : this.sort(free))) return false;
    if (!this.descends) return place({ instructions: sorted, count }, instructions, 0, 0, free);
    this.instructions = sorted;
    this.sorted = instructions;
    return true;
  }

  /** Sorts with two branches, or else the one instruction that prefers slot 3, held to one slot. */
  private sortPinned(free: number): boolean {
    let first: PacketMember | undefined;
    let second: PacketMember | undefined;
    let eager: PacketMember | undefined;
    let eagerCount = 0;
    for (let index = 0; index < this.count; index++) {
      const instruction = this.instructions[index];
      const { kinds } = instruction.operation;
      if (kinds & IS.prefersSlot3 && eagerCount++ === 0) eager = instruction;
      if (kinds & IS.branch && first !== undefined) second = instruction;
      else if (kinds & IS.branch) first = instruction;
    }
    if (first === undefined || second === undefined)
      return (eager && eagerCount === 1 && this.sortWith(eager, SLOT_3, eager, SLOT_3, free)) || this.sort(free);
    for (const [high, low] of BRANCH_SLOTS) if (this.sortWith(first, high, second, low, free)) return true;
    return false;
  }

  private sortWith(first: PacketMember, high: number, second: PacketMember, low: number, free: number): boolean {
    const firstSlots = first.slots;
    const secondSlots = second.slots;
    first.slots &= high;
    second.slots &= low;
    const fits = first.slots !== 0 && second.slots !== 0 && this.sort(free);
    first.slots = firstSlots;
    second.slots = secondSlots;
    return fits;
  }

  /**
   * Fills `sorted`, and returns whether any order fits. Ties go to the claim on an earlier slot, then to fewer choices
   * of pipes and of slots, then to the first written.
   */
  private sort(free: number): boolean {
    const { sorted: instructions, ranks, count } = this;
    for (let index = 0; index < count; index++) {
      instructions[index] = this.instructions[index];
      const { slots, operation } = instructions[index];
      ranks[index] = ((7 - operation.pipeChoices) << 6) | ((7 - SIZES[slots]) << 3) | (7 - index);
    }
    for (let slot = SLOT_COUNT - 1, next = 0; slot > 0 && next < count - 1; slot--) {
      let best = next;
      let claims = 0;
      for (let index = next; index < count; index++) {
        const { slots } = instructions[index];
        const claim = (slots >> slot) & 1 ? CLAIMS[slots] : 0;
        claims |= claim;
        // A claim has six bits, and goes above all that was there.
        ranks[index] |= claim << (9 + 6 * (SLOT_COUNT - 1 - slot));
        if (ranks[index] > ranks[best]) best = index;
      }
      if (claims === 0) continue;
      const winner = instructions[best];
      instructions[best] = instructions[next];
      ranks[best] = ranks[next];
      instructions[next++] = winner;
    }
    let usable = free;
    for (let index = 0, left = free; index < count && usable !== 0; index++) {
      usable = instructions[index].slots & left;
      left &= (1 << highestBit(usable)) - 1;
    }
    this.descends = usable !== 0;
    return this.descends || place(this, this.scratch, 0, 0, free);
  }
}
