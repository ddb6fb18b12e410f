import type { Input } from "./input.ts";
import { type OperandMeaning, spellNumber } from "./meaning.ts";
import { INVALID, type Operand } from "./operand.ts";
import type { Output } from "./output.ts";

export interface ImmediateOptions {
  readonly width: number;
  readonly min: number;
  readonly max: number;
  readonly signed?: boolean;
  readonly scale?: number;
  readonly bias?: number;
  /** The bits that the field does not hold. */
  readonly gaps?: number;
  readonly hex?: boolean;
  readonly hexStyle?: { readonly prefix: string; readonly digits: number };
  readonly decimalUpTo?: number;
  readonly description?: string;
}

/** A number from `min` to `max`, held as `(number - bias) / scale`. */
export class Immediate implements Operand {
  readonly width: number;
  readonly min: number;
  readonly max: number;
  readonly scale: number;
  readonly signed: boolean;
  private readonly bias: number;
  private readonly gaps: number;
  private readonly hex: boolean;
  private readonly hexStyle: ImmediateOptions["hexStyle"];
  private readonly decimalUpTo: number;
  private readonly description: string;

  constructor(options: ImmediateOptions) {
    this.width = options.width;
    this.min = options.min;
    this.max = options.max;
    this.signed = options.signed ?? false;
    this.scale = options.scale ?? 1;
    this.bias = options.bias ?? 0;
    this.gaps = options.gaps ?? 0;
    this.hex = options.hex ?? false;
    this.hexStyle = options.hexStyle;
    this.decimalUpTo = options.decimalUpTo ?? -1;
    this.description = options.description ?? "a number";
  }

  /** The number that a field value stands for. */
  toNumber(value: number): number {
    const unused = 32 - this.width;
    return (this.signed ? (value << unused) >> unused : value >>> 0) * this.scale + this.bias;
  }

  measure(value: number): number {
    const number = this.toNumber(value);
    return truncate(value & ~this.gaps, this.width) === value && number >= this.min && number <= this.max ? 0 : INVALID;
  }

  print(out: Output, value: number): boolean {
    if (this.measure(value) === INVALID) return false;
    const number = this.toNumber(value);
    if (!this.hex || (number >= 0 && number <= this.decimalUpTo)) return out.decimal(number);
    if (number < 0) out.text("-");
    const magnitude = Math.abs(number);
    if (this.hexStyle)
      return out.text(this.hexStyle.prefix + magnitude.toString(16).padStart(this.hexStyle.digits, "0"));
    return out.hex(magnitude | 0, magnitude < 2 ** 32 ? 0 : (magnitude / 2 ** 32) | 0);
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    input.peek();
    const start = input.at;
    return input.integer() ? this.store(input, start, values, slot) : input.expected(this.description);
  }

  meaning(value: number): number | undefined {
    return this.measure(value) === INVALID ? undefined : this.toNumber(value);
  }

  spell(meaning: OperandMeaning): string | undefined {
    return typeof meaning === "bigint" || Number.isInteger(meaning) ? spellNumber(meaning) : undefined;
  }

  /** Stores the integer just read, whose text began at `start`. */
  store(input: Input, start: number, values: Int32Array, slot: number): boolean {
    const number = input.pending ? this.min : input.value;
    if (number < this.min || number > this.max) {
      return input.reject(start, `is out of range: this operand takes ${this.min} to ${this.max}`);
    }
    const held = (number - this.bias) / this.scale;
    if (!Number.isInteger(held)) {
      return input.reject(start, `is not a multiple of ${this.scale}${this.bias === 0 ? "" : ` from ${this.bias}`}`);
    }
    if ((held & this.gaps) !== 0) {
      return input.reject(start, `needs bit ${31 - Math.clz32(held & this.gaps)} of its field, which is not encoded`);
    }
    values[slot] = truncate(held, this.width);
    return true;
  }
}

/** The low `width` bits of an integer. */
export function truncate(value: number, width: number): number {
  return value & (-1 >>> (32 - width));
}
