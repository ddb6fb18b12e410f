// A window on two vectors laid end to end. On one vector and itself, that is a rotation.
import { OPERATION } from "./cost.js";
import {
  ANY,
  type Bytes,
  byteAt,
  immediate,
  locate,
  mapBytes,
  pick,
  placeOf,
  type ShufflePlanner,
  scalar,
  type Vector,
} from "./plan.js";
import { orders, type Router } from "./router.js";

const LARGEST_IMMEDIATE = 7;

export function window(planner: ShufflePlanner, low: Vector, high: Vector, start: number): Vector {
  const { length } = planner;
  if (start === 0 || start === length) return start === 0 ? low : high;
  const bytes = (): Int16Array =>
    pick(
      mapBytes(low.bytes, (_, at) => start + at),
      low,
      high,
    );
  if (start <= LARGEST_IMMEDIATE) return planner.apply("V6_valignbi", [high, low, immediate(start)], bytes)[0];
  if (length - start <= LARGEST_IMMEDIATE) {
    return planner.apply("V6_vlalignbi", [high, low, immediate(length - start)], bytes)[0];
  }
  if (low === high) return planner.apply("V6_vror", [low, scalar(start)], bytes)[0];
  return planner.apply("V6_valignb", [high, low, scalar(start)], bytes)[0];
}

export const align: Router = {
  floor: OPERATION,
  route({ planner, wanted, sources, first }, found) {
    const { length } = wanted;
    for (const [low, high] of orders(sources)) {
      const from = placeOf(wanted[first], low, high);
      const start = low === high ? (from - first) & (length - 1) : from - first;
      if (start >= 0 && start <= length && shows(low, high, start, wanted))
        found.push(window(planner, low, high, start));
    }
  },
};

function shows(low: Vector, high: Vector, start: number, wanted: Bytes): boolean {
  for (let at = 0; at < wanted.length; at++) {
    if (wanted[at] !== ANY && wanted[at] !== byteAt(start + at, low, high)) return false;
  }
  return true;
}

/** Windows that bring every wanted byte of two sources into one vector. */
export function enclosingWindows(planner: ShufflePlanner, wanted: Int16Array, sources: readonly Vector[]): Vector[] {
  const { length } = planner;
  return orders(sources).flatMap(([low, high]) => {
    const places = locate(wanted, low, high);
    if (places === undefined) return [];
    let earliest = 1 - length;
    let latest = 2 * length;
    for (let at = 0; at < length; at++) {
      if (places[at] === ANY) continue;
      earliest = Math.max(earliest, places[at] - length + 1);
      latest = Math.min(latest, places[at]);
    }
    const starts = new Set([earliest, latest, Math.max(earliest, length - LARGEST_IMMEDIATE)]);
    const possible = [...starts].filter((start) => start > 0 && start < length && start >= earliest && start <= latest);
    return possible.map((start) => window(planner, low, high, start));
  });
}
