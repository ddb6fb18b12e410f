import type { Plans } from "../select/plans.ts";
import type { Instruction, Rule } from "../tables.ts";
import { splatValue, type ValueType } from "./value-type.ts";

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
  id = 0;
  uses = 0;
  /** Whether it can differ between the threads that run together. */
  divergent = false;
  /** Whether it has an effect, or could see one, and so keeps its place. */
  pinned = false;
  /** The bits that are known to be 0 and 1, and how many of the highest are known to be equal. */
  zeros = 0n;
  ones = 0n;
  signBits = 1;
  /** The offset in the input of what it came from. */
  start = 0;
  instruction: Instruction | undefined = undefined;
  /** The rule that built it. */
  rule: Rule | undefined = undefined;

  // What each phase keeps about it. Maps would hold the same, at several times the cost.
  /** For its graph: the next node with its hash, and what it was rewritten to. */
  collision: Node | undefined = undefined;
  rewritten: Node | undefined = undefined;
  /** For a pass: the bits that its users read, and its counterpart in the next graph. */
  demand = 0n;
  copy: Node | undefined = undefined;
  /** For the cover: whether it is an operation of the function itself, its plans, and the cost of the cheapest. */
  isOwn = false;
  plans: Plans | undefined = undefined;
  least = Infinity;

  constructor(op: string, type: ValueType, args: readonly Node[] = [], value = 0n, data: unknown = undefined) {
    this.op = op;
    this.type = type;
    this.args = args;
    this.value = value;
    this.data = data;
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
