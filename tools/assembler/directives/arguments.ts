// Readers of directives' arguments. Each returns undefined, having complained, if the text is wrong.
import type { Input } from "../../../runtime/operands/input.ts";
import { code, DIGIT, IS_WORD, NEWLINE } from "../../../runtime/text/characters.ts";
import { integerOf } from "../../../runtime/text/expression.ts";
import type { TranslationUnit } from "../unit.ts";

/** Reads a directive's arguments and carries it out. `start` is where its name is. */
export type Directive = (unit: TranslationUnit, start: number) => boolean;
export type Directives = Readonly<Record<string, Directive>>;

const KNOWN_NUMBER = "a number, or a symbol that is already defined";
const ALIGNMENT_BITS = 30;
const QUOTE = code('"');
const BACKSLASH = code("\\");
const ESCAPES: Readonly<Record<string, number>> = { b: 8, t: 9, n: 10, f: 12, r: 13, '"': QUOTE, "\\": BACKSLASH };
const ESCAPE = /^(?:([0-7]{1,3})|x([\da-f]+)|.)/i;

const decoder = new TextDecoder();

export function readName(input: Input): string | undefined {
  const name = input.symbol();
  if (name === undefined) input.expected("a name");
  return name;
}

/** Reads a number that is known here, from `min` to `max`. */
export function readNumber(input: Input, min: number, max: number): number | undefined {
  input.peek();
  const start = input.at;
  if (!input.integer()) input.expected(KNOWN_NUMBER);
  else if (input.value < min || input.value > max) input.reject(start, `is out of range: it must be ${min} to ${max}`);
  else return input.value;
  return undefined;
}

/** Reads any number that is known here, as a signed one of 64 bits. */
export function readConstant(input: Input): bigint | undefined {
  return input.integer() ? input.bits() : void input.expected(KNOWN_NUMBER);
}

/** The same, as -1, 0 or 1. */
export function readSign(input: Input): number | undefined {
  if (!input.integer()) return void input.expected(KNOWN_NUMBER);
  return input.high < 0 ? -1 : Number(input.high !== 0 || input.low !== 0);
}

/** Reads a plain number of up to 128 bits, as its bytes from the lowest up. */
export function readWideInteger(input: Input): number[] | undefined {
  input.peek();
  const start = input.at;
  while (IS_WORD[input.bytes[input.at]] === 1) input.at++;
  if (input.at === start) return void input.expected("a number");
  const value = integerOf(input.slice(start, input.at));
  if (value === undefined || value >> 128n !== 0n)
    return void input.reject(start, "is not an integer of at most 128 bits");
  return Array.from({ length: 16 }, (_, index) => Number((value >> BigInt(8 * index)) & 0xffn));
}

/** Reads `, number` if it is there and is not left empty. */
export function readOptional(input: Input, min: number, max: number, otherwise: number): number | undefined {
  return !input.accept(",") || input.peek() === code(",") ? otherwise : readNumber(input, min, max);
}

/** Reads an alignment in bytes, or its exponent. */
export function readAlignment(input: Input, isExponent: boolean): number | undefined {
  input.peek();
  const start = input.at;
  const alignment = readNumber(input, 0, isExponent ? ALIGNMENT_BITS : 2 ** ALIGNMENT_BITS);
  if (alignment !== undefined && isExponent) return 2 ** alignment;
  if (alignment === undefined || (alignment & (alignment - 1)) === 0) return alignment === 0 ? 1 : alignment;
  input.reject(start, "is not a power of two");
  return undefined;
}

export function startsString(input: Input): boolean {
  return input.peek() === QUOTE;
}

export function readString(input: Input): Uint8Array | undefined {
  if (!startsString(input)) return void input.expected("a string");
  const { bytes } = input;
  const start = input.at++;
  const read: number[] = [];
  while (bytes[input.at] !== QUOTE) {
    if (bytes[input.at] === NEWLINE) return void input.reject(start, "has no closing quote");
    const byte = bytes[input.at] === BACKSLASH ? readEscape(input) : bytes[input.at++];
    if (byte === undefined) return undefined;
    read.push(byte);
  }
  input.at++;
  return new Uint8Array(read);
}

export function readText(input: Input): string | undefined {
  const start = input.at;
  const bytes = readString(input);
  if (bytes?.includes(0)) return void input.reject(start, "must not hold a zero byte");
  return bytes && decoder.decode(bytes);
}

function readEscape(input: Input): number | undefined {
  const start = input.at++;
  let end = input.at + 1;
  while (DIGIT[input.bytes[end]] < 16) end++;
  const [text = "", octal, hex] = ESCAPE.exec(input.slice(input.at, end)) ?? [];
  input.at += text.length;
  const byte = octal ? Number.parseInt(octal, 8) : hex ? Number.parseInt(hex, 16) : ESCAPES[text];
  if (byte === undefined) input.reject(start, "is not an escape sequence");
  else if (byte > 0xff) return void input.reject(start, "does not fit in a byte");
  return byte;
}

/** Reads `@word` or `%word`, which must be one of a table's keys. */
export function readKeyword(input: Input, table: Readonly<Record<string, number>>): number | undefined {
  input.peek();
  const start = input.at;
  const word = input.accept("@") || input.accept("%") ? input.symbol() : undefined;
  if (word !== undefined && Object.hasOwn(table, word)) return table[word];
  const known = Object.keys(table).map((each) => `@${each}`);
  if (word === undefined) input.expected(`one of ${known.join(", ")}`);
  else input.reject(start, `is not supported: use one of ${known.join(", ")}`);
  return undefined;
}
