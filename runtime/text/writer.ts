import { code, NEWLINE, SPACE } from "./characters.ts";

const ENDS_OPEN = new Uint8Array(256);
for (const character of " ([{") ENDS_OPEN[code(character)] = 1;
const CHUNK = 1 << 17;
/** Room past a full chunk for the longest line that a description can print. */
const SLACK = 1 << 16;
/** A call of the encoder costs as much as copying this many characters. */
const SHORT_TEXT = 100;
const encoder = new TextEncoder();
export const UPPER_LETTERS = 7;
const LOWER_LETTERS = 39;
const ZERO_X = 0x3078;
const EIGHT_SPACES = new Float64Array(new Uint8Array(8).fill(SPACE).buffer)[0];

/** Receives output in pieces. A piece is valid only during the call. */
export type Sink = (chunk: Uint8Array) => void;

/** Builds text as bytes, with no string in between. Methods return true so that printers can chain them with `&&`. */
export class Writer {
  readonly buffer = new Uint8Array(CHUNK + SLACK);
  readonly view = new DataView(this.buffer.buffer);
  length = 0;
  sink: Sink;

  constructor(sink: Sink) {
    this.sink = sink;
  }

  /** ASCII text of bounded length, from a description or from tdgen. */
  text(text: string): true {
    const { buffer } = this;
    let at = this.length;
    for (let index = 0; index < text.length; index++) buffer[at++] = text.charCodeAt(index);
    this.length = at;
    return true;
  }

  /** Any text, such as a symbol's name. */
  unicode(text: string): true {
    if (text.length < SHORT_TEXT && this.length < CHUNK && this.tryAscii(text)) return true;
    for (let rest = text; rest !== ""; ) {
      const { read, written } = encoder.encodeInto(rest, this.buffer.subarray(this.length, CHUNK + SLACK / 2));
      this.length += written;
      rest = rest.slice(read);
      if (rest !== "") this.flush();
    }
    return true;
  }

  private tryAscii(text: string): boolean {
    const { buffer, length } = this;
    let seen = 0;
    for (let index = 0; index < text.length; index++) seen |= buffer[length + index] = text.charCodeAt(index);
    if (seen < 0x80) this.length = length + text.length;
    return seen < 0x80;
  }

  /** Removes the ASCII text from `start` on, which is on the current line, and returns it. */
  takeBack(start: number): string {
    // A spread would go through an iterator, which is several times slower.
    const text: string = Reflect.apply(String.fromCharCode, undefined, this.buffer.subarray(start, this.length));
    this.length = start;
    return text;
  }

  byte(byte: number): true {
    this.buffer[this.length++] = byte;
    return true;
  }

  /** Not if the text already ends in one or in an opening bracket. */
  needsSpace(): boolean {
    return ENDS_OPEN[this.buffer[this.length - 1]] !== 1;
  }

  /** One space, if it needs one. */
  space(): true {
    return !this.needsSpace() || this.byte(SPACE);
  }

  /** Writes more spaces than most lines need, which is quicker than counting them. */
  padTo(end: number): void {
    const { view } = this;
    for (let at = this.length; at < end; at += 48) {
      view.setFloat64(at, EIGHT_SPACES, true);
      view.setFloat64(at + 8, EIGHT_SPACES, true);
      view.setFloat64(at + 16, EIGHT_SPACES, true);
      view.setFloat64(at + 24, EIGHT_SPACES, true);
      view.setFloat64(at + 32, EIGHT_SPACES, true);
      view.setFloat64(at + 40, EIGHT_SPACES, true);
    }
    this.length = Math.max(this.length, end);
  }

  decimal(value: number): true {
    if (value < 0 || value > 0x7fffffff) return this.text(String(value));
    let digits = 1;
    for (let rest = value | 0; rest >= 10; rest = (rest / 10) | 0) digits++;
    let at = this.length + digits;
    this.length = at;
    for (let rest = value | 0; digits > 0; digits--, rest = (rest / 10) | 0) this.buffer[--at] = 48 + (rest % 10);
    return true;
  }

  /** `0x` and the fewest digits of the 64-bit number with these halves. */
  hex(low: number, high = 0): true {
    this.view.setUint16(this.length, ZERO_X);
    this.length += 2;
    if (high === 0) return this.hexDigits(low, digitCount(low));
    return this.hexDigits(high, digitCount(high)) && this.hexDigits(low, 8);
  }

  /** The low `count` digits of a 32-bit number. */
  hexDigits(value: number, count: number, upperCase = false): true {
    const aligned = value << (32 - 4 * count);
    const letters = upperCase ? UPPER_LETTERS : LOWER_LETTERS;
    const { view, length } = this;
    view.setInt32(length, fourDigits(aligned >>> 16, letters));
    if (count > 4) view.setInt32(length + 4, fourDigits(aligned & 0xffff, letters));
    this.length = length + count;
    return true;
  }

  endLine(): void {
    this.byte(NEWLINE);
    if (this.length >= CHUNK) this.flush();
  }

  flush(): void {
    if (this.length > 0) this.sink(this.buffer.subarray(0, this.length));
    this.length = 0;
  }
}

/** Spreads 16 bits over four bytes and makes each a digit at once. `letters` is the gap between 9 and the letters. */
export function fourDigits(value: number, letters: number): number {
  const pairs = (value | (value << 8)) & 0x00ff00ff;
  const nibbles = (pairs | (pairs << 4)) & 0x0f0f0f0f;
  return (nibbles + 0x30303030 + Math.imul(((nibbles + 0x06060606) >> 4) & 0x01010101, letters)) | 0;
}

function digitCount(value: number): number {
  return (35 - Math.clz32(value | 1)) >> 2;
}

/** Runs something that streams text, and returns the text. */
export function collectText(produce: (sink: Sink) => void): string {
  const decoder = new TextDecoder();
  let text = "";
  produce((chunk) => {
    text += decoder.decode(chunk, { stream: true });
  });
  return text;
}
