import { MOST_SLOTS, type Operand } from "../codec/types.ts";
import type { Input } from "./input.ts";
import type { Output } from "./output.ts";

/** An operand that may be left out. Its default needs no spelling, as an unset flag has none. */
export class Optional implements Operand {
  readonly operand: Operand;
  readonly default: number;
  readonly alwaysPrinted: boolean;

  constructor(operand: Operand, defaultValue: number, alwaysPrinted = false) {
    this.operand = operand;
    this.default = defaultValue | 0;
    this.alwaysPrinted = alwaysPrinted;
  }

  measure(value: number): number {
    return value === this.default ? 0 : this.operand.measure(value);
  }

  print(out: Output, value: number): boolean {
    return this.operand.print(out, value);
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    return this.operand.parse(input, values, slot);
  }
}

/** Up to 32 neighbouring optional operands, printed in order and read in any. */
export class Options {
  private readonly operands: readonly Optional[];
  readonly slots: readonly number[];
  private readonly joint: string;
  private readonly separators: readonly string[];
  /** Whether a separator may stand before the first one too. */
  private readonly leading: boolean;
  private readonly allIfNone: boolean;

  /** Without `separators` the run is an instruction's, where a comma may stand before each. */
  constructor(
    members: readonly (readonly [Optional, slot: number])[],
    separators?: readonly string[],
    allIfNone = false,
  ) {
    this.operands = members.map(([operand]) => operand);
    this.slots = members.map(([, slot]) => slot);
    this.joint = separators?.[0] ?? " ";
    this.separators = (separators ?? [","]).map((text) => text.trim()).filter((text) => text !== "");
    this.leading = separators === undefined;
    this.allIfNone = allIfNone;
  }

  print(out: Output, values: Int32Array, all = false): boolean {
    let first = true;
    for (let index = 0; index < this.operands.length; index++) {
      const optional = this.operands[index];
      const value = values[this.slots[index]];
      if (value === optional.default && !optional.alwaysPrinted && !all) continue;
      if (first) out.space();
      else out.text(this.joint);
      first = false;
      if (!optional.operand.print(out, value)) return false;
    }
    return !(first && this.allIfNone && !all) || this.print(out, values, true);
  }

  parse(input: Input, values: Int32Array): true {
    let seen = 0;
    for (let end = input.at; !input.atEnd(); end = input.at) {
      if (this.leading || seen !== 0) for (const separator of this.separators) if (input.accept(separator)) break;
      const read = this.parseOne(input, values, seen);
      if (read === 0) {
        if (input.complaints !== undefined) this.rejectRepeat(input, seen);
        input.at = end;
        break;
      }
      seen |= read;
    }
    for (let index = 0; index < this.operands.length; index++) {
      if ((seen & (1 << index)) === 0) values[this.slots[index]] = this.operands[index].default;
    }
    return true;
  }

  private rejectRepeat(input: Input, seen: number): void {
    const { complaints } = input;
    input.complaints = undefined;
    input.peek();
    const start = input.at;
    const isRepeat = this.parseOne(input, new Int32Array(MOST_SLOTS), ~seen) !== 0 && input.at > start;
    input.complaints = complaints;
    if (isRepeat) input.reject(start, "is given twice");
  }

  /** Returns the bit of the operand that it read, or 0. */
  private parseOne(input: Input, values: Int32Array, seen: number): number {
    const { at, literalSize } = input;
    for (let index = 0; index < this.operands.length; index++) {
      if ((seen & (1 << index)) !== 0) continue;
      if (this.operands[index].operand.parse(input, values, this.slots[index])) return 1 << index;
      input.at = at;
      input.literalSize = literalSize;
    }
    return 0;
  }
}
