// Splits LLVM IR into tokens, on demand.

import { fail, type Source, type Span } from "../../../runtime/diagnostics/index.ts";
import { append, emptyList } from "../../../runtime/match/lists.ts";
import { classOf, code, NEWLINE, SPACE, WORD } from "../../../runtime/text/characters.ts";

const BLANK = /(?:[\s\ufeff]+|;[^\n\r]*|\/\*[\s\S]*?\*\/)*/y;
const EQUALS = /\s*=/y;
const QUOTED = /[%@!$#c]?"[^"]*"/y;
const IS_SIGIL = classOf("%@!#");
const IS_NAME = classOf(`${WORD}-$.+`);
const QUOTE = code('"');
const SLASH = code("/");
const SEMICOLON = code(";");
const CLOSERS: Readonly<Record<string, string | undefined>> = { "(": ")", "[": "]", "{": "}", "<": ">" };

export class Tokens {
  /** The current token, which is empty at the end. */
  text = "";
  start = 0;
  /** Whether it is the first on its line. */
  startsLine = true;
  private readonly source: Source;

  constructor(source: Source) {
    this.source = source;
    this.next();
    this.startsLine = true;
  }

  get span(): Span {
    return { source: this.source, start: this.start, end: this.start + this.text.length };
  }

  /** That of an earlier token. Most are never needed, so readers keep only the offset. */
  spanAt(start: number): Span {
    const { source } = this;
    return { source, start, end: start < source.text.length ? tokenEnd(source.text, start) : start };
  }

  /** Returns the current token, and moves to the one after. */
  next(): string {
    const taken = this.text;
    this.moveTo(this.start + taken.length);
    return taken;
  }

  /** Takes the first token from an offset on. */
  moveTo(offset: number): void {
    const { text } = this.source;
    let start = offset < text.length && text.charCodeAt(offset) === SPACE ? offset + 1 : offset;
    let first = start < text.length ? text.charCodeAt(start) : 0;
    this.startsLine = false;
    if (first === NEWLINE) {
      this.startsLine = true;
      do first = ++start < text.length ? text.charCodeAt(start) : 0;
      while (first === SPACE);
    }
    if (first <= SPACE || first === SEMICOLON || first === SLASH || first >= 0x80) {
      BLANK.lastIndex = start;
      BLANK.test(text);
      for (; start < BLANK.lastIndex; start++) this.startsLine ||= text[start] === "\n" || text[start] === "\r";
    }
    this.start = start;
    this.text = start < text.length ? text.slice(start, tokenEnd(text, start)) : "";
  }

  /** The text from here to the next of these characters, if that is near. */
  upTo(character: string, most: number): string | undefined {
    const near = this.source.text.slice(this.start, this.start + most);
    const at = near.indexOf(character);
    return at < 0 ? undefined : near.slice(0, at + 1);
  }

  at(text: string): boolean {
    return this.text === text;
  }

  /** Whether this text comes straight after the current token. */
  isBefore(text: string): boolean {
    return this.source.text.startsWith(text, this.start + this.text.length);
  }

  /** Whether the current token is a name, with `=` after it. */
  isDefined(): boolean {
    EQUALS.lastIndex = this.start + this.text.length;
    return /^[%@!$]/.test(this.text) && EQUALS.test(this.source.text);
  }

  accept(text: string): boolean {
    if (this.text !== text) return false;
    this.next();
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.expected(`'${text}'`);
  }

  expected(what: string): never {
    return this.fail(`expected ${what}${this.text === "" ? " before the end of the file" : ""}`);
  }

  fail(message: string): never {
    return fail(message, this.span);
  }

  count(): number {
    return /^\d{1,10}$/.test(this.text) ? Number(this.next()) : this.expected("a number");
  }

  /** Items between commas, up to and including a closing bracket. */
  list<T>(closer: string, item: () => T): T[] {
    if (this.accept(closer)) return emptyList();
    let items = [item()];
    while (this.accept(",")) items = append(items, item());
    this.expect(closer);
    return items;
  }

  /** Skips a token, or a whole group in brackets. */
  skip(): void {
    const { text } = this;
    if (text.length > 1) {
      this.next();
      return;
    }
    const open: string[] = [];
    do {
      if (this.text === "") this.expected(open.length > 0 ? `'${open.at(-1)}'` : "more");
      const closer = this.text.length === 1 ? CLOSERS[this.text] : undefined;
      if (closer) open.push(closer);
      else if (this.text === open.at(-1)) open.pop();
      this.next();
    } while (open.length > 0);
  }
}

function tokenEnd(text: string, start: number): number {
  const first = text.charCodeAt(start);
  let end = start + 1;
  if (first === QUOTE || (end < text.length && text.charCodeAt(end) === QUOTE)) {
    QUOTED.lastIndex = start;
    if (QUOTED.test(text)) return QUOTED.lastIndex;
  }
  if (first < 0x80 && (IS_NAME[first] || IS_SIGIL[first]))
    while (end < text.length && IS_NAME[Math.min(text.charCodeAt(end), 0x80)]) end++;
  return end;
}
