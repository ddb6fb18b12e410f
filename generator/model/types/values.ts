// The values that an operand can take, as a short list of bit patterns.

import { memoizeWeakly } from "../../../runtime/memo.ts";
import { truncate } from "../../../runtime/operands/immediate.ts";
import type { CompoundKind, ImmediateKind, Operand, OperandKind, RegisterRunKind, Slice } from "./index.ts";

/** All 32-bit values that equal `match` in the bits of `mask`. */
export interface Cube {
  readonly mask: number;
  readonly match: number;
}

/** Past this, a compound's parts are taken to have every value between their bounds, which can only add values. */
const MOST_CUBES = 4096;

const valuesOfKind = memoizeWeakly(enumerate);

/** With its default, if it is optional. */
export function valuesOf({ kind, optional }: Pick<Operand, "kind" | "optional">): readonly Cube[] {
  return optional ? [...valuesOfKind(kind), exactly(optional.default)] : valuesOfKind(kind);
}

/** The bits that are the same in all of an operand's values. */
export function commonBits({ kind, optional }: Pick<Operand, "kind" | "optional">): Cube {
  const common = hullOfKind(kind);
  return optional ? hull([common, exactly(optional.default)]) : common;
}

const hullOfKind = memoizeWeakly((kind: OperandKind): Cube => hull(outline(kind)));

/** Cubes with the same hull as the kind's values, which are quicker to find. */
function outline(kind: OperandKind): readonly Cube[] {
  if (kind.type === "oneOf") return kind.alternatives.map(hullOfKind);
  if (kind.type === "names" || kind.type === "inlineConstants") return kind.names.map(([, value]) => exactly(value));
  if (kind.type === "registerRun") return runStarts(kind).map(exactly);
  return kind.type === "compound" ? compoundValues(kind, 0) : enumerate(kind);
}

function hull(cubes: readonly Cube[]): Cube {
  const first = cubes[0]?.match ?? 0;
  let mask = -1;
  for (const cube of cubes) mask &= cube.mask & ~(cube.match ^ first);
  return { mask, match: first & mask };
}

function runStarts({ file, length, alignment }: RegisterRunKind): number[] {
  const starts: number[] = [];
  for (let first = 0; first + length <= file.count; first += alignment) starts.push(file.encoding + first);
  return starts;
}

function enumerate(kind: OperandKind): readonly Cube[] {
  switch (kind.type) {
    case "immediate":
      return immediateValues(kind);
    case "label":
      return [upTo(kind.offset.width)];
    case "hook":
      return [upTo(kind.width)];
    case "literal":
      return [exactly(kind.marker)];
    case "names":
    case "inlineConstants":
      return merged(kind.names.map(([, value]) => value >>> 0));
    case "registerRun":
      return merged(runStarts(kind));
    case "oneOf":
      return kind.alternatives.flatMap(valuesOfKind);
    case "compound":
      return compoundValues(kind, MOST_CUBES);
  }
}

function exactly(value: number): Cube {
  return { mask: -1, match: value | 0 };
}

function upTo(width: number): Cube {
  return { mask: ~truncate(-1, width), match: 0 };
}

function immediateValues({ min, max, bias, scale, width }: ImmediateKind): Cube[] {
  const ends = [(min - bias) / scale, (max - bias) / scale];
  const low = Math.ceil(Math.min(...ends));
  const high = Math.floor(Math.max(...ends));
  if (high - low + 1 >= 2 ** width) return [upTo(width)];
  return [...range(Math.max(low, 0), high), ...range(low + 2 ** width, Math.min(high, -1) + 2 ** width)];
}

function merged(values: readonly number[]): Cube[] {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const cubes: Cube[] = [];
  for (let first = 0, last = 0; first < sorted.length; first = ++last) {
    while (sorted[last + 1] === sorted[last] + 1) last++;
    cubes.push(...range(sorted[first], sorted[last]));
  }
  return cubes;
}

function range(low: number, high: number): Cube[] {
  const cubes: Cube[] = [];
  for (let start = low, size = 1; start <= high; start += size) {
    for (size = 1; start % (2 * size) === 0 && start + 2 * size - 1 <= high; ) size *= 2;
    cubes.push({ mask: ~(size - 1), match: start | 0 });
  }
  return cubes;
}

function compoundValues({ fields, operands, match }: CompoundKind, most: number): Cube[] {
  let cubes = [exactly(match)];
  for (const operand of operands) {
    const slices = fields.find(({ name }) => name === operand.name)?.slices ?? [];
    const isListed = most > 0 && valuesOf(operand).length * cubes.length <= most;
    const parts = isListed ? valuesOf(operand) : [commonBits(operand)];
    cubes = cubes.flatMap((whole) =>
      parts.map((part) => ({
        mask: whole.mask & ~scatter(~part.mask, slices),
        match: whole.match | scatter(part.match, slices),
      })),
    );
  }
  return cubes;
}

/** A field's value, moved to its place in a compound's. */
export function scatter(value: number, slices: readonly Slice[]): number {
  return slices.reduce((bits, { from, to, width }) => bits | (truncate(value >>> from, width) << to), 0);
}
