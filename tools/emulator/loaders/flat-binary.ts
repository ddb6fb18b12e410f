// Plain bytes as a program.

import type { GuestThread } from "../machine/thread.ts";
import type { Emulator } from "../run/emulator.ts";

const MEMORY_SIZE = 2 ** 24;

/** The program is at address 0, with zeros after it, and the stack at the top. It ends when it runs off its last instruction. */
export function loadFlatBinary(emulator: Emulator, bytes: Uint8Array): GuestThread {
  const memory = emulator.memory();
  const size = Math.max(bytes.length, Math.min(MEMORY_SIZE, 2 ** memory.addressBits, emulator.memoryCap));
  const area = memory.map({ name: "the program", address: 0, size, code: [{ start: 0, end: bytes.length }] });
  memory.contents(area).set(bytes);
  emulator.code.end = bytes.length;
  const thread = emulator.newThread();
  emulator.start(thread, size);
  return thread;
}
