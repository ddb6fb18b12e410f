import { Input } from "../operands/input.ts";
import { code, DIGIT, LOWER_CASE, NEWLINE, terminated } from "../text/characters.ts";
import { type Fault, LONGEST_QUOTE } from "../text/complaints.ts";
import type { Lexicon } from "../text/scanner.ts";
import { type CacheShape, TokenCache } from "../text/token-cache.ts";
import type { ByteOperand, ByteValue, NameScope, Refusal } from "./types.ts";

const [MINUS, POINT, LOWER_E, QUOTE, BACKSLASH] = [...'-.e"\\'].map(code);
const ESCAPES: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** Only a blank ends an operand. */
const OPERANDS: CacheShape = { endsBelow: "!", keyWords: 10, valueWords: 1, indexBits: 15 };
const SMALLEST_CACHED = 1 << 14;

/** A byte code's text. Blanks part its operands, so a number is a plain number and never an expression. */
export class TextReader extends Input {
  scope: NameScope;
  private readonly cache: TokenCache | undefined;
  private readonly cached: ByteValue[] = [];
  private readonly owners = new Map<ByteOperand, number>();
  private lastOwner = 0;
  protected refusal: Fault | undefined = undefined;

  constructor(text: Uint8Array, lexicon: Lexicon, scope: NameScope) {
    super(terminated(text), lexicon);
    this.scope = scope;
    this.cache = text.length < SMALLEST_CACHED ? undefined : new TokenCache(OPERANDS);
  }

  /** Reads an operand that stands between blanks. The same text may give the same value, with its first position. */
  operand(kind: ByteOperand): ByteValue | undefined {
    const { cache } = this;
    if (cache === undefined || this.complaints !== undefined) return kind.parse(this);
    let owner = this.owners.get(kind);
    if (owner === undefined) {
      owner = ++this.lastOwner;
      this.owners.set(kind, owner);
    }
    this.peek();
    if (cache.find(this.view, this.bytes.length, this.at, owner)) {
      this.at = cache.end;
      return this.cached[cache.entries[cache.valuesAt]];
    }
    const value = kind.parse(this);
    if (value !== undefined && this.at === cache.end) this.cached[cache.claim()] = value;
    return value;
  }

  /** To be called when a name may have changed its meaning. */
  forgetOperands(): void {
    this.owners.clear();
  }

  /** Notes why a hook or a rule refuses a record. That outranks any other complaint, as all of the record was read. */
  refuseRecord({ node: { start, end }, reason, isRule }: Refusal): void {
    if (this.complaints === undefined) return;
    const message = isRule ? reason : `'${this.slice(start, Math.min(end, start + LONGEST_QUOTE)).trim()}' ${reason}`;
    this.refusal ??= { start, end, message };
  }

  override integer(): boolean {
    const negative = this.peek() === MINUS;
    const start = this.at;
    if (this.numeral() === 0) return false;
    const size = Math.abs(this.value);
    if (size <= Number.MAX_SAFE_INTEGER) return true;
    const exact = size > 2 ** 64 ? 2n ** 64n : BigInt(this.slice(negative ? start + 1 : start, this.at));
    if (exact > (negative ? 2n ** 63n : 2n ** 64n - 1n)) return this.reject(start, "does not fit in 64 bits");
    this.setWide(negative ? -exact : exact);
    return true;
  }

  /** An integer that is not the start of a fraction. */
  override plainInteger(): boolean {
    const start = this.at;
    if (this.integer() && this.bytes[this.at] !== POINT && LOWER_CASE[this.bytes[this.at]] !== LOWER_E) return true;
    this.at = start;
    return false;
  }

  /** Reads a run of the characters in `allowed` that starts with no digit, or a string in C's syntax. */
  name(allowed: Uint8Array): string | undefined {
    const first = this.peek();
    const { bytes, at: start } = this;
    if (first === QUOTE) return this.quoted();
    if (allowed[first] === 0 || DIGIT[first] < 10) return undefined;
    let at = start + 1;
    while (allowed[bytes[at]] === 1) at++;
    this.at = at;
    return this.slice(start, at);
  }

  private quoted(): string | undefined {
    const { bytes, at: start } = this;
    let at = start + 1;
    for (; bytes[at] !== QUOTE; at++) {
      if (bytes[at] === BACKSLASH) at++;
      if (bytes[at] !== NEWLINE) continue;
      this.at = at;
      this.reject(start, "has no closing quote");
      return undefined;
    }
    this.at = at + 1;
    return this.slice(start + 1, at).replace(/\\(?:([0-7]{1,3})|x([\da-f]{1,2})|(.))/gi, (_, octal, hex, other) =>
      other === undefined
        ? String.fromCharCode(Number.parseInt(octal ?? hex, octal ? 8 : 16))
        : (ESCAPES[other] ?? other),
    );
  }
}

/** A string as `TextReader.name` reads it. */
export function quote(text: string): string {
  const escaped = (found: string): string =>
    `\\${/["\\]/.test(found) ? found : code(found).toString(8).padStart(3, "0")}`;
  return `"${text.replace(/["\\\p{Cc}]/gu, escaped)}"`;
}
