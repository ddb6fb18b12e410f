// Remembers what texts were read as. A text is taken four bytes at a time, so it is found without a loop over its
// characters. Entries lie one after another, since a miss of the processor's cache costs as much as reading a text.

import { bytesBelow } from "./characters.ts";

const PROBES = 4;
/** A slot holds the place of an entry, and above that more bits of its hash, so that no other entry is visited. */
const PLACE_BITS = 20;
const PLACE_MASK = (1 << PLACE_BITS) - 1;

export interface CacheShape {
  /** Every byte below this one ends a text. */
  readonly endsBelow: string;
  readonly keyWords: number;
  readonly valueWords: number;
  readonly indexBits: number;
}

/** For a word, a register or a number: blanks, commas and round brackets end it. */
export const TOKENS: CacheShape = { endsBelow: "-", keyWords: 16, valueWords: 1, indexBits: 15 };
/** For a line, or the rest of one. */
export const LINES: CacheShape = { endsBelow: " ", keyWords: 23, valueWords: 1, indexBits: 13 };

/** Once half its slots are taken, it starts again. */
export class TokenCache {
  /** An entry is its owner, its values and its text. None is at place 0. */
  readonly entries: Int32Array;
  readonly valueWords: number;
  /** Where the text last looked up ends, or -1 if it is too long to remember. */
  end = 0;
  /** Where its values are in `entries`, once it is found or claimed. */
  valuesAt = 0;
  private readonly threshold: number;
  private readonly indexBits: number;
  private readonly slots: Int32Array;
  private count = 0;
  private used = 1;
  // The text last looked up: its words, the slot where it belongs, and what marks that as its own.
  private readonly key: Int32Array;
  private keyLength = 0;
  private owner = 0;
  private slot = 0;
  private tag = 0;

  constructor({ endsBelow, keyWords, valueWords, indexBits }: CacheShape) {
    this.threshold = endsBelow.charCodeAt(0);
    this.valueWords = valueWords;
    this.indexBits = indexBits;
    this.slots = new Int32Array((1 << indexBits) + PROBES);
    this.entries = new Int32Array(((1 + valueWords + keyWords) << (indexBits - 1)) + 1);
    this.key = new Int32Array(keyWords);
  }

  /** Looks up the text at `start`, among those that `owner` has stored. */
  find(view: DataView, limit: number, start: number, owner: number): boolean {
    const { key, entries, slots, threshold, indexBits } = this;
    const longest = Math.min(key.length, (limit - start) >> 2);
    let hash = owner;
    let length = 0;
    let ends = 0;
    this.end = -1;
    for (; ends === 0; length++) {
      if (length >= longest) return false;
      let word = view.getInt32(start + 4 * length, true);
      ends = bytesBelow(word, threshold);
      ends &= -ends;
      word &= (ends >>> 7) - 1;
      key[length] = word;
      hash = Math.imul(hash ^ word ^ (hash >>> 15), 0x9e3779b1 | 0);
    }
    this.end = start + 4 * length - 1 - (Math.clz32(ends) >> 3);
    const first = hash >>> (32 - indexBits);
    const tag = (hash << indexBits) & ~PLACE_MASK;
    let slot = first;
    for (; slots[slot] !== 0 && slot < first + PROBES; slot++) {
      const entry = slots[slot] ^ tag;
      if (entry >>> PLACE_BITS !== 0) continue;
      const textAt = entry + 1 + this.valueWords;
      let difference = entries[entry] ^ owner;
      for (let index = 0; index < length; index++) difference |= entries[textAt + index] ^ key[index];
      this.valuesAt = entry + 1;
      if (difference === 0) return true;
    }
    this.owner = owner;
    this.keyLength = length;
    this.slot = Math.min(slot, first + PROBES - 1);
    this.tag = tag;
    return false;
  }

  /**
   * Gives an entry to the text that was last looked up in vain, and returns its first value. Unless that is given, it is
   * a small number that no other entry has.
   */
  claim(value?: number): number {
    const { entries, key, keyLength } = this;
    if (this.count++ === 1 << (this.indexBits - 1)) {
      this.slots.fill(0);
      this.count = this.used = 1;
    }
    const textAt = this.used + 1 + this.valueWords;
    this.slots[this.slot] = this.tag | this.used;
    this.valuesAt = this.used + 1;
    entries[this.used] = this.owner;
    entries[this.valuesAt] = value ?? this.count - 1;
    for (let index = 0; index < keyLength; index++) entries[textAt + index] = key[index];
    this.used = textAt + keyLength;
    return entries[this.valuesAt];
  }
}
