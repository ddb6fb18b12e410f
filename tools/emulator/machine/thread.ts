// One set of registers and a program counter: a processor's thread, or a wave with all its lanes.
import { fail } from "../../../runtime/diagnostics/index.ts";
import { FLAG_COUNT, type ProcessorSemantics } from "../../semantics/processor.ts";
import { integerType } from "../../semantics/scalar-types.ts";
import type { Arena } from "./arena.ts";

export class GuestThread {
  pc = 0;
  /** Where its flags and registers are in the arena. */
  readonly offset: number;
  private readonly arena: Arena;
  private readonly processor: ProcessorSemantics;

  constructor(arena: Arena, processor: ProcessorSemantics) {
    this.arena = arena;
    this.processor = processor;
    this.offset = arena.allocate(2 * processor.stateSize + FLAG_COUNT);
  }

  /**
   * The bytes of some registers, lowest first. A per-lane register has each lane's in turn, and a scalar one has eight.
   * They are valid until something is next mapped, made or run.
   */
  bytes(file: string, index = 0, count = 1): Uint8Array {
    const layout = this.processor.files.get(file);
    if (!layout || !(index >= 0 && index + count <= layout.count))
      fail(`there is no register ${file}${index + count - 1}`);
    const start = this.offset + layout.offset + index * layout.stride;
    return this.arena.bytes.subarray(start, start + count * layout.stride);
  }

  /** What is stored for a register. An alias has no part in it. */
  get(file: string, index = 0, lane = 0): bigint {
    return this.laneBytes(file, index, lane).reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
  }

  set(file: string, index: number, value: number | bigint, lane = 0): void {
    const bytes = this.laneBytes(file, index, lane);
    const bits = BigInt(value) & integerType(this.processor.files.get(file)?.bits ?? 0).mask;
    for (let at = 0; at < bytes.length; at++) bytes[at] = Number((bits >> BigInt(8 * at)) & 0xffn);
  }

  /** A byte each, for the host's checks. They are valid for as long as `bytes` are. */
  get flags(): Uint8Array {
    return this.arena.bytes.subarray(this.offset, this.offset + FLAG_COUNT);
  }

  /** Makes every register and flag zero, so that it can be used again. */
  reset(): void {
    this.arena.bytes.fill(0, this.offset, this.offset + FLAG_COUNT + this.processor.stateSize);
  }

  private laneBytes(file: string, index: number, lane: number): Uint8Array {
    const bytes = this.bytes(file, index);
    const count = this.processor.files.get(file)?.perLane ? (this.processor.lanes?.count ?? 1) : 1;
    if (!(lane >= 0 && lane < count)) fail(`${file}${index} has no lane ${lane}`);
    return bytes.subarray((lane * bytes.length) / count, ((lane + 1) * bytes.length) / count);
  }
}
