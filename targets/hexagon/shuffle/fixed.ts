// Packs, deals, shuffles and unpacks: whatever the description says is a fixed move.
import { remember } from "tdgen/runtime/isel";
import { OPERATION } from "./cost.js";
import { ANY, anyBytes, type Bytes, byteAt, pick, type ShufflePlanner, type Vector } from "./plan.js";
import { type FixedMove, orders, type Router } from "./router.js";

export function applyMove(planner: ShufflePlanner, move: FixedMove, low: Vector, high: Vector): Vector[] {
  return planner.apply(move.instruction, move.inputs === 1 ? [low] : [high, low], () => pick(move.bytes, low, high));
}

export const fixed: Router = {
  floor: OPERATION,
  route({ machine: { moves }, planner, wanted, sources, first }, found) {
    const { length } = wanted;
    for (const [low, high] of orders(sources)) {
      for (const move of moves) {
        for (let start = 0; start < move.bytes.length; start += length) {
          if (gives(move.bytes, start, low, high, wanted, first))
            found.push(applyMove(planner, move, low, high)[start / length]);
        }
      }
    }
  },
};

function gives(map: Bytes, start: number, low: Vector, high: Vector, wanted: Bytes, first: number): boolean {
  for (let at = first; at < wanted.length; at++) {
    if (wanted[at] !== ANY && (map[start + at] === ANY || wanted[at] !== byteAt(map[start + at], low, high)))
      return false;
  }
  return true;
}

/** What the low and the high input must hold for `map` to give the wanted bytes. */
export function inputsFor(map: Bytes, wanted: Bytes, length: number): Bytes[] | undefined {
  const low = anyBytes(length);
  const high = anyBytes(length);
  for (let at = 0; at < wanted.length; at++) {
    const from = map[at];
    if (wanted[at] === ANY) continue;
    if (from === ANY) return undefined;
    if (from < length) low[from] = wanted[at];
    else high[from - length] = wanted[at];
  }
  return [low, high];
}

const keptPlaces = new WeakMap<FixedMove, Uint8Array>();

/** Whether some vector of a move's result has all the bytes at `places` of its inputs. */
export function keepsAll(move: FixedMove, places: Bytes, isOneSource: boolean): boolean {
  const { length } = places;
  // For each place, a bit for each half of the result that has it.
  const kept = remember(keptPlaces, move, () => {
    const halves = new Uint8Array(2 * length);
    for (const [at, from] of move.bytes.entries()) if (from !== ANY) halves[from] |= at < length ? 1 : 2;
    return halves;
  });
  let halves = 3;
  for (let at = 0; at < length && halves !== 0; at++) {
    if (places[at] !== ANY) halves &= kept[places[at]] | (isOneSource ? kept[places[at] + length] : 0);
  }
  return halves !== 0;
}
