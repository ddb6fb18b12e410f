import { NOTHING } from "./lists.ts";
import type { InstructionSpec, RewriteRule } from "./types.ts";
import { splatValue, type ValueType } from "./value-type.ts";

export const NO_NODES: readonly Node[] = NOTHING;

/** A block, as its nodes see it. It dominates the blocks whose `enter` is from its own up to its `leave`. */
export interface NodeHome {
  readonly enter: number;
  readonly leave: number;
  readonly loopDepth: number;
}

export const EVERYWHERE: NodeHome = { enter: 0, leave: 1 << 29, loopDepth: 0 };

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
  /** What the phase that is running knows of it. The next phase puts its own note here. */
  note: unknown = undefined;
  /** What the rules made of it, in the pass that it is part of. */
  replacement: Node | undefined = undefined;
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
  home = EVERYWHERE;
  instruction: InstructionSpec | undefined = undefined;
  /** The rule that built it. */
  rule: RewriteRule | undefined = undefined;

  constructor(op: string, type: ValueType, args = NO_NODES, value = 0n, data: unknown = undefined) {
    this.op = op;
    this.type = type;
    this.args = args;
    this.value = value;
    this.data = data;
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
  /** A quicker way to an `i32` constant. */
  word?(number: number): Node;
  /** An operand that is printed as it is: a string, or an object that prints as one. */
  text(text: string | { toString(): string }): Node;
  instruction(instruction: InstructionSpec, type: ValueType, args: readonly Node[]): Node;
}
