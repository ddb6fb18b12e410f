// The one WebAssembly memory, which holds the emulator's control words, each thread's registers and the guest's memory.

import { fail } from "../../../runtime/diagnostics/index.ts";
import { roundUp } from "../../../runtime/round-up.ts";
import { MOST_HOST_ARGUMENTS } from "../../semantics/forms.ts";

/** The part of the engine's interface that is used here, which TypeScript declares only along with the DOM. */
interface WasmEngine {
  Memory: new (limits: { initial: number }) => { readonly buffer: ArrayBuffer; grow(pages: number): number };
  Table: new (limits: { initial: number; element: "anyfunc" }) => { grow(count: number, value: unknown): number };
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Record<string, (...all: unknown[]) => number> };
}
export const engine = (globalThis as unknown as { WebAssembly: WasmEngine }).WebAssembly;

/** The addresses of the words by which translated code and the emulator talk. */
export const CONTROL = {
  /** Not zero once all translated code is to return. */
  stop: 0,
  /** Counts instructions down. Below zero, the emulator gets a turn. */
  fuel: 4,
  /** Where the running thread's registers are. */
  thread: 8,
  /** After a trap, one more than the number of the callback that explains it. */
  trap: 12,
  /** How far below zero a nested loop may take the fuel. */
  leastFuel: 16,
  /** The arguments of a call to the host, and then its result. */
  arguments: 32,
  /** For each value of four bits, four words that are all ones where it has a one. */
  laneMasks: 32 + 8 * MOST_HOST_ARGUMENTS,
  /** Pairs of a guest address and its function's index, by the address's low bits. */
  entries: 32 + 8 * MOST_HOST_ARGUMENTS + 256,
};
export const ENTRY_COUNT = 1 << 14;

const PAGE = 1 << 16;
const MOST_BYTES = 2 ** 31;

export class Arena {
  readonly memory = new engine.Memory({ initial: 4 });
  /** These two are replaced whenever the memory grows. */
  bytes = new Uint8Array(this.memory.buffer);
  view = new DataView(this.memory.buffer);
  private used = CONTROL.entries + 8 * ENTRY_COUNT;

  constructor() {
    for (let at = 0; at < 64; at++) this.setWord(CONTROL.laneMasks + 4 * at, -((at >> (2 + (at % 4))) & 1));
  }

  /** The address of so many new zeros. Nothing is ever freed. */
  allocate(size: number): number {
    const start = this.used;
    if (start + size > MOST_BYTES) fail("the emulator needs more than 2 GiB of memory, which is its limit");
    this.used += roundUp(size, 16);
    if (this.used > this.bytes.length) {
      this.memory.grow(Math.ceil((this.used - this.bytes.length) / PAGE) + 16);
      this.bytes = new Uint8Array(this.memory.buffer);
      this.view = new DataView(this.memory.buffer);
    }
    return start;
  }

  word(address: number): number {
    return this.view.getInt32(address, true);
  }

  setWord(address: number, value: number): void {
    this.view.setInt32(address, value, true);
  }
}
