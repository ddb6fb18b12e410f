// Two butterfly passes back to back. They route every permutation, and most masks that duplicate lanes.
import { floorOn, OPERATION } from "./cost.ts";
import { applyNetwork, networkControls, stagesOf } from "./delta.ts";
import { ANY, type Bytes, locate } from "./plan.ts";
import type { Router } from "./router.ts";

export const benes: Router = {
  floor: 2 * (OPERATION + 1),
  route({ planner, wanted, sources, budget }) {
    const map = sources.length === 1 && budget >= floorOn(sources, 2) ? locate(wanted, sources[0]) : undefined;
    if (map === undefined) return [];
    for (const ascending of [false, true]) {
      const middle = middlePlaces(map, ascending);
      if (middle === undefined) continue;
      const gathered = new Int16Array(map.length).fill(ANY);
      for (let at = 0; at < map.length; at++) if (map[at] !== ANY) gathered[middle[at]] = map[at];
      const [first, second] = [networkControls(gathered, ascending), networkControls(middle, !ascending)];
      if (!first || !second) continue;
      return [applyNetwork(planner, applyNetwork(planner, sources[0], first, ascending), second, !ascending)];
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
  const middle = map.map((source) => (source === ANY ? ANY : 0));
  let settled = 0;
  for (const bit of stagesOf(length, ascending)) {
    const sides = new Sides(length);
    // The first path seen at each input and at each output of this stage.
    const users = new Int16Array(2 * length).fill(ANY);
    const inputOf = (path: number): number => (map[path] & ~settled) | middle[path];
    const outputOf = (path: number): number => length + ((path & ~settled) | middle[path]);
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
  private readonly differs: Uint8Array;

  constructor(count: number) {
    this.parents = new Int16Array(count).fill(ANY);
    this.differs = new Uint8Array(count);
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
