// Bit arithmetic on instruction words. diff is no hot path, so a word is one bigint.
import { memoize } from "../../../runtime/memo.ts";
import { formatRange } from "../../model/types/bits.ts";
import type { TableSlice } from "./types.ts";

export const ones = memoize((width: number): bigint => (1n << BigInt(width)) - 1n);

export function place(slices: readonly TableSlice[], value: number | bigint): bigint {
  let word = 0n;
  for (const [from, to, width] of slices) word |= ((BigInt(value) >> BigInt(from)) & ones(width)) << BigInt(to);
  return word;
}

export function extract(slices: readonly TableSlice[], word: bigint): number {
  let value = 0n;
  for (const [from, to, width] of slices) value |= ((word >> BigInt(to)) & ones(width)) << BigInt(from);
  return Number(value);
}

export const maskOf = (slices: readonly TableSlice[]): bigint => place(slices, -1n);

/** Lowest byte first. */
export function toBytes(word: bigint, size: number): number[] {
  return Array.from({ length: size }, (_, index) => Number((word >> BigInt(index * 8)) & 0xffn));
}

export function swapBytes(word: bigint, size: number): bigint {
  return toBytes(word, size).reduce((swapped, byte) => (swapped << 8n) | BigInt(byte), 0n);
}

/** Each unbroken run of set bits as a slice, highest first. */
export function runsOf(mask: bigint): TableSlice[] {
  const digits = mask.toString(2);
  return [...digits.matchAll(/1+/g)].map(({ 0: run, index }) => [0, digits.length - index - run.length, run.length]);
}

/** `15-14,3-0`, from the value's highest bit down. The value's own bits follow when some are left out: `5-0=<6-1>`. */
export function describeSlices(slices: readonly TableSlice[]): string {
  const ordered = slices.toSorted(([a], [b]) => b - a);
  const placed = ordered.map(([, to, width]) => formatRange(to, width)).join(",");
  const whole = ordered.every(([from], index) => {
    const [nextFrom, , nextWidth] = ordered[index + 1] ?? [0, 0, 0];
    return from === nextFrom + nextWidth;
  });
  return whole ? placed : `${placed}=<${ordered.map(([from, , width]) => formatRange(from, width)).join(",")}>`;
}
