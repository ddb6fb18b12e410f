import type { Operand } from "../codec/types.ts";
import { type Immediate, truncate } from "./immediate.ts";
import type { Input } from "./input.ts";
import type { Output } from "./output.ts";

/** A branch target, held as a signed count of units from `base` bytes past the start of the instruction. */
export class Label implements Operand {
  private readonly offset: Immediate;
  private readonly unit: number;
  private readonly base: number;

  constructor(offset: Immediate, { unit, base }: { unit: number; base: number }) {
    this.offset = offset;
    this.unit = unit;
    this.base = base;
  }

  measure(value: number): number {
    return this.offset.measure(value);
  }

  print(out: Output, value: number): boolean {
    const start = out.length;
    if (!this.offset.print(out, value)) return false;
    const unused = 32 - this.offset.width;
    out.target = out.address + this.base + ((value << unused) >> unused) * this.unit;
    out.targetStart = start;
    out.targetEnd = out.length;
    return true;
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    input.peek();
    const start = input.at;
    input.usedContext = true;
    if (!input.target()) return input.expected("a label");
    if (input.labels === 0) return this.offset.store(input, start, values, slot);
    if (input.labels !== 1) return input.reject(start, "is not an address in this section");
    const distance = input.value - input.address - this.base;
    const reach = 2 ** (this.offset.width - 1) * this.unit;
    if (distance < -reach || distance >= reach) {
      return input.reject(
        start,
        `is ${distance} bytes away, and this branch reaches ${-reach} to ${reach - this.unit}`,
      );
    }
    if (distance % this.unit !== 0) return input.reject(start, `is not a multiple of ${this.unit} bytes away`);
    values[slot] = truncate(distance / this.unit, this.offset.width);
    return true;
  }
}
