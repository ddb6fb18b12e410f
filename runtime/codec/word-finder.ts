// A decode tree, copied as it is explored into one array, so that a search touches little memory.
import { Cells } from "../cells.ts";
import { DecodeTree, type Pattern } from "./decode-tree.ts";

const UNEXPLORED = 0;
const ROOT = 1;
export const NO_MATCH = -1;

type IndexedPattern = Pattern & { readonly index: number };

export class WordFinder {
  /** As many as the longest pattern has. The caller sets all but the first before a search. */
  readonly words: Int32Array;
  /** The last word that has ruled a pattern out in this search. */
  lastWord = 0;
  /** Where in `cells` the search that `first` began goes on. */
  private at = 0;
  /**
   * A link is the place of a switch, or less than zero, of a leaf. A switch is a word, a shift, a mask and a link for
   * each value. A leaf has for each pattern its index, its number of words, and a mask and a match for each of those.
   */
  private readonly cells = new Cells();
  /** By the place of its link. */
  private readonly unexplored = new Map<number, DecodeTree<IndexedPattern>>();

  constructor(patterns: readonly IndexedPattern[], words = new Int32Array(1)) {
    this.words = words;
    this.cells.append([UNEXPLORED]);
    this.unexplored.set(ROOT, new DecodeTree(patterns));
  }

  /** The index of the first pattern that this word, and those after it, match. */
  first(word: number): number {
    const { words } = this;
    let lastWord = 0;
    let link = 0;
    words[0] = word;
    for (let place = ROOT; ; ) {
      link = this.cells.all[place] || this.explore(place);
      if (link < 0) break;
      const cells = this.cells.all;
      lastWord = Math.max(lastWord, cells[link]);
      place = link + 3 + ((words[cells[link]] >>> cells[link + 1]) & cells[link + 2]);
    }
    this.at = -link;
    this.lastWord = lastWord;
    return this.next();
  }

  /** The one after that. */
  next(): number {
    const { words } = this;
    const cells = this.cells.all;
    for (let { at } = this; ; at = this.at) {
      const count = cells[at + 1];
      let word = 0;
      while (word < count && (words[word] & cells[at + 2 + 2 * word]) === cells[at + 3 + 2 * word]) word++;
      this.at = at + 2 + 2 * count;
      if (word === count) return cells[at];
      this.lastWord = Math.max(this.lastWord, word);
    }
  }

  private explore(place: number): number {
    const { word, shift, children, patterns } = (this.unexplored.get(place) ?? new DecodeTree([])).open();
    const cells = children
      ? [word, shift, children.length - 1].concat(children.map(() => UNEXPLORED))
      : leafOf(patterns);
    const start = this.cells.append(cells);
    children?.forEach((child, value) => {
      if (child) this.unexplored.set(start + 3 + value, child);
    });
    this.cells.all[place] = children ? start : -start;
    return this.cells.all[place];
  }
}

/** It ends in a pattern of no words, which everything matches. */
function leafOf(patterns: readonly IndexedPattern[]): number[] {
  const cells: number[] = [];
  for (const { index, mask, match } of patterns) {
    cells.push(index, mask.length);
    for (let word = 0; word < mask.length; word++) cells.push(mask[word], match[word]);
  }
  cells.push(NO_MATCH, 0);
  return cells;
}
