// Whether a packet has the words, slots and pipes for some instructions, by the traits of their rows.
import { isRegisters, type MachineInstruction } from "../../../runtime/isel/index.ts";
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
  const accesses = all.flatMap(({ vectorAccess }) => vectorAccess ?? []);
  if (new Set(accesses).size < accesses.length || (all.length > 1 && all.some(({ alone }) => alone))) return false;
  const barred = all.some(({ emptiesSlot1 }) => emptiesSlot1) ? SLOT_1 : 0;
  const slots = all.map((traits) => traits.slots.map((slot) => 1 << slot));
  const pipes = all.map((traits) => traits.pipes ?? [0]);
  return canShare(slots, barred) && canShare(pipes, 0);
}

/** Whether each can have one of its choices, with no bit given twice. */
function canShare([choices, ...rest]: readonly (readonly number[])[], taken: number): boolean {
  return choices === undefined || choices.some((bits) => (bits & taken) === 0 && canShare(rest, taken | bits));
}
