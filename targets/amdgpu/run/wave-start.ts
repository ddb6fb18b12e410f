// The registers that the hardware gives a wave before its first instruction.
import type { Emulator, GuestThread, MappedArea } from "tdgen/runtime/emulator";
import { type LoadedKernel, viewOf } from "./code-object.ts";
import { AXES, type KernelDispatch } from "./dispatch.ts";

/** What the description says of a processor. */
export interface LaunchConventions {
  readonly packsItemIds: boolean;
  readonly hasGroupIdsInTtmps: boolean;
  readonly vgprGranule: number;
}

export interface WaveLaunch {
  readonly emulator: Emulator;
  readonly kernel: LoadedKernel;
  readonly dispatch: KernelDispatch;
  readonly conventions: LaunchConventions;
  readonly laneCount: number;
  /** How many registers of each file the descriptor allots. */
  readonly limits: Readonly<Record<string, number>>;
}

/** A kernel that has arguments preloaded starts with code for firmware that cannot do so. */
const PRELOAD_PROLOGUE = 256;
const GROUP_IDS = AXES.map((axis) => `system_sgpr_workgroup_id_${axis}`);
const wordsOf = (address: number): number[] => [address % 2 ** 32, Math.floor(address / 2 ** 32)];

/** Starts the wave at one place in each group. Groups of one size differ only in their ids, so the rest is copied. */
export class WaveStarter {
  private readonly launch: WaveLaunch;
  private readonly thread: GuestThread;
  private readonly scratch: MappedArea;
  private readonly index: number;
  private sizes: readonly number[] = [];
  private registers: { file: string; count: number; saved: Uint8Array; view: Uint8Array }[] = [];

  constructor(launch: WaveLaunch, thread: GuestThread, index: number) {
    [this.launch, this.thread, this.index] = [launch, thread, index];
    this.scratch = launch.dispatch.map("the wave's scratch memory", launch.dispatch.scratchBytes * launch.laneCount);
  }

  start(ids: readonly number[], sizes: readonly number[]): void {
    const { thread, launch } = this;
    const { settings, entry } = launch.kernel;
    if (sizes.some((size, at) => size !== this.sizes[at])) this.prepare(sizes);
    for (const each of this.registers) {
      // The view becomes empty when the emulator's memory grows.
      if (each.view.length === 0) each.view = thread.bytes(each.file, 0, each.count);
      each.view.set(each.saved);
    }
    thread.pc = entry + (settings.user_sgpr_kernarg_preload_length ? PRELOAD_PROLOGUE : 0);
    // The wave's offset in scratch memory would follow. It is 0, as each wave has a base of its own.
    this.setWords(
      "s",
      ids.filter((_, at) => settings[GROUP_IDS[at]]),
      settings.user_sgpr_count,
    );
    if (launch.conventions.hasGroupIdsInTtmps)
      this.setWords("ttmp", [ids[1] | (ids[2] << 16), this.index << 25, ids[0]], 7);
  }

  private setWords(file: string, words: readonly number[], first = 0): void {
    const bytes = this.thread.bytes(file, first, words.length);
    for (let at = 0; at < 4 * words.length; at++) bytes[8 * (at >> 2) + (at & 3)] = words[at >> 2] >> (8 * at);
  }

  private prepare(sizes: readonly number[]): void {
    const { thread, index } = this;
    const { emulator, kernel, laneCount, conventions, limits } = this.launch;
    const { settings } = kernel;
    thread.reset();
    this.setWords("s", this.userSgprs());
    if (settings.enable_private_segment !== undefined) this.setWords("flat_scratch", wordsOf(this.scratch.address));
    const denormals = (settings.float_denorm_mode_32 << 4) | (settings.float_denorm_mode_16_64 << 6);
    this.setWords("mode", [denormals | (settings.dx10_clamp << 8) | (settings.ieee_mode << 9)]);

    const active = Math.min(laneCount, sizes[0] * sizes[1] * sizes[2] - index * laneCount);
    this.setWords("exec", [2 ** Math.min(32, active) - 1, 2 ** Math.max(0, active - 32) - 1]);
    const vgprs = viewOf(thread.bytes("v", 0, 3));
    for (let lane = 0; lane < active; lane++) {
      const item = index * laneCount + lane;
      const x = item % sizes[0];
      const y = settings.system_vgpr_workitem_id > 0 ? Math.floor(item / sizes[0]) % sizes[1] : 0;
      const z = settings.system_vgpr_workitem_id > 1 ? Math.floor(item / (sizes[0] * sizes[1])) : 0;
      const words = conventions.packsItemIds ? [x | (y << 10) | (z << 20)] : [x, y, z];
      for (let at = 0; at < words.length; at++) vgprs.setUint32(4 * (at * laneCount + lane), words[at], true);
    }
    this.sizes = sizes;
    this.registers = Array.from(emulator.processor.files.values(), ({ file, count: all, perLane }) => {
      const count = perLane ? Math.min(all, limits[file]) : all;
      const view = thread.bytes(file, 0, count);
      return { file, count, view, saved: view.slice() };
    }).filter(({ count }) => count > 0);
  }

  private userSgprs(): number[] {
    const { emulator, kernel, dispatch, laneCount } = this.launch;
    const { settings } = kernel;
    const { packet, argumentArea, scratchBytes } = dispatch;
    const [low, high] = wordsOf(this.scratch.address);
    // A descriptor that interleaves the lanes' words, and has no range of its own.
    const flags = (2 << 28) | (1 << 23) | ((Math.log2(laneCount) - 3) << 21);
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
    const values = viewOf(emulator.memory().contents(argumentArea));
    for (let at = 0; at < settings.user_sgpr_kernarg_preload_length; at++) {
      const offset = 4 * (settings.user_sgpr_kernarg_preload_offset + at);
      words.push(offset < values.byteLength ? values.getUint32(offset, true) : 0);
    }
    return words;
  }
}
