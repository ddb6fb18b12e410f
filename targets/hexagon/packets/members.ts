// Where each instruction of a decoded packet lies, for `explain`.
import type { BundleMember, Output } from "tdgen/runtime";
import { scatter } from "./bits.js";
import type { Catalog } from "./catalog.js";
import type { PacketBuffer } from "./packet.js";
import type { PacketPrinter } from "./printer.js";

const BITS = Array.from({ length: 32 }, (_, bit) => bit);

export function membersOf(packet: PacketBuffer, catalog: Catalog, printer: PacketPrinter): BundleMember[] {
  const { parseBits, duplexHigh, duplexLow } = catalog.parameters;
  const positionsOf = (place: (bit: number) => number): BundleMember["positions"] =>
    Object.fromEntries(BITS.flatMap((bit) => (place(1 << bit) === 0 ? [] : [[bit, 31 - Math.clz32(place(1 << bit))]])));
  const whole = positionsOf((bit) => bit & ~parseBits);
  const halves = [duplexHigh, duplexLow].map((mask) => positionsOf((bit) => scatter(bit, mask)));
  const members: BundleMember[] = [];
  for (let index = 0, word = 0; index < packet.count; index++) {
    const instruction = packet.instructions[index];
    const { operation, isExtended, extension } = instruction;
    const half = packet.hasDuplex ? index - (packet.count - 2) : -1;
    const notes: Record<number, string> = {};
    if (isExtended) {
      const { form, opcode } = catalog.extender;
      const values = Int32Array.of((extension >>> 0) / catalog.extenderScale);
      const print = (out: Output): boolean => form.print(out, values);
      members.push({ word: word++, form, opcode, positions: whole, values, notes: {}, print });
      notes[operation.constantSlot] = `the low bits of ${extension}`;
    }
    const print = (out: Output): boolean => {
      printer.printInstruction(out, instruction, false, undefined);
      return true;
    };
    const { form, opcode } = operation;
    members.push({ word, form, opcode, positions: halves[half] ?? whole, values: instruction.values, notes, print });
    if (half !== 0) word++;
  }
  return members;
}
