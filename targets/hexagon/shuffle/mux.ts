// vmux takes each byte from one of two vectors, in place.
import { ANY, type Bytes, type Planner, scalar, type Vector } from "./plan.ts";

/** A vector with the wanted bytes, if each is at its place in one of the two. */
export function mux(planner: Planner, wanted: Bytes, first: Vector, second: Vector): Vector | undefined {
  const needs = (vector: Vector, other: Vector) => (byte: number, at: number) =>
    byte !== ANY && vector.bytes[at] === byte && other.bytes[at] !== byte;
  if (wanted.some((byte, at) => byte !== ANY && first.bytes[at] !== byte && second.bytes[at] !== byte))
    return undefined;
  const none = (): Bytes => new Int16Array(wanted.length).fill(ANY);
  const select = (condition: Vector, a: Vector, b: Vector, isFromA: (at: number) => boolean): Vector =>
    planner.apply("V6_vmux", [condition, a, b], () => a.bytes.map((byte, at) => (isFromA(at) ? byte : b.bytes[at])))[0];

  // Where one vector gives a prefix, vsetq makes the condition without a table.
  for (const [a, b] of [
    [first, second],
    [second, first],
  ]) {
    const count = wanted.findLastIndex(needs(a, b)) + 1;
    if (count > wanted.findIndex(needs(b, a))) continue;
    return select(planner.apply("V6_pred_scalar2", [scalar(count)], none)[0], a, b, (at) => at < count);
  }
  const choices = Uint8Array.from(wanted, (byte, at) => Number(needs(first, second)(byte, at)));
  const [condition] = planner.apply("V6_vandvrt", [planner.table(choices), scalar(-1)], none);
  return select(condition, first, second, (at) => choices[at] === 1);
}

/** Merges two sources before they are permuted, which works if no place is wanted from both. */
export function overlay(planner: Planner, wanted: Bytes, first: Vector, second: Vector): Vector | undefined {
  const inPlace = new Int16Array(wanted.length).fill(ANY);
  for (const byte of wanted) {
    if (byte === ANY) continue;
    const place = first.places[byte] === ANY ? second.places[byte] : first.places[byte];
    if (inPlace[place] !== ANY && inPlace[place] !== byte) return undefined;
    inPlace[place] = byte;
  }
  return mux(planner, inPlace, first, second);
}
