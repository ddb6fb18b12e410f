// One pass through a butterfly network. At each stage a byte keeps its value or, if its control has that stage's bit,
// takes that of the byte whose position differs in that bit. Two bytes may take the same, so lanes can be duplicated.
import { floorOn, OPERATION } from "./cost.ts";
import { ANY, anyBytes, type Bytes, locate, type Planner, pick, type Vector } from "./plan.ts";
import type { Router } from "./router.ts";

/** The bits of the stages in order: vdelta starts at the highest, and vrdelta at the lowest. */
export function stagesOf(length: number, ascending: boolean): number[] {
  const stages: number[] = [];
  for (let bit = 1; bit < length; bit *= 2) stages.push(bit);
  return ascending ? stages : stages.reverse();
}

export function applyNetwork(planner: Planner, input: Vector, controls: Uint8Array, ascending: boolean): Vector {
  if (controls.every((control) => control === 0)) return input;
  return planner.apply(ascending ? "V6_vrdelta" : "V6_vdelta", [input, planner.table(controls)], () => {
    const backwards = stagesOf(controls.length, !ascending);
    const map = anyBytes(controls.length);
    for (let at = 0; at < map.length; at++) {
      let from = at;
      for (const bit of backwards) from ^= controls[from] & bit;
      map[at] = from;
    }
    return pick(map, input, input);
  })[0];
}

/** Each byte has one path back to its source. It fails where two paths need one switch set both ways. */
export function networkControls(map: Bytes, ascending: boolean): Uint8Array | undefined {
  const backwards = stagesOf(map.length, !ascending);
  const controls = new Uint8Array(map.length);
  const settled = new Uint8Array(map.length);
  for (let output = 0; output < map.length; output++) {
    if (map[output] === ANY) continue;
    let at = output;
    for (const bit of backwards) {
      const crossing = (at ^ map[output]) & bit;
      if ((settled[at] & bit) !== 0 && (controls[at] & bit) !== crossing) return undefined;
      settled[at] |= bit;
      controls[at] |= crossing;
      at ^= crossing;
    }
  }
  return controls;
}

export const delta: Router = {
  floor: OPERATION + 1,
  route({ planner, wanted, sources, budget }) {
    const map = sources.length === 1 && budget >= floorOn(sources, 1) ? locate(wanted, sources[0]) : undefined;
    return [false, true].flatMap((ascending) => {
      const controls = map && networkControls(map, ascending);
      return controls ? applyNetwork(planner, sources[0], controls, ascending) : [];
    });
  },
};
