// Bit vectors. One whose bits are all known is held as an integer, and small ones are shared.
import { bitOf, type Integer, narrow, wrap } from "./integers.ts";
import { Unresolved } from "./value.ts";

/** A bit of a field of the same record that has no value, as `offset{3}` in an instruction's encoding. */
export interface FieldBit {
  readonly field: string;
  readonly index: number;
}

export type Bit = 0 | 1 | undefined | FieldBit;

/** An `Unresolved` is a bit of an expression, or the whole of a `bit` field that has no value. */
export type RawBit = Bit | Unresolved;

const SHARED_WIDTHS = 64;
const SHARED_VALUES = 4096;
const shared: Bits[][] = Array.from({ length: SHARED_WIDTHS + 1 }, () => []);

const EXACT_BITS = 52;

function pack(bits: readonly number[], from: number, to: number): Integer {
  if (to - from > EXACT_BITS) {
    const middle = (from + to) >> 1;
    const low = pack(bits, from, middle);
    const high = pack(bits, middle, to);
    return high === 0 ? low : narrow((BigInt(high) << BigInt(middle - from)) | BigInt(low));
  }
  let value = 0;
  for (let index = to - 1; index >= from; index--) value = value * 2 + bits[index];
  return value;
}

export class Bits {
  readonly width: number;
  /** The unsigned value, when every bit is 0 or 1. */
  readonly value: Integer | undefined;
  /** @internal The bits from the lowest up, when `value` is absent. */
  readonly items: readonly RawBit[] | undefined;

  private constructor(width: number, value: Integer | undefined, items: readonly RawBit[] | undefined) {
    this.width = width;
    this.value = value;
    this.items = items;
  }

  /** The low bits of an integer. A negative one fills at most 64 bits. */
  static ofInteger(width: number, integer: Integer): Bits {
    const value = integer < 0 ? narrow(BigInt.asUintN(Math.min(width, 64), BigInt(integer))) : integer;
    if (width > SHARED_WIDTHS || typeof value !== "number" || value >= SHARED_VALUES) {
      return new Bits(width, value, undefined);
    }
    shared[width][value] ??= new Bits(width, value, undefined);
    return shared[width][value];
  }

  /** @internal */
  static of(items: readonly RawBit[]): Bits {
    for (let index = 0; index < items.length; index++) {
      if (typeof items[index] !== "number") return new Bits(items.length, undefined, items);
    }
    return Bits.ofInteger(items.length, pack(items as readonly number[], 0, items.length));
  }

  /** @internal */
  static filled(width: number, bit: RawBit): Bits {
    return Bits.of(new Array<RawBit>(width).fill(bit));
  }

  /** Bit 0 is the lowest. A bit of an expression that has no value reads as unset: see `unresolved`. */
  bit(index: number): Bit {
    const item = this.raw(index);
    return item instanceof Unresolved ? item.bit : item;
  }

  /** The expression that a bit was left as, such as `!not(x)` where `x` is unset. */
  unresolved(index: number): Unresolved | undefined {
    const item = this.raw(index);
    return item instanceof Unresolved && !item.bit ? item : undefined;
  }

  /** @internal Whether no bit is left as an expression. */
  isConcrete(): boolean {
    const { items } = this;
    for (let at = 0; items && at < items.length; at++) if (this.unresolved(at)) return false;
    return true;
  }

  /** @internal */
  raw(index: number): RawBit {
    return this.items ? this.items[index] : bitOf(this.value as Integer, index);
  }

  /** @internal */
  select(indices: readonly number[]): Bits {
    const items = new Array<RawBit>(indices.length);
    for (let at = 0; at < indices.length; at++) items[at] = this.raw(indices[at]);
    return Bits.of(items);
  }

  /** @internal The value as a 64-bit integer. */
  toInteger(): Integer | undefined {
    const { value } = this;
    if (typeof value !== "bigint") return value;
    return value >> 64n ? undefined : wrap(value);
  }
}
