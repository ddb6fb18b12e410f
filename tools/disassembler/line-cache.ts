// Compiled code repeats itself: five in six of a library's instructions have the very bytes of an earlier one.
import type { Output } from "../../runtime/operands/output.ts";

const INDEX_BITS = 18;
const MOST_CELLS = 1 << 22;
/** Bounds the search, whatever words share a hash. */
const PROBES = 4;
/** A slot holds half the place of a node, and above that more bits of its hash, so that no other node is visited. */
const PLACE_BITS = 21;
const PLACE_MASK = (1 << PLACE_BITS) - 1;

// The cells of a node. Its text follows them. After a branch's text come how far it goes, and where the text has that.
const PARENT = 0;
/** The instruction's size, or 0 if its next word is needed too. Above that are `IS_BRANCH` and the text's length. */
const FACTS = 1;
/** Its index in the decoder. */
const ENTRY = 2;
const WORD = 3;
const CELLS = 4;
const IS_BRANCH = 1 << 8;
const LENGTH_SHIFT = 9;

/** The texts of whole instructions, in a trie over their words. Once it is full, it starts again. */
export class LineCache {
  /** Until it has, a line stays readable even when it can no longer be found. */
  hasRestarted = false;
  private readonly slots = new Int32Array((1 << INDEX_BITS) + PROBES);
  /** Memory costs nothing until it is written. No node is at place 0. */
  private readonly cells = new Int32Array(MOST_CELLS);
  /** The same memory. Text is ASCII, so no eight bytes of it are a NaN, whose bits a copy could change. */
  private readonly texts = new Float64Array(this.cells.buffer);
  private used = CELLS;

  /** The line of the instruction at `at`, or 0 if it is not known. */
  find(code: DataView, at: number, end: number): number {
    const { slots, cells } = this;
    for (let from = at, parent = 0; from + 4 <= end; from += 4) {
      const word = code.getInt32(from, true);
      const node = (slots[slotOf(slots, hashOf(parent, word))] & PLACE_MASK) << 1;
      if (node === 0 || cells[node + WORD] !== word || cells[node + PARENT] !== parent) break;
      if (cells[node + FACTS] !== 0) return node;
      parent = node;
    }
    return 0;
  }

  sizeOf(line: number): number {
    return this.cells[line + FACTS] & 0xff;
  }

  entryOf(line: number): number {
    return this.cells[line + ENTRY];
  }

  isBranch(line: number): boolean {
    return (this.cells[line + FACTS] & IS_BRANCH) !== 0;
  }

  /** Leaves a branch's target for `markTarget`. */
  print(out: Output, line: number): void {
    const { texts } = this;
    const { view, length: start } = out;
    const length = this.cells[line + FACTS] >> LENGTH_SHIFT;
    for (let done = 0, next = (line + CELLS) >> 1; done < length; done += 8)
      view.setFloat64(start + done, texts[next++], true);
    out.length = start + length;
  }

  /** Says where the branch just printed goes, as its operand would have. */
  markTarget(out: Output, line: number): void {
    const length = this.cells[line + FACTS] >> LENGTH_SHIFT;
    const after = textEnd(line, length);
    const range = this.cells[after + 1];
    out.targetStart = out.length - length + (range & 0xffff);
    out.targetEnd = out.length - length + (range >>> 16);
    out.target = out.address + this.cells[after];
  }

  /**
   * Keeps what was printed from `start` on as the text of whatever begins with the words from `at` up to `keyEnd`.
   * Returns its line, or 0 if it cannot.
   */
  keep(out: Output, start: number, code: DataView, at: number, keyEnd: number, size: number, entry: number): number {
    const length = out.length - start;
    const isBranch = out.targetStart >= 0;
    const distance = isBranch ? out.target - out.address : 0;
    if ((distance | 0) !== distance) return 0;
    if (textEnd(this.used + keyEnd - at, length) + 2 > MOST_CELLS) {
      this.slots.fill(0);
      this.hasRestarted = true;
      this.used = CELLS;
    }
    const { cells, texts } = this;
    const { view } = out;
    let node = 0;
    for (let from = at; from < keyEnd; from += 4)
      node = this.childOf(node, code.getInt32(from, true), from + 4 === keyEnd);
    cells[node + ENTRY] = entry;
    cells[node + FACTS] = size | (isBranch ? IS_BRANCH : 0) | (length << LENGTH_SHIFT);
    // What lies past the text is copied too, and must not make a NaN.
    view.setFloat64(out.length, 0);
    for (let done = 0, next = (node + CELLS) >> 1; done < length; done += 8)
      texts[next++] = view.getFloat64(start + done, true);
    this.used = textEnd(node, length);
    if (isBranch) {
      cells[this.used++] = distance;
      cells[this.used++] = (out.targetStart - start) | ((out.targetEnd - start) << 16);
    }
    return node;
  }

  /** The node for a word after a parent. A line's last node is always new, since its text must follow it. */
  private childOf(parent: number, word: number, isLast: boolean): number {
    const { slots, cells, used: node } = this;
    const hash = hashOf(parent, word);
    const slot = slotOf(slots, hash);
    const known = isLast ? 0 : (slots[slot] & PLACE_MASK) << 1;
    if (known !== 0 && cells[known + WORD] === word && cells[known + PARENT] === parent) return known;
    cells[node + WORD] = word;
    cells[node + PARENT] = parent;
    cells[node + FACTS] = 0;
    slots[slot] = ((hash << INDEX_BITS) & ~PLACE_MASK) | (node >> 1);
    this.used = node + CELLS;
    return node;
  }
}

/** The slot that has the hash, or else one that is free or must give way. */
function slotOf(slots: Int32Array, hash: number): number {
  let slot = hash >>> (32 - INDEX_BITS);
  const last = slot + PROBES - 1;
  while ((slots[slot] ^ (hash << INDEX_BITS)) >> PLACE_BITS !== 0 && slots[slot] !== 0 && slot < last) slot++;
  return slot;
}

function textEnd(node: number, length: number): number {
  return node + CELLS + 2 * ((length + 7) >> 3);
}

function hashOf(parent: number, word: number): number {
  return Math.imul(word ^ (word >>> 15) ^ Math.imul(parent, 0x85ebca6b | 0), 0x9e3779b1 | 0);
}

/** The line that starts at each word of some code, so that a second pass need not look for it. */
export class LineMap {
  private readonly cache: LineCache;
  private readonly shift: number;
  private readonly lines: Int32Array;

  constructor(cache: LineCache, size: number, wordSize: number) {
    this.cache = cache;
    this.shift = 31 - Math.clz32(wordSize);
    this.lines = new Int32Array((size >>> this.shift) + 1);
  }

  set(at: number, line: number): void {
    const word = at >> this.shift;
    if (word << this.shift === at) this.lines[word] = line;
  }

  /** 0 unless a line is known that starts at `at` and finishes by `end`. */
  get(at: number, end: number): number {
    const { cache } = this;
    const word = at >> this.shift;
    const line = word << this.shift === at && !cache.hasRestarted ? this.lines[word] : 0;
    return at + cache.sizeOf(line) <= end ? line : 0;
  }
}
