// Generated code holds a layout only as an encoding function. Encoding one bit at a time shows where each goes.

import { type Layout, LONGEST_FORMAT, MOST_SLOTS } from "../../runtime/codec/types.ts";
import { memoizeWeakly } from "../../runtime/memo.ts";

/** Each bit of a value that the instruction holds, highest first, with its position in memory order. */
export type FieldPlacement = readonly (readonly [bitOfValue: number, position: number])[];

export interface BitMap {
  readonly opcode: FieldPlacement;
  /** By slot. */
  readonly fields: readonly FieldPlacement[];
}

export const bitMap = memoizeWeakly(
  (layout: Layout): BitMap => ({
    opcode: probe(layout, undefined),
    fields: layout.fields.map((_, slot) => probe(layout, slot)),
  }),
);

function probe(layout: Layout, slot: number | undefined): FieldPlacement {
  const placement: [number, number][] = [];
  const words = new Int32Array(LONGEST_FORMAT / 4);
  const values = new Int32Array(MOST_SLOTS);
  for (let bit = 31; bit >= 0; bit--) {
    if (slot !== undefined) values[slot] = 1 << bit;
    layout.encode(words.fill(0), slot === undefined ? 1 << bit : 0, values);
    for (const position of setBits(words)) placement.push([bit, position]);
  }
  return placement;
}

export function setBits(words: ArrayLike<number>): number[] {
  const positions: number[] = [];
  for (let index = 0; index < words.length; index++) {
    for (let rest = words[index] | 0; rest !== 0; rest &= rest - 1)
      positions.push(index * 32 + 31 - Math.clz32(rest & -rest));
  }
  return positions;
}

export const bitAt = (bytes: Uint8Array, position: number): number => (bytes[position >> 3] >> (position & 7)) & 1;

/** As far as the shorter goes. */
export function differingPositions(a: Uint8Array, b: Uint8Array): number[] {
  const positions = Array.from({ length: Math.min(a.length, b.length) * 8 }, (_, position) => position);
  return positions.filter((position) => bitAt(a, position) !== bitAt(b, position));
}

export function valueIn(bytes: Uint8Array, placement: FieldPlacement): number {
  return placement.reduce((value, [bit, position]) => value | (bitAt(bytes, position) << bit), 0);
}

/** From a position in memory order to the description's number for it, or back, within `size` bytes. */
export function renumber(position: number, size: number, bigEndian: boolean): number {
  return bigEndian ? (size - 1 - (position >> 3)) * 8 + (position & 7) : position;
}
