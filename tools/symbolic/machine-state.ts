// Registers and memory while one instruction runs on expressions.
import { type Register, registerName } from "../../runtime/operands/meaning.ts";
import type { FileLayout, ProcessorSemantics } from "../semantics/processor.ts";
import { refuse } from "../semantics/table.ts";
import { type BitVector, number } from "./expression.ts";
import { anyOf, apply, choose, plus } from "./simplify.ts";
import { join, split } from "./slices.ts";

/** What an instruction starts from. */
export interface Surroundings {
  readonly isBigEndian: boolean;
  /** If it is set, `lanes` runs once, for this lane, which stands for each active one. */
  readonly anyLane?: BitVector;
  /** Where the instruction is. */
  readonly address: BitVector;
  /** `lane` is given for a register that has a value for each. */
  register(file: FileLayout, index: number, lane: BitVector | undefined): BitVector;
  /** So many bytes, of which the first is lowest. */
  load(memory: string, address: BitVector, size: number): BitVector;
  /** If it is set, `in_space` is an access to the memory that this names, and its body is not run. */
  memoryOfSpace?(space: number): string;
  /** Bits that nothing defines. */
  garbage(bits: number): BitVector;
}

export interface RegisterWrite {
  readonly file: FileLayout;
  readonly index: number;
  readonly lane: BitVector | undefined;
  readonly value: BitVector;
  readonly when: BitVector;
}

export interface ByteStore {
  readonly memory: string;
  readonly address: BitVector;
  readonly byte: BitVector;
  readonly when: BitVector;
}

export interface ConditionalJump {
  readonly target: BitVector;
  readonly when: BitVector;
}

/** What a byte is after some stores. */
export function byteAfter(stores: readonly ByteStore[], memory: string, at: BitVector, old: BitVector): BitVector {
  return stores
    .filter((store) => store.memory === memory)
    .reduce(
      (before, { address, byte, when }) => choose(apply("and", when, apply("seteq", address, at)), byte, before),
      old,
    );
}

/** Between a value and its bytes in the order of their addresses. It is its own inverse. */
export function inByteOrder(value: BitVector, isBigEndian: boolean): BitVector {
  return isBigEndian ? join(split(value, 8).reverse()) : value;
}

export class MachineState {
  readonly writes = new Map<string, RegisterWrite>();
  readonly stores: ByteStore[] = [];
  /** The first that is taken counts. */
  readonly jumps: ConditionalJump[] = [];
  /** When the statement that is being run is reached. */
  path = number(1, 1);
  traps = number(0, 1);
  private readonly processor: ProcessorSemantics;
  private readonly surroundings: Surroundings;

  constructor(processor: ProcessorSemantics, surroundings: Surroundings) {
    this.processor = processor;
    this.surroundings = surroundings;
  }

  fileOf(register: Register): FileLayout {
    const file = this.processor.files.get(register.file);
    if (!file || register.index + register.count > file.count)
      refuse(`the description declares no state for ${registerName(register)}`);
    return file;
  }

  read(file: FileLayout, index: number, lane: BitVector | undefined, isNew: boolean): BitVector {
    const key = keyOf(file, index, lane);
    const written = isNew ? this.writes.get(key) : undefined;
    return written?.value ?? this.surroundings.register(file, index, file.perLane ? lane : undefined);
  }

  write(file: FileLayout, index: number, lane: BitVector | undefined, given: BitVector): void {
    const value = this.path.value === 1n ? given : choose(this.path, given, this.read(file, index, lane, true));
    const when = anyOf([this.isWritten(file, index, lane), this.path]);
    this.writes.set(keyOf(file, index, lane), { file, index, lane: file.perLane ? lane : undefined, value, when });
  }

  isWritten(file: FileLayout, index: number, lane?: BitVector): BitVector {
    return this.writes.get(keyOf(file, index, lane))?.when ?? number(0, 1);
  }

  discard(register: Register): void {
    for (const [key, { file, index }] of this.writes)
      if (file.file === register.file && index >= register.index && index < register.index + register.count)
        this.writes.delete(key);
  }

  load(memory: string, address: BitVector, bits: number): BitVector {
    const old = split(this.surroundings.load(memory, address, sizeOf(bits)), 8);
    const bytes = old.map((byte, at) => byteAfter(this.stores, memory, plus(address, at), byte));
    return inByteOrder(join(bytes), this.surroundings.isBigEndian);
  }

  store(memory: string, address: BitVector, value: BitVector): void {
    sizeOf(value.bits);
    for (const [at, byte] of split(inByteOrder(value, this.surroundings.isBigEndian), 8).entries())
      this.stores.push({ memory, address: plus(address, at), byte, when: this.path });
  }

  trapIf(condition: BitVector): void {
    this.traps = anyOf([this.traps, apply("and", this.path, condition)]);
  }

  /** Runs something only where a condition holds. */
  under<T>(condition: BitVector, run: () => T): T {
    const { path } = this;
    this.path = apply("and", path, condition);
    const result = run();
    this.path = path;
    return result;
  }
}

function keyOf({ file, perLane }: FileLayout, index: number, lane: BitVector | undefined): string {
  if (!perLane) return `${file} ${index}`;
  return `${file} ${index} ${lane?.id ?? refuse(`${file} has a value for each lane: use it in 'lanes' or 'in_lane'`)}`;
}

function sizeOf(bits: number): number {
  return bits % 8 === 0 ? bits / 8 : refuse(`memory is made of bytes, and ${bits} bits are not`);
}
