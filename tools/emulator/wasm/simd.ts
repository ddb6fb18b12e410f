// Values of four lanes at once, and the WebAssembly instructions on them.
import { I32, type ScalarType } from "../../semantics/scalar-types.ts";
import { i32, unsignedLeb, type Wasm } from "../../semantics/wasm.ts";
import type { Computed } from "./function-builder.ts";

/** How many lanes run at once. */
export const SIMD_LANES = 4;
export const EACH_LANE = [0, 1, 2, 3];

const CODES = {
  ...{ const: 12, shuffle: 13, splat: 17, extract: 27, replace: 28 },
  ...{ eq: 55, ne: 56, ltS: 57, ltU: 58, gtU: 60, leS: 61, leU: 62, feq: 65, fne: 66, flt: 67, fle: 69, dlt: 73 },
  ...{ not: 77, and: 78, andNot: 79, or: 80, xor: 81, select: 82, anyTrue: 83, demote: 94, promote: 95 },
  ...{ fceil: 103, ffloor: 104, ftrunc: 105, fnearest: 106, neg: 161, bitmask: 164, shl: 171, shrS: 172, shrU: 173 },
  ...{ add: 174, sub: 177, mul: 181, minS: 182, minU: 183, maxS: 184, maxU: 185, shrU64: 205, sub64: 209 },
  ...{ mulLowS: 220, mulHighS: 221, mulLowU: 222, mulHighU: 223 },
  ...{ fsqrt: 227, fadd: 228, fsub: 229, fmul: 230, fdiv: 231, fmin: 232, fmax: 233 },
  ...{ dabs: 236, dadd: 240, dsub: 241, dmul: 242, toSigned: 248, toUnsigned: 249, fromSigned: 250, fromUnsigned: 251 },
};
export type SimdName = keyof typeof CODES;

/** They work on four words, or with `f` on four singles, and with `d` or `64` on two values of 64 bits. */
export const v128 = Object.fromEntries(
  Object.entries(CODES).map(([name, code]): [string, Wasm] => [name, [0xfd, unsignedLeb(code)]]),
) as Record<SimdName, Wasm>;
export const V128_KIND = 0x7b;

/**
 * Without `isVector` or `halves`, it is an ordinary value, the same in every lane. Its code has no effect, so it may be
 * placed later, or not at all.
 */
export interface SimdValue extends Computed {
  /** Its code gives a word for each lane, with zeros above the type's bits. A true i1 is all ones. */
  readonly isVector?: boolean;
  /** A value of 64 bits is its low and its high word, and has no code of its own. */
  readonly halves?: readonly [SimdValue, SimdValue];
}

/** Thrown at what can only be done one lane at a time. */
export class NeedsSingleLanes {}
export function singleLanes(): never {
  throw new NeedsSingleLanes();
}

export const isUniform = ({ isVector, halves }: SimdValue): boolean => !isVector && !halves;
export const vector = (type: ScalarType, ...code: Wasm[]): SimdValue => ({ type, code, isVector: true });
export const pair = (type: ScalarType, low: SimdValue, high: SimdValue): SimdValue => ({
  type,
  code: [],
  halves: [low, high],
});

export const splat = (word: number | bigint): Wasm => [i32.of(word), v128.splat];
const bytesOf = (words: readonly number[]): number[] => [...new Uint8Array(Uint32Array.from(words).buffer)];
export const vectorOf = (...words: number[]): SimdValue => vector(I32, v128.const, bytesOf(words));

/** Picks four of the eight words of two vectors. */
export const shuffled = (a: Wasm, b: Wasm, ...words: number[]): Wasm => [
  [a, b, v128.shuffle],
  words.map((word) => EACH_LANE.map((byte) => 4 * word + byte)),
];

/** Code for the four lanes of any value of up to 32 bits. */
export function lanesOf({ type, code, isVector, constant }: SimdValue): Wasm {
  if (isVector) return code;
  if (constant !== undefined) return splat(type.bits === 1 ? -constant : constant);
  return [code, v128.splat, type.bits === 1 ? v128.neg : []];
}
