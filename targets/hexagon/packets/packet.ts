// A packet on its way from text to words, or back. One is filled again and again, so nothing is allocated.
import type { LinkedAddress } from "./constant.js";
import { type Destination, IS, type Operation } from "./operation.js";

/** More than any packet holds, so that one with too many can be told so. */
export const MOST_INSTRUCTIONS = 8;
export const TOO_MANY_INSTRUCTIONS = "a packet has at most four instructions";
const MOST_OPERANDS = 10;

/** The marks after a packet, by the loops that they end. */
export const LOOP_ENDS = ["", "endloop0", "endloop1", "endloop01"];
export const ORDERED = "mem_noshuf";

export class PacketMember {
  operation: Operation;
  /** By slot, as the fields hold them. But a new value is its register. */
  readonly values = new Int32Array(MOST_OPERANDS);
  isExtended = false;
  /** All 32 bits of its constant, if it is extended. */
  extension = 0;

  /** The field of its new value: how far back the producer is. */
  distance = 0;
  /** The reserved bits that a program has set in it. */
  reserved = 0;

  /** Where its plan is, if it was decoded. */
  plan = 0;

  // Where it was read from.
  start = 0;
  end = 0;
  usesSymbols = false;
  reference: LinkedAddress | undefined = undefined;

  /** The slots left to it in this packet. */
  slots = 0;
  /** For a new value, the instruction that produces it. */
  producer: PacketMember | undefined = undefined;

  constructor(operation: Operation) {
    this.operation = operation;
  }

  /** Twice the number of its predicate, plus one if that is negated; -1 if it always runs. */
  get guard(): number {
    const { guardSlot, fixedGuard, isNegated } = this.operation;
    const predicate = guardSlot >= 0 ? this.values[guardSlot] : fixedGuard;
    return predicate < 0 ? -1 : 2 * predicate + (isNegated ? 1 : 0);
  }

  /** The registers that one of its operation's targets names, as a bit for each. */
  registers({ slot, span, numbers }: Destination): number {
    const value = this.values[slot];
    return ((1 << span) - 1) << (numbers === undefined ? value & -span : numbers[value]);
  }
}

export class PacketBuffer {
  readonly instructions: PacketMember[];
  count = 0;
  /** A bit for each hardware loop that it ends. */
  loopEnds = 0;
  /** Whether its loads and stores happen in the order written: `:mem_noshuf`. */
  isOrdered = false;
  /** Whether the last two instructions share a word. */
  hasDuplex = false;
  /** The `kinds` of all its operations. */
  kinds = 0;
  /** The instruction to blame for the last fault found, if one is. */
  culprit: PacketMember | undefined = undefined;

  constructor(nop: Operation) {
    this.instructions = Array.from({ length: MOST_INSTRUCTIONS + 1 }, () => new PacketMember(nop));
  }

  clear(): void {
    this.count = 0;
    this.loopEnds = 0;
    this.isOrdered = false;
    this.hasDuplex = false;
    this.kinds = 0;
    this.culprit = undefined;
  }

  /** Makes the next instruction, whose values may be filled in already, a part of the packet. */
  add(operation: Operation, kinds = operation.kinds): PacketMember {
    const instruction = this.instructions[this.count++];
    instruction.operation = operation;
    instruction.isExtended = false;
    this.kinds |= kinds;
    return instruction;
  }

  remove(index: number): void {
    this.instructions.push(...this.instructions.splice(index, 1));
    this.count--;
  }

  /** With no duplex. */
  get wordCount(): number {
    let count = this.count;
    for (let index = 0; index < this.count; index++) if (this.instructions[index].isExtended) count++;
    return count;
  }

  /** A loop's end is marked in the word of its number, which must not be the last. */
  get fewestWords(): number {
    return 33 - Math.clz32(this.loopEnds);
  }

  /** Returns `message`, for a rule to return. */
  blame(instruction: PacketMember | undefined, message: string): string {
    this.culprit = instruction;
    return message;
  }
}

/** Whether a load sees a store of its own packet, which the text must say. */
export function loadFollowsStore({ instructions, count, kinds }: PacketBuffer): boolean {
  if (count < 2 || !(kinds & IS.store)) return false;
  const last = instructions[count - 1].operation.kinds & (IS.load | IS.store);
  return last === IS.load && (instructions[count - 2].operation.kinds & IS.store) !== 0;
}
