// All the text that the assembler reads, in one buffer: the main file, and after it each included file and each
// expansion. So one number is a position anywhere, and a statement can be read again once later symbols are known.
import { NEWLINE } from "../../../runtime/text/characters.ts";
import type { Scanner } from "../../../runtime/text/scanner.ts";
import { FileSpans } from "../fault-log.ts";
import { ArgumentTexts, COPY_STEP } from "./argument-texts.ts";
import type { BodyUse, MacroBody } from "./body.ts";
import { type TextPart, TextParts } from "./text-parts.ts";

const DEEPEST_NESTING = 100;
const MOST_ADDED_TEXT = 2 ** 27;
const MOST_PARTS = 2 ** 21;

/** A file is read once, and has no arguments. */
const ONCE: BodyUse = { runs: 1, values: [], firstRun: 0, calls: 0 };

/** Where reading goes on after a part. */
interface OuterText {
  readonly at: number;
  readonly end: number;
  readonly isExpansion: boolean;
  readonly openConditionals: number;
}

/** A conditional of which a branch is being assembled. */
export interface OpenConditional {
  readonly start: number;
  hasElse: boolean;
}

export class SourceText {
  /** Added to a position in the text being read, it gives a moment: a number that grows as reading goes on. */
  shift = 0;
  readonly texts = new ArgumentTexts();
  readonly parts = new TextParts();
  readonly conditionals: OpenConditional[] = [];
  private readonly input: Scanner;
  private readonly outer: OuterText[] = [];
  private readonly mainSize: number;
  private size: number;

  constructor(input: Scanner, path: string) {
    this.input = input;
    this.size = this.mainSize = input.bytes.length;
    this.parts.add(0, -1, new FileSpans(input.bytes, path), ONCE);
  }

  /** Reads a file's text next. Returns the limit that it would pass, if any. */
  include(calledAt: number, text: Uint8Array, path: string): string | undefined {
    const start = this.size;
    const limit = this.enter(calledAt, new FileSpans(text, path), ONCE, text.length);
    if (limit === undefined) this.input.bytes.set(text, start);
    return limit;
  }

  /** The same for a use of a body. */
  expand(calledAt: number, body: MacroBody, use: BodyUse): string | undefined {
    const start = this.size;
    const size = body.size(use, this.texts, MOST_ADDED_TEXT);
    const limit = this.enter(calledAt, body, use, size + 1);
    if (limit !== undefined) return limit;
    if (size > 0) body.write(use, this.texts, this.input.view, start);
    this.input.bytes[start + size] = NEWLINE;
    return undefined;
  }

  /** Whether the last part starts here, and was made of a statement that starts as it does. */
  isGathered(start: number): boolean {
    const { bytes } = this.input;
    const last = this.parts.at(this.size);
    return last.start === start && bytes[last.calledAt] === bytes[start];
  }

  /** Goes back to the statement that asked for this part. Returns false in the main file. */
  leave(): boolean {
    const outer = this.outer.pop();
    if (outer !== undefined) this.jump(outer.at, outer.end);
    return outer !== undefined;
  }

  /** Leaves the innermost expansion and the conditionals in it. Returns false if there is none. */
  exitExpansion(): boolean {
    const index = this.outer.findLastIndex(({ isExpansion }) => isExpansion);
    if (index < 0) return false;
    this.conditionals.splice(this.outer[index].openConditionals);
    this.outer.length = index + 1;
    return this.leave();
  }

  /** Leaves all that is still unread. */
  stop(): void {
    this.outer.length = 0;
    this.input.at = this.input.end - 1;
  }

  /** From here on, statements of any part are read again. */
  finish(): void {
    this.jump(this.input.at, this.size);
  }

  private enter(calledAt: number, origin: TextPart["origin"], use: BodyUse, size: number): string | undefined {
    const { input } = this;
    if (this.outer.length === DEEPEST_NESTING) return `${DEEPEST_NESTING} nested macros, repetitions and files`;
    if (this.parts.count > MOST_PARTS) return `${MOST_PARTS} expansions`;
    if (this.size - this.mainSize + size + this.texts.size > MOST_ADDED_TEXT)
      return `${MOST_ADDED_TEXT >> 20} MiB of expanded text`;
    const needed = this.size + size + COPY_STEP;
    if (needed > input.bytes.length) {
      // Memory costs nothing until it is written, and copying does.
      const larger = new Uint8Array(Math.min(16 * needed, this.mainSize + MOST_ADDED_TEXT + COPY_STEP));
      larger.set(input.bytes.subarray(0, this.size));
      input.replaceBytes(larger);
    }
    const openConditionals = this.conditionals.length;
    this.outer.push({ at: input.at, end: input.end, isExpansion: use !== ONCE, openConditionals });
    this.parts.add(this.size, calledAt, origin, use);
    this.jump(this.size, this.size + size);
    this.size += size;
    return undefined;
  }

  private jump(at: number, end: number): void {
    this.shift += this.input.at - at + 1;
    this.input.at = at;
    this.input.end = end;
  }
}
