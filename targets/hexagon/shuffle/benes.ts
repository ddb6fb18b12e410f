// Two butterfly passes back to back. They route every permutation, and most masks that duplicate lanes.
// Two sources each have a first pass, and are merged before the second.
import { CONDITION, floorOn, OPERATION } from "./cost.js";
import { applyNetwork, networkControls, stagesOf } from "./delta.js";
import { muxByTable } from "./mux.js";
import { ANY, anyBytes, type Bytes, locate, type ShufflePlanner, type Vector } from "./plan.js";
import type { Router } from "./router.js";

/** No stage reads this bit of a control, so it can say which source a byte is from. */
const SPARE_BIT = 0x80;
/** A third pass, and a vmux with its condition and scalar. */
const SECOND_SOURCE = 2 * (OPERATION + 1) + CONDITION;

export const benes: Router = {
  floor: 2 * (OPERATION + 1),
  route({ planner, wanted, sources, budget }, found) {
    if (sources.length > 2 || budget < floorOn(sources, 2) + (sources.length - 1) * SECOND_SOURCE) return;
    const map = locate(wanted, sources[0], sources[1]) as Bytes;
    const result = twoPasses(planner, sources, map, false) ?? twoPasses(planner, sources, map, true);
    if (result) found.push(result);
  },
};

function twoPasses(
  planner: ShufflePlanner,
  sources: readonly Vector[],
  map: Bytes,
  ascending: boolean,
): Vector | undefined {
  const { length } = map;
  const middle = middlePlaces(map, ascending);
  if (middle === undefined) return undefined;
  const gathered = sources.map(() => anyBytes(length));
  for (let at = 0; at < length; at++) {
    if (map[at] !== ANY) gathered[map[at] < length ? 0 : 1][middle[at]] = map[at] % length;
  }
  const firsts = gathered.map((each) => networkControls(each, ascending));
  const second = networkControls(middle, !ascending);
  if (!second || !firsts.every((controls) => controls !== undefined)) return undefined;
  const [one, other] = sources.map((source, index) => applyNetwork(planner, source, firsts[index], ascending));
  if (other === undefined) return applyNetwork(planner, one, second, !ascending);
  for (let at = 0; at < length; at++) if (gathered[0][at] !== ANY) second[at] |= SPARE_BIT;
  return applyNetwork(planner, muxByTable(planner, second, SPARE_BIT, one, other), second, !ascending);
}

/**
 * Where each result byte is between the passes. From the outer stages inwards, each path takes one of two half
 * networks. Two paths with different bytes must part if they share a switch on the way in or on the way out.
 */
function middlePlaces(map: Bytes, ascending: boolean): Bytes | undefined {
  const { length } = map;
  const middle = anyBytes(length);
  const paths: number[] = [];
  for (let path = 0; path < length; path++) if (map[path] !== ANY) paths.push(path);
  for (let index = 0; index < paths.length; index++) middle[paths[index]] = 0;
  const sides = new Sides(length);
  // A path that is at each input, and at each output, of a stage.
  const atInput = anyBytes(2 * length);
  const atOutput = anyBytes(length);
  let open = ANY;
  for (const bit of stagesOf(length, ascending)) {
    sides.clear();
    atInput.fill(ANY);
    atOutput.fill(ANY);
    for (let index = 0; index < paths.length; index++) {
      const path = paths[index];
      atInput[(map[path] & open) | middle[path]] = atOutput[(path & open) | middle[path]] = path;
    }
    for (let index = 0; index < paths.length; index++) {
      const path = paths[index];
      const output = (path & open) | middle[path];
      const inputRival = atInput[((map[path] & open) | middle[path]) ^ bit];
      const outputRival = atOutput[output ^ bit];
      if (!sides.relate(path, atOutput[output], 0)) return undefined;
      if (inputRival !== ANY && !sides.relate(path, inputRival, 1)) return undefined;
      if (outputRival !== ANY && map[outputRival] !== map[path] && !sides.relate(path, outputRival, 1))
        return undefined;
    }
    // Where they are free to, copies of one byte stay together and leave the other half to others.
    for (let index = 0; index < paths.length; index++) {
      const path = paths[index];
      sides.relate(path, atInput[(map[path] & open) | middle[path]], 0);
    }
    for (let index = 0; index < paths.length; index++) middle[paths[index]] |= (sides.find(paths[index]) & 1) * bit;
    open &= ~bit;
  }
  return middle;
}

/** Two-colouring by union and find. */
class Sides {
  /** For each path that is no root: twice its parent, plus one if that is on the other side. */
  private readonly links: Int16Array;

  constructor(count: number) {
    this.links = anyBytes(count);
  }

  clear(): void {
    this.links.fill(ANY);
  }

  /** Demands the same side (0) or opposite ones (1). False if the contrary is known. */
  relate(a: number, b: number, difference: number): boolean {
    if (a === b) return difference === 0;
    const from = this.find(a);
    const to = this.find(b) ^ difference;
    if (from >> 1 === to >> 1) return from === to;
    this.links[from >> 1] = to ^ (from & 1);
    return true;
  }

  /** The link from a path to its root. */
  find(path: number): number {
    const { links } = this;
    let link = 2 * path;
    while (links[link >> 1] !== ANY) link = links[link >> 1] ^ (link & 1);
    if (link >> 1 !== path) links[path] = link;
    return link;
  }
}
