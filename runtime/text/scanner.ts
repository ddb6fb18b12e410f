import {
  bytesBelow,
  code,
  DIGIT,
  IS_BLANK,
  IS_SYMBOL,
  IS_WORD,
  LOWER_CASE,
  NEWLINE,
  RETURN,
  SAME_CASE,
  SPACE,
} from "./characters.ts";
import { type Complaints, END_OF_LINE, LONGEST_QUOTE } from "./complaints.ts";
import type { Callable, ExpressionValue } from "./expression.ts";

const SLASH = code("/");
const QUOTE = code('"');
const BACKSLASH = code("\\");
const STAR = code("*");

/** Room for the codes of a text, by its length. */
const SHORT_TEXTS = Array.from({ length: 65 }, (_, length) => new Array<number>(length).fill(0));

export type NumberPrefix = readonly [prefix: string, radix: 2 | 16];

export interface Lexicon {
  readonly numberPrefixes?: readonly NumberPrefix[];
  readonly comments: readonly string[];
  readonly ignoreCase: boolean;
}

/**
 * Reads tokens straight from the bytes of a text, which must end in a newline: that stops every loop.
 * A method that returns false may have skipped blanks, and nothing else.
 */
export class Scanner {
  bytes: Uint8Array;
  view: DataView;
  at = 0;
  /** Where the text being read ends. Other texts may follow it in `bytes`. */
  end: number;
  /** The byte that ends a statement as a line end does, or -1. */
  separator = -1;
  /** Set only while a line that failed is read again to find out why. */
  complaints: Complaints | undefined = undefined;
  /** While an operand is read between two of one mark, as in |1|: the mark, which is then no operator. */
  closer = "";
  /** What expressions may call, besides the functions that every processor has. */
  functions: ReadonlyMap<string, Callable> | undefined = undefined;
  /** Where the code is loaded at a known address: the number that an address is. */
  absolute: ((term: ExpressionValue) => ExpressionValue | undefined) | undefined = undefined;
  /** Whether `>>` is an arithmetic shift, and not a logical one. */
  shiftKeepsSign = false;
  /** What `smallNumber` last read. */
  small = 0;
  readonly caseMap: Uint8Array;
  readonly numberPrefixes: Lexicon["numberPrefixes"];
  private readonly comments: readonly string[];
  /** No comment that starts between these two has an end. */
  private unclosedFrom = 0;
  private unclosedTo = 0;

  constructor(bytes: Uint8Array, lexicon: Lexicon) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.comments = lexicon.comments;
    this.numberPrefixes = lexicon.numberPrefixes;
    this.end = bytes.length;
    this.caseMap = lexicon.ignoreCase ? LOWER_CASE : SAME_CASE;
  }

  /** The new bytes must start with the old. */
  replaceBytes(bytes: Uint8Array): void {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Skips blanks and returns the next byte. */
  peek(): number {
    const { bytes } = this;
    let { at } = this;
    let byte = bytes[at];
    while (IS_BLANK[byte] === 1) byte = bytes[++at];
    this.at = at;
    return byte === SLASH && bytes[at + 1] === STAR ? this.peekPastComments() : byte;
  }

  /** Reads a word or punctuation if it is next. */
  accept(token: string, caseMap = this.caseMap): boolean {
    this.peek();
    const { bytes, at } = this;
    const end = at + token.length;
    if (!this.startsWith(token, caseMap) || (IS_WORD[bytes[end - 1]] & IS_WORD[bytes[end]]) === 1) return false;
    this.at = end;
    return true;
  }

  expect(token: string): boolean {
    return this.accept(token) || (this.complaints !== undefined && this.expected(`'${token}'`));
  }

  /** Reads the start of a word that an operand completes. */
  expectPrefix(prefix: string): boolean {
    this.peek();
    if (!this.startsWith(prefix)) return this.expected(`'${prefix}'`);
    this.at += prefix.length;
    return true;
  }

  startsWith(text: string, caseMap = this.caseMap): boolean {
    const { bytes, at } = this;
    for (let index = 0; index < text.length; index++) {
      const byte = bytes[at + index];
      const wanted = text.charCodeAt(index);
      if (byte !== wanted && caseMap[byte] !== caseMap[wanted]) return false;
    }
    return true;
  }

  /** Reads up to nine decimal digits, with no blank before them, into `small`. */
  smallNumber(): boolean {
    const { bytes } = this;
    let { at } = this;
    let value = 0;
    for (const limit = at + 9; DIGIT[bytes[at]] < 10 && at < limit; at++) value = value * 10 + DIGIT[bytes[at]];
    if (at === this.at || IS_WORD[bytes[at]] === 1) return false;
    this.at = at;
    this.small = value;
    return true;
  }

  /** Reads the name of a symbol or a directive. One with unusual characters is written in quotes. */
  symbol(): string | undefined {
    const first = this.peek();
    if (first === QUOTE) return this.quotedSymbol();
    if (IS_SYMBOL[first] === 0 || DIGIT[first] < 10) return undefined;
    const { bytes, at: start } = this;
    let end = start;
    while (IS_SYMBOL[bytes[end]] === 1) end++;
    this.at = end;
    return this.slice(start, end);
  }

  slice(start: number, end: number): string {
    // For a few ASCII bytes, this is several times as fast as the decoder.
    const codes = end - start < SHORT_TEXTS.length ? SHORT_TEXTS[Math.max(0, end - start)] : undefined;
    let seen = 0;
    for (let at = start; codes !== undefined && at < end; at++) {
      codes[at - start] = this.bytes[at];
      seen |= this.bytes[at] ?? 0x80;
    }
    return codes && seen < 0x80 ? String.fromCharCode(...codes) : decoder.decode(this.bytes.subarray(start, end));
  }

  /** Whether the statement ends here: at a comment, a separator or the end of the line. */
  atEnd(): boolean {
    const next = this.peek();
    if (next === NEWLINE || next === this.separator) return true;
    const { comments, caseMap } = this;
    for (let index = 0; index < comments.length; index++) {
      if (caseMap[comments[index].charCodeAt(0)] === caseMap[next] && this.startsWith(comments[index])) return true;
    }
    return false;
  }

  expectEnd(): boolean {
    return this.atEnd() || this.expected(END_OF_LINE);
  }

  nextLine(): void {
    const { bytes, view } = this;
    let { at } = this;
    while (at + 4 <= bytes.length && bytesBelow(view.getInt32(at, true), RETURN + 1) === 0) at += 4;
    // Editors show a lone carriage return as a line end, so a comment must not hide what follows one.
    while (bytes[at] !== NEWLINE && (bytes[at] !== RETURN || bytes[at + 1] === NEWLINE)) at++;
    this.at = at + 1;
  }

  /** Notes what would have been right here. `names` are offered for a misspelling. */
  expected(what: string, names?: readonly string[]): false {
    if (this.complaints !== undefined) {
      this.peek();
      this.complaints.expected(this.at, what, names);
    }
    return false;
  }

  /** Notes that the text from `start` to here is of the right kind but cannot be used, and goes back to `start`. */
  reject(start: number, reason: string, choice?: string): false {
    this.complaints?.rejected(
      start,
      this.at,
      `'${this.slice(start, Math.min(this.at, start + LONGEST_QUOTE)).trim()}' ${reason}`,
      choice,
    );
    this.at = start;
    return false;
  }

  private quotedSymbol(): string | undefined {
    const start = this.at + 1;
    let end = start;
    while (this.bytes[end] >= SPACE && this.bytes[end] !== QUOTE && this.bytes[end] !== BACKSLASH) end++;
    if (end === start || this.bytes[end] !== QUOTE) return undefined;
    this.at = end + 1;
    return this.slice(start, end);
  }

  /** Notes a fault in the text from `start` to here as a whole. */
  refuse(start: number, message: string): void {
    if (this.complaints === undefined) return;
    const end = this.at;
    this.at = start;
    this.peek();
    this.complaints.rejected(this.at, end, message);
  }

  private peekPastComments(): number {
    const { bytes } = this;
    while (bytes[this.at] === SLASH && bytes[this.at + 1] === STAR) {
      if (this.at >= this.unclosedFrom && this.at < this.unclosedTo) break;
      let close = this.at + 2;
      while (close < this.end && !(bytes[close] === STAR && bytes[close + 1] === SLASH)) close++;
      if (close >= this.end) {
        this.unclosedFrom = this.at;
        this.unclosedTo = this.end;
        break;
      }
      this.at = close + 2;
      while (IS_BLANK[bytes[this.at]] === 1) this.at++;
    }
    return bytes[this.at];
  }
}

const decoder = new TextDecoder();
