import { Cells } from "../../../runtime/cells.ts";

/** So many bytes are copied at once, and a copy may read and write that far past its end. */
export const COPY_STEP = 8;

/** The texts of all arguments, each known by a number. They are kept, so that an error can be traced through them. */
export class ArgumentTexts {
  bytes = new Uint8Array(COPY_STEP);
  view = new DataView(this.bytes.buffer);
  size = 0;
  /** Text `n` runs from entry `n` to the next. Text 0 is empty. */
  private readonly starts = new Cells();

  constructor() {
    this.finish();
  }

  /** Adds to the text being made. */
  add(from: Uint8Array, start: number, end: number): void {
    const needed = this.size + end - start + COPY_STEP;
    if (needed > this.bytes.length) this.grow(needed);
    const { bytes } = this;
    let { size } = this;
    for (let at = start; at < end; at++) bytes[size++] = from[at];
    this.size = size;
  }

  /** Ends that text, and returns its number. */
  finish(): number {
    this.starts.push(this.size);
    return this.starts.length - 2;
  }

  /** A whole text. */
  of(from: Uint8Array, start = 0, end = from.length): number {
    this.add(from, start, end);
    return this.finish();
  }

  start(text: number): number {
    return this.starts.all[text];
  }

  length(text: number): number {
    return this.start(text + 1) - this.start(text);
  }

  private grow(needed: number): void {
    const larger = new Uint8Array(4 * needed);
    larger.set(this.bytes);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }
}

export const NO_TEXT = 0;
