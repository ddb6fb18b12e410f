// A decode tree for patterns of one word, copied as it is explored into one array, so that a search touches little memory.

import { DecodeTree, type Pattern } from "../../runtime/codec/decode-tree.ts";
import { Cells } from "../encoder/cells.ts";

const UNEXPLORED = 0;
const ROOT = 1;
export const NO_MATCH = -1;

export class WordFinder {
  /** Where in `cells` the search that `first` began goes on. */
  private at = 0;
  private word = 0;
  /**
   * A link is the place of a switch, or less than zero, of a leaf. A switch is a shift, a mask and a link for each value.
   * A leaf is a mask, a match and an index for each pattern, and then one that matches all with `NO_MATCH`.
   */
  private readonly cells = new Cells();
  /** By the place of its link. */
  private readonly unexplored = new Map<number, DecodeTree<Pattern & { readonly index: number }>>();

  constructor(patterns: readonly (Pattern & { readonly index: number })[]) {
    this.cells.append([UNEXPLORED]);
    this.unexplored.set(ROOT, new DecodeTree(patterns));
  }

  /** The index of the first pattern that the word matches. */
  first(word: number): number {
    let link = this.cells.all[ROOT] || this.explore(ROOT);
    while (link > 0) {
      const cells = this.cells.all;
      const place = link + 2 + ((word >>> cells[link]) & cells[link + 1]);
      link = cells[place] === UNEXPLORED ? this.explore(place) : cells[place];
    }
    this.at = -link;
    this.word = word;
    return this.next();
  }

  /** The one after that. */
  next(): number {
    const { word } = this;
    const cells = this.cells.all;
    let { at } = this;
    while ((word & cells[at]) !== cells[at + 1]) at += 3;
    this.at = at + 3;
    return cells[at + 2];
  }

  private explore(place: number): number {
    const { shift, children, patterns } = (this.unexplored.get(place) ?? new DecodeTree([])).open();
    const cells = children
      ? [shift, children.length - 1, ...children.map(() => UNEXPLORED)]
      : [...patterns.flatMap(({ mask, match, index }) => [mask[0], match[0], index]), 0, 0, NO_MATCH];
    const start = this.cells.append(cells);
    for (const [value, child] of children?.entries() ?? []) if (child) this.unexplored.set(start + 2 + value, child);
    this.cells.all[place] = children ? start : -start;
    return this.cells.all[place];
  }
}
