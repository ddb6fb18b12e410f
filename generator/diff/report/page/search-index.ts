// What the page's filter knows of instructions. The page holds it as JSON.

export interface SearchIndex {
  readonly instructions: readonly IndexedInstruction[];
  /** Lists of places in `instructions`. An item's `data-touches` is the place of one list. */
  readonly sets: readonly (readonly number[])[];
}

/** All its names, and its texts where a name does not show them. In a text, `${name}` is an operand. */
export type IndexedInstruction = readonly [names: readonly string[], texts: readonly string[]];
