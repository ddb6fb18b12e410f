// Reads and writes the elements of wide registers, and memory, for several turns of an `each` at once.

import type { Register } from "../../../runtime/operands/meaning.ts";
import { I32, type ScalarType } from "../../semantics/scalar-types.ts";
import { getLocal, loadBytes, storeBytes, type Wasm } from "../../semantics/wasm.ts";
import type { ParallelLoop, StoredRun } from "../access/packet-state.ts";
import type { TranslatorParts } from "../access/tree-walker.ts";
import type { GuestMemory } from "../machine/memory.ts";
import { constantOf, LOCAL } from "../wasm/function-builder.ts";
import { forLanesOf, v128 } from "../wasm/simd.ts";
import {
  computed,
  giveUp,
  known,
  truths,
  type VectorBuilder,
  type VectorValue,
  vectorOfBytes,
} from "./vector-values.ts";

/** A swizzle gives zero for it. */
const NO_BYTE = 0x80;
const BYTES = Array.from({ length: 16 }, (_, at) => at);
const THREAD = getLocal(LOCAL.thread);

const picked = (code: Wasm, bytes: readonly number[]): Wasm =>
  bytes.every((byte, at) => byte === at) ? code : [code, vectorOfBytes(bytes), v128.swizzle];

/** All loads come before all stores, so a register that is both read and written needs no shadow. */
export class VectorAccess {
  private readonly parts: TranslatorParts;
  private readonly builder: VectorBuilder;
  private readonly parallelLoop: ParallelLoop | undefined;
  /** `PacketState` is told of accesses only in `commit`, since until then vectorising may be given up. */
  private readonly loads: (() => void)[] = [];
  private readonly stores: (() => Wasm)[] = [];

  constructor(parts: TranslatorParts, builder: VectorBuilder) {
    this.parts = parts;
    this.builder = builder;
    this.parallelLoop = parts.state.loops === 0 ? {} : undefined;
  }

  commit(): Wasm {
    for (const load of this.loads) load();
    return [this.builder.code, this.stores.map((store) => store())];
  }

  read(register: Register, type: ScalarType, index: VectorValue, isNew: boolean): VectorValue {
    const { builder } = this;
    const run = this.runOf(register);
    const starts = this.startsOf(run, type, index);
    const laneSize = builder.lane.bits / 8;
    // A single bit's byte goes to the low byte of its lane.
    const size = type.bits === 1 ? 1 : type.bits / 8;
    if (!Number.isInteger(size)) giveUp();
    const wanted = BYTES.map((at) =>
      at % laneSize < size ? (starts[Math.floor(at / laneSize)] >> 3) + (at % laneSize) : -1,
    );
    const code = this.gathered(run, wanted, isNew);
    if (type.bits > 1) return computed(type, code);
    const bits = builder.codeOf(
      known(
        I32,
        starts.map((start) => 1n << BigInt(start % 8)),
      ),
    );
    return truths(type, [code, bits, v128.and, bits, builder.op("eq")]);
  }

  write(register: Register, index: VectorValue, value: VectorValue): void {
    const { builder, parts, parallelLoop } = this;
    const run = this.runOf(register);
    const starts = this.startsOf(run, value.type, index);
    const { size, code } = this.packed(value, starts);
    const { one, offset, room } = placeOf(run, starts[0] / 8);
    if (run.file.isScalar || starts[0] % 8 !== 0 || size > room) giveUp();
    const held = builder.held(code[0]);
    this.stores.push(() => [THREAD, held, code[1], parts.state.writeStored(one, parallelLoop, size, offset)]);
  }

  load(memory: GuestMemory, address: VectorValue, type: ScalarType): VectorValue {
    if (type.bits !== this.builder.lane.bits) giveUp(type.bits > this.builder.lane.bits);
    const { code, offset } = this.locate(memory, address, type, false);
    return computed(type, this.builder.held([code, loadBytes(16, offset)]));
  }

  store(memory: GuestMemory, address: VectorValue, value: VectorValue): void {
    const { builder } = this;
    if (value.type.bits !== builder.lane.bits) giveUp(value.type.bits > builder.lane.bits);
    const { code, offset } = this.locate(memory, address, value.type, true);
    const held = builder.held(builder.codeOf(value));
    this.stores.push(() => [code, held, storeBytes(16, offset)]);
  }

  /** Sixteen bytes in a row. With several areas, they might be in two. */
  private locate(
    memory: GuestMemory,
    { scalar, constants }: VectorValue,
    { bits }: ScalarType,
    isStore: boolean,
  ): { code: Wasm; offset: number } {
    if (!scalar || !constants || !this.parts.memory.isPlain(isStore) || memory.areas.length !== 1) giveUp();
    if (constants.some((each, lane) => each !== constants[0] + BigInt((lane * bits) / 8))) giveUp();
    const first = this.builder.scalar.apply("add", scalar.type, scalar, constantOf(scalar.type, constants[0]));
    return this.parts.memory.locate(memory, first, 16, isStore);
  }

  private runOf(register: Register): StoredRun {
    const file = this.parts.processor.files.get(register.file) ?? giveUp();
    if (file.perLane || register.index + register.count > file.count) giveUp();
    return { file, index: register.index, count: register.count, reversed: register.reversed };
  }

  /** The bit at which each lane's element starts. */
  private startsOf({ file, count }: StoredRun, { bits }: ScalarType, index: VectorValue): number[] {
    const starts = (this.builder.constantsOf(index) ?? giveUp()).map((each) => Number(each) * bits);
    return bits & (bits - 1) || starts.some((start) => start + bits > count * file.bits) ? giveUp() : starts;
  }

  /** A vector of the run's bytes with these numbers, and zeros for -1. */
  private gathered(run: StoredRun, wanted: readonly number[], isNew: boolean): Wasm {
    const first = Math.min(...wanted.filter((byte) => byte >= 0));
    const { code, size } = this.piece(run, first, isNew);
    const isHere = (byte: number): boolean => byte >= first && byte < first + size;
    const here = picked(
      code,
      wanted.map((byte) => (isHere(byte) ? byte - first : NO_BYTE)),
    );
    const rest = wanted.map((byte) => (isHere(byte) ? -1 : byte));
    return rest.some((byte) => byte >= 0) ? [here, this.gathered(run, rest, isNew), v128.or] : here;
  }

  /** A vector that starts with some of the run's bytes. */
  private piece(run: StoredRun, first: number, isNew: boolean): { code: Wasm; size: number } {
    const { builder, parts, parallelLoop } = this;
    const { one, offset, room } = placeOf(run, first);
    if (!run.file.isScalar) {
      const load: Wasm[] = [];
      this.loads.push(() => load.push(parts.state.readStored(one, parallelLoop, isNew, 16, offset)));
      return { code: [THREAD, load], size: Math.min(16, room) };
    }
    if (isNew || run.file.bits % 8 !== 0 || parts.processor.aliasOf(run.file.file, one.index)) giveUp();
    const whole = parts.state.readCell(builder.scalar.cell(run.file, one.index), false);
    const word = builder.scalar.apply("srl", whole.type, whole, constantOf(I32, run.file.bits - 8 * room));
    return { code: [builder.scalar.resize(word, I32).code, v128.splat], size: Math.min(4, room) };
  }

  /** Elements in a row: a vector, and the code that makes so many bytes of it. */
  private packed(value: VectorValue, starts: readonly number[]): { size: number; code: [Wasm, Wasm] } {
    const { builder } = this;
    const [{ bits }, laneBits] = [value.type, builder.lane.bits];
    if (starts.some((start, lane) => start !== starts[0] + lane * bits)) giveUp();
    const size = (bits * starts.length) / 8;
    if (bits < 8) {
      // A mask has a bit for each byte.
      if (size !== 2) giveUp(size > 2);
      const signed = builder.exact(value, true);
      if (signed.least < -1n || signed.most > 0n) giveUp();
      return { size, code: [builder.codeOf(signed), forLanesOf(8, "bitmask") as Wasm] };
    }
    if (bits > laneBits) giveUp(true);
    const bytes = BYTES.map((at) =>
      at < size ? (Math.floor((8 * at) / bits) * laneBits) / 8 + (at % (bits / 8)) : NO_BYTE,
    );
    return {
      size,
      code: [
        picked(builder.codeOf(value), bytes),
        size === 16 ? [] : size === 8 ? [v128.extract64, 0] : [v128.extract, 0],
      ],
    };
  }
}

/** The register that has one of a run's bytes, where that byte is, and how many there are from it on. */
function placeOf(run: StoredRun, byte: number): { one: StoredRun; offset: number; room: number } {
  const { file } = run;
  const size = file.bits / 8;
  const nth = Math.floor(byte / size);
  const index = run.index + (run.reversed && run.count === 2 && !file.isScalar ? 1 - nth : nth);
  return {
    one: { file, index, count: 1 },
    offset: file.offset + index * file.stride + (byte % size),
    room: size - (byte % size),
  };
}
