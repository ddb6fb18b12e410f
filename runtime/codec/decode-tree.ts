export interface Pattern {
  readonly mask: readonly number[];
  readonly match: readonly number[];
}

const WIDEST_SWITCH = 10;
const SMALL_LEAF = 4;

/**
 * Narrows a list of patterns to those that a word might match, in their given order, by switching on fields.
 * A node is split when it is first reached, so that a short input pays only for the paths that it takes.
 */
export class DecodeTree<T extends Pattern> {
  private readonly patterns: readonly T[];
  private children: (DecodeTree<T> | undefined)[] | undefined = undefined;
  private isSplit = false;
  private word = 0;
  private shift = 0;
  private fieldMask = 0;

  constructor(patterns: readonly T[]) {
    this.patterns = patterns;
  }

  /** Two patterns that match one word are together in at least one leaf. */
  leaves(found: (readonly T[])[] = []): (readonly T[])[] {
    if (!this.isSplit) this.split();
    if (this.children === undefined) found.push(this.patterns);
    else for (const child of this.children) child?.leaves(found);
    return found;
  }

  /** For a leaf, its patterns. For any other node, where its field starts and the node for each value. */
  open(): { word: number; shift: number; children?: readonly (DecodeTree<T> | undefined)[]; patterns: readonly T[] } {
    if (!this.isSplit) this.split();
    return { word: this.word, shift: this.shift, children: this.children, patterns: this.patterns };
  }

  private split(): void {
    this.isSplit = true;
    if (this.patterns.length < 2 || !(this.chooseSharedField() || this.chooseBit())) return;
    const groups: (T[] | undefined)[] = new Array(this.fieldMask + 1).fill(undefined);
    const add = (value: number, pattern: T): void => {
      groups[value] ??= [];
      groups[value].push(pattern);
    };
    for (const pattern of this.patterns) {
      if (((pattern.mask[this.word] ?? 0) >>> this.shift) & 1) {
        add((pattern.match[this.word] >>> this.shift) & this.fieldMask, pattern);
      } else {
        add(0, pattern);
        add(1, pattern);
      }
    }
    this.children = groups.map((group) => group && new DecodeTree(group));
  }

  /** The highest run of bits that every pattern fixes and that tells some apart. */
  private chooseSharedField(): boolean {
    const [first] = this.patterns;
    for (let word = 0; word < first.mask.length; word++) {
      let shared = -1;
      let varying = 0;
      for (const { mask, match } of this.patterns) {
        shared &= mask[word] ?? 0;
        varying |= (match[word] ?? 0) ^ first.match[word];
      }
      if ((shared & varying) === 0) continue;
      const top = 31 - Math.clz32(shared & varying);
      let shift = top;
      for (let bit = top; bit > top - WIDEST_SWITCH && bit >= 0 && (shared >>> bit) & 1; bit--) {
        if ((varying >>> bit) & 1) shift = bit;
      }
      this.choose(word, shift, top - shift + 1);
      return true;
    }
    return false;
  }

  /** The bit that rules out the most patterns either way. Those that leave it free go to both sides. */
  private chooseBit(): boolean {
    if (this.patterns.length <= SMALL_LEAF) return false;
    const wordCount = this.patterns.reduce((most, { mask }) => Math.max(most, mask.length), 0);
    let best = 0;
    for (let bit = 0; bit < 32 * wordCount; bit++) {
      const counts = [0, 0];
      for (const { mask, match } of this.patterns) {
        if (((mask[bit >> 5] ?? 0) >>> bit) & 1) counts[(match[bit >> 5] >>> bit) & 1]++;
      }
      if (counts[0] * counts[1] <= best) continue;
      best = counts[0] * counts[1];
      this.choose(bit >> 5, bit & 31, 1);
    }
    return best > 0;
  }

  private choose(word: number, shift: number, width: number): void {
    this.word = word;
    this.shift = shift;
    this.fieldMask = (1 << width) - 1;
  }
}
