import { remember } from "../memo.ts";
import { interned } from "./names.ts";

/** Types are interned by name, so `===` compares them. */
export interface ValueType {
  /** `i32`, `f32`, `v4i16`, or any other word for a type that has no bits. */
  readonly name: string;
  readonly bits: number;
  readonly lanes: number;
  readonly laneBits: number;
  readonly isFloat: boolean;
  /** All its bits set. */
  readonly mask: bigint;
  readonly signBit: bigint;
  /** A 1 in each lane. */
  readonly ones: bigint;
}

const known = new Map<string, ValueType>();

export function typeNamed(name: string): ValueType {
  return known.get(name) ?? remember(known, name, () => parseType(name));
}

function parseType(name: string): ValueType {
  const [, count = "1", letter, width = "0"] = /^(?:v(\d+))?([if])(\d+)$/.exec(name) ?? [];
  const [lanes, laneBits] = [Number(count), Number(width)];
  const bits = lanes * laneBits;
  const mask = (1n << BigInt(bits)) - 1n;
  const ones = bits === 0 ? 0n : mask / ((1n << BigInt(laneBits)) - 1n);
  return {
    name: interned(name),
    bits,
    lanes,
    laneBits,
    isFloat: letter === "f",
    mask,
    signBit: mask ^ (mask >> 1n),
    ones,
  };
}

export const UNTYPED = typeNamed("untyped");
export const I1 = typeNamed("i1");
export const I32 = typeNamed("i32");
export const I64 = typeNamed("i64");

/** By the width of a lane, doubled and with 1 for a float, and then by the number of lanes. */
const byShape: ValueType[][] = [];

function typeOfShape(isFloat: boolean, laneBits: number, lanes: number): ValueType {
  const kind = 2 * laneBits + (isFloat ? 1 : 0);
  byShape[kind] ??= [];
  byShape[kind][lanes] ??= typeNamed(`${lanes === 1 ? "" : `v${lanes}`}${isFloat ? "f" : "i"}${laneBits}`);
  return byShape[kind][lanes];
}

export function integerType(bits: number): ValueType {
  return typeOfShape(false, bits, 1);
}

/** So many of a type's lanes. One lane is a scalar. */
export function withLanes({ isFloat, laneBits }: ValueType, lanes: number): ValueType {
  return typeOfShape(isFloat, laneBits, lanes);
}

/** A type with integers in place of floats. */
export function asIntegers({ laneBits, lanes }: ValueType): ValueType {
  return withLanes(integerType(laneBits), lanes);
}

/** What comparing two values of a type gives. */
export function conditionType(type: ValueType): ValueType {
  return type.lanes === 1 ? I1 : withLanes(I1, type.lanes);
}

export function isScalarInteger(type: ValueType): boolean {
  return type.lanes === 1 && !type.isFloat && type.bits > 0;
}

/** A value is all its bits as one unsigned number, with lane 0 lowest. */
export function laneOf(value: bigint, { laneBits }: ValueType, lane: number): bigint {
  return BigInt.asUintN(laneBits, value >> BigInt(lane * laneBits));
}

export function fromLanes({ lanes, laneBits }: ValueType, lane: (index: number) => bigint): bigint {
  let value = 0n;
  for (let index = lanes - 1; index >= 0; index--) {
    value = (value << BigInt(laneBits)) | BigInt.asUintN(laneBits, lane(index));
  }
  return value;
}

export function splatValue({ bits, lanes, laneBits, mask, ones }: ValueType, lane: bigint): bigint {
  if (bits === 0 || lane === 0n) return lane;
  return lanes === 1 ? lane & mask : BigInt.asUintN(laneBits, lane) * ones;
}
