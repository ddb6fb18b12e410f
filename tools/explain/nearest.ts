// The valid instruction that the fewest changed bits make of some bytes.
import type { Decoder, Entry } from "../../runtime/codec/decoder.ts";
import { loadWord } from "../../runtime/codec/literals.ts";
import { INVALID, LONGEST_FORMAT, type Operand } from "../../runtime/codec/types.ts";
import { bitAt, bitMap, differingPositions, type FieldPlacement, setBits, valueIn } from "./bit-map.ts";

export interface Nearest {
  readonly entry: Entry;
  /** With any literal. Those that the input lacks are made up. */
  readonly bytes: Uint8Array;
}

/** Every value of a field this wide is tried. A wider one is tried with few bits changed, and then with few set. */
const WIDEST_SEARCH = 12;
const FEW = 3;
/** In changed bits: the cost of an instruction that leaves bytes over that are none either. */
const LEFTOVER_COST = 4;

export function findNearest(decoder: Decoder, bytes: Uint8Array): Nearest | undefined {
  const candidates = decoder.entries.map((entry) => {
    const words = entry.mask.map((mask, word) => (loadWord(bytes, 4 * word, bytes.length) ^ entry.match[word]) & mask);
    const wrong = setBits(words);
    return { entry, wrong, distance: wrong.filter((position) => position < bytes.length * 8).length };
  });
  let best: { nearest: Nearest; rank: number[] } | undefined;
  for (const { entry, wrong, distance } of candidates.sort((a, b) => a.distance - b.distance)) {
    if (best && distance > best.rank[0]) break;
    const nearest = repair(decoder, entry, bytes, wrong);
    if (!nearest) continue;
    const size = nearest.bytes.length;
    const leavesJunk = size < bytes.length && !decoder.decode(bytes, size, bytes.length);
    const opcode = new Set(bitMap(entry.form.layout).opcode.map(([, position]) => position));
    // Of two as near, the likelier is complete, and has a wrong operand, or failing that a wrong opcode.
    const rank = [
      differingPositions(bytes, nearest.bytes).length + (leavesJunk ? LEFTOVER_COST : 0),
      Number(size > bytes.length),
      distance,
      wrong.filter((position) => !opcode.has(position)).length,
    ];
    if (!best || precedes(rank, best.rank)) best = { nearest, rank };
  }
  return best?.nearest;
}

function precedes(a: readonly number[], b: readonly number[]): boolean {
  const index = a.findIndex((value, at) => value !== b[at]);
  return index >= 0 && a[index] < b[index];
}

/** Flips the wrong fixed bits, and then as few more as give each operand a value that it can take. */
function repair(decoder: Decoder, entry: Entry, given: Uint8Array, wrong: readonly number[]): Nearest | undefined {
  const bytes = new Uint8Array(LONGEST_FORMAT + 8);
  bytes.set(given.subarray(0, bytes.length));
  const flip = (position: number): void => {
    bytes[position >> 3] ^= 1 << (position & 7);
  };
  wrong.forEach(flip);
  for (const [slot, placement] of bitMap(entry.form.layout).fields.entries()) {
    const operand = entry.form.operands[slot];
    const value = operand && nearestValue(operand, placement, valueIn(bytes, placement));
    if (value === undefined) continue;
    for (const [bit, position] of placement) if (bitAt(bytes, position) !== ((value >>> bit) & 1)) flip(position);
  }
  const decoded = decoder.decode(bytes, 0, bytes.length);
  return decoded && { entry: decoded, bytes: bytes.slice(0, decoder.size) };
}

function nearestValue(operand: Operand, placement: FieldPlacement, value: number): number | undefined {
  if (operand.measure(value) !== INVALID) return value;
  const bits = [...new Set(placement.map(([bit]) => bit))].reverse();
  function search(start: number, from: number, flips: number, mostLiteral: number): number | undefined {
    if (flips === 0)
      return operand.measure(start) !== INVALID && operand.measure(start) <= mostLiteral ? start : undefined;
    for (let index = from; index < bits.length; index++) {
      const found = search(start ^ (1 << bits[index]), index + 1, flips - 1, mostLiteral);
      if (found !== undefined) return found;
    }
    return undefined;
  }
  const mostFlips = bits.length <= WIDEST_SEARCH ? bits.length : FEW;
  // A literal is the last guess, since it would take bytes that belong to the next instruction.
  for (const [start, mostLiteral] of [
    [value, 0],
    [0, 0],
    [value, LONGEST_FORMAT],
  ]) {
    for (let flips = 0; flips <= mostFlips; flips++) {
      const found = search(start, 0, flips, mostLiteral);
      if (found !== undefined) return found;
    }
  }
  return undefined;
}
