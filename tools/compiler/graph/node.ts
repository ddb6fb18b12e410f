import type { Emitted } from "../select/emit.ts";
import type { Sources } from "../select/inputs.ts";
import type { Plans } from "../select/plans.ts";
import type { Instruction, Rule } from "../tables.ts";
import { bitLength } from "./bit-counts.ts";
import { emptyList } from "./lists.ts";
import { splatValue, type ValueType } from "./value-type.ts";

export const NO_NODES: readonly Node[] = emptyList();

/** An operation, a constant or a machine instruction: patterns match nodes, and build them. */
export class Node {
  /** The name of an `SDNode` record, or `imm`, `text`, `argument` or `instruction`. */
  readonly op: string;
  readonly type: ValueType;
  readonly args: readonly Node[];
  /** The bits of an `imm`. */
  readonly value: bigint;
  /** A `text`'s string, a shuffle's mask, or whatever a target's hooks keep here. */
  readonly data: unknown;
  /** Greater than that of each of its arguments. */
  id = -1;
  uses = 0;
  /** Whether it can differ between the threads that run together. */
  divergent = false;
  /** Whether it has an effect, or could see one, and so keeps its place. */
  pinned = false;
  /** The bits that are known to be 0 and 1, and how many of the highest are known to be equal. */
  zeros = 0n;
  ones = 0n;
  signBits = 1;
  /** False while those say nothing, as for most nodes, which spares the arithmetic on them. */
  hasKnownBits = false;
  /** The offset in the input of what it came from. */
  start = 0;
  instruction: Instruction | undefined = undefined;
  /** The rule that built it. */
  rule: Rule | undefined = undefined;

  // What each phase keeps about it. Maps would hold the same, at several times the cost.
  /** For its graph: its hash, the next node in that bucket, and what it was rewritten to. */
  hash = 0;
  collision: Node | undefined = undefined;
  rewritten: Node | undefined = undefined;
  /** For a pass: the bits that its users read, or undefined for all, and its counterpart in the next pass. */
  demand: bigint | undefined = undefined;
  copy: Node | undefined = undefined;
  /** Whether it had several uses in the last pass, and whether all that rules can see of it is as it was then. */
  wasShared = false;
  isUnchanged = false;
  /** For the cover: whether it is an operation of the function itself, its plans, and the cost of the cheapest. */
  isOwn = false;
  plans: Plans | undefined = undefined;
  least = 0;
  /** Whether each thread will need it, though it may be the same for all. */
  reachesThreads = false;
  /** How the operands that were asked can take it. */
  sources: Sources | undefined = undefined;
  /** Of an instruction: whether its rule takes its first output, so that the others cost nothing. */
  hasFirstOutputUsed = false;
  /** For the emitter: a bit for each bank that it is needed in, and what has been emitted for it. */
  neededIn = 0;
  emitted: Emitted | undefined = undefined;

  constructor(op: string, type: ValueType, args = NO_NODES, value = 0n, data: unknown = undefined) {
    this.op = op;
    this.type = type;
    this.args = args;
    this.value = value;
    this.data = data;
  }

  /** Records what is known of its bits. */
  know(zeros: bigint, ones: bigint, signBits = 1): void {
    const { mask, lanes, bits, signBit } = this.type;
    this.zeros = zeros & mask;
    this.ones = ones & mask;
    const run = this.zeros >= signBit ? this.zeros : this.ones >= signBit ? this.ones : undefined;
    const known = run === undefined ? 1 : bits - bitLength(run ^ mask);
    this.signBits = lanes === 1 ? Math.min(bits, Math.max(signBits, known)) : 1;
    this.hasKnownBits = this.signBits > 1 || this.zeros > 0n || this.ones > 0n;
  }

  /** As `know`, for a constant. */
  knowValue(): void {
    const { mask, lanes, bits, signBit } = this.type;
    this.zeros = this.value ^ mask;
    this.ones = this.value;
    this.signBits = lanes === 1 ? bits - bitLength(this.value < signBit ? this.value : this.zeros) : 1;
    this.hasKnownBits = true;
  }

  get isWhollyKnown(): boolean {
    return this.hasKnownBits && (this.zeros | this.ones) === this.type.mask;
  }

  /** Whether it is a constant with this number in each lane. */
  is(number: bigint): boolean {
    return this.op === "imm" && this.value === splatValue(this.type, number);
  }

  /** A constant's value, read as signed. */
  get signed(): bigint {
    return this.type.bits === 0 ? this.value : BigInt.asIntN(this.type.bits, this.value);
  }
}

/** What a rule's result is built with. */
export interface NodeBuilder {
  make(op: string, type: ValueType, args: readonly Node[], data?: unknown): Node;
  constant(type: ValueType, value: bigint): Node;
  text(text: string): Node;
  instruction(instruction: Instruction, type: ValueType, args: readonly Node[]): Node;
}
