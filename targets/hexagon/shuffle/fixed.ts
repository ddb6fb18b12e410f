// Packs, deals, shuffles and unpacks: whatever the description says is a fixed move.
import { remember } from "../../../runtime/memo.ts";
import { OPERATION } from "./cost.ts";
import { ANY, anyBytes, type Bytes, type Planner, pick, type Vector } from "./plan.ts";
import { type FixedMove, orders, type Router } from "./router.ts";

export function applyMove(planner: Planner, move: FixedMove, low: Vector, high: Vector): Vector[] {
  return planner.apply(move.instruction, move.inputs === 1 ? [low] : [high, low], () => pick(move.bytes, low, high));
}

export const fixed: Router = {
  floor: OPERATION,
  route({ machine, planner, wanted, sources }) {
    const found: Vector[] = [];
    for (const [low, high] of orders(sources)) {
      for (const move of machine.moves) {
        for (let part = 0; part * wanted.length < move.bytes.length; part++) {
          if (gives(move, part, low, high, wanted)) found.push(applyMove(planner, move, low, high)[part]);
        }
      }
    }
    return found;
  },
};

function gives({ bytes }: FixedMove, part: number, low: Vector, high: Vector, wanted: Bytes): boolean {
  const { length } = wanted;
  for (let at = 0; at < length; at++) {
    if (wanted[at] === ANY) continue;
    const from = bytes[part * length + at];
    if (from === ANY || wanted[at] !== (from < length ? low.bytes[from] : high.bytes[from - length])) return false;
  }
  return true;
}

/** What the low and the high input must hold for `map`, from `offset` on, to give the wanted bytes. */
export function inputsFor(map: ArrayLike<number>, offset: number, wanted: Bytes, length: number): Bytes[] | undefined {
  const both = anyBytes(2 * length);
  for (let at = 0; at < wanted.length; at++) {
    if (wanted[at] === ANY) continue;
    if (map[offset + at] === ANY) return undefined;
    both[map[offset + at]] = wanted[at];
  }
  return [both.subarray(0, length), both.subarray(length)];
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
