// vmux takes each byte from one of two vectors, in place.
import {
  ANY,
  anyBytes,
  type Bytes,
  mapBytes,
  placeOf,
  type ShufflePlanner,
  scalar,
  type Vector,
  zeros,
} from "./plan.js";

/** A vector with the wanted bytes, if each is at its place in one of the two. */
export function mux(planner: ShufflePlanner, wanted: Bytes, first: Vector, second: Vector): Vector | undefined {
  const choices = zeros(wanted.length);
  // The first and the last place that only one vector serves.
  const starts = [ANY, ANY];
  const ends = [ANY, ANY];
  for (let at = 0; at < wanted.length; at++) {
    const byte = wanted[at];
    const isInFirst = first.bytes[at] === byte;
    if (byte === ANY || (isInFirst && second.bytes[at] === byte)) continue;
    if (!isInFirst && second.bytes[at] !== byte) return undefined;
    const side = isInFirst ? 0 : 1;
    choices[at] = 1 - side;
    if (starts[side] === ANY) starts[side] = at;
    ends[side] = at;
  }
  // Where one vector gives a prefix, vsetq makes the condition without a table.
  for (const side of [0, 1]) {
    const count = ends[side] + 1;
    if (count > starts[1 - side]) continue;
    const [condition] = planner.apply("V6_pred_scalar2", [scalar(count)], () => noBytes(planner));
    return select(planner, condition, side ? second : first, side ? first : second, (at) => at < count);
  }
  return muxByTable(planner, choices, 0xff, first, second);
}

/** Takes from the first vector where the table's byte has one of `bits`. */
export function muxByTable(
  planner: ShufflePlanner,
  table: Uint8Array,
  bits: number,
  first: Vector,
  second: Vector,
): Vector {
  const inEachByte = scalar(Math.imul(bits, 0x01010101));
  const [condition] = planner.apply("V6_vandvrt", [planner.table(table), inEachByte], () => noBytes(planner));
  return select(planner, condition, first, second, (at) => (table[at] & bits) !== 0);
}

const noBytes = ({ length }: ShufflePlanner): Bytes => anyBytes(length);

function select(
  planner: ShufflePlanner,
  condition: Vector,
  a: Vector,
  b: Vector,
  isFromA: (at: number) => boolean,
): Vector {
  return planner.apply("V6_vmux", [condition, a, b], () =>
    mapBytes(a.bytes, (byte, at) => (isFromA(at) ? byte : b.bytes[at])),
  )[0];
}

/** Merges two sources before they are permuted, which works if no place is wanted from both. */
export function overlay(planner: ShufflePlanner, wanted: Bytes, first: Vector, second: Vector): Vector | undefined {
  const inPlace = anyBytes(wanted.length);
  for (let at = 0; at < wanted.length; at++) {
    const byte = wanted[at];
    if (byte === ANY) continue;
    const place = placeOf(byte, first, second) % wanted.length;
    if (inPlace[place] !== ANY && inPlace[place] !== byte) return undefined;
    inPlace[place] = byte;
  }
  return mux(planner, inPlace, first, second);
}
