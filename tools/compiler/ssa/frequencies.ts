// Guesses how often each block runs and each edge is taken, for each call of the function.
import type { BasicBlock, FlowEdge, NaturalLoop } from "./blocks.ts";

const TRIPS = 10;
const DEEPEST_COUNTED = 8;

export function estimateFrequencies(blocks: readonly BasicBlock[]): void {
  if (blocks.length === 1) return;
  const exits = new Map<NaturalLoop, number>();
  for (let index = 0; index < blocks.length; index++) {
    const { loop, successors } = blocks[index];
    for (let at = 0; at < successors.length; at++)
      for (let left = loop; left && !left.has(successors[at].to); left = left.parent)
        exits.set(left, (exits.get(left) ?? 0) + 1);
  }
  for (let index = 0; index < blocks.length; index++) {
    const block = blocks[index];
    let frequency = block.index === 0 ? 1 : 0;
    for (let at = 0; at < block.predecessors.length; at++) {
      const edge = block.predecessors[at];
      if (edge.from.index < block.index) frequency += edge.frequency;
    }
    block.frequency = block.loop?.header === block ? frequency * tripsOf(block.loop) : frequency;
    share(block, exits);
  }
}

const tripsOf = ({ depth }: NaturalLoop): number => (depth > DEEPEST_COUNTED ? 1 : TRIPS);

/** A loop is left as often as it is entered, and the edges that stay in it share the rest. */
function share(block: BasicBlock, exits: ReadonlyMap<NaturalLoop, number>): void {
  const { successors, loop, frequency } = block;
  let rest = frequency;
  let weights = 0;
  for (let at = 0; at < successors.length; at++) {
    const edge = successors[at];
    let left: NaturalLoop | undefined;
    for (let each = loop; each && !each.has(edge.to); each = each.parent) left = each;
    edge.frequency = -weightOf(edge);
    if (left === undefined) weights -= edge.frequency;
    else {
      const entered = left.header.frequency / tripsOf(left);
      edge.frequency = Math.min(entered / (exits.get(left) as number), frequency / successors.length);
      rest -= edge.frequency;
    }
  }
  for (let at = 0; at < successors.length; at++)
    if (successors[at].frequency < 0) successors[at].frequency *= -rest / weights;
}

function weightOf(edge: FlowEdge): number {
  const { from, to } = edge;
  if (to.successors.length === 0 && to.returned === undefined && to.effects.at(-1)?.op !== "tail_sequence") return 0.01;
  if (from.exit?.op !== "brcond") return 1;
  // Two values are seldom equal, and a number is seldom negative.
  const { op, args } = from.exit.args[0];
  const isUnlikely = op === "seteq" || (op === "setlt" && args[1].is(0n));
  const isLikely = op === "setne" || (op === "setlt" && args[0].op === "imm" && args[0].signed <= 0n);
  return (edge === from.successors[0] ? isUnlikely : isLikely) ? 0.6 : 1;
}
