// vmux takes each byte from one of two vectors, in place.
import { ANY, anyBytes, type Bytes, mapBytes, type Planner, scalar, type Vector } from "./plan.ts";

/** A vector with the wanted bytes, if each is at its place in one of the two. */
export function mux(planner: Planner, wanted: Bytes, first: Vector, second: Vector): Vector | undefined {
  const needs = (vector: Vector, other: Vector) => (byte: number, at: number) =>
    byte !== ANY && vector.bytes[at] === byte && other.bytes[at] !== byte;
  if (wanted.some((byte, at) => byte !== ANY && first.bytes[at] !== byte && second.bytes[at] !== byte))
    return undefined;

  // Where one vector gives a prefix, vsetq makes the condition without a table.
  for (const [a, b] of [
    [first, second],
    [second, first],
  ]) {
    const count = wanted.findLastIndex(needs(a, b)) + 1;
    if (count > wanted.findIndex(needs(b, a))) continue;
    const [condition] = planner.apply("V6_pred_scalar2", [scalar(count)], () => noBytes(planner));
    return select(planner, condition, a, b, (at) => at < count);
  }
  const choices = Uint8Array.from(wanted, (byte, at) => Number(needs(first, second)(byte, at)));
  return muxByTable(planner, choices, 0xff, first, second);
}

/** Takes from the first vector where the table's byte has one of `bits`. */
export function muxByTable(planner: Planner, table: Uint8Array, bits: number, first: Vector, second: Vector): Vector {
  const inEachByte = scalar(Math.imul(bits, 0x01010101));
  const [condition] = planner.apply("V6_vandvrt", [planner.table(table), inEachByte], () => noBytes(planner));
  return select(planner, condition, first, second, (at) => (table[at] & bits) !== 0);
}

const noBytes = ({ length }: Planner): Bytes => anyBytes(length);

function select(planner: Planner, condition: Vector, a: Vector, b: Vector, isFromA: (at: number) => boolean): Vector {
  return planner.apply("V6_vmux", [condition, a, b], () =>
    mapBytes(a.bytes, (byte, at) => (isFromA(at) ? byte : b.bytes[at])),
  )[0];
}

/** Merges two sources before they are permuted, which works if no place is wanted from both. */
export function overlay(planner: Planner, wanted: Bytes, first: Vector, second: Vector): Vector | undefined {
  const inPlace = anyBytes(wanted.length);
  for (const byte of wanted) {
    if (byte === ANY) continue;
    const place = first.places[byte] === ANY ? second.places[byte] : first.places[byte];
    if (inPlace[place] !== ANY && inPlace[place] !== byte) return undefined;
    inPlace[place] = byte;
  }
  return mux(planner, inPlace, first, second);
}
