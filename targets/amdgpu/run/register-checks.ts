// Finds registers that the descriptor does not allot, and results that are read before the wait that covers their load.
import type { Codec, Instruction } from "tdgen/runtime";
import { type GuestThread, guestFault, type HostCheck } from "tdgen/runtime/emulator";

/** An instruction that accesses memory. A register is known here by the number of its flag. */
interface LoadSite {
  readonly address: number;
  readonly writes: readonly number[];
}

const QUEUE_COUNT = 3;
/** No counter can tell more accesses apart. */
const LONGEST_QUEUE = 256;

/** One wave's accesses that no wait has covered. A register's flag is set while one of them is to write it. */
export class PendingLoads {
  /** The oldest is first. */
  private readonly queues = Array.from({ length: QUEUE_COUNT }, (): LoadSite[] => []);
  private readonly counts: number[] = [];
  private readonly thread: GuestThread;
  private flags: Uint8Array;

  constructor(thread: GuestThread) {
    this.thread = thread;
    this.flags = thread.flags;
  }

  issue(queue: number, site: LoadSite): void {
    if (this.queues[queue].length === LONGEST_QUEUE) this.wait(queue, LONGEST_QUEUE - 1);
    this.queues[queue].push(site);
    this.count(site, 1);
  }

  wait(queue: number, left: number): void {
    const sites = this.queues[queue];
    while (sites.length > left) this.count(sites.shift() as LoadSite, -1);
  }

  /** For the next wave that uses this. */
  finish(): void {
    for (let queue = 0; queue < QUEUE_COUNT; queue++) this.wait(queue, 0);
  }

  writerOf(register: number): LoadSite | undefined {
    return this.queues.flat().findLast(({ writes }) => writes.includes(register));
  }

  private count({ writes }: LoadSite, change: number): void {
    // The view becomes empty when the emulator's memory grows.
    if (this.flags.length === 0) this.flags = this.thread.flags;
    for (const register of writes) {
      this.counts[register] = (this.counts[register] ?? 0) + change;
      this.flags[register] = Math.sign(this.counts[register]);
    }
  }
}

export class RegisterChecks {
  /** By address. */
  readonly sites = new Map<number, LoadSite>();
  private readonly codec: Codec;
  private readonly limits: Readonly<Record<string, number>>;
  private readonly numbers = new Map<string, number>();
  private readonly pending: () => PendingLoads;

  /** `limits` says how many registers of each file the descriptor allots. `pending` gives those of the running wave. */
  constructor(codec: Codec, limits: Readonly<Record<string, number>>, pending: () => PendingLoads) {
    this.codec = codec;
    this.limits = limits;
    this.pending = pending;
  }

  inspect(instruction: Instruction): HostCheck {
    const effects = this.codec.effects(instruction);
    for (const { file, index, count } of [...effects.reads, ...effects.writes]) {
      const limit = this.limits[file];
      if (index + count > limit)
        return () =>
          guestFault(`${file}${Math.max(index, limit)} is beyond the ${limit} that the kernel's descriptor allots`);
    }
    const [sources, writes] = [effects.reads, effects.writes].map((runs) =>
      runs.flatMap(({ file, index, count }) =>
        Array.from({ length: count }, (_, at) => this.numberOf(`${file}${index + at}`)),
      ),
    );
    // A load into one half of a register keeps the other half, and need not wait for it.
    const flags = instruction.mnemonic.includes("d16") ? sources.filter((each) => !writes.includes(each)) : sources;
    this.sites.set(instruction.address, { address: instruction.address, writes });
    return { flags, check: () => this.findEarlyRead(flags) };
  }

  private numberOf(name: string): number {
    if (!this.numbers.has(name)) this.numbers.set(name, this.numbers.size);
    return this.numbers.get(name) as number;
  }

  private findEarlyRead(registers: readonly number[]): void {
    for (const register of registers) {
      const load = this.pending().writerOf(register);
      const name = [...this.numbers.keys()][register];
      if (load) guestFault(`${name} is read before a wait covers its load, which is at 0x${load.address.toString(16)}`);
    }
  }
}
