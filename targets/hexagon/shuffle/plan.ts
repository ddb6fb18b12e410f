// A plan is a graph of instructions. Every vector in it knows which source byte each of its bytes holds.
import { memoize, remember } from "tdgen/runtime/isel";

/** For each byte of a vector, a source byte's number, counting through all the sources, or `ANY`. */
export type Bytes = Int16Array;
/** Wanted: any value will do. Held: no source byte. */
export const ANY = -1;

const SLAB = 1 << 17;
let slab = new ArrayBuffer(0);
let used = SLAB;

/** The search makes thousands of arrays, and a buffer for each is slow. Returns an offset in `slab`. */
function allocate(size: number): number {
  if (used + size > SLAB) {
    slab = new Int16Array(SLAB / 2).fill(ANY).buffer;
    used = 0;
  }
  used += size;
  return used - size;
}

export function anyBytes(count: number): Bytes {
  const offset = allocate(2 * count);
  return new Int16Array(slab, offset, count);
}

/** For a constant vector. */
export function zeros(count: number): Uint8Array {
  const offset = allocate(count);
  return new Uint8Array(slab, offset, count).fill(0);
}

export function mapBytes(bytes: Bytes, map: (byte: number, at: number) => number): Bytes {
  const mapped = anyBytes(bytes.length);
  for (let at = 0; at < bytes.length; at++) mapped[at] = map(bytes[at], at);
  return mapped;
}

export type Argument =
  | Vector
  | { readonly kind: "immediate" | "scalar"; readonly value: number }
  | { readonly kind: "table"; readonly bytes: Uint8Array };

export interface ShuffleOperation {
  readonly instruction: string;
  /** In the order of the instruction's inputs. */
  readonly args: readonly Argument[];
  /** 2 for a pair. */
  readonly results: number;
}

export class Vector {
  readonly kind = "vector";
  readonly id: number;
  readonly bytes: Bytes;
  /** Undefined for a source, whose `part` is its number. */
  readonly operation: ShuffleOperation | undefined;
  readonly part: number;
  private knownPlaces: Int16Array | undefined;

  constructor(id: number, bytes: Bytes, operation: ShuffleOperation | undefined, part: number) {
    this.id = id;
    this.bytes = bytes;
    this.operation = operation;
    this.part = part;
  }

  /** For each source byte, where this vector holds it, or `ANY`. */
  get places(): Int16Array {
    if (this.knownPlaces) return this.knownPlaces;
    const places = anyBytes(MOST_SOURCES * this.bytes.length);
    for (let at = 0; at < this.bytes.length; at++) if (this.bytes[at] !== ANY) places[this.bytes[at]] = at;
    this.knownPlaces = places;
    return places;
  }
}

export const MOST_SOURCES = 4;

/** The vectors that every plan starts from. */
export const sourcesOf = memoize((length: number): readonly Vector[] =>
  Array.from({ length: MOST_SOURCES }, (_, index) => {
    const bytes = Int16Array.from({ length }, (_, at) => index * length + at);
    return new Vector(index, bytes, undefined, index);
  }),
);

export const immediate = (value: number): Argument => ({ kind: "immediate", value });
export const scalar = (value: number): Argument => ({ kind: "scalar", value });

export const keyOf = (table: Uint8Array): string => String.fromCharCode.apply(undefined, table as unknown as number[]);

/** Makes each distinct operation and table once, so that the halves of a pair share what they can. */
export class ShufflePlanner {
  readonly length: number;
  private readonly results = new Map<string, Vector[]>();
  private readonly tables = new Map<string, Argument>();
  private readonly tableIds = new Map<Argument, number>();
  private count = MOST_SOURCES;

  constructor(length: number) {
    this.length = length;
  }

  table(bytes: Uint8Array): Argument {
    return remember(this.tables, keyOf(bytes), () => {
      const table: Argument = { kind: "table", bytes };
      this.tableIds.set(table, this.tableIds.size);
      return table;
    });
  }

  /** `compute` gives what the results hold: one vector's bytes, or a pair's. */
  apply(instruction: string, args: readonly Argument[], compute: () => Bytes): Vector[] {
    let key = instruction;
    for (const arg of args) {
      key +=
        arg.kind === "vector" ? ` v${arg.id}` : arg.kind === "table" ? ` t${this.tableIds.get(arg)}` : ` ${arg.value}`;
    }
    return remember(this.results, key, () => {
      const bytes = compute();
      const operation = { instruction, args, results: bytes.length / this.length };
      const halves = operation.results === 1 ? [bytes] : [bytes.subarray(0, this.length), bytes.subarray(this.length)];
      return halves.map((half, part) => new Vector(this.count++, half, operation, part));
    });
  }
}

/** What two vectors laid end to end hold at a place. */
export function byteAt(place: number, low: Vector, high: Vector): number {
  return place < low.bytes.length ? low.bytes[place] : high.bytes[place - low.bytes.length];
}

/** Where they hold a byte, which one of them must. */
export function placeOf(byte: number, low: Vector, high: Vector): number {
  return low.places[byte] === ANY ? low.bytes.length + high.places[byte] : low.places[byte];
}

/** What `map` picks from two vectors laid end to end. */
export function pick(map: Bytes, low: Vector, high: Vector): Bytes {
  const bytes = anyBytes(map.length);
  for (let at = 0; at < map.length; at++) if (map[at] !== ANY) bytes[at] = byteAt(map[at], low, high);
  return bytes;
}

/** Where in two vectors laid end to end each wanted byte is. Undefined if one is in neither. */
export function locate(wanted: Bytes, low: Vector, high = low): Bytes | undefined {
  const [inLow, inHigh] = [low.places, high.places];
  const map = anyBytes(wanted.length);
  for (let at = 0; at < wanted.length; at++) {
    const byte = wanted[at];
    if (byte === ANY) map[at] = ANY;
    else if (inLow[byte] !== ANY) map[at] = inLow[byte];
    else if (inHigh[byte] !== ANY) map[at] = inHigh[byte] + low.bytes.length;
    else return undefined;
  }
  return map;
}

/** The vectors that hold some wanted byte. */
export function holders(vectors: readonly Vector[], wanted: Bytes): Vector[] {
  return vectors.filter(({ places }) => {
    for (let at = 0; at < wanted.length; at++) if (wanted[at] !== ANY && places[wanted[at]] !== ANY) return true;
    return false;
  });
}

export function satisfies({ bytes }: Vector, wanted: Bytes): boolean {
  for (let at = 0; at < wanted.length; at++) if (wanted[at] !== ANY && wanted[at] !== bytes[at]) return false;
  return true;
}

/** The operations that some vectors need, each after those that it uses. */
export function operationsOf(values: readonly Argument[], found = new Set<ShuffleOperation>()): Set<ShuffleOperation> {
  for (const value of values) {
    const operation = value.kind === "vector" ? value.operation : undefined;
    if (operation === undefined || found.has(operation)) continue;
    operationsOf(operation.args, found);
    found.add(operation);
  }
  return found;
}
