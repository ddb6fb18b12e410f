// Whether a packet has the words, slots and pipes for some instructions, by the traits of their rows.

import { isRegisters, type MachineInstruction } from "tdgen/runtime/isel";
import { canShare } from "../packets/bits.ts";
import { SLOT_1 } from "../packets/slots.ts";
import type { InstructionTraits } from "../packets/traits.ts";

const MOST_WORDS = 4;

export const traitsOf = ({ instruction }: MachineInstruction): InstructionTraits =>
  instruction.traits as InstructionTraits;

/** Its text follows a #, and has another. */
const isExtended = ({ inputs }: MachineInstruction): boolean =>
  inputs.some((input) => !isRegisters(input) && input.op === "text" && String(input.data).startsWith("#"));

export function fitsInPacket(code: readonly MachineInstruction[]): boolean {
  if (code.length + code.filter(isExtended).length > MOST_WORDS) return false;
  const all = code.map(traitsOf);
  const clashes = ({ vectorAccess, alone }: InstructionTraits, index: number): boolean =>
    (alone === true && all.length > 1) ||
    (vectorAccess !== undefined && all.findIndex((other) => other.vectorAccess === vectorAccess) < index);
  if (all.some(clashes)) return false;
  const barred = all.some(({ emptiesSlot1 }) => emptiesSlot1) ? SLOT_1 : 0;
  return canShare(all.map(slotsOf), barred) && canShare(all.map(pipesOf), 0);
}

const slotsOf = ({ slots }: InstructionTraits): number[] => slots.map((slot) => 1 << slot);
const pipesOf = ({ pipes = [] }: InstructionTraits): readonly number[] => pipes;
