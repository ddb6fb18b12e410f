// Finds registers that the descriptor does not allot, and results that are read before the wait that covers their load.
import { type Codec, hex, type Instruction, isRegister, type Register } from "tdgen/runtime";
import { type GuestThread, guestFault, type HostCheck } from "tdgen/runtime/emulator";

/** An instruction that accesses memory. A register is known here by the number of its flag. */
interface LoadSite {
  readonly address: number;
  readonly writes: readonly number[];
}

/** The first flags say which queues hold an access. Those of registers follow. */
const QUEUE_COUNT = 3;
/** No counter can tell more accesses apart. */
const LONGEST_QUEUE = 64;

/** One wave's accesses that no wait has covered. A register's flag counts those that are to write it. */
export class PendingLoads {
  /** Each is a ring, whose oldest access is at `first`. */
  private readonly queues = Array.from({ length: QUEUE_COUNT }, () => ({
    sites: [] as LoadSite[],
    first: 0,
    length: 0,
  }));
  private readonly thread: GuestThread;
  private view: Uint8Array;

  constructor(thread: GuestThread) {
    this.thread = thread;
    this.view = thread.flags;
  }

  issue(index: number, site: LoadSite): void {
    const { flags } = this;
    const queue = this.queues[index];
    if (queue.length === LONGEST_QUEUE) this.wait(index, LONGEST_QUEUE - 1);
    queue.sites[(queue.first + queue.length++) % LONGEST_QUEUE] = site;
    flags[index] = 1;
    for (const register of site.writes) flags[register]++;
  }

  wait(index: number, left: number): void {
    const { flags } = this;
    const queue = this.queues[index];
    for (; queue.length > left; queue.length--) {
      for (const register of queue.sites[queue.first].writes) flags[register]--;
      queue.first = (queue.first + 1) % LONGEST_QUEUE;
    }
    if (queue.length === 0) flags[index] = 0;
  }

  /** For the next wave that uses this. */
  finish(): void {
    for (let queue = 0; queue < QUEUE_COUNT; queue++) this.wait(queue, 0);
  }

  writerOf(register: number): LoadSite | undefined {
    return this.queues
      .flatMap(({ sites, first, length }) => Array.from({ length }, (_, at) => sites[(first + at) % LONGEST_QUEUE]))
      .findLast(({ writes }) => writes.includes(register));
  }

  /** The view becomes empty when the emulator's memory grows. */
  private get flags(): Uint8Array {
    if (this.view.length === 0) this.view = this.thread.flags;
    return this.view;
  }
}

export class RegisterChecks {
  private readonly codec: Codec;
  private readonly limits: Readonly<Record<string, number>>;
  private readonly flags = new Map<string, number>();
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
    const kept = effects.loads && !effects.stores ? this.onlyDestinations(instruction, effects.writes) : [];
    const flags = this.flagsOf(effects.reads).filter((each) => !kept.includes(each));
    return { flags, check: () => this.findEarlyRead(flags) };
  }

  /** Unless it always counts, an access is in its queue only if it writes a register. */
  issue(instruction: Instruction, queue: number, alwaysCounts: boolean): HostCheck {
    const site = { address: instruction.address, writes: this.flagsOf(this.codec.effects(instruction).writes) };
    return alwaysCounts || site.writes.length > 0 ? () => this.pending().issue(queue, site) : { flags: [], check() {} };
  }

  wait(queue: number, left: number): HostCheck {
    return { flags: [queue], check: () => this.pending().wait(queue, left) };
  }

  /** A load into half of a register keeps the other half. It need not wait for that, unless it is an address too. */
  private onlyDestinations({ operands }: Instruction, writes: readonly Register[]): number[] {
    const named = this.flagsOf(Object.values(operands).filter(isRegister));
    return this.flagsOf(writes).filter((each) => named.indexOf(each) === named.lastIndexOf(each));
  }

  private flagsOf(runs: readonly Register[]): number[] {
    const names = runs.flatMap(({ file, index, count }) =>
      Array.from({ length: count }, (_, at) => `${file}${index + at}`),
    );
    for (const name of names) if (!this.flags.has(name)) this.flags.set(name, QUEUE_COUNT + this.flags.size);
    return names.map((name) => this.flags.get(name) as number);
  }

  private findEarlyRead(registers: readonly number[]): void {
    for (const register of registers) {
      const load = this.pending().writerOf(register);
      const name = [...this.flags.keys()][register - QUEUE_COUNT];
      if (load) guestFault(`${name} is read before a wait covers its load, which is at ${hex(load.address)}`);
    }
  }
}
