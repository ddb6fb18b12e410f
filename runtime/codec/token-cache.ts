// Remembers what short tokens were read as. A token is taken four bytes at a time, so it is found without a loop
// over its characters.

/** Every byte below `-` ends a token: blanks, newlines, commas and round brackets among them. */
const BELOW_DASH = 0x2d2d2d2d;
const HIGH_BITS = 0x80808080 | 0;
/** An entry is its owner, its value, and the token's words. */
const ENTRY_WORDS = 10;
const KEY_WORDS = ENTRY_WORDS - 2;
const INDEX_BITS = 14;

export class TokenCache {
  /** Where the token last looked up ends, or -1 if it is too long to remember. */
  end = 0;
  /** What it was read as, if it was found. */
  value = 0;
  private readonly entries = new Int32Array(ENTRY_WORDS << INDEX_BITS);
  private readonly key = new Int32Array(KEY_WORDS);
  private keyLength = 0;
  private owner = 0;
  private slot = 0;

  /** Looks up the token at `start`, among those that `owner`, a positive number, has stored. */
  find(view: DataView, limit: number, start: number, owner: number): boolean {
    const { key, entries } = this;
    let hash = owner;
    let length = 0;
    this.end = -1;
    if (start + 4 * KEY_WORDS > limit) return false;
    for (let ends = 0; ends === 0; length++) {
      if (length === KEY_WORDS) return false;
      let word = view.getInt32(start + 4 * length, true);
      ends = (word - BELOW_DASH) & ~word & HIGH_BITS;
      if (ends !== 0) {
        const first = ends & -ends;
        word &= (first >>> 7) - 1;
        this.end = start + 4 * length + ((31 - Math.clz32(first)) >> 3);
      }
      key[length] = word;
      hash = Math.imul(hash ^ word ^ (hash >>> 15), 0x9e3779b1);
    }
    const slot = (hash >>> (32 - INDEX_BITS)) * ENTRY_WORDS;
    let difference = entries[slot] ^ owner;
    for (let index = 0; index < length; index++) difference |= entries[slot + 2 + index] ^ key[index];
    this.value = entries[slot + 1];
    this.slot = slot;
    this.owner = owner;
    this.keyLength = length;
    return difference === 0;
  }

  /** Stores a value for the token last looked up, in place of any other with the same hash. */
  store(value: number): void {
    const { entries, slot, key } = this;
    entries[slot] = this.owner;
    entries[slot + 1] = value;
    for (let index = 0; index < this.keyLength; index++) entries[slot + 2 + index] = key[index];
  }
}
