import type { Input } from "./input.ts";

const scratch = new DataView(new ArrayBuffer(8));

/** Turns the text of a number into the bits of one type, left in `input.low` and `input.high`. */
export class NumberType {
  readonly width: number;
  private readonly exponentBits: number;
  private readonly fractionBits: number;
  readonly integerWidth: number;
  private readonly integerLimit: number;
  private readonly rounds: boolean;
  /** Whether the number last read had a point. */
  wasFraction = false;

  constructor(width: number, exponentBits: number, fractionBits: number, integerWidth = width, rounds = true) {
    this.rounds = rounds;
    this.width = width;
    this.exponentBits = exponentBits;
    this.fractionBits = fractionBits;
    this.integerWidth = integerWidth;
    this.integerLimit = 2 ** integerWidth;
  }

  /** Whether these bits, as an unsigned integer, would be read. */
  spells(low: number): boolean {
    return this.integerWidth >= 32 || low >>> this.integerWidth === 0;
  }

  read(input: Input): boolean {
    input.peek();
    const start = input.at;
    const plain = input.plainInteger();
    this.wasFraction = !plain && input.fraction();
    if (this.wasFraction) return this.round(input) || input.reject(start, this.whyNot());
    if (!plain && !input.integer()) return input.expected("a number");
    if (this.width === 64) return true;
    if (input.value < -this.integerLimit / 2 || input.value >= this.integerLimit) {
      return input.reject(start, `does not fit in ${this.integerWidth} bits`);
    }
    input.low &= -1 >>> (32 - this.width);
    input.high = 0;
    return true;
  }

  /** Whether these bits are a narrower integer's, with its sign extended. */
  isExtended(low: number): boolean {
    return this.integerWidth < this.width && low >> (this.integerWidth - 1) === -1;
  }

  /** Rounds `input.value` to the nearest, ties to even. Fails on overflow, and on underflow that loses bits. */
  private round(input: Input): boolean {
    const { value } = input;
    scratch.setFloat64(0, value);
    input.high = scratch.getInt32(0);
    input.low = scratch.getInt32(4);
    if (this.width === 64 || !Number.isFinite(value)) return Number.isFinite(value);
    const sign = input.high >>> 31;
    const bias = 2 ** (this.exponentBits - 1) - 1;
    const exponent = Math.max(((input.high >>> 20) & 0x7ff) - 1023, 1 - bias);
    const exact = Math.abs(value) * 2 ** (this.fractionBits - exponent);
    const nearest = Math.round(exact);
    const significand = nearest - exact === 0.5 && nearest % 2 === 1 ? nearest - 1 : nearest;
    const unit = 2 ** this.fractionBits;
    const magnitude = (exponent + bias - 1) * unit + significand;
    input.low = (sign << (this.exponentBits + this.fractionBits)) | magnitude;
    input.high = 0;
    return magnitude < (2 * bias + 1) * unit && (significand === exact || (significand >= unit && this.rounds));
  }

  private whyNot(): string {
    const width = 1 + this.exponentBits + this.fractionBits;
    return this.rounds ? `is out of range for a ${width}-bit float` : `cannot be held exactly in ${width} bits`;
  }
}
