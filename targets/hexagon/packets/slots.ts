// A packet's words run in descending slots. These are the slots that each instruction may have.
import { highestBit } from "./bits.js";
import { IS } from "./operation.js";
import type { PacketBuffer, PacketMember } from "./packet.js";

export const SLOT_0 = 1;
export const SLOT_1 = 2;
export const ALL_SLOTS = 15;

/** Works out the slots that the rest of the packet leaves to each instruction. */
export function restrictSlots(packet: PacketBuffer): void {
  const { instructions, count, kinds } = packet;
  for (let index = 0; index < count; index++) instructions[index].slots = instructions[index].operation.slots;
  if (count === 1) return;
  if (kinds & IS.restrictive) restrictSlot1(packet);
  if (kinds & (IS.load | IS.store)) orderMemory(packet);
}

function restrictSlot1({ instructions, count }: PacketBuffer): void {
  for (let index = 0; index < count; index++) {
    if (!(instructions[index].operation.kinds & IS.restrictive)) continue;
    const { emptiesSlot1, noStoreInSlot1, onlyAluInSlot1 } = instructions[index].operation.traits;
    for (let other = 0; other < count; other++) {
      const { kinds, traits } = instructions[other].operation;
      if (emptiesSlot1 || (noStoreInSlot1 && kinds & IS.store) || (onlyAluInSlot1 && !traits.alu))
        instructions[other].slots &= ~SLOT_1;
    }
  }
}

/** Slot 1 goes to memory before slot 0. A lone load or store is in slot 0, and a load sees no store unless that is asked for. */
function orderMemory({ instructions, count, isOrdered }: PacketBuffer): void {
  let first: PacketMember | undefined;
  let second: PacketMember | undefined;
  let needsSlot0 = false;
  for (let index = 0; index < count; index++) {
    const instruction = instructions[index];
    if (instruction.slots === SLOT_0) needsSlot0 = true;
    if (!(instruction.operation.kinds & (IS.load | IS.store))) continue;
    if (first === undefined) first = instruction;
    else second ??= instruction;
  }
  if (first === undefined) return;
  if (second === undefined) {
    const isGather = first.operation.traits.gathers !== undefined;
    if (!needsSlot0 && !isGather && first.slots & SLOT_0) first.slots = SLOT_0;
    return;
  }
  const firstStores = (first.operation.kinds & IS.store) !== 0;
  const secondStores = (second.operation.kinds & IS.store) !== 0;
  if (isOrdered || (firstStores && secondStores && !needsSlot0)) {
    first.slots &= SLOT_1;
    second.slots &= SLOT_0;
  } else if (firstStores !== secondStores && !needsSlot0) {
    (firstStores ? first : second).slots &= SLOT_0;
  }
}

/**
 * Fills `order`, from `depth` on, with the instructions whose bits are not in `placed`, each in a lower one of `free`
 * slots than the one before. Branches keep their order, and the others do if they can.
 */
export function place(
  packet: Pick<PacketBuffer, "instructions" | "count">,
  order: PacketMember[],
  depth: number,
  placed: number,
  free: number,
): boolean {
  const { instructions, count } = packet;
  let branchWaits = false;
  for (let index = 0; index < count; index++) {
    if ((placed >> index) & 1) continue;
    const instruction = instructions[index];
    if (instruction.operation.kinds & IS.branch) {
      if (branchWaits) continue;
      branchWaits = true;
    }
    const slots = instruction.slots & free;
    if (slots === 0) return false;
    order[depth] = instruction;
    if (place(packet, order, depth + 1, placed | (1 << index), free & ((1 << highestBit(slots)) - 1))) return true;
  }
  return placed === (1 << count) - 1;
}

/** Says why `place` failed: some instructions have fewer slots between them than they need. */
export function explainSlots(packet: PacketBuffer): string {
  const all = packet.instructions.slice(0, packet.count);
  const starved = all.find(({ slots }) => slots === 0);
  if (starved) {
    const rule = packet.isOrdered ? ":mem_noshuf puts the first access in slot 1 and the second in slot 0" : undefined;
    const needs = `this instruction runs in ${slotList(starved.operation.slots)}`;
    return packet.blame(starved, `${needs}, and ${rule ?? "another in the packet bars it from slot 1"}`);
  }
  const sets = Array.from({ length: ALL_SLOTS }, (_, index) => index + 1).sort((a, b) => size(a) - size(b));
  for (const set of sets) {
    const confined = all.filter(({ slots }) => (slots & ~set) === 0);
    if (confined.length <= size(set)) continue;
    const isBarred = confined.some(({ slots, operation }) => operation.slots & ~slots & SLOT_1);
    const bar = isBarred ? ", as this packet cannot have them in slot 1" : "";
    return packet.blame(confined.at(-1), `out of slots: ${confined.length} instructions need ${slotList(set)}${bar}`);
  }
  return "out of slots: the first of two branches must have the higher slot";
}

function slotsIn(set: number): number[] {
  return [0, 1, 2, 3].filter((slot) => (set >> slot) & 1);
}

function size(set: number): number {
  return slotsIn(set).length;
}

function slotList(set: number): string {
  return `slot ${slotsIn(set).join(" or ")}`;
}
