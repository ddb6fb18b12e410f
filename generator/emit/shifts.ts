// The straight-line expressions that move bits between fields and words.
import { lowBits } from "../model/types/bits.ts";
import type { Slice } from "../model/types/index.ts";
import { hex } from "./code.ts";

function move(source: string, from: number, to: number, width: number): string {
  const lowered = from === 0 ? source : `(${source} >>> ${from})`;
  const masked = from + width === 32 ? lowered : `(${lowered} & ${hex(lowBits(width))})`;
  return to === 0 ? masked : `(${masked} << ${to})`;
}

/** A slice of `field`, at its place in its word. */
export function place(field: string, { from, to, width }: Slice): string {
  return move(field, from, to & 31, width);
}

/** A slice of a field, taken from `word`. */
export function extract(word: string, { from, to, width }: Slice): string {
  return move(word, to & 31, from, width);
}

export function or(terms: readonly string[]): string {
  if (terms.length === 1) return terms[0].replace(/^\((.*)\)$/, "$1");
  return terms.join(" | ") || "0";
}
