// Values of four lanes at once, and the WebAssembly instructions on them.
import { I32, type ScalarType } from "../../semantics/scalar-types.ts";
import { i32, unsignedLeb, type Wasm } from "../../semantics/wasm.ts";
import type { Computed } from "./function-builder.ts";

/** How many lanes run at once. */
export const SIMD_LANES = 4;
export const EACH_LANE = [0, 1, 2, 3];

/** For lanes of 8, 16 and 32 bits. */
const SIZED_CODES = {
  ...{ splat: [15, 16, 17], eq: [35, 45, 55], ne: [36, 46, 56], bitmask: [100, 132, 164], neg: [97, 129, 161] },
  ...{ ltS: [37, 47, 57], ltU: [38, 48, 58], gtU: [40, 50, 60], leS: [41, 51, 61], leU: [42, 52, 62] },
  ...{ shl: [107, 139, 171], shrS: [108, 140, 172], shrU: [109, 141, 173] },
  ...{ add: [110, 142, 174], sub: [113, 145, 177], mul: [undefined, 149, 181] },
  ...{ minS: [118, 150, 182], minU: [119, 151, 183], maxS: [120, 152, 184], maxU: [121, 153, 185] },
};
const OTHER_CODES = {
  ...{ const: 12, shuffle: 13, swizzle: 14, extract: 27, replace: 28, extract64: 29 },
  ...{ feq: 65, flt: 67, fle: 69, dlt: 73, and: 78, andNot: 79, or: 80, xor: 81, select: 82, anyTrue: 83 },
  ...{ demote: 94, promote: 95, fceil: 103, ffloor: 104, ftrunc: 105, fnearest: 106, shrU64: 205, sub64: 209 },
  ...{ mulLowS: 220, mulHighS: 221, mulLowU: 222, mulHighU: 223 },
  ...{ fsqrt: 227, fadd: 228, fsub: 229, fmul: 230, fdiv: 231, fmin: 232, fmax: 233 },
  ...{ dabs: 236, dadd: 240, dsub: 241, dmul: 242, toSigned: 248, toUnsigned: 249, fromSigned: 250, fromUnsigned: 251 },
};
export type SizedName = keyof typeof SIZED_CODES;
export type SimdName = SizedName | keyof typeof OTHER_CODES;

const prefixed = (code: number): Wasm => [0xfd, unsignedLeb(code)];

/** Undefined if WebAssembly has no such instruction. */
export function forLanesOf(bits: number, name: SizedName): Wasm | undefined {
  const code = SIZED_CODES[name][bits >> 4];
  return code === undefined ? undefined : prefixed(code);
}

/** They work on four words, or with `f` on four singles, and with `d` or `64` on two values of 64 bits. */
export const v128 = Object.fromEntries([
  ...Object.keys(SIZED_CODES).map((name) => [name, forLanesOf(32, name as SizedName)]),
  ...Object.entries(OTHER_CODES).map(([name, code]) => [name, prefixed(code)]),
]) as Record<SimdName, Wasm>;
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
