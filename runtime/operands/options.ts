import type { Input } from "./input.ts";
import type { OperandMeaning } from "./meaning.ts";
import { type Context, INVALID, MOST_SLOTS, meaningOf, type Operand, spellingOf } from "./operand.ts";
import type { Output } from "./output.ts";

/** An operand that may be left out. Its default needs no spelling, as an unset flag has none. */
export class Optional implements Operand {
  readonly operand: Operand;
  readonly default: number;
  readonly alwaysPrinted: boolean;
  readonly mandatory: boolean;

  constructor(operand: Operand, defaultValue: number, alwaysPrinted = false, mandatory = false) {
    this.operand = operand;
    this.default = defaultValue | 0;
    this.alwaysPrinted = alwaysPrinted;
    this.mandatory = mandatory;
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

  meaning(value: number, context: Context): OperandMeaning | undefined {
    return this.operand.measure(value) === INVALID ? null : meaningOf(this.operand, value, context);
  }

  /** Empty for one that is left out. */
  spell(meaning: OperandMeaning, context: Context): string | undefined {
    return meaning === null ? "" : spellingOf(this.operand, meaning, context);
  }
}

/** An optional word, which means true where it stands. */
export class Flag extends Optional {
  constructor(words: Operand) {
    super(words, 0);
  }

  override meaning(value: number): boolean {
    return value !== 0;
  }

  override spell(meaning: OperandMeaning): string | undefined {
    return meaning === true ? this.operand.allNames?.[0][0] : meaning === false || meaning === null ? "" : undefined;
  }
}

/** How a compound writes its optional operands. */
export interface OptionsStyle {
  /** What may stand between them, if not a space. The first is printed. */
  readonly separators?: readonly string[];
  /** Whether all are printed where none would be. */
  readonly allIfNone?: boolean;
}

/** Up to 32 neighbouring optional operands, printed in order and read in any. */
export class Options {
  readonly operands: readonly Optional[];
  readonly slots: readonly number[];
  /** The one that is printed. */
  readonly separator: string;
  /** Whether an empty text will not do. */
  readonly needsSome: boolean;
  private readonly separators: readonly string[];
  /** Whether a separator may stand before the first one too. */
  private readonly leading: boolean;
  private readonly allIfNone: boolean;

  /** With no style the run is an instruction's, where a comma may stand before each. */
  constructor(members: readonly (readonly [Optional, slot: number])[], style?: OptionsStyle) {
    const separators = style && (style.separators ?? [" "]);
    this.operands = members.map(([operand]) => operand);
    this.slots = members.map(([, slot]) => slot);
    this.needsSome = this.operands.some(({ mandatory }) => mandatory);
    this.separator = separators?.[0] ?? " ";
    this.separators = (separators ?? [","]).map((text) => text.trim()).filter((text) => text !== "");
    this.leading = separators === undefined;
    this.allIfNone = style?.allIfNone ?? false;
  }

  print(out: Output, values: Int32Array, all = false): boolean {
    let first = true;
    for (let index = 0; index < this.operands.length; index++) {
      const optional = this.operands[index];
      const value = values[this.slots[index]];
      if (value === optional.default && !optional.alwaysPrinted && !all) continue;
      if (first) out.space();
      else out.text(this.separator);
      first = false;
      if (!optional.operand.print(out, value)) return false;
    }
    return !(first && this.allIfNone && !all) || this.print(out, values, true);
  }

  parse(input: Input, values: Int32Array): boolean {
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
      if ((seen & (1 << index)) !== 0) continue;
      const optional = this.operands[index];
      // This fails, and says what is missing.
      if (optional.mandatory) return optional.parse(input, values, this.slots[index]);
      values[this.slots[index]] = optional.default;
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
