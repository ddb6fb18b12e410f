// Runs the waves of each work-group from barrier to barrier.
import { fail } from "tdgen/runtime";
import type { Emulator, GuestThread } from "tdgen/runtime/emulator";
import type { LoadedKernel } from "./code-object.ts";
import type { KernelDispatch } from "./dispatch.ts";
import { PendingLoads, RegisterChecks } from "./register-checks.ts";
import { type LaunchConventions, WaveStarter } from "./wave-start.ts";

interface Wave {
  readonly thread: GuestThread;
  readonly starter: WaveStarter;
  readonly pending: PendingLoads;
  /** How many barriers it has signalled, and how many it has waited at. */
  signals: number;
  waits: number;
  waitAddress: number;
}

export class GroupRunner {
  private readonly emulator: Emulator;
  private readonly dispatch: KernelDispatch;
  private readonly laneCount: number;
  private readonly waves: Wave[];
  private running: Wave;
  private clock = 0;

  constructor(emulator: Emulator, kernel: LoadedKernel, dispatch: KernelDispatch, conventions: LaunchConventions) {
    const { settings } = kernel;
    const laneCount = settings.wavefront_size32 ? 32 : 64;
    [this.emulator, this.dispatch, this.laneCount] = [emulator, dispatch, laneCount];
    if (laneCount !== emulator.processor.lanes?.count)
      fail(
        `the kernel is for waves of ${laneCount} lanes, and the processor's have ${emulator.processor.lanes?.count}`,
      );
    for (const name of ["float_round_mode_32", "float_round_mode_16_64", "fp16_overflow", "system_sgpr_workgroup_info"])
      if (settings[name]) fail(`a kernel that sets .amdhsa_${name} cannot run`);
    const vgprs = (settings.vgpr_granules + 1) * conventions.vgprGranule;
    const split = settings.accum_granules === undefined ? undefined : (settings.accum_granules + 1) * 4;
    const limits = {
      s: (settings.sgpr_granules + 1) * 8,
      v: Math.min(vgprs, split ?? vgprs),
      a: Math.max(0, vgprs - (split ?? 0)),
    };
    const launch = { emulator, kernel, dispatch, conventions, laneCount, limits };
    this.waves = Array.from({ length: this.wavesIn(dispatch.group) }, (_, index) => {
      const thread = emulator.newThread();
      const [starter, pending] = [new WaveStarter(launch, thread, index), new PendingLoads(thread)];
      return { thread, starter, pending, signals: 0, waits: 0, waitAddress: 0 };
    });
    [this.running] = this.waves;
    this.listen(new RegisterChecks(emulator.codec, limits, () => this.running.pending));
  }

  /** As on hardware, a wave that has ended holds up no barrier. It yields each wave's thread that is to run next. */
  *turns(ids: readonly number[]): Generator<GuestThread, void, string> {
    const { emulator, dispatch } = this;
    const sizes = dispatch.group.map((size, at) => Math.min(size, dispatch.grid[at] - ids[at] * size));
    let live = this.waves.slice(0, this.wavesIn(sizes));
    for (const wave of this.waves) wave.signals = wave.waits = 0;
    for (const { starter, pending } of live) {
      pending.finish();
      starter.start(ids, sizes);
    }
    if (dispatch.lds.size > 0) emulator.memory("LDS").contents(dispatch.lds).fill(0);
    while (live.length > 0) {
      const late = live.reduce((a, b) => (b.signals < a.signals ? b : a));
      const passed = late.signals;
      if (live.every(({ waits }) => waits > passed)) {
        const message = `the barrier cannot complete: wave ${this.waves.indexOf(late)} waits, and has not signalled`;
        throw emulator.fault(message, late.waitAddress);
      }
      const left: Wave[] = [];
      for (const wave of live) {
        this.running = wave;
        if (wave.waits > passed || (yield wave.thread) !== "halt") left.push(wave);
      }
      live = left;
    }
  }

  private wavesIn(sizes: readonly number[]): number {
    return Math.ceil((sizes[0] * sizes[1] * sizes[2]) / this.laneCount);
  }

  private listen(checks: RegisterChecks): void {
    const { emulator } = this;
    emulator.host = {
      // A wave may be spinning until another has stored something.
      tick: () => emulator.stop("turn"),
      inspect: (instruction) => checks.inspect(instruction),
      prepare: (name, [queue, value], instruction) => {
        if (name === "issue" && instruction) return checks.issue(instruction, Number(queue), value !== 0n);
        return name === "wait" ? checks.wait(Number(queue), Number(value)) : undefined;
      },
      requests: {
        // Only a count that is in a register comes here.
        wait: ([queue, left]) => void this.running.pending.wait(Number(queue), Number(left)),
        // It answers whether this wave is the first to signal.
        signal: () => {
          const count = ++this.running.signals;
          return BigInt(this.waves.every((wave) => wave === this.running || wave.signals < count));
        },
        arrive: ([address]) => {
          this.running.waits++;
          this.running.waitAddress = Number(address);
          return undefined;
        },
        clock: () => {
          this.clock = Math.max(this.clock + 1, emulator.instructions);
          return BigInt(this.clock);
        },
      },
    };
  }
}
