// Gives counted loops to the processor's loop counters, where the description has patterns for `loop_start`.
import { Node } from "../../../runtime/match/node.ts";
import { I32, UNTYPED } from "../../../runtime/match/value-type.ts";
import { UnresolvedText } from "../graph/symbols.ts";
import type { NaturalLoop } from "./blocks.ts";
import type { SsaFunction } from "./function.ts";
import { countTrips } from "./trip-counts.ts";

/** The label of wherever a loop's last branch goes back to. That is known only once the blocks are laid out. */
export class LoopStart extends UnresolvedText {}

export function useLoopCounters(ssa: SsaFunction): void {
  if (!ssa.facts.patterns.stage("select").has("loop_start")) return;
  /** How many counters the code in each loop overwrites. A call may overwrite them all. */
  const taken = new Map<NaturalLoop, number>();
  const take = (loop: NaturalLoop | undefined, count: number): unknown =>
    loop && taken.set(loop, Math.max(taken.get(loop) ?? 0, count));
  for (const block of ssa.blocks.toReversed()) {
    const { loop, effects } = block;
    if (loop === undefined) continue;
    if (effects.some(({ op }) => op === "call_sequence")) take(loop, Number.POSITIVE_INFINITY);
    if (loop.header !== block) continue;
    const counter = taken.get(loop) ?? 0;
    take(loop.parent, Number.isFinite(counter) && useCounter(ssa, loop, counter) ? counter + 1 : counter);
  }
}

function useCounter(ssa: SsaFunction, loop: NaturalLoop, counter: number): boolean {
  const { graph, facts } = ssa;
  const number = graph.constant(I32, BigInt(counter));
  const start = graph.text(new LoopStart(`${facts.labelPrefix}loop${loop.header.index}`));
  if (!facts.patterns.match("select", new Node("loop_end", UNTYPED, [number, start]))) return false;
  const counted = countTrips(graph, loop, facts.frame.pointer);
  if (counted === undefined) return false;
  const { back, trips } = counted;
  ssa.perform("loop_start", UNTYPED, [number, trips, start]);
  const latch = back.from;
  graph.home = latch;
  latch.exit = graph.effect("loop_end", UNTYPED, [number, start]);
  if (latch.successors[0] !== back) latch.successors.reverse();
  return true;
}
