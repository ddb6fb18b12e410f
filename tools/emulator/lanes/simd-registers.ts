// Reads and writes the registers of four lanes at once. Writes wait until the lanes can no longer leave.

import type { Register } from "../../../runtime/operands/meaning.ts";
import { I1, I32, integerType, type ScalarType } from "../../semantics/scalar-types.ts";
import { getLocal, i32, loadBytes, type Wasm } from "../../semantics/wasm.ts";
import type { PacketState, ParallelLoop, StoredRun } from "../access/packet-state.ts";
import { elementOf, type RegisterAccess, withElement } from "../access/register-access.ts";
import { CONTROL } from "../machine/arena.ts";
import { type Computed, constantOf, LOCAL } from "../wasm/function-builder.ts";
import { lanesOf, pair, type SimdValue, singleLanes, v128, vector } from "../wasm/simd.ts";
import type { SimdBuilder } from "./simd-builder.ts";
import { halvesOf } from "./simd-halves.ts";

export interface SimdLanes {
  /** The number of the first of the four, and that of each. */
  readonly first: Computed;
  readonly lane: SimdValue;
  readonly count: number;
}

/** An i1 for each of four lanes, from the low bits of a word. */
export const lanesIn = (bits: Wasm): SimdValue =>
  vector(I1, bits, i32.of(15), i32.and, i32.of(4), i32.shl, loadBytes(16, CONTROL.laneMasks));

const FIRST = constantOf(I32, 0);
const offsetOf = ({ file, index }: StoredRun): number => file.offset + index * file.stride;

export class SimdRegisters {
  private readonly builder: SimdBuilder;
  /** For scalar registers. */
  private readonly scalar: RegisterAccess;
  private readonly lanes: SimdLanes;
  private readonly loads: { run: StoredRun; isNew: boolean; place: Wasm[] }[] = [];
  /** By offset. */
  private readonly words = new Map<number, { run: StoredRun; value: SimdValue }>();
  private readonly stores: Wasm[] = [];
  private readonly masks: { register: Register; active: SimdValue; value: SimdValue }[] = [];

  constructor(builder: SimdBuilder, scalar: RegisterAccess, lanes: SimdLanes) {
    this.builder = builder;
    this.scalar = scalar;
    this.lanes = lanes;
  }

  runOf(register: Register): StoredRun {
    return this.scalar.runOf(register);
  }

  read(register: Register, type: ScalarType, index: SimdValue = FIRST): SimdValue {
    const { builder, lanes } = this;
    const run = this.runOf(register);
    if (index === lanes.lane && type === I1 && run.file.isScalar) {
      const mask = this.scalar.read(register, integerType(lanes.count));
      return lanesIn(builder.resize(builder.apply("srl", mask.type, mask, lanes.first), I32).code);
    }
    if (run.file.isScalar)
      return index.constant === undefined ? singleLanes() : this.scalar.read(register, type, index);
    const { words, within } = this.place(run, type, index);
    const [low, high] = words.map((each) => this.word(each, false));
    return high ? pair(type, low, high) : elementOf(builder, low, within, type);
  }

  write(register: Register, given: SimdValue, index: SimdValue = FIRST): Wasm {
    const { builder } = this;
    const run = this.runOf(register);
    if (builder.depth > 0) singleLanes();
    if (index === this.lanes.lane && given.type === I1 && run.file.isScalar) {
      this.masks.push({ register, active: builder.hold(builder.active), value: builder.hold(given) });
      return [];
    }
    const { words, within } = this.place(run, given.type, index);
    const parts = given.type.bits === 64 ? halvesOf(builder, given) : [given];
    for (const [at, each] of words.entries()) {
      const [old, part] = [this.word(each, true), parts[at]];
      const whole = part.type.bits === 32 ? { ...part, type: I32 } : withElement(builder, old, within, part);
      const value = builder.hold(builder.apply("select", I32, builder.active, whole, old));
      this.words.set(offsetOf(each), { run: each, value });
    }
    return [];
  }

  /** Returns the writes. `state` is told of the reads only now, since until now the translation might have been given up. */
  commit(
    state: PacketState,
    parallelLoop: ParallelLoop | undefined,
    writeMask: (register: Register, change: (old: Computed) => Computed) => Wasm,
  ): Wasm {
    const { builder, lanes } = this;
    for (const { run, isNew, place } of this.loads)
      place.push(state.readStored(run, parallelLoop, isNew, 16, offsetOf(run)));
    const type = integerType(lanes.count);
    const placed = (bits: SimdValue): Computed =>
      builder.scalar.apply(
        "shl",
        type,
        builder.resize({ type: I32, code: [lanesOf(bits), v128.bitmask] }, type),
        lanes.first,
      );
    return [
      this.stores,
      this.masks.map(({ register, active, value }) =>
        writeMask(register, (old) => {
          const others = builder.apply(
            "and",
            type,
            old,
            builder.apply("xor", type, placed(active), constantOf(type, -1)),
          );
          return builder.apply("or", type, others, placed(builder.apply("and", I1, active, value)));
        }),
      ),
    ];
  }

  /** `state` is told of the stores after all of the loop's reads, or it would give those reads a shadow. */
  fillStores(state: PacketState, parallelLoop: ParallelLoop | undefined): void {
    for (const [offset, { run, value }] of this.words)
      this.stores.push(this.address(), lanesOf(value), state.writeStored(run, parallelLoop, 16, offset));
  }

  private address(): Wasm {
    return [getLocal(LOCAL.thread), this.lanes.first.code, i32.of(2), i32.shl, i32.add];
  }

  /** The one or two registers that an element is in, and its index within one. */
  private place(
    run: StoredRun,
    { bits }: ScalarType,
    { constant }: SimdValue,
  ): { words: StoredRun[]; within: Computed } {
    const start = Number(constant ?? singleLanes()) * bits;
    if (!run.file.perLane || run.file.bits !== 32 || bits & (bits - 1) || start + bits > 32 * run.count) singleLanes();
    const words = (bits === 64 ? [0, 1] : [0]).map((at) => ({
      ...run,
      index: run.index + (start >> 5) + at,
      count: 1,
    }));
    return { words, within: constantOf(I32, (start % 32) / bits) };
  }

  private word(run: StoredRun, isNew: boolean): SimdValue {
    const written = isNew ? this.words.get(offsetOf(run)) : undefined;
    if (written) return written.value;
    const place: Wasm[] = [];
    this.loads.push({ run, isNew, place });
    return vector(I32, this.address(), place);
  }
}
