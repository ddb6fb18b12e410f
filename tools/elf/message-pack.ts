// MessagePack as LLVM writes it. No library does: keys are sorted by type and bytes, and a float's size goes by its range.
import { loadInteger, sameBytes, storeInteger } from "./integers.ts";

/** A `bigint` is an integer, a `number` a float, and bytes are a string's. */
export type Scalar = bigint | null | boolean | number | Uint8Array;
export type Packable = Scalar | readonly Packable[] | ReadonlyMap<Scalar, Packable>;

const [LEAST_FLOAT, MOST_FLOAT] = [2 ** -126, 3.4028234663852886e38];
const DEEPEST = 200;
const scratch = new Uint8Array(8);
const scratchView = new DataView(scratch.buffer);

export function messagePack(value: Packable): Uint8Array {
  const bytes: number[] = [];
  write(bytes, value);
  return new Uint8Array(bytes);
}

/** The value that `messagePack` turns into exactly these bytes, if there is one. */
export function unpackMessage(bytes: Uint8Array): Packable | undefined {
  let at = 0;
  const take = (size: number): Uint8Array => {
    at += size;
    return bytes.subarray(at - size, at);
  };
  const unsigned = (size: number): bigint => loadInteger(take(size), 0, size, true);
  const list = (count: number, depth: number): Packable[] => {
    const items: Packable[] = [];
    while (items.length < count && at < bytes.length && depth < DEEPEST) items.push(read(depth + 1));
    return items;
  };
  const map = (count: number, depth: number): Packable => {
    const items = list(2 * count, depth);
    const pairs = new Map<Scalar, Packable>();
    for (let index = 1; index < items.length; index += 2) {
      const key = items[index - 1];
      if (isScalar(key)) pairs.set(key, items[index]);
    }
    return pairs;
  };
  const read = (depth: number): Packable => {
    const tag = bytes[at++];
    if (tag < 0x80 || tag >= 0xe0) return BigInt((tag << 24) >> 24);
    if (tag < 0xa0) return tag < 0x90 ? map(tag & 15, depth) : list(tag & 15, depth);
    if (tag < 0xc0) return take(tag & 31);
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (tag === 0xca || tag === 0xcb) {
      scratch.set(take(tag === 0xca ? 4 : 8));
      return tag === 0xca ? scratchView.getFloat32(0) : scratchView.getFloat64(0);
    }
    if (tag >= 0xcc && tag <= 0xcf) return unsigned(1 << (tag - 0xcc));
    if (tag >= 0xd0 && tag <= 0xd3) return BigInt.asIntN(8 << (tag - 0xd0), unsigned(1 << (tag - 0xd0)));
    if (tag >= 0xd9 && tag <= 0xdb) return take(Number(unsigned(1 << (tag - 0xd9))));
    if (tag >= 0xdc) return (tag < 0xde ? list : map)(Number(unsigned(2 << (tag & 1))), depth);
    return null;
  };
  const value = read(0);
  // Whatever was cut short or not understood shows here.
  return sameBytes(messagePack(value), bytes) ? value : undefined;
}

export function isScalar(value: Packable): value is Scalar {
  return typeof value !== "object" || value === null || value instanceof Uint8Array;
}

function write(bytes: number[], value: Packable): void {
  if (value === null) bytes.push(0xc0);
  else if (typeof value === "boolean") bytes.push(value ? 0xc3 : 0xc2);
  else if (typeof value === "number") writeFloat(bytes, value);
  else if (typeof value === "bigint") {
    if (value >= -32n && value < 128n) bytes.push(Number(value) & 0xff);
    else writeSized(bytes, value < 0n ? 0xd0 : 0xcc, 1, value);
  } else if (value instanceof Uint8Array) {
    if (value.length < 32) bytes.push(0xa0 | value.length);
    else writeSized(bytes, 0xd9, 1, BigInt(value.length));
    for (let index = 0; index < value.length; index++) bytes.push(value[index]);
  } else if ("length" in value) {
    if (value.length < 16) bytes.push(0x90 | value.length);
    else writeSized(bytes, 0xdc, 2, BigInt(value.length));
    for (const item of value) write(bytes, item);
  } else {
    if (value.size < 16) bytes.push(0x80 | value.size);
    else writeSized(bytes, 0xde, 2, BigInt(value.size));
    for (const key of Array.from(value.keys()).sort(compareKeys)) {
      write(bytes, key);
      write(bytes, value.get(key) ?? null);
    }
  }
}

/** Each tag after `tag` is for twice the size of the one before. */
function writeSized(bytes: number[], tag: number, size: number, value: bigint): void {
  const kept = value < 0n ? BigInt.asIntN(8 * size, value) : BigInt.asUintN(8 * size, value);
  if (kept !== value) writeSized(bytes, tag + 1, 2 * size, value);
  else {
    storeInteger(scratch, 0, size, value, true);
    bytes.push(tag, ...scratch.subarray(0, size));
  }
}

function writeFloat(bytes: number[], value: number): void {
  const isSingle = Math.abs(value) >= LEAST_FLOAT && Math.abs(value) <= MOST_FLOAT;
  if (isSingle) scratchView.setFloat32(0, value);
  else scratchView.setFloat64(0, value);
  bytes.push(isSingle ? 0xca : 0xcb, ...scratch.subarray(0, isSingle ? 4 : 8));
}

function compareKeys(a: Scalar, b: Scalar): number {
  if (!(a instanceof Uint8Array && b instanceof Uint8Array)) return rank(a) - rank(b) || Number(a) - Number(b);
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a[index] ?? -1) - (b[index] ?? -1);
}

function rank(key: Scalar): number {
  return key === null ? 1 : ["bigint", "", "boolean", "number", "object"].indexOf(typeof key);
}
