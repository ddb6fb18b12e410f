// Compiled code repeats itself: five in six of a library's instructions have the very bytes of an earlier one.
import type { Output } from "../../runtime/operands/output.ts";

const INDEX_BITS = 18;
const MOST_WORDS = 1 << 22;
/** Bounds the search, whatever words share a hash. */
const LONGEST_CHAIN = 4;

// The cells of a node. Its text follows them.
const WORD = 0;
const PARENT = 1;
const NEXT = 2;
/** The instruction's size, or 0 if its next word is needed too. */
const SIZE = 3;
const TEXT_LENGTH = 4;
const ENTRY = 5;
/** Of a branch: where its offset stands in the text, as the start and above it the end, and how far it goes. */
const TARGET_TEXT = 6;
const DISTANCE = 7;
const CELLS = 8;

/** The texts of whole instructions, in a trie over their words. Once it is full, it starts again. */
export class LineCache {
  /** The index in the decoder of the instruction last printed. */
  entryIndex = 0;
  /** By the hash of a parent and a word, the newest of a chain of nodes. Nothing is at place 0. */
  private readonly index = new Int32Array(1 << INDEX_BITS);
  private cells = new Int32Array(MOST_WORDS >> 8);
  /** The same memory. Text is ASCII, so no eight bytes of it are a NaN, whose bits a copy could change. */
  private texts = new Float64Array(this.cells.buffer);
  private used = CELLS;

  /** Prints the instruction at `at` and returns its size, or returns 0 if it is not known. */
  print(out: Output, code: DataView, at: number, end: number): number {
    const { cells, texts } = this;
    let node = 0;
    for (let from = at; cells[node + SIZE] === 0; from += 4) {
      node = from + 4 <= end ? this.find(node, code.getInt32(from, true)) : 0;
      if (node === 0) return 0;
    }
    const { view, length: start } = out;
    const length = cells[node + TEXT_LENGTH];
    for (let done = 0, next = (node + CELLS) >> 1; done < length; done += 8)
      view.setFloat64(start + done, texts[next++], true);
    out.length = start + length;
    const targetText = cells[node + TARGET_TEXT];
    if (targetText !== 0) {
      out.targetStart = start + (targetText & 0xffff);
      out.targetEnd = start + (targetText >>> 16);
      out.target = out.address + cells[node + DISTANCE];
    }
    this.entryIndex = cells[node + ENTRY];
    return cells[node + SIZE];
  }

  /** Keeps what was printed from `start` on as the text of whatever begins with the words from `at` up to `keyEnd`. */
  keep(out: Output, start: number, code: DataView, at: number, keyEnd: number, size: number): void {
    const length = out.length - start;
    const distance = out.targetStart < 0 ? 0 : out.target - out.address;
    if ((distance | 0) !== distance) return;
    const needed = 2 * (keyEnd - at) + (length >> 2) + 2;
    if (this.used + needed > this.cells.length) this.makeRoom();
    let node = 0;
    for (let from = at; from < keyEnd; from += 4) {
      const word = code.getInt32(from, true);
      node = (from + 4 < keyEnd && this.find(node, word)) || this.add(node, word);
    }
    const { cells, texts } = this;
    const { view } = out;
    cells[node + SIZE] = size;
    cells[node + TEXT_LENGTH] = length;
    cells[node + ENTRY] = this.entryIndex;
    cells[node + TARGET_TEXT] = out.targetStart < 0 ? 0 : (out.targetStart - start) | ((out.targetEnd - start) << 16);
    cells[node + DISTANCE] = distance;
    // What lies past the text is copied too, and must not make a NaN.
    view.setFloat64(out.length, 0);
    let next = (node + CELLS) >> 1;
    for (let done = 0; done < length; done += 8) texts[next++] = view.getFloat64(start + done, true);
    this.used = 2 * next;
  }

  private find(parent: number, word: number): number {
    const { cells } = this;
    let node = this.index[hashOf(parent, word)];
    for (let left = LONGEST_CHAIN; node !== 0 && left-- > 0; ) {
      const next = cells[node + NEXT];
      if (cells[node + WORD] === word && cells[node + PARENT] === parent) return node;
      node = next;
    }
    return 0;
  }

  private add(parent: number, word: number): number {
    const { cells, index, used: node } = this;
    const hash = hashOf(parent, word);
    cells[node + WORD] = word;
    cells[node + PARENT] = parent;
    cells[node + NEXT] = index[hash];
    cells[node + SIZE] = 0;
    index[hash] = node;
    this.used = node + CELLS;
    return node;
  }

  private makeRoom(): void {
    const old = this.cells;
    if (old.length === MOST_WORDS) {
      this.index.fill(0);
      this.used = CELLS;
      return;
    }
    this.cells = new Int32Array(16 * old.length);
    this.cells.set(old);
    this.texts = new Float64Array(this.cells.buffer);
  }
}

function hashOf(parent: number, word: number): number {
  return Math.imul(word ^ (word >>> 15) ^ Math.imul(parent, 0x85ebca6b | 0), 0x9e3779b1 | 0) >>> (32 - INDEX_BITS);
}
