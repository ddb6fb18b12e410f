// Starts the waves of each work-group as the hardware does, and runs them from barrier to barrier.
import { fail } from "tdgen/runtime";
import type { Emulator, GuestThread, MappedArea } from "tdgen/runtime/emulator";
import { type LoadedKernel, viewOf } from "./code-object.ts";
import { AXES, type KernelDispatch } from "./dispatch.ts";
import { PendingLoads, RegisterChecks } from "./register-checks.ts";

/** What the description says of a processor. */
export interface LaunchConventions {
  readonly packsItemIds: boolean;
  readonly hasGroupIdsInTtmps: boolean;
  readonly vgprGranule: number;
}

interface Wave {
  readonly thread: GuestThread;
  readonly scratch: MappedArea;
  readonly pending: PendingLoads;
  /** How many barriers it has signalled, and how many it has waited at. */
  signals: number;
  waits: number;
  waitAddress: number;
}

/** A kernel that has arguments preloaded starts with code for firmware that cannot do so. */
const PRELOAD_PROLOGUE = 256;
const wordsOf = (address: number): number[] => [address % 2 ** 32, Math.floor(address / 2 ** 32)];

export class GroupRunner {
  private readonly emulator: Emulator;
  private readonly kernel: LoadedKernel;
  private readonly dispatch: KernelDispatch;
  private readonly conventions: LaunchConventions;
  private readonly checks: RegisterChecks;
  private readonly laneCount: number;
  private readonly waves: Wave[];
  private running: Wave;
  private clock = 0;

  constructor(emulator: Emulator, kernel: LoadedKernel, dispatch: KernelDispatch, conventions: LaunchConventions) {
    const { settings } = kernel;
    [this.emulator, this.kernel, this.dispatch, this.conventions] = [emulator, kernel, dispatch, conventions];
    this.laneCount = settings.wavefront_size32 ? 32 : 64;
    if (this.laneCount !== emulator.processor.lanes?.count)
      fail(
        `the kernel is for waves of ${this.laneCount} lanes, and the processor's have ${emulator.processor.lanes?.count}`,
      );
    for (const name of ["float_round_mode_32", "float_round_mode_16_64", "fp16_overflow", "system_sgpr_workgroup_info"])
      if (settings[name]) fail(`a kernel that sets .amdhsa_${name} cannot run`);
    const vgprs = (settings.vgpr_granules + 1) * conventions.vgprGranule;
    const split = settings.accum_granules === undefined ? undefined : (settings.accum_granules + 1) * 4;
    const checks = new RegisterChecks(emulator.codec, {
      s: (settings.sgpr_granules + 1) * 8,
      v: Math.min(vgprs, split ?? vgprs),
      a: Math.max(0, vgprs - (split ?? 0)),
    });
    this.checks = checks;
    this.waves = Array.from({ length: Math.ceil(dispatch.group.reduce((a, b) => a * b) / this.laneCount) }, () => ({
      thread: emulator.newThread(),
      scratch: dispatch.map("the wave's scratch memory", dispatch.scratchBytes * this.laneCount),
      pending: new PendingLoads(),
      signals: 0,
      waits: 0,
      waitAddress: 0,
    }));
    [this.running] = this.waves;
    emulator.host = {
      inspect: (instruction) => checks.inspect(instruction),
      requests: {
        issue: ([queue, always]) => void checks.issue(Number(queue), always !== 0n),
        wait: ([queue, left]) => void checks.wait(Number(queue), Number(left)),
        signal: () => {
          const count = ++this.running.signals;
          return BigInt(this.waves.every((wave) => wave === this.running || wave.signals < count));
        },
        clock: () => {
          this.clock = Math.max(this.clock + 1, emulator.instructions);
          return BigInt(this.clock);
        },
      },
    };
  }

  /** As on hardware, a wave that has ended holds up no barrier. */
  run(ids: readonly number[]): void {
    const { emulator, dispatch, checks } = this;
    const sizes = dispatch.group.map((size, at) => Math.min(size, dispatch.grid[at] - ids[at] * size));
    const live = new Set(this.waves.slice(0, Math.ceil(sizes.reduce((a, b) => a * b) / this.laneCount)));
    for (const [index, wave] of [...live].entries()) this.start(wave, index, ids, sizes);
    emulator.memory("LDS").contents(dispatch.lds).fill(0);
    while (live.size > 0) {
      const passed = Math.min(...Array.from(live, ({ signals }) => signals));
      const ready = [...live].filter(({ waits }) => waits <= passed);
      if (ready.length === 0) {
        const late = [...live].find(({ signals }) => signals === passed) as Wave;
        const message = `the barrier cannot complete: wave ${this.waves.indexOf(late)} waits, and has not signalled`;
        throw emulator.fault(message, late.waitAddress);
      }
      for (const wave of ready) {
        [this.running, checks.pending] = [wave, wave.pending];
        const reason = emulator.run(wave.thread);
        if (reason === "halt") live.delete(wave);
        else if (reason === "barrier") [wave.waits, wave.waitAddress] = [wave.waits + 1, checks.address];
      }
    }
  }

  private start(wave: Wave, index: number, ids: readonly number[], sizes: readonly number[]): void {
    const { thread } = wave;
    const { settings, entry } = this.kernel;
    const { laneCount, conventions } = this;
    const setWords = (file: string, words: readonly number[], first = 0): void => {
      const view = viewOf(thread.bytes(file, first, words.length));
      for (const [at, word] of words.entries()) view.setUint32(8 * at, word, true);
    };
    thread.reset();
    thread.pc = entry + (settings.user_sgpr_kernarg_preload_length ? PRELOAD_PROLOGUE : 0);
    wave.pending.finish();
    wave.signals = wave.waits = 0;
    setWords("s", this.userSgprs(wave));
    // The wave's offset in scratch memory would follow. It is 0, as each wave has a base of its own.
    const enabled = ids.filter((_, at) => settings[`system_sgpr_workgroup_id_${AXES[at]}`]);
    setWords("s", enabled, settings.user_sgpr_count);
    if (settings.enable_private_segment !== undefined) setWords("flat_scratch", wordsOf(wave.scratch.address));
    if (conventions.hasGroupIdsInTtmps) setWords("ttmp", [ids[1] | (ids[2] << 16), index << 25, ids[0]], 7);
    const denormals = (settings.float_denorm_mode_32 << 4) | (settings.float_denorm_mode_16_64 << 6);
    setWords("mode", [denormals | (settings.dx10_clamp << 8) | (settings.ieee_mode << 9)]);

    const active = Math.min(laneCount, sizes[0] * sizes[1] * sizes[2] - index * laneCount);
    setWords("exec", [2 ** Math.min(32, active) - 1, 2 ** Math.max(0, active - 32) - 1]);
    const vgprs = viewOf(thread.bytes("v", 0, 3));
    for (let lane = 0; lane < active; lane++) {
      const item = index * laneCount + lane;
      const x = item % sizes[0];
      const y = settings.system_vgpr_workitem_id > 0 ? Math.floor(item / sizes[0]) % sizes[1] : 0;
      const z = settings.system_vgpr_workitem_id > 1 ? Math.floor(item / (sizes[0] * sizes[1])) : 0;
      const words = conventions.packsItemIds ? [x | (y << 10) | (z << 20)] : [x, y, z];
      for (let at = 0; at < words.length; at++) vgprs.setUint32(4 * (at * laneCount + lane), words[at], true);
    }
  }

  private userSgprs({ scratch }: Wave): number[] {
    const { settings } = this.kernel;
    const { packet, argumentArea, scratchBytes } = this.dispatch;
    const [low, high] = wordsOf(scratch.address);
    // A descriptor that interleaves the lanes' words, and has no range of its own.
    const flags = (2 << 28) | (1 << 23) | ((Math.log2(this.laneCount) - 3) << 21);
    const groups: [string, number[]][] = [
      ["private_segment_buffer", [low, high | (1 << 31), -1, flags]],
      ["dispatch_ptr", wordsOf(packet.address)],
      ["queue_ptr", [0, 0]],
      ["kernarg_segment_ptr", wordsOf(argumentArea.address)],
      ["dispatch_id", [0, 0]],
      ["flat_scratch_init", [low, high]],
      ["private_segment_size", [scratchBytes]],
    ];
    const words = groups.flatMap(([name, values]) => (settings[`user_sgpr_${name}`] ? values : []));
    const values = viewOf(this.emulator.memory().contents(argumentArea));
    for (let at = 0; at < settings.user_sgpr_kernarg_preload_length; at++) {
      const offset = 4 * (settings.user_sgpr_kernarg_preload_offset + at);
      words.push(offset < values.byteLength ? values.getUint32(offset, true) : 0);
    }
    return words;
  }
}
