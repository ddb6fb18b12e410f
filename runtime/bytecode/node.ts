import type { Shape } from "./shape.ts";
import type { Named, Value } from "./types.ts";

/** The value of a record. It was read from `start` to `end`, in bytes of text or of code. */
export class Node {
  readonly shape: Shape;
  readonly values: Value[];
  readonly start: number;
  readonly end: number;
  /** For a user of the node to keep what it has worked out, as one node may stand for many operands. */
  memo: unknown = undefined;
  /** The same, for a check that needs only a number. */
  measure = -1;

  constructor(shape: Shape, values: Value[], start: number, end: number) {
    this.shape = shape;
    this.values = values;
    this.start = start;
    this.end = end;
  }

  /** Undefined if the record has no such operand. */
  get(operand: string): Value | undefined {
    const slot = this.shape.slots.get(operand);
    return slot === undefined ? undefined : this.values[slot];
  }

  set(operand: string, value: Value): void {
    this.values[this.shape.slots.get(operand) as number] = value;
  }

  number(operand: string): number {
    return (this.get(operand) ?? 0) as number;
  }

  node(operand: string): Node {
    return this.get(operand) as Node;
  }

  named<N extends Named = Named>(operand: string): N {
    return this.get(operand) as N;
  }

  list<V extends Value>(operand: string): readonly V[] {
    return (this.get(operand) ?? []) as readonly V[];
  }
}
