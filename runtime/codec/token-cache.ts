// Remembers what texts were read as. A text is taken four bytes at a time, so it is found without a loop over its
// characters.

const HIGH_BITS = 0x80808080 | 0;
const PROBES = 3;

export interface CacheShape {
  /** Every byte below this one ends a text. */
  readonly endsBelow: string;
  readonly keyWords: number;
  readonly valueWords: number;
  readonly indexBits: number;
}

/** For a word, a register or a number: blanks, commas and round brackets end it. */
export const TOKENS: CacheShape = { endsBelow: "-", keyWords: 8, valueWords: 1, indexBits: 14 };
/** For the rest of a line. */
export const TAILS: CacheShape = { endsBelow: " ", keyWords: 23, valueWords: 12, indexBits: 12 };

export class TokenCache {
  /** An entry is its owner, its values and its text. */
  readonly entries: Int32Array;
  readonly valueWords: number;
  /** Where the text last looked up ends, or -1 if it is too long to remember. */
  end = 0;
  /** Where its values are in `entries`, or will be once it is claimed. */
  valuesAt = 0;
  private readonly threshold: number;
  private readonly entryWords: number;
  private readonly indexShift: number;
  private readonly key: Int32Array;
  private keyLength = 0;
  private owner = 0;

  constructor({ endsBelow, keyWords, valueWords, indexBits }: CacheShape) {
    this.threshold = endsBelow.charCodeAt(0) * 0x01010101;
    this.valueWords = valueWords;
    this.entryWords = 1 + valueWords + keyWords;
    this.indexShift = 32 - indexBits;
    this.entries = new Int32Array(this.entryWords * ((1 << indexBits) + PROBES));
    this.key = new Int32Array(keyWords);
  }

  /** Looks up the text at `start`, among those that `owner`, a positive number, has stored. */
  find(view: DataView, limit: number, start: number, owner: number): boolean {
    const { key, entries, threshold } = this;
    let hash = owner;
    let length = 0;
    this.end = -1;
    if (start + 4 * key.length > limit) return false;
    for (let ends = 0; ends === 0; length++) {
      if (length === key.length) return false;
      let word = view.getInt32(start + 4 * length, true);
      ends = (word - threshold) & ~word & HIGH_BITS;
      if (ends !== 0) {
        const first = ends & -ends;
        word &= (first >>> 7) - 1;
        this.end = start + 4 * length + ((31 - Math.clz32(first)) >> 3);
      }
      key[length] = word;
      hash = Math.imul(hash ^ word ^ (hash >>> 15), 0x9e3779b1);
    }
    // Two common texts with one hash would keep pushing each other out, so a text may take the next entries too.
    const { entryWords, valueWords } = this;
    let entry = ((hash >>> this.indexShift) - 1) * entryWords;
    let difference = 0;
    let probes = PROBES;
    do {
      entry += entryWords;
      const textAt = entry + 1 + valueWords;
      difference = entries[entry] ^ owner;
      for (let index = 0; index < length; index++) difference |= entries[textAt + index] ^ key[index];
    } while (difference !== 0 && entries[entry] !== 0 && --probes > 0);
    this.valuesAt = entry + 1;
    this.owner = owner;
    this.keyLength = length;
    return difference === 0;
  }

  /** Gives the text last looked up an entry, in place of another if none is free, and sets its first value. */
  claim(value: number): void {
    const { entries, valuesAt, key } = this;
    entries[valuesAt - 1] = this.owner;
    entries[valuesAt] = value;
    for (let index = 0; index < this.keyLength; index++) entries[valuesAt + this.valueWords + index] = key[index];
  }
}
