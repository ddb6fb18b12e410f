import type { Input } from "./input.ts";
import type { OperandMeaning } from "./meaning.ts";
import type { Operand } from "./operand.ts";
import { type Context, meaningOf, spellingOf } from "./operand.ts";
import type { Output } from "./output.ts";

/** An operand some of whose bits are set in all its values, and so are left out of the instruction. */
export class Implied implements Operand {
  private readonly operand: Operand;
  private readonly bits: number;

  constructor(operand: Operand, bits: number) {
    this.operand = operand;
    this.bits = bits | 0;
  }

  measure(value: number): number {
    return this.operand.measure(value | this.bits);
  }

  print(out: Output, value: number): boolean {
    return this.operand.print(out, value | this.bits);
  }

  meaning(value: number, context: Context): OperandMeaning | undefined {
    return meaningOf(this.operand, value | this.bits, context);
  }

  spell(meaning: OperandMeaning, context: Context): string | undefined {
    return spellingOf(this.operand, meaning, context);
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    if (!this.operand.parse(input, values, slot)) return false;
    values[slot] &= ~this.bits;
    return true;
  }
}
