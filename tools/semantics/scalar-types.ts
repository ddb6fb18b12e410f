// The types of values in semantics. Every value is its bits, as an unsigned number.
import { memoize } from "../../runtime/memo.ts";

export interface ScalarType {
  readonly name: string;
  readonly bits: number;
  /** 0 for an integer. */
  readonly fractionBits: number;
  readonly mask: bigint;
}

function define(name: string, bits: number, fractionBits: number): ScalarType {
  return { name, bits, fractionBits, mask: (1n << BigInt(bits)) - 1n };
}

export const integerType = memoize((bits: number) => define(`i${bits}`, bits, 0));
export const I1 = integerType(1);
export const I32 = integerType(32);
export const I64 = integerType(64);
export const F32 = define("f32", 32, 23);
export const F64 = define("f64", 64, 52);
const FLOATS = [define("f16", 16, 10), F32, F64, define("bf16", 16, 7)];

export function scalarTypeNamed(name: string): ScalarType | undefined {
  const bits = Number(/^i([1-9]\d?)$/.exec(name)?.[1]);
  return bits <= 64 ? integerType(bits) : FLOATS.find((type) => type.name === name);
}

/** The IEEE type of a size. */
export function floatOfSize(bits: number): ScalarType | undefined {
  return FLOATS.find((type) => type.bits === bits);
}

/** The least and the greatest number of a type. */
export function rangeOf({ mask }: ScalarType, isSigned: boolean): bigint[] {
  return isSigned ? [~(mask >> 1n), mask >> 1n] : [0n, mask];
}
