// The values that an operand can take, as a short list of bit patterns.
import { remember } from "../../runtime/memo.ts";
import { lowBits } from "./bits.ts";
import type { CompoundKind, ImmediateKind, Operand, OperandKind, Slice } from "./types.ts";

/** All 32-bit values that equal `match` in the bits of `mask`. */
export interface Cube {
  readonly mask: number;
  readonly match: number;
}

/** Past this, a compound's parts are taken to have every value between their bounds, which can only add values. */
const MOST_CUBES = 4096;
const known = new WeakMap<OperandKind, readonly Cube[]>();
const knownHulls = new WeakMap<OperandKind, Cube>();

function valuesOfKind(kind: OperandKind): readonly Cube[] {
  return remember(known, kind, () => enumerate(kind));
}

/** With its default, if it is optional. */
export function valuesOf({ kind, optional }: Pick<Operand, "kind" | "optional">): readonly Cube[] {
  return optional ? [...valuesOfKind(kind), exactly(optional.default)] : valuesOfKind(kind);
}

/** The bits that are the same in all of an operand's values. */
export function commonBits({ kind, optional }: Pick<Operand, "kind" | "optional">): Cube {
  const common = remember(knownHulls, kind, () => hull(valuesOfKind(kind)));
  return optional ? hull([common, exactly(optional.default)]) : common;
}

function hull(cubes: readonly Cube[]): Cube {
  const mask = cubes.reduce((common, cube) => common & cube.mask & ~(cube.match ^ cubes[0].match), -1);
  return { mask, match: (cubes[0]?.match ?? 0) & mask };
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
    case "registerRun": {
      const count = Math.floor((kind.file.count - kind.length) / kind.alignment) + 1;
      return merged(Array.from({ length: count }, (_, index) => kind.file.encoding + index * kind.alignment));
    }
    case "oneOf":
      return kind.alternatives.flatMap(valuesOfKind);
    case "compound":
      return compoundValues(kind);
  }
}

function exactly(value: number): Cube {
  return { mask: -1, match: value | 0 };
}

function upTo(width: number): Cube {
  return { mask: ~lowBits(width), match: 0 };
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

function compoundValues({ fields, operands, match }: CompoundKind): Cube[] {
  let cubes = [exactly(match)];
  for (const operand of operands) {
    const slices = fields.find(({ name }) => name === operand.name)?.slices ?? [];
    const all = valuesOf(operand);
    const parts = all.length * cubes.length > MOST_CUBES ? [commonBits(operand)] : all;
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
  return slices.reduce((bits, { from, to, width }) => bits | (((value >>> from) & lowBits(width)) << to), 0);
}
