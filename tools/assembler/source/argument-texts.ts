/** The texts of all arguments, each known by a number. They are kept, so that an error can be traced through them. */
export class ArgumentTexts {
  bytes = new Uint8Array(0);
  /** Text `n` runs from entry `n` to the next. Text 0 is empty. */
  readonly starts = [0, 0];
  size = 0;

  /** Adds to the text being made. */
  add(from: Uint8Array, start: number, end: number): void {
    if (this.size + end - start > this.bytes.length) {
      const larger = new Uint8Array(4 * (this.size + end - start));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    const { bytes } = this;
    let { size } = this;
    for (let at = start; at < end; at++) bytes[size++] = from[at];
    this.size = size;
  }

  /** Ends that text, and returns its number. */
  finish(): number {
    return this.starts.push(this.size) - 2;
  }

  /** A whole text. */
  of(from: Uint8Array, start = 0, end = from.length): number {
    this.add(from, start, end);
    return this.finish();
  }

  length(text: number): number {
    return this.starts[text + 1] - this.starts[text];
  }
}

export const NO_TEXT = 0;
