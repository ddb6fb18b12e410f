// One pass through a butterfly network. At each stage a byte keeps its value or, if its control has that stage's bit,
// takes that of the byte whose position differs in that bit. Two bytes may take the same, so lanes can be duplicated.
import { memoize } from "tdgen/runtime/isel";
import { floorOn, OPERATION } from "./cost.js";
import { ANY, anyBytes, type Bytes, locate, pick, type ShufflePlanner, type Vector, zeros } from "./plan.js";
import type { Router } from "./router.js";

/** The bits of the stages in order: vdelta starts at the highest, and vrdelta at the lowest. */
export function stagesOf(length: number, ascending: boolean): readonly number[] {
  return stagesByLength(length)[ascending ? 0 : 1];
}

const stagesByLength = memoize((length: number): number[][] => {
  const bits = Array.from({ length: Math.log2(length) }, (_, stage) => 1 << stage);
  return [bits, bits.toReversed()];
});

export function applyNetwork(planner: ShufflePlanner, input: Vector, controls: Uint8Array, ascending: boolean): Vector {
  if (controls.every((control) => control === 0)) return input;
  return planner.apply(ascending ? "V6_vrdelta" : "V6_vdelta", [input, planner.table(controls)], () => {
    const backwards = stagesOf(controls.length, !ascending);
    const map = anyBytes(controls.length);
    for (let at = 0; at < map.length; at++) {
      let from = at;
      for (let stage = 0; stage < backwards.length; stage++) from ^= controls[from] & backwards[stage];
      map[at] = from;
    }
    return pick(map, input, input);
  })[0];
}

/** Each byte has one path back to its source. It fails where two paths need one switch set both ways. */
export function networkControls(map: Bytes, ascending: boolean): Uint8Array | undefined {
  const backwards = stagesOf(map.length, !ascending);
  const controls = zeros(map.length);
  const unsettled = anyBytes(map.length);
  for (let output = 0; output < map.length; output++) {
    if (map[output] === ANY) continue;
    let at = output;
    for (let stage = 0; stage < backwards.length; stage++) {
      const bit = backwards[stage];
      const crossing = (at ^ map[output]) & bit;
      if ((unsettled[at] & bit) === 0 && (controls[at] & bit) !== crossing) return undefined;
      unsettled[at] &= ~bit;
      controls[at] |= crossing;
      at ^= crossing;
    }
  }
  return controls;
}

export const delta: Router = {
  floor: OPERATION + 1,
  route({ planner, wanted, sources, budget }, found) {
    const map = sources.length === 1 && budget >= floorOn(sources, 1) ? locate(wanted, sources[0]) : undefined;
    if (map === undefined) return;
    for (const ascending of [false, true]) {
      const controls = networkControls(map, ascending);
      if (controls) found.push(applyNetwork(planner, sources[0], controls, ascending));
    }
  },
};
