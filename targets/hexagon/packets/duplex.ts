// Finds the two instructions of a packet that llvm-mc would make share a word.
import type { Input } from "tdgen/runtime";
import type { Arrangement } from "./arrangement.js";
import type { Catalog } from "./catalog.js";
import { IS } from "./operation.js";
import { MOST_INSTRUCTIONS, PacketMember } from "./packet.js";
import type { PacketReader } from "./reader.js";
import { ALL_SLOTS, SLOT_0, SLOT_1 } from "./slots.js";

const MEMORY = IS.load | IS.store;
/** What a duplex leaves to the others. */
export const UPPER_SLOTS = ALL_SLOTS & ~(SLOT_0 | SLOT_1);

export class DuplexFinder {
  // The duplex last found.
  high: PacketMember;
  low: PacketMember;
  duplexClass = -1;
  private readonly catalog: Catalog;
  private readonly reader: PacketReader;
  /** By instruction: what it would be as a half, and the number of its word. */
  private readonly halves: readonly PacketMember[];
  private readonly positions = new Int32Array(MOST_INSTRUCTIONS);

  constructor(catalog: Catalog, reader: PacketReader) {
    this.catalog = catalog;
    this.reader = reader;
    this.halves = Array.from(this.positions, () => new PacketMember(catalog.nop));
    [this.high, this.low] = this.halves;
  }

  /** Tries the two that are furthest apart first, and of those the last. Leaves the other instructions in `rest`. */
  find(input: Input, all: Arrangement, isOrdered: boolean, rest: Arrangement): boolean {
    const { instructions, count } = all;
    const { positions } = this;
    let candidates = 0;
    for (let index = 0; index < count; index++) if (instructions[index].operation.mayBeHalf) candidates |= 1 << index;
    for (let index = 0, word = 0; index < count && candidates & (candidates - 1); index++) {
      word += instructions[index].isExtended ? 2 : 1;
      positions[index] = word;
      const isHalf = (candidates >> index) & 1 && this.reader.readHalf(input, instructions[index], this.halves[index]);
      if (!isHalf) candidates &= ~(1 << index);
    }
    if (!(candidates & (candidates - 1))) return false;
    for (let distance = positions[count - 1] - positions[0]; distance > 0; distance--) {
      for (let second = count - 1; second > 0; second--) {
        for (let first = 0; first < second && (candidates >> second) & 1; first++) {
          if (!((candidates >> first) & 1) || positions[second] - positions[first] !== distance) continue;
          const bothStore = instructions[first].operation.kinds & instructions[second].operation.kinds & IS.store;
          const maySwap = !isOrdered && !bothStore;
          if (!this.pair(all, first, second, maySwap) && !(maySwap && this.pair(all, second, first, true))) continue;
          rest.clear();
          for (let index = 0; index < count; index++)
            if (index !== first && index !== second) rest.add(instructions[index]);
          if (rest.settle(UPPER_SLOTS)) return true;
        }
      }
    }
    return false;
  }

  private pair({ instructions, count }: Arrangement, highIndex: number, lowIndex: number, maySwap: boolean): boolean {
    const upper = instructions[highIndex];
    const lower = instructions[lowIndex];
    const high = this.halves[highIndex];
    const low = this.halves[lowIndex];
    if (lower.isExtended || !(high.operation.slots & SLOT_1)) return false;
    const bothAccess = upper.operation.kinds & MEMORY && lower.operation.kinds & MEMORY;
    if (bothAccess && !(upper.slots & SLOT_1 && lower.slots & SLOT_0)) return false;
    for (let later = lowIndex + 1; later < count; later++)
      if (lower.operation.kinds & instructions[later].operation.kinds & IS.branch) return false;
    const highGroup = high.operation.layout.format;
    const lowGroup = low.operation.layout.format;
    // Within a group the smaller opcode goes high.
    if (maySwap && highGroup === lowGroup && high.operation.opcode > low.operation.opcode) return false;
    this.high = high;
    this.low = low;
    this.duplexClass = this.catalog.parameters.duplexes.findIndex(([a, b]) => a === highGroup && b === lowGroup);
    return this.duplexClass >= 0;
  }
}
