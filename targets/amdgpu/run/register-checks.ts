// Finds registers that the descriptor does not allot, and results that are read before the wait that covers their load.
import type { Codec, Instruction } from "tdgen/runtime";
import { guestFault } from "tdgen/runtime/emulator";

const QUEUE_COUNT = 3;
/** More than there are registers. */
const MOST_SLOTS = 1024;

/** One wave's accesses to memory. Each queue numbers its own from 1. */
export class PendingLoads {
  readonly issued = new Float64Array(QUEUE_COUNT);
  readonly done = new Float64Array(QUEUE_COUNT);
  /** For each register and queue, the last access that writes it, and that instruction's address. */
  readonly writers = new Float64Array(MOST_SLOTS * QUEUE_COUNT);
  readonly addresses = new Uint32Array(MOST_SLOTS);

  /** For the next wave that uses this. */
  finish(): void {
    this.done.set(this.issued);
  }
}

export class RegisterChecks {
  /** Those of the running wave. */
  pending = new PendingLoads();
  private readonly codec: Codec;
  private readonly limits: Readonly<Record<string, number>>;
  private readonly slots = new Map<string, number>();
  private current = { address: 0, writes: [] as number[] };

  /** `limits` says how many registers of each file the descriptor allots. */
  constructor(codec: Codec, limits: Readonly<Record<string, number>>) {
    this.codec = codec;
    this.limits = limits;
  }

  inspect(instruction: Instruction): (() => void) | undefined {
    const effects = this.codec.effects(instruction);
    for (const { file, index, count } of [...effects.reads, ...effects.writes]) {
      const limit = this.limits[file];
      if (index + count > limit)
        return () =>
          guestFault(`${file}${Math.max(index, limit)} is beyond the ${limit} that the kernel's descriptor allots`);
    }
    const [sources, writes] = [effects.reads, effects.writes].map((runs) =>
      runs.flatMap(({ file, index, count }) =>
        Array.from({ length: count }, (_, at) => this.slotOf(`${file}${index + at}`)),
      ),
    );
    // A load into one half of a register keeps the other half, and need not wait for it.
    const reads = instruction.mnemonic.includes("d16") ? sources.filter((slot) => !writes.includes(slot)) : sources;
    const facts = { address: instruction.address, writes };
    return () => {
      const { writers, done } = this.pending;
      this.current = facts;
      for (const slot of reads)
        for (let queue = 0; queue < QUEUE_COUNT; queue++)
          if (writers[slot * QUEUE_COUNT + queue] > done[queue]) this.tooSoon(slot);
    };
  }

  /** The current instruction accesses memory. Unless `alwaysCounts`, it is in the queue only if it writes a register. */
  issue(queue: number, alwaysCounts: boolean): void {
    const { pending, current } = this;
    if (!alwaysCounts && current.writes.length === 0) return;
    pending.issued[queue]++;
    for (const slot of current.writes) {
      pending.writers[slot * QUEUE_COUNT + queue] = pending.issued[queue];
      pending.addresses[slot] = current.address;
    }
  }

  wait(queue: number, left: number): void {
    const { done, issued } = this.pending;
    done[queue] = Math.max(done[queue], issued[queue] - left);
  }

  /** That of the instruction that ran last. */
  get address(): number {
    return this.current.address;
  }

  private slotOf(name: string): number {
    if (!this.slots.has(name)) this.slots.set(name, this.slots.size);
    return this.slots.get(name) as number;
  }

  private tooSoon(slot: number): never {
    const [name, address] = [[...this.slots.keys()][slot], this.pending.addresses[slot]];
    return guestFault(`${name} is read before a wait covers its load, which is at 0x${address.toString(16)}`);
  }
}
