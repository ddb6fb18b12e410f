import type { RecordOperand } from "./record.ts";
import type { ByteValue, Named } from "./types.ts";

/** The value of a record. It was read from `start` to `end`, in bytes of text or of code. */
export class RecordValue {
  readonly record: RecordOperand;
  readonly values: ByteValue[];
  readonly start: number;
  readonly end: number;
  /** For a user of the node to keep what it has worked out, as one node may stand for many operands. */
  memo: unknown = undefined;
  /** The same, for a check that needs only a number. */
  measure = -1;

  constructor(record: RecordOperand, values: ByteValue[], start: number, end: number) {
    this.record = record;
    this.values = values;
    this.start = start;
    this.end = end;
  }

  /** Undefined if the record has no such operand. */
  get(operand: string): ByteValue | undefined {
    const slot = this.record.slots.get(operand);
    return slot === undefined ? undefined : this.values[slot];
  }

  set(operand: string, value: ByteValue): void {
    this.values[this.record.slots.get(operand) as number] = value;
  }

  number(operand: string): number {
    return (this.get(operand) ?? 0) as number;
  }

  node(operand: string): RecordValue {
    return this.get(operand) as RecordValue;
  }

  named<N extends Named = Named>(operand: string): N {
    return this.get(operand) as N;
  }

  list<V extends ByteValue>(operand: string): readonly V[] {
    return (this.get(operand) ?? []) as readonly V[];
  }
}
