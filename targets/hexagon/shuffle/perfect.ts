// A perfect shuffle permutes the bits of each byte's position in a pair. For each set bit of their control, vshuff
// (from the lowest up) and vdeal (from the highest down) exchange that bit with the one that picks the half.
import { remember } from "tdgen/runtime/isel";
import { OPERATION } from "./cost.js";
import { ANY, type Bytes, pick, placeOf, type ShufflePlanner, scalar, type Vector } from "./plan.js";
import { orders, type Problem, type Router } from "./router.js";

export interface Pass {
  readonly ascending: boolean;
  readonly control: number;
}

/** Undefined lanes leave choices, of which only so many are tried. */
const MOST_COMPLETIONS = 24;
const passMaps = new Map<number, Bytes>();

/** For each byte of the resulting pair, its place in the input pair. */
export function passMap(pass: Pass, length: number): Bytes {
  return remember(passMaps, 2 * (length + pass.control) + Number(pass.ascending), () => exchanged(pass, length));
}

function exchanged({ ascending, control }: Pass, length: number): Bytes {
  const map = new Int16Array(2 * length).map((_, at) => at);
  for (let step = 1; step < length; step *= 2) {
    const offset = ascending ? step : length / 2 / step;
    if ((control & offset) === 0) continue;
    for (let at = 0; at < length; at++) {
      if ((at & offset) !== 0) continue;
      const held = map[length + at];
      map[length + at] = map[at + offset];
      map[at + offset] = held;
    }
  }
  return map;
}

export function applyPass(planner: ShufflePlanner, pass: Pass, low: Vector, high: Vector): Vector[] {
  const instruction = pass.ascending ? "V6_vshuffvdd" : "V6_vdealvdd";
  // Higher bits are ignored. Setting them where the rest are set gives the small negative numbers of the manual.
  const control = pass.control >= planner.length / 2 ? pass.control - planner.length : pass.control;
  return planner.apply(instruction, [high, low, scalar(control)], () => pick(passMap(pass, planner.length), low, high));
}

export const perfect: Router = {
  floor: OPERATION + 1,
  route(problem, found) {
    for (let half = 0; half < 2; half++) {
      for (const pair of perfectPairs(problem, half * problem.wanted.length)) found.push(pair[half]);
    }
  },
};

/** Pairs that hold the wanted bytes from `start` on. */
export function perfectPairs(
  { planner, wanted, sources, budget }: Omit<Problem, "machine" | "first">,
  start = 0,
): Vector[][] {
  const pairs: Vector[][] = [];
  for (const [low, high] of orders(sources)) {
    const candidates = candidateBits(wanted, start, low, high);
    const passes = candidates && fewestPasses(candidates, Math.floor(budget / (OPERATION + 1)));
    if (passes?.length)
      pairs.push(passes.reduce((pair, pass) => applyPass(planner, pass, pair[0], pair[1]), [low, high]));
  }
  return pairs;
}

/** For each bit of a source position, the bits of the result position that equal it in every wanted byte. */
function candidateBits(wanted: Bytes, start: number, low: Vector, high: Vector): number[] | undefined {
  const { length } = low.bytes;
  const count = 32 - Math.clz32(length);
  // If both halves are the same vector, either will do.
  const width = low === high ? count - 1 : count;
  const candidates: number[] = [];
  for (let bit = 0; bit < count; bit++) candidates.push(2 * length - 1);
  for (let at = 0; at < wanted.length; at++) {
    if (wanted[at] === ANY) continue;
    const place = placeOf(wanted[at], low, high);
    for (let bit = 0; bit < width; bit++) {
      candidates[bit] &= (start + at) ^ (((place >> bit) & 1) - 1);
      if (candidates[bit] === 0) return undefined;
    }
  }
  return candidates;
}

function fewestPasses(candidates: readonly number[], most: number): readonly Pass[] | undefined {
  let best: readonly Pass[] | undefined;
  let tries = MOST_COMPLETIONS;
  const destinations: number[] = [];
  function choose(bit: number, taken: number): void {
    if (bit === candidates.length) {
      best = passesFor(destinations, best?.length ?? most + 1) ?? best;
      tries--;
      return;
    }
    // Leaving a bit where it is comes first, since that costs nothing.
    for (let step = 0; step < candidates.length && tries > 0; step++) {
      const destination = (bit + step) % candidates.length;
      if (((candidates[bit] & ~taken) >> destination) & 1) {
        destinations[bit] = destination;
        choose(bit + 1, taken | (1 << destination));
      }
    }
  }
  choose(0, 0);
  return best;
}

const isHome = (destination: number, bit: number): boolean => destination === bit;

/**
 * Sorts the bits into place by exchanges with the top one, and joins runs of exchanges that go one way. A cycle may be
 * entered at any of its bits, and each is tried. Undefined unless it takes fewer than `limit` passes.
 */
function passesFor(
  held: readonly number[],
  limit: number,
  passes: readonly Pass[] = [],
  previous = -1,
): readonly Pass[] | undefined {
  if (passes.length >= limit) return undefined;
  const top = held.length - 1;
  if (held.every(isHome)) return passes;
  const last = passes.at(-1);
  let best: readonly Pass[] | undefined;
  for (let bit = 0; bit < top; bit++) {
    if (held[top] === top ? held[bit] === bit : held[top] !== bit) continue;
    const ascending = bit > previous;
    const joins = last && (last.control === 1 << previous || last.ascending === ascending);
    const longer = joins
      ? passes.with(-1, { ascending, control: last.control | (1 << bit) })
      : [...passes, { ascending: true, control: 1 << bit }];
    best = passesFor(held.with(top, held[bit]).with(bit, held[top]), best?.length ?? limit, longer, bit) ?? best;
  }
  return best;
}
