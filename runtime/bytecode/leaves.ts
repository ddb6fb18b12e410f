// The operands that are one field: an ordinary operand, a constant, and a reference to a name.

import { INVALID, type Operand } from "../codec/types.ts";
import { didYouMean } from "../diagnostics/index.ts";
import { withArticle } from "../diagnostics/wording.ts";
import { NumberType } from "../operands/number-type.ts";
import { Optional } from "../operands/options.ts";
import type { Output } from "../operands/output.ts";
import { DIGIT, IS_WORD } from "../text/characters.ts";
import type { BitReader, BitWriter } from "./bits.ts";
import { quote, type TextReader } from "./text-reader.ts";
import type { ByteOperand, Named } from "./types.ts";

const scratch = new Int32Array(1);

/** An `Optional` one has its `fallback` where the text leaves it out. */
export class FieldOperand implements ByteOperand<number> {
  readonly whole: Operand;
  readonly width: number;
  readonly fallback: number | undefined;
  private readonly operand: Operand;
  private readonly description: string;

  constructor(whole: Operand, width: number, description: string) {
    this.whole = whole;
    this.operand = whole instanceof Optional ? whole.operand : whole;
    this.width = width;
    this.description = description;
    this.fallback = whole instanceof Optional ? whole.default : undefined;
  }

  parse(input: TextReader): number | undefined {
    const start = input.at;
    if (this.operand.parse(input, scratch, 0)) return scratch[0];
    input.at = start;
    return this.fallback;
  }

  print(out: Output, value: number): void {
    if (value !== this.fallback) this.operand.print(out, value);
  }

  encode(out: BitWriter, value: number): void {
    out.write(value, this.width);
  }

  decode(input: BitReader): number | undefined {
    const bits = input.read(this.width);
    if (bits === undefined) return undefined;
    const value = bits | 0;
    if (value === this.fallback || this.operand.measure(value) !== INVALID) return value;
    return input.refuse(`${bits} does not stand for ${this.description}`);
  }
}

/** Its value is an unsigned `number`, or a `bigint` if it has 64 bits. */
export class ConstantOperand implements ByteOperand<number | bigint> {
  readonly type: NumberType;
  readonly fractions: boolean;

  constructor(width: number, exponentBits: number, fractionBits: number, integerWidth: number, fractions: boolean) {
    this.type = new NumberType(width, exponentBits, fractionBits, integerWidth);
    this.fractions = fractions;
  }

  parse(input: TextReader): number | bigint | undefined {
    if (!this.type.read(input) || (this.type.wasFraction && !this.fractions)) return undefined;
    const { low, high } = input;
    if (this.type.width === 64) return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
    return low >>> 0;
  }

  get width(): number {
    return this.type.width;
  }

  print(out: Output, value: number | bigint): void {
    if (typeof value === "number") out.hex(value);
    else out.text(`0x${value.toString(16)}`);
  }

  encode(out: BitWriter, value: number | bigint): void {
    if (typeof value === "number") out.write(value, this.type.width);
    else for (const shift of out.halves) out.write(Number(BigInt.asIntN(32, value >> shift)), 32);
  }

  decode(input: BitReader): number | bigint | undefined {
    const first = input.read(Math.min(this.type.width, 32));
    if (first === undefined || this.type.width < 64) return first;
    const second = input.read(32);
    return second === undefined ? undefined : (BigInt(first) << input.halves[0]) | (BigInt(second) << input.halves[1]);
  }
}

export interface ReferenceOptions {
  readonly punctuation?: string;
  readonly quoted?: boolean;
  readonly isVariable?: boolean;
  readonly only?: readonly string[];
}

export class ReferenceOperand implements ByteOperand<Named> {
  readonly kind: string;
  readonly width: number;
  private readonly allowed: Uint8Array;
  private readonly quoted: boolean;
  readonly isVariable: boolean;
  readonly only: readonly string[] | undefined;

  constructor(
    kind: string,
    width: number,
    { punctuation = "", quoted = false, isVariable = false, only }: ReferenceOptions = {},
  ) {
    this.kind = kind;
    this.width = width;
    this.allowed = IS_WORD.map((isWord, byte) => isWord | Number(punctuation.includes(String.fromCharCode(byte))));
    this.quoted = quoted;
    this.isVariable = isVariable;
    this.only = only;
  }

  parse(input: TextReader): Named | undefined {
    input.peek();
    const start = input.at;
    const name = input.name(this.allowed);
    if (name === undefined || this.only?.includes(name) === false) {
      input.at = start;
      if (input.complaints) input.expected(withArticle(this.kind), this.only);
      return undefined;
    }
    const found = input.scope.find(this.kind, name);
    if (typeof found !== "string" && (this.width > 30 || input.scope.indexOf(found) >>> this.width === 0)) return found;
    if (input.complaints) {
      input.reject(
        start,
        typeof found === "string"
          ? found + (input.scope.suggest?.(name) ?? "")
          : `is past the first ${2 ** this.width} of its kind, which this operand reaches`,
      );
    }
    return undefined;
  }

  print(out: Output, { name }: Named): void {
    let plain = !this.quoted && name !== "" && name.length < 256 && DIGIT[name.charCodeAt(0)] > 9;
    for (let at = 0; plain && at < name.length; at++) plain = this.allowed[name.charCodeAt(at)] === 1;
    if (plain) out.text(name);
    else out.unicode(quote(name));
  }

  encode(out: BitWriter, value: Named): void {
    out.write(out.scope.indexOf(value), this.width);
  }

  decode(input: BitReader): Named | undefined {
    const index = input.read(this.width);
    if (index === undefined) return undefined;
    const named = input.scope.at(this.kind, index);
    if (named === undefined) return input.refuse(`there is no ${this.kind} number ${index}`);
    if (this.only?.includes(named.name) !== false) return named;
    return input.refuse(`${quote(named.name)} is no known ${this.kind}${didYouMean(named.name, this.only)}`);
  }
}
