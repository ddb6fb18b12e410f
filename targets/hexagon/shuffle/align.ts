// A window on two vectors laid end to end. On one vector and itself, that is a rotation.
import { OPERATION } from "./cost.ts";
import { ANY, immediate, locate, mapBytes, type Planner, pick, scalar, type Vector } from "./plan.ts";
import { orders, type Router } from "./router.ts";

const LARGEST_IMMEDIATE = 7;

export function window(planner: Planner, low: Vector, high: Vector, start: number): Vector {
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
  route({ planner, wanted, sources }) {
    const { length } = wanted;
    const first = wanted.findIndex((byte) => byte !== ANY);
    return orders(sources).flatMap(([low, high]) => {
      const from = locate(wanted.subarray(first, first + 1), low, high)?.[0] ?? 0;
      const start = low === high ? (from - first) & (length - 1) : from - first;
      if (start < 0 || start > length) return [];
      for (let at = first; at < length; at++) {
        const held = start + at < length ? low.bytes[start + at] : high.bytes[start + at - length];
        if (wanted[at] !== ANY && wanted[at] !== held) return [];
      }
      return window(planner, low, high, start);
    });
  },
};

/** Windows that bring every wanted byte of two sources into one vector. */
export function enclosingWindows(planner: Planner, wanted: Int16Array, sources: readonly Vector[]): Vector[] {
  const { length } = planner;
  return orders(sources).flatMap(([low, high]) => {
    const places = locate(wanted, low, high)?.filter((place) => place !== ANY);
    if (places === undefined) return [];
    const [earliest, latest] = [Math.max(...places) - length + 1, Math.min(...places)];
    const starts = new Set([earliest, latest, Math.max(earliest, length - LARGEST_IMMEDIATE)]);
    const possible = [...starts].filter((start) => start > 0 && start < length && start >= earliest && start <= latest);
    return possible.map((start) => window(planner, low, high, start));
  });
}
