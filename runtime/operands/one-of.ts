import { Alternatives } from "./alternatives.ts";
import type { Input } from "./input.ts";
import type { OperandMeaning } from "./meaning.ts";
import type { Context } from "./operand.ts";
import { INVALID, type Operand } from "./operand.ts";
import type { Output } from "./output.ts";

/** Field values below this remember their first fitting alternative. */
const REMEMBERED = 1024;

/** The first alternative that fits. */
export class OneOf extends Alternatives implements Operand {
  private readonly description: string;
  /** One more than the index of the first alternative that has the value; 0 until it is needed. */
  private firstFits: Uint16Array | undefined = undefined;

  /** With an empty description, the alternatives speak for themselves. */
  constructor(description: string, alternatives: readonly Operand[], tags: readonly string[] = []) {
    super(alternatives, tags);
    this.description = description;
  }

  measure(value: number): number {
    const index = this.firstFit(value);
    return index < this.alternatives.length ? this.alternatives[index].measure(value) : INVALID;
  }

  print(out: Output, value: number): boolean {
    const start = out.length;
    for (let index = this.firstFit(value); index < this.alternatives.length; index++) {
      if (this.alternatives[index].print(out, value)) return true;
      out.length = start;
    }
    return false;
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    input.peek();
    const { complaints } = input;
    if (complaints === undefined || this.description === "") return this.parseFirst(input, values, slot);
    const { quietAt } = complaints;
    complaints.quietAt = input.at;
    const parsed = this.parseFirst(input, values, slot);
    complaints.quietAt = quietAt;
    return parsed || input.expected(this.description);
  }

  meaning(value: number, context: Context): OperandMeaning | undefined {
    for (let index = this.firstFit(value); index < this.alternatives.length; index++) {
      const meaning = this.meaningAt(index, value, context);
      if (meaning !== undefined) return meaning;
    }
    return undefined;
  }

  private parseFirst(input: Input, values: Int32Array, slot: number): boolean {
    const { at, literalSize } = input;
    const { alternatives } = this;
    for (let index = 0; index < alternatives.length; index++) {
      if (alternatives[index].parse(input, values, slot)) return true;
      input.at = at;
      input.literalSize = literalSize;
    }
    return false;
  }

  private firstFit(value: number): number {
    const small = value >= 0 && value < REMEMBERED;
    this.firstFits ??= new Uint16Array(REMEMBERED);
    if (small && this.firstFits[value] !== 0) return this.firstFits[value] - 1;
    let index = 0;
    while (index < this.alternatives.length && this.alternatives[index].measure(value) === INVALID) index++;
    if (small) this.firstFits[value] = index + 1;
    return index;
  }
}
