// vlut32 does any mask. An index byte is a segment's number and a place in it, and each instruction looks up one
// segment of one source: the even or the odd bytes of 32 halfwords.
import { ACCUMULATION, floorOn, OPERATION } from "./cost.js";
import { ANY, immediate, mapBytes, scalar, type Vector, zeros } from "./plan.js";
import type { Machine, Router } from "./router.js";

const SEGMENT = 32;
const SEGMENTS = 8;

/** The most instructions that look-ups in so many sources take, with their table and its address. */
export function lookupLength({ length, hasImmediateLookup }: Machine, sources: number): number {
  const segments = (sources * length) / SEGMENT;
  return segments > SEGMENTS ? Number.POSITIVE_INFINITY : 2 + segments * (hasImmediateLookup ? 1 : 2);
}

export const lookup: Router = {
  floor: OPERATION + 1,
  route({ machine, planner, wanted, sources, budget }, found) {
    const { length } = wanted;
    const perSource = length / SEGMENT;
    const owners: (Vector | undefined)[] = [];
    let cost = floorOn(sources, 1) - ACCUMULATION;
    const indexes = zeros(length);
    for (let at = 0; at < length; at++) {
      if (wanted[at] === ANY) continue;
      let source = sources[0];
      for (let next = 1; source.places[wanted[at]] === ANY; next++) source = sources[next];
      const place = source.places[wanted[at]];
      // A segment's number repeats every `perSource`, which leaves room for other sources.
      let segment = (place & 1) * (perSource / 2) + Math.floor(place / (2 * SEGMENT));
      while (owners[segment] !== undefined && owners[segment] !== source) segment += perSource;
      if (owners[segment] === undefined) cost += ACCUMULATION;
      if (segment >= SEGMENTS || cost > budget) return;
      owners[segment] = source;
      indexes[at] = segment * SEGMENT + ((place >> 1) % SEGMENT);
    }
    const table = planner.table(indexes);
    const suffix = machine.hasImmediateLookup ? "i" : "";
    const result = owners.reduce((earlier: Vector | undefined, source, segment) => {
      const args = [table, source as Vector, machine.hasImmediateLookup ? immediate(segment) : scalar(segment)];
      const bytes = (): Int16Array =>
        mapBytes(wanted, (byte, at) =>
          Math.floor(indexes[at] / SEGMENT) === segment ? byte : (earlier?.bytes[at] ?? ANY),
        );
      return earlier
        ? planner.apply(`V6_vlutvvb_oracc${suffix}`, [earlier, ...args], bytes)[0]
        : planner.apply(`V6_vlutvvb${suffix}`, args, bytes)[0];
    }, undefined);
    if (result) found.push(result);
  },
};
