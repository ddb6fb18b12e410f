// The WebAssembly instructions that operators and the emulator are written in.
import type { ScalarType } from "./scalar-types.ts";

/** Bytes, nested at will. A list may be filled in after it has been placed. */
export type Wasm = number | Uint8Array | readonly Wasm[];

export function unsignedLeb(value: number): Wasm {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsignedLeb(value >>> 7)];
}

/** An opcode, and then a signed number of so many bits. */
function constantCode(opcode: number, bits: number, given: bigint | number): Wasm {
  const code = [opcode];
  let value = bits === 32 && typeof given === "number" ? given | 0 : BigInt.asIntN(bits, BigInt(given));
  // Big integers are slow, so they serve only until the rest fits a word.
  for (; typeof value === "bigint" && (value >= 2 ** 31 || value < -(2 ** 31)); value >>= 7n)
    code.push(Number(value & 0x7fn) | 0x80);
  for (value = Number(value); value >= 64 || value < -64; value >>= 7) code.push((value & 0x7f) | 0x80);
  code.push(value & 0x7f);
  return code;
}

function numbered<Name extends string>(first: number, ...names: Name[]): Record<Name, number> {
  return Object.fromEntries(names.map((name, index) => [name, first + index])) as Record<Name, number>;
}

function integers(kind: number, bits: number, constant: number, comparisons: number, arithmetic: number) {
  return {
    kind,
    bits,
    of: (value: bigint | number): Wasm => constantCode(constant, bits, value),
    ...numbered(comparisons, "eqz", "eq", "ne", "ltS", "ltU", "gtS", "gtU", "leS", "leU", "geS", "geU"),
    ...numbered(arithmetic, "clz", "ctz", "popcnt", "add", "sub", "mul", "divS", "divU", "remS", "remU"),
    ...numbered(arithmetic + 10, "and", "or", "xor", "shl", "shrS", "shrU", "rotl", "rotr"),
  };
}

function floats(kind: number, comparisons: number, arithmetic: number, fromBits: number, toBits: number) {
  return {
    kind,
    fromBits,
    toBits,
    ...numbered(comparisons, "eq", "ne", "lt", "gt", "le", "ge"),
    ...numbered(arithmetic, "abs", "neg", "ceil", "floor", "trunc", "nearest", "sqrt"),
    ...numbered(arithmetic + 7, "add", "sub", "mul", "div", "min", "max"),
  };
}

export const i32 = integers(0x7f, 32, 0x41, 0x45, 0x67);
export const i64 = integers(0x7e, 64, 0x42, 0x50, 0x79);
export const f32 = floats(0x7d, 0x5b, 0x8b, 0xbe, 0xbc);
export const f64 = floats(0x7c, 0x61, 0x99, 0xbf, 0xbd);
export type WasmIntegers = typeof i32;
export type WasmFloats = typeof f32;

export const op = {
  ...numbered(0x00, "unreachable", "nop", "block", "loop", "if", "else"),
  ...numbered(0x0b, "end", "br", "brIf", "brTable", "return", "call", "callIndirect"),
  ...numbered(0x1a, "drop", "select"),
  ...numbered(0x20, "get", "set", "tee"),
  ...numbered(0xb4, "f32FromSigned", "f32FromUnsigned", "demote"),
  ...numbered(0xb9, "f64FromSigned", "f64FromUnsigned", "promote"),
  wrap: 0xa7,
  extendSigned: 0xac,
  extend: 0xad,
  toSigned: [0xfc, 6],
  toUnsigned: [0xfc, 7],
  /** The type of a block that leaves no value. */
  empty: 0x40,
};

export const f64Of = (value: number): Wasm => [0x44, ...new Uint8Array(Float64Array.of(value).buffer)];
export const getLocal = (local: number): Wasm => [op.get, unsignedLeb(local)];
export const setLocal = (local: number): Wasm => [op.set, unsignedLeb(local)];
export const onlyIf = (condition: Wasm, ...body: Wasm[]): Wasm => [condition, op.if, op.empty, body, op.end];
export const either = (kind: number, condition: Wasm, yes: Wasm, no: Wasm): Wasm => [
  [condition, op.if, kind],
  [yes, op.else, no, op.end],
];

const LOADS: Readonly<Record<number, Wasm>> = { 1: 0x2d, 2: 0x2f, 4: 0x28, 8: 0x29, 16: [0xfd, 0] };
const STORES: Readonly<Record<number, Wasm>> = { 1: 0x3a, 2: 0x3b, 4: 0x36, 8: 0x37, 16: [0xfd, 11] };
export const loadBytes = (size: number, offset: number): Wasm => [LOADS[size], 0, unsignedLeb(offset)];
export const storeBytes = (size: number, offset: number): Wasm => [STORES[size], 0, unsignedLeb(offset)];

/** A value is held in the smaller integer that fits it, with zeros above its bits. */
export const holderOf = ({ bits }: ScalarType): WasmIntegers => (bits > 32 ? i64 : i32);

/** From one holder to another, with zeros or by dropping the high half. */
export function reheld(code: Wasm, from: WasmIntegers, to: WasmIntegers): Wasm {
  return from === to ? code : [code, to === i64 ? op.extend : op.wrap];
}

export function masked(code: Wasm, type: ScalarType): Wasm {
  const holder = holderOf(type);
  return type.bits === holder.bits ? code : [code, holder.of(type.mask), holder.and];
}

export function signExtended(code: Wasm, type: ScalarType): Wasm {
  const holder = holderOf(type);
  const spare = holder.of(holder.bits - type.bits);
  return type.bits === holder.bits ? code : [code, spare, holder.shl, spare, holder.shrS];
}

/** With its sign or with zeros, to the size of its holder. */
export const extended = (code: Wasm, type: ScalarType, isSigned: boolean): Wasm =>
  isSigned ? signExtended(code, type) : code;

export function extendedTo64(code: Wasm, type: ScalarType, isSigned: boolean): Wasm {
  return [extended(code, type, isSigned), type.bits > 32 ? [] : isSigned ? op.extendSigned : op.extend];
}

/** What an operator's code needs of the function that it is part of. */
export interface CodeContext {
  /** Computes values of one kind once each, for code that uses them several times. */
  keep(kind: number, values: readonly Wasm[], use: (...kept: Wasm[]) => Wasm): Wasm;
  /** Code that calls the operator's `fold` on these operands. */
  folding(...operands: Wasm[]): Wasm;
}

let written = new Uint8Array(1 << 16);

/** Returns where the code ends. */
function write(code: Uint8Array | readonly Wasm[], start: number): number {
  if (!Array.isArray(code)) {
    if (start + code.length <= written.length) written.set(code as Uint8Array, start);
    return start + code.length;
  }
  let at = start;
  for (let index = 0; index < code.length; index++) {
    const item = code[index];
    if (typeof item === "number") written[at++] = item;
    else at = write(item, at);
  }
  return at;
}

export function flatten(code: Wasm): Uint8Array {
  const size = write([code], 0);
  if (size <= written.length) return written.slice(0, size);
  written = new Uint8Array(2 * size);
  return flatten(code);
}
