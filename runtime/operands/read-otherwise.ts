import type { Input } from "./input.ts";
import type { OperandMeaning } from "./meaning.ts";
import { type Context, meaningOf, type Operand, spellingOf } from "./operand.ts";
import type { Output } from "./output.ts";

/** An operand that reads more text than another does, and is that other in all else. */
export abstract class ReadOtherwise implements Operand {
  protected readonly operand: Operand;

  constructor(operand: Operand) {
    this.operand = operand;
  }

  abstract parse(input: Input, values: Int32Array, slot: number): boolean;

  measure(value: number): number {
    return this.operand.measure(value);
  }

  print(out: Output, value: number): boolean {
    return this.operand.print(out, value);
  }

  meaning(value: number, context: Context): OperandMeaning | undefined {
    return meaningOf(this.operand, value, context);
  }

  spell(meaning: OperandMeaning, context: Context): string | undefined {
    return spellingOf(this.operand, meaning, context);
  }
}
