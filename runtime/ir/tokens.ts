// Splits LLVM IR into tokens, on demand.
import { fail, type Source, type Span } from "../diagnostics/index.ts";

const BLANK = /(?:[\s\ufeff]+|;.*)*/y;
const TOKEN = /[%@!$#c]?"[^"]*"|[%@!#]?[-\w$.+]+|\S/y;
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

  /** Returns the current token, and moves to the one after. */
  next(): string {
    const { text: taken, source } = this;
    const end = this.start + taken.length;
    BLANK.lastIndex = end;
    BLANK.test(source.text);
    this.start = TOKEN.lastIndex = BLANK.lastIndex;
    this.startsLine = false;
    for (let at = end; at < this.start && !this.startsLine; at++) this.startsLine = source.text[at] === "\n";
    this.text = TOKEN.test(source.text) ? source.text.slice(this.start, TOKEN.lastIndex) : "";
    return taken;
  }

  at(text: string): boolean {
    return this.text === text;
  }

  /** Whether this character comes straight after the current token. */
  isFollowedBy(character: string): boolean {
    return this.source.text[this.start + this.text.length] === character;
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
    const items: T[] = [];
    if (this.accept(closer)) return items;
    do items.push(item());
    while (this.accept(","));
    this.expect(closer);
    return items;
  }

  /** Skips a token, or a whole group in brackets. */
  skip(): void {
    const open: string[] = [];
    do {
      if (this.text === "") this.expected(open.length > 0 ? `'${open.at(-1)}'` : "more");
      const closer = this.text.length === 1 ? CLOSERS[this.text] : undefined;
      if (closer) open.push(closer);
      else if (this.text === open.at(-1)) open.pop();
      this.next();
    } while (open.length > 0);
  }

  skipLine(): void {
    do this.skip();
    while (!this.startsLine && this.text !== "");
  }
}
