// Compiled code repeats itself: four instructions in five have been printed before. This remembers their texts.
import type { Output } from "../../runtime/operands/output.ts";

const INDEX_BITS = 13;
/** A slot is 32 words: three of code, the sizes of code and text, and the text. */
const SLOT_WORDS = 32;
const LONGEST_CODE = 12;
const LONGEST_TEXT = 4 * (SLOT_WORDS - 4);
/** If a trial of this many instructions has few hits, the code is not repetitive, and is left alone for a while. */
const TRIAL = 1 << 13;
const REST = 16 * TRIAL;

export class RecentTexts {
  /** The size of the instruction last found. */
  size = 0;
  private readonly words = new Int32Array(SLOT_WORDS << INDEX_BITS);
  /** The same memory, to copy text eight bytes at a time. */
  private readonly texts = new Float64Array(this.words.buffer);
  /** By a hash of the first word, the size that it last had. A wrong guess only misses. */
  private readonly sizes = new Uint8Array(1 << 16);
  /** Negative while resting. */
  private looks = 0;
  private hits = 0;

  /** Prints the instruction at `at` if its text is known. */
  print(out: Output, code: DataView, at: number, end: number): boolean {
    if (++this.looks === TRIAL) this.endTrial();
    if (this.looks < 0 || at + LONGEST_CODE > code.byteLength) return false;
    const { words, texts } = this;
    const first = code.getInt32(at, true);
    const size = this.sizes[mix(first) >>> 16];
    const second = size > 4 ? code.getInt32(at + 4, true) : 0;
    const third = size > 8 ? code.getInt32(at + 8, true) : 0;
    const slot = slotOf(first, second, third);
    const sizes = words[slot + 3];
    const difference = (words[slot] ^ first) | (words[slot + 1] ^ second) | (words[slot + 2] ^ third);
    if ((difference | ((sizes & 0xff) ^ size)) !== 0 || size === 0 || at + size > end) return false;
    const { view, length: start } = out;
    const length = sizes >> 8;
    for (let done = 0, from = (slot >> 1) + 2; done < length; done += 16, from += 2) {
      view.setFloat64(start + done, texts[from], true);
      view.setFloat64(start + done + 8, texts[from + 1], true);
    }
    out.length = start + length;
    this.size = size;
    this.hits++;
    return true;
  }

  get isResting(): boolean {
    return this.looks < 0;
  }

  /** Keeps what was printed from `start` on as the text of these bytes. */
  keep(out: Output, start: number, code: DataView, at: number, size: number): void {
    const length = out.length - start;
    if (size > LONGEST_CODE || (size & 3) !== 0 || length > LONGEST_TEXT) return;
    const { words } = this;
    const first = code.getInt32(at, true);
    const second = size > 4 ? code.getInt32(at + 4, true) : 0;
    const third = size > 8 ? code.getInt32(at + 8, true) : 0;
    const slot = slotOf(first, second, third);
    this.sizes[mix(first) >>> 16] = size;
    words[slot] = first;
    words[slot + 1] = second;
    words[slot + 2] = third;
    words[slot + 3] = size | (length << 8);
    // What lies past the text is copied too, and must not make a NaN.
    out.view.setInt32(out.length, 0);
    for (let done = 0; done < length; done += 4) words[slot + 4 + (done >> 2)] = out.view.getInt32(start + done, true);
  }

  private endTrial(): void {
    this.looks = this.hits < TRIAL / 4 ? -REST : 0;
    this.hits = 0;
  }
}

function mix(word: number): number {
  return Math.imul(word ^ (word >>> 15), 0x9e3779b1);
}

function slotOf(first: number, second: number, third: number): number {
  return (mix(mix(first) + second + Math.imul(third, 31)) >>> (32 - INDEX_BITS)) * SLOT_WORDS;
}
