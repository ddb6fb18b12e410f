// The words of a packet whose instructions are already in the order of their slots, as those of a decoded one are.
import { highestBit, scatter } from "./bits.js";
import type { Catalog } from "./catalog.js";
import { newValueOf, producerOf } from "./decoder.js";
import { UPPER_SLOTS } from "./duplex.js";
import type { Operation } from "./operation.js";
import { loadFollowsStore, type PacketBuffer, type PacketMember } from "./packet.js";
import { ALL_SLOTS, SLOT_1 } from "./slots.js";

/** Undefined if they need arranging. `isHalf` says which of them are halves of a duplex. */
export function wordsInOrder(packet: PacketBuffer, isHalf: readonly boolean[], catalog: Catalog): number[] | undefined {
  const { parameters } = catalog;
  const { parseBits, loopEnd, notLast } = parameters;
  const all = packet.instructions.slice(0, packet.count);
  const whole = isHalf.includes(true) ? all.slice(0, isHalf.indexOf(true)) : all;
  const halves = all.slice(whole.length);
  if (!slotsDescend(whole, halves.length > 0 ? UPPER_SLOTS : ALL_SLOTS)) return undefined;
  if (parameters.hasOrderedMemory && !packet.isOrdered && loadFollowsStore(packet)) return undefined;
  if (!all.every((_, index) => findsItsProducer(packet, index))) return undefined;

  const words = whole.flatMap((instruction) => wordsOf(instruction, catalog));
  if (halves.length > 0) {
    const groups = halves.map(({ operation }) => operation.layout.format).join();
    const duplexClass = parameters.duplexes.findIndex((pair) => pair.join() === groups);
    if (duplexClass < 0 || halves[1].isExtended || !(halves[0].operation.slots & SLOT_1)) return undefined;
    words.push(...wordsOf(halves[0], catalog));
    words[words.length - 1] =
      scatter(words[words.length - 1], parameters.duplexHigh) |
      scatter(wordsOf(halves[1], catalog)[0], parameters.duplexLow) |
      scatter(duplexClass, parameters.duplexClass);
  }
  if (words.length > parameters.mostWords || words.length < packet.fewestWords) return undefined;
  const ending = halves.length > 0 ? parameters.duplex : parameters.last;
  return words.map((word, index) => {
    const parse = index === words.length - 1 ? ending : (packet.loopEnds >> index) & 1 ? loopEnd : notLast;
    return (word & ~parseBits) | parse;
  });
}

/** Its extender, if it has one, and its own bits. */
export function wordsOf(instruction: PacketMember, { extender, extenderScale }: Catalog): number[] {
  const { operation, values, isExtended, extension, distance, reserved } = instruction;
  const own =
    reserved | bitsOf(operation, operation.newValueSlot < 0 ? values : values.with(operation.newValueSlot, distance));
  return isExtended ? [bitsOf(extender, Int32Array.of((extension >>> 0) / extenderScale)), own] : [own];
}

function bitsOf({ layout, opcode }: Operation, values: Int32Array): number {
  const word = new Int32Array(1);
  layout.encode(word, opcode, values);
  return word[0];
}

function slotsDescend(instructions: readonly PacketMember[], slots: number): boolean {
  let free = slots;
  return instructions.every(({ operation }) => {
    const usable = operation.slots & free;
    free &= (1 << highestBit(usable)) - 1;
    return usable !== 0;
  });
}

/** Whether the distance that a new value had still leads to its register, under its predicate. */
function findsItsProducer(packet: PacketBuffer, index: number): boolean {
  const { operation, values, distance, guard } = packet.instructions[index];
  const slot = operation.newValueSlot;
  if (slot < 0) return true;
  const producer = producerOf(packet, index);
  if (producer === undefined || operation.form.operands[slot].measure(distance) !== 0) return false;
  return newValueOf(packet, index) === values[slot] && (producer.guard < 0 || producer.guard === guard);
}
