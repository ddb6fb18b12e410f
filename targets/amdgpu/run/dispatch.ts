// What an HSA runtime prepares for a launch: buffers, the kernel's arguments and the dispatch packet.
import { count, fail, roundUp } from "tdgen/runtime";
import type { Emulator, MappedArea } from "tdgen/runtime/emulator";
import { type LoadedKernel, store } from "./code-object.ts";

/** A typed array is a buffer, which has its new contents after the run. `null` is a null pointer. */
export type KernelArgument = ArrayBufferView | { readonly value: ArrayBufferView } | { readonly local: number } | null;

export interface KernelLaunch {
  readonly kernel: string;
  /** In work-items, with one to three numbers. */
  readonly grid: readonly number[];
  readonly group: readonly number[];
  /** OpenCL's global offset, which a kernel finds among its hidden arguments. */
  readonly offset?: readonly number[];
  /** One for each explicit argument. */
  readonly args?: readonly KernelArgument[];
  /** Names the file in messages. */
  readonly path?: string;
}

export const AXES = ["x", "y", "z"];
const MOST_ITEMS = 1024;
const MOST_LDS = 160 * 1024;
/** What a kernel with recursion or indirect calls gets, besides its fixed size. */
const STACK_BYTES = 16 * 1024;
/** Offsets in `hsa_kernel_dispatch_packet_t`. */
const PACKET = {
  header: 0,
  setup: 2,
  groupSizes: 4,
  gridSizes: 12,
  scratchBytes: 24,
  ldsBytes: 28,
  arguments: 40,
  size: 64,
};
const KERNEL_DISPATCH = 2;

const bytesOf = (view: ArrayBufferView): Uint8Array => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

export class KernelDispatch {
  readonly grid: readonly number[];
  readonly group: readonly number[];
  readonly argumentArea: MappedArea;
  readonly packet: MappedArea;
  readonly lds: MappedArea;
  /** For each lane. */
  readonly scratchBytes: number;
  private readonly dimensions: number;
  private readonly emulator: Emulator;
  private readonly buffers: [MappedArea, Uint8Array][] = [];
  private areaCount = 0;

  /** `apertures` are the high words of flat addresses in LDS and in scratch memory. */
  constructor(emulator: Emulator, kernel: LoadedKernel, launch: KernelLaunch, apertures: readonly number[]) {
    const { settings } = kernel;
    const { offset: origin = [] } = launch;
    if (origin.length > 3 || !origin.every((each) => Number.isSafeInteger(each) && each >= 0))
      fail("the offset must be up to three whole numbers, each from 0");
    this.emulator = emulator;
    [this.grid, this.group] = [sizesOf("grid", launch.grid), sizesOf("group", launch.group)];
    const [items, most] = [this.group.reduce((a, b) => a * b), Math.min(MOST_ITEMS, kernel.mostItems)];
    if (items > most) fail(`a group of ${items} work-items is more than the ${most} that '${launch.kernel}' allows`);
    if (kernel.requiredGroup && `${kernel.requiredGroup}` !== `${this.group}`)
      fail(`'${launch.kernel}' needs a group of ${kernel.requiredGroup}`);
    this.dimensions = Math.max(launch.grid.length, launch.group.length);

    // Compilers load arguments in wide pieces, which may reach past the last.
    const values = new Uint8Array(roundUp(kernel.argumentBytes, 64));
    const ldsBytes = this.storeExplicit(values, kernel, launch);
    const hidden = this.hiddenArguments(origin, ldsBytes - settings.group_segment_fixed_size, apertures);
    for (const { kind, offset, size } of kernel.parameters)
      if (hidden.has(kind)) store(values, offset, size, hidden.get(kind) ?? 0);
    this.argumentArea = this.map("the kernel's arguments", values.length, values);
    this.scratchBytes = roundUp(
      settings.private_segment_fixed_size + (settings.uses_dynamic_stack ? STACK_BYTES : 0),
      4,
    );
    this.lds = emulator.memory("LDS").map({ name: "LDS", address: 0, size: ldsBytes });
    this.packet = this.mapPacket(ldsBytes);
  }

  /** Each area has 4 GiB to itself, and starts far enough in for an access before it to be told from one after another. */
  map(name: string, size: number, contents?: Uint8Array): MappedArea {
    const memory = this.emulator.memory();
    // Compilers load a whole word where they need only its first bytes.
    const area = memory.map({ name, address: ++this.areaCount * 2 ** 32 + 2 ** 28, size, overread: -size & 3 });
    if (contents) memory.contents(area).set(contents);
    return area;
  }

  copyBack(): void {
    for (const [area, bytes] of this.buffers) bytes.set(this.emulator.memory().contents(area));
  }

  /** Returns the bytes of LDS that the kernel and its arguments need. */
  private storeExplicit(values: Uint8Array, kernel: LoadedKernel, launch: KernelLaunch): number {
    const { args = [] } = launch;
    const explicit = kernel.parameters.filter(({ kind }) => !kind.startsWith("hidden_"));
    if (args.length !== explicit.length)
      fail(`'${launch.kernel}' takes ${count(explicit.length, "argument")}, not ${args.length}`);
    let ldsBytes = kernel.settings.group_segment_fixed_size;
    for (const [index, { kind, offset, size, alignment }] of explicit.entries()) {
      const given = args[index];
      const needs: (what: string) => never = (what) => fail(`argument ${index} of '${launch.kernel}' must be ${what}`);
      const isBuffer = given === null || ArrayBuffer.isView(given);
      if (kind === "dynamic_shared_pointer") {
        if (isBuffer || !("local" in given) || !Number.isInteger(given.local) || given.local < 0) needs("local memory");
        store(values, offset, size, roundUp(ldsBytes, alignment));
        ldsBytes = roundUp(ldsBytes, alignment) + given.local;
      } else if (kind === "global_buffer") {
        if (!isBuffer) needs("a buffer");
        if (given) store(values, offset, size, this.addBuffer(`argument ${index}`, given, args));
      } else if (kind !== "by_value")
        fail(`argument ${index} of '${launch.kernel}' is of the kind '${kind}', which cannot be passed`);
      else if (isBuffer || !("value" in given) || given.value.byteLength !== size) needs(`a value of ${size} bytes`);
      else values.set(bytesOf(given.value), offset);
    }
    if (ldsBytes > MOST_LDS)
      fail(`the kernel needs ${ldsBytes} bytes of LDS, and no processor has more than ${MOST_LDS}`);
    return ldsBytes;
  }

  private hiddenArguments(
    origin: readonly number[],
    dynamicLdsBytes: number,
    apertures: readonly number[],
  ): Map<string, number> {
    const hidden = new Map([
      ["hidden_grid_dims", this.dimensions],
      ["hidden_dynamic_lds_size", dynamicLdsBytes],
      ["hidden_shared_base", apertures[0]],
      ["hidden_private_base", apertures[1]],
    ]);
    for (const [at, axis] of AXES.entries()) {
      hidden.set(`hidden_block_count_${axis}`, Math.floor(this.grid[at] / this.group[at]));
      hidden.set(`hidden_global_offset_${axis}`, origin[at] ?? 0);
      hidden.set(`hidden_group_size_${axis}`, this.group[at]);
      hidden.set(`hidden_remainder_${axis}`, this.grid[at] % this.group[at]);
    }
    return hidden;
  }

  private mapPacket(ldsBytes: number): MappedArea {
    const packet = new Uint8Array(PACKET.size);
    store(packet, PACKET.header, 2, KERNEL_DISPATCH);
    store(packet, PACKET.setup, 2, this.dimensions);
    for (const at of AXES.keys()) {
      store(packet, PACKET.groupSizes + 2 * at, 2, this.group[at]);
      store(packet, PACKET.gridSizes + 4 * at, 4, this.grid[at]);
    }
    store(packet, PACKET.scratchBytes, 4, this.scratchBytes);
    store(packet, PACKET.ldsBytes, 4, ldsBytes);
    store(packet, PACKET.arguments, 8, this.argumentArea.address);
    return this.map("the dispatch packet", packet.length, packet);
  }

  /** Returns the array's address. Arrays that overlap here also overlap in the guest. */
  private addBuffer(name: string, array: ArrayBufferView, args: readonly KernelArgument[]): number {
    const bytes = withOverlapping(array, args);
    let area = this.buffers.find(
      ([, other]) =>
        other.buffer === bytes.buffer && other.byteOffset === bytes.byteOffset && other.length === bytes.length,
    )?.[0];
    if (!area) {
      area = this.map(name, bytes.length, bytes);
      this.buffers.push([area, bytes]);
    }
    return area.address + array.byteOffset - bytes.byteOffset;
  }
}

/** The bytes of an array, and of all the arrays that a chain of overlaps joins to it. */
function withOverlapping(array: ArrayBufferView, args: readonly KernelArgument[]): Uint8Array {
  const others = args.filter((each) => ArrayBuffer.isView(each)).filter(({ buffer }) => buffer === array.buffer);
  let [start, end] = [array.byteOffset, array.byteOffset + array.byteLength];
  for (let size = -1; size < end - start; ) {
    size = end - start;
    for (const { byteOffset, byteLength } of others)
      if (byteOffset < end && byteOffset + byteLength > start)
        [start, end] = [Math.min(start, byteOffset), Math.max(end, byteOffset + byteLength)];
  }
  return new Uint8Array(array.buffer, start, end - start);
}

function sizesOf(name: string, sizes: readonly number[]): number[] {
  if (
    sizes.length < 1 ||
    sizes.length > 3 ||
    !sizes.every((size) => Number.isInteger(size) && size > 0 && size < 2 ** 32)
  )
    fail(`the ${name} must be one to three whole numbers, each from 1 to ${2 ** 32 - 1}`);
  return AXES.map((_, at) => sizes[at] ?? 1);
}
