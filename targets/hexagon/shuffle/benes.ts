// Two butterfly passes back to back. They route every permutation, and most masks that duplicate lanes.
// Two sources each have a first pass, and are merged before the second.
import { CONDITION, floorOn, OPERATION } from "./cost.ts";
import { applyNetwork, networkControls, stagesOf } from "./delta.ts";
import { muxByTable } from "./mux.ts";
import { ANY, anyBytes, type Bytes, locate, mapBytes } from "./plan.ts";
import type { Router } from "./router.ts";

/** No stage reads this bit of a control, so it can say which source a byte is from. */
const SPARE_BIT = 0x80;
/** A third pass, and a vmux with its condition and scalar. */
const SECOND_SOURCE = 2 * (OPERATION + 1) + CONDITION;

export const benes: Router = {
  floor: 2 * (OPERATION + 1),
  route({ planner, wanted, sources, budget }) {
    const { length } = wanted;
    const floor = floorOn(sources, 2) + (sources.length - 1) * SECOND_SOURCE;
    const map = sources.length <= 2 && budget >= floor ? locate(wanted, sources[0], sources[1]) : undefined;
    if (map === undefined) return [];
    for (const ascending of [false, true]) {
      const middle = middlePlaces(map, ascending);
      if (middle === undefined) continue;
      const gathered = sources.map(() => anyBytes(length));
      for (let at = 0; at < length; at++) {
        if (map[at] !== ANY) gathered[Math.floor(map[at] / length)][middle[at]] = map[at] % length;
      }
      const firsts = gathered.flatMap((each) => networkControls(each, ascending) ?? []);
      const second = networkControls(middle, !ascending);
      if (firsts.length < sources.length || !second) continue;
      const [one, other] = sources.map((source, index) => applyNetwork(planner, source, firsts[index], ascending));
      if (other === undefined) return [applyNetwork(planner, one, second, !ascending)];
      const marked = second.map((control, at) => (gathered[0][at] === ANY ? control : control | SPARE_BIT));
      return [applyNetwork(planner, muxByTable(planner, marked, SPARE_BIT, one, other), marked, !ascending)];
    }
    return [];
  },
};

/**
 * Where each result byte is between the passes. From the outer stages inwards, each path takes one of two half
 * networks. Two paths with different bytes must part if they share a switch on the way in or on the way out.
 */
function middlePlaces(map: Bytes, ascending: boolean): Bytes | undefined {
  const { length } = map;
  const middle = mapBytes(map, (source) => (source === ANY ? ANY : 0));
  let settled = 0;
  for (const bit of stagesOf(length, ascending)) {
    const sides = new Sides(length);
    // The first path seen at each input and at each output of this stage.
    const users = anyBytes(3 * length);
    const inputOf = (path: number): number => (map[path] & ~settled) | middle[path];
    const outputOf = (path: number): number => 2 * length + ((path & ~settled) | middle[path]);
    for (let path = 0; path < length; path++) {
      if (map[path] !== ANY) users[inputOf(path)] = users[outputOf(path)] = path;
    }
    for (let path = 0; path < length; path++) {
      if (map[path] === ANY) continue;
      const [inputRival, outputRival] = [users[inputOf(path) ^ bit], users[outputOf(path) ^ bit]];
      if (!sides.relate(path, users[outputOf(path)], 0)) return undefined;
      if (inputRival !== ANY && !sides.relate(path, inputRival, 1)) return undefined;
      if (outputRival !== ANY && map[outputRival] !== map[path] && !sides.relate(path, outputRival, 1))
        return undefined;
    }
    // Where they are free to, copies of one byte stay together and leave the other half to others.
    for (let path = 0; path < length; path++) if (map[path] !== ANY) sides.relate(path, users[inputOf(path)], 0);
    for (let path = 0; path < length; path++) if (map[path] !== ANY) middle[path] |= sides.of(path) * bit;
    settled |= bit;
  }
  return middle;
}

/** Two-colouring by union and find: each path knows whether it is on its parent's side. */
class Sides {
  private readonly parents: Int16Array;
  private readonly differs: Bytes;

  constructor(count: number) {
    this.parents = anyBytes(count);
    this.differs = anyBytes(count).fill(0);
  }

  of(path: number): number {
    this.root(path);
    return this.differs[path];
  }

  /** Demands the same side (0) or opposite ones (1). False if the contrary is known. */
  relate(a: number, b: number, difference: number): boolean {
    const [rootA, rootB] = [this.root(a), this.root(b)];
    const gap = this.differs[a] ^ this.differs[b] ^ difference;
    if (rootA === rootB) return gap === 0;
    this.parents[rootA] = rootB;
    this.differs[rootA] = gap;
    return true;
  }

  private root(path: number): number {
    const parent = this.parents[path];
    if (parent === ANY) return path;
    const root = this.root(parent);
    this.differs[path] ^= this.differs[parent];
    this.parents[path] = root;
    return root;
  }
}
