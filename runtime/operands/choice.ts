// Operands that depend on other fields. A value carries the number of its alternative above its own bits, so that it
// still means the same wherever it stands, and the layout ties that number to the other fields.

import { Alternatives } from "./alternatives.ts";
import type { Input } from "./input.ts";
import type { OperandMeaning } from "./meaning.ts";
import { type Context, INVALID, type Operand } from "./operand.ts";
import type { Output } from "./output.ts";

/** The most bits that a choice's own value can have. */
export const CHOICE_BITS = 24;
const OWN_BITS = 2 ** CHOICE_BITS - 1;

export const OMITTED: Operand = {
  measure: (value) => (value === 0 ? 0 : INVALID),
  print: (_, value) => value === 0,
  parse(_, values, slot) {
    values[slot] = 0;
    return true;
  },
  meaning: () => null,
  spell: (meaning) => (meaning === null ? "" : undefined),
};

export class Choice extends Alternatives implements Operand {
  readonly descriptions: readonly string[];

  constructor(alternatives: readonly Operand[], descriptions: readonly string[], tags: readonly string[] = []) {
    super(alternatives, tags);
    this.descriptions = descriptions;
  }

  measure(value: number): number {
    return value < 0 ? INVALID : this.alternatives[value >> CHOICE_BITS].measure(value & OWN_BITS);
  }

  print(out: Output, value: number): boolean {
    return value >= 0 && this.alternatives[value >> CHOICE_BITS].print(out, value & OWN_BITS);
  }

  meaning(value: number, context: Context): OperandMeaning | undefined {
    return value < 0 ? undefined : this.meaningAt(value >> CHOICE_BITS, value & OWN_BITS, context);
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    const { at } = input;
    for (let index = 0; index < this.alternatives.length; index++) {
      if (this.alternatives[index].parse(input, values, slot)) {
        values[slot] |= index << CHOICE_BITS;
        return true;
      }
      input.at = at;
    }
    return false;
  }
}
