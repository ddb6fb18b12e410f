import { hex } from "../diagnostics/wording.ts";
import { truncate } from "./immediate.ts";
import { Input } from "./input.ts";
import { type OperandMeaning, spellNumber } from "./meaning.ts";
import { type NamedValue, Names } from "./names.ts";
import type { NumberType } from "./number-type.ts";
import type { Context } from "./operand.ts";
import { INVALID, type Operand } from "./operand.ts";
import type { Output } from "./output.ts";

export interface Constant extends Operand {
  /** Whether it can stand for the number with these bits. */
  holds(low: number, high: number): boolean;
}

/** Numbers that have a code of their own, found by their bits however they are spelt. */
export class InlineConstants implements Constant {
  private readonly type: NumberType;
  private readonly numbers: readonly NamedValue[];
  private names: Names | undefined = undefined;
  /** By high half, then low half. */
  private codes: Map<number, Map<number, number>> | undefined = undefined;

  constructor(type: NumberType, numbers: readonly NamedValue[]) {
    this.type = type;
    this.numbers = numbers;
  }

  holds(low: number, high: number): boolean {
    return this.codeOf(low, high) !== undefined;
  }

  measure(value: number): number {
    this.names ??= new Names("", this.numbers);
    return this.names.measure(value);
  }

  print(out: Output, value: number): boolean {
    this.names ??= new Names("", this.numbers);
    return this.names.print(out, value);
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    input.peek();
    const start = input.at;
    if (!this.type.read(input)) return false;
    const code = input.pending ? undefined : this.codeOf(input.low, input.high);
    // A compiler allows for a literal wherever it writes the distance between two labels.
    const isDistance = input.addressEnd > start && input.addressEnd <= input.at;
    if (code === undefined || input.needsLiteral || isDistance)
      return input.reject(start, "is not an inline constant, and this operand takes no literal");
    values[slot] = code;
    return true;
  }

  meaning(value: number): OperandMeaning | undefined {
    const text = this.numbers.find(([, code]) => code === value)?.[0];
    if (text === undefined) return undefined;
    const number = text.startsWith("-") ? -Number(text.slice(1)) : Number(text);
    return /^-?(?:0[xb].*|\d+)$/i.test(text) ? number : { float: number };
  }

  spell(meaning: OperandMeaning): string | undefined {
    return spellNumber(meaning);
  }

  private codeOf(low: number, high: number): number | undefined {
    this.codes ??= this.index();
    return this.codes.get(high)?.get(low);
  }

  private index(): Map<number, Map<number, number>> {
    const codes = new Map<number, Map<number, number>>();
    const input = Input.of(this.numbers.map(([text]) => text).join("\n"));
    for (const [, code] of this.numbers) {
      if (this.type.read(input)) {
        const byLow = codes.get(input.high) ?? new Map<number, number>();
        codes.set(input.high, byLow.set(input.low, byLow.get(input.low) ?? code));
      }
      input.nextLine();
    }
    return codes;
  }
}

export interface LiteralOptions {
  readonly marker: number;
  readonly size: number;
  readonly min?: number;
  readonly max?: number;
  readonly fractions?: boolean;
  /** An integer of 32 bits is the high half of the number, which is all that four bytes hold. */
  readonly highHalf?: boolean;
  readonly unless?: readonly Constant[];
}

/** A number held after the instruction, while the field holds a marker. */
export class Literal implements Constant {
  private readonly type: NumberType;
  private readonly marker: number;
  private readonly size: number;
  private readonly min: number;
  private readonly max: number;
  private readonly fractions: boolean;
  private readonly highHalf: boolean;
  private readonly unless: readonly Constant[];
  // The halves of the number last loaded.
  private low = 0;
  private high = 0;

  constructor(type: NumberType, options: LiteralOptions) {
    this.type = type;
    this.marker = options.marker;
    this.size = options.size;
    this.min = options.min ?? Number.NEGATIVE_INFINITY;
    this.max = options.max ?? Number.POSITIVE_INFINITY;
    this.fractions = options.fractions ?? true;
    this.highHalf = options.highHalf ?? false;
    this.unless = options.unless ?? [];
  }

  holds(low: number, high: number): boolean {
    if (this.highHalf) return low === 0 || (this.size === 8 && !fitsInWord(low, high));
    const number = high * 2 ** 32 + (low >>> 0);
    return number >= this.min && number <= this.max;
  }

  measure(value: number): number {
    return value === this.marker ? this.size : INVALID;
  }

  print(out: Output, value: number): boolean {
    if (!this.load(out, value)) return false;
    const { low, high } = this;
    if (this.type.spells(low)) return out.hex(low, high);
    if (!this.type.isExtended(low)) return false;
    out.usualText = { exact: String(low), usual: hex(truncate(low, this.type.integerWidth)) };
    return out.decimal(low);
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    input.peek();
    const start = input.at;
    if (!this.type.read(input)) return false;
    if (this.type.wasFraction && !this.fractions)
      return input.reject(start, "must be an integer or an inline constant");
    if (this.highHalf) {
      if (!this.type.wasFraction && fitsInWord(input.low, input.high)) [input.low, input.high] = [0, input.low];
      if (this.size === 4 && input.low !== 0) return input.reject(start, "cannot be held exactly in 32 bits");
      if (this.size === 4) input.low = input.high;
    } else if (!this.holds(input.low, input.high)) {
      return input.reject(start, `is out of range: a literal here takes ${this.min} to ${this.max}`);
    }
    input.usedContext = true;
    const { low } = input;
    const high = this.size === 8 ? input.high : 0;
    const differs = input.literalSize !== this.size || input.literalLow !== low || input.literalHigh !== high;
    if (input.literalSize !== 0 && (differs || input.literalIsLinked || input.zeroesAddresses) && !input.pending) {
      return input.reject(start, "would be a second literal, and an instruction has room for one");
    }
    input.literalSize = this.size;
    input.literalIsLinked = input.zeroesAddresses;
    input.literalLow = low;
    input.literalHigh = high;
    values[slot] = this.marker;
    return true;
  }

  meaning(value: number, context: Context): OperandMeaning | undefined {
    if (!this.load(context, value)) return undefined;
    const { low, high } = this;
    if (!this.type.spells(low)) return this.type.isExtended(low) ? low : undefined;
    const number = (high >>> 0) * 2 ** 32 + (low >>> 0);
    return Number.isSafeInteger(number) ? number : (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
  }

  spell(meaning: OperandMeaning): string | undefined {
    return spellNumber(meaning);
  }

  /** Loads the literal after the instruction, if the value calls for one and this operand is the one to show it. */
  private load(after: Pick<Context, "literalLow" | "literalHigh">, value: number): boolean {
    const { size, unless } = this;
    const word = size < 4 ? after.literalLow & ((1 << (8 * size)) - 1) : after.literalLow;
    const isHigh = this.highHalf && size === 4;
    const low = isHigh ? 0 : word;
    const high = isHigh ? word : size === 8 ? after.literalHigh : 0;
    if (value !== this.marker || !this.holds(low, high)) return false;
    for (let index = 0; index < unless.length; index++) if (unless[index].holds(low, high)) return false;
    this.low = this.highHalf && low === 0 ? high : low;
    this.high = this.highHalf && low === 0 ? 0 : high;
    return true;
  }
}

/** Whether a 64-bit integer is a 32-bit one, signed or not. */
function fitsInWord(low: number, high: number): boolean {
  return high === 0 || (high | 0) === low >> 31;
}
