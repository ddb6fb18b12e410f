// Adds the waits, and then what hazards need, since a wait is a cycle of a gap too.
import { memoizeWeakly } from "../../../runtime/memo.ts";
import type { MachineFunction } from "../machine/code.ts";
import type { Patterns } from "../patterns/patterns.ts";
import { track } from "./flow.ts";
import { HazardTracker } from "./hazards.ts";
import { Kinds } from "./kinds.ts";
import { WaitTracker } from "./waits.ts";

const trackersOf = memoizeWeakly((patterns: Patterns) => {
  const kinds = new Kinds(patterns);
  return { waits: new WaitTracker(patterns, kinds), hazards: new HazardTracker(patterns, kinds) };
});

export function keepTiming(machine: MachineFunction): void {
  const { patterns, convention, results } = machine;
  if (patterns.processor.timing.length === 0) return;
  const { waits, hazards } = trackersOf(patterns);
  hazards.isCalled = !convention.isEntryPoint;
  hazards.isFollowed = !convention.isEntryPoint || results.length > 0;
  waits.isFollowed = hazards.isFollowed;
  machine.code = track(track(machine.code, waits), hazards);
}
