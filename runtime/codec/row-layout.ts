// The layout of a row. A target has hundreds, so they are data that one loop reads, and not a function each.
import { swapBytes } from "./literals.ts";
import type { Layout } from "./types.ts";

/** A field's name, and for each of its pieces where that starts in the value, where in the word, and its width. */
export type RowField = readonly [name: string, ...pieces: number[]];

export class RowLayout implements Layout {
  readonly format: string;
  readonly size: number;
  readonly fields: readonly string[];
  /** Four numbers a piece: its slot, its place in the value and in the word, and its mask. */
  readonly pieces: number[] = [];
  private readonly opcodeMask: number;
  private readonly bigEndian: boolean;

  /** The opcode is the bits of `opcodeMask`, where they stand. */
  constructor(format: string, size: number, opcodeMask: number, fields: readonly RowField[], bigEndian = false) {
    this.format = format;
    this.size = size;
    this.fields = fields.map((field) => field[0]);
    this.opcodeMask = opcodeMask | 0;
    this.bigEndian = bigEndian;
    for (let slot = 0; slot < fields.length; slot++) {
      const field = fields[slot] as readonly unknown[] as readonly number[];
      for (let at = 1; at < field.length; at += 3)
        this.pieces.push(slot, field[at], field[at + 1], (-1 >>> (32 - field[at + 2])) | 0);
    }
  }

  encode(words: Int32Array, opcode: number, values: Int32Array): void {
    const { pieces } = this;
    let word = opcode & this.opcodeMask;
    for (let at = 0; at < pieces.length; at += 4)
      word |= ((values[pieces[at]] >>> pieces[at + 1]) & pieces[at + 3]) << pieces[at + 2];
    words[0] |= this.bigEndian ? swapBytes(word, this.size) : word;
  }

  decode(words: Int32Array, values: Int32Array): void {
    const { pieces } = this;
    const word = this.bigEndian ? swapBytes(words[0], this.size) : words[0];
    for (let slot = this.fields.length - 1; slot >= 0; slot--) values[slot] = 0;
    for (let at = 0; at < pieces.length; at += 4)
      values[pieces[at]] |= ((word >>> pieces[at + 2]) & pieces[at + 3]) << pieces[at + 1];
  }
}
