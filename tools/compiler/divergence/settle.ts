// Once registers are allocated, only the wave's edges are left. Moves that an edge of some threads needs are done with
// only those threads enabled, and a branch over a few harmless instructions is taken out.
import { append, NOTHING } from "../../../runtime/match/lists.ts";
import type { BlockFunction, MachineBlock, MachineEdge, MachineInstruction } from "../machine/code.ts";
import { MASK_ORIGIN, MaskCode } from "./mask-code.ts";

/** So many instructions take no longer than a branch that is taken. */
const MOST_RUN_IDLY = 4;

const isOfThreads = ({ carries }: MachineEdge): boolean => carries === "threads";
const isOnWave = ({ index, predecessors }: MachineBlock): boolean => index === 0 || !predecessors.every(isOfThreads);

function ofWave(edges: readonly MachineEdge[]): readonly MachineEdge[] {
  let kept: readonly MachineEdge[] = NOTHING;
  for (let at = 0; at < edges.length; at++) if (!isOfThreads(edges[at])) kept = append(kept, edges[at]);
  return kept;
}

export function keepWaveEdges(machine: BlockFunction): void {
  const code = new MaskCode(machine.facts.patterns);
  machine.blocks = machine.blocks.filter(isOnWave);
  for (let at = 0; at < machine.blocks.length; at++) {
    const block = machine.blocks[at];
    const ways = block.successors.length > 1 ? block.successors.filter(isOfThreads) : NOTHING;
    if (ways.length > 1) moveOnWays(block, ways, code);
  }
  for (let at = 0; at < machine.blocks.length; at++) {
    const block = machine.blocks[at];
    block.successors = ofWave(block.successors);
    block.predecessors = ofWave(block.predecessors);
  }
  for (let at = machine.blocks.length - 1; at >= 0; at--) dropShortSkip(machine.blocks[at]);
}

/** Replaces a fork by the moves of its ways. */
function moveOnWays(block: MachineBlock, ways: readonly MachineEdge[], code: MaskCode): void {
  const at = block.code.findLastIndex(({ flow }) => flow === "branch");
  const [[condition], [spare]] = [block.code[at].inputs, block.code[at].outputs];
  const moves = ways.flatMap(({ to }, side) =>
    isOnWave(to) ? [] : [code.enable(side === 0 ? "and" : "andNot", [spare, condition]), ...to.code],
  );
  if (moves.length === 0) block.code.splice(at, 1);
  else block.code.splice(at, 1, code.compute("copy", [code.active], spare), ...moves, code.enable("copy", [spare]));
}

function dropShortSkip(block: MachineBlock): void {
  if (block.successors.length < 2 || block.code.at(-1)?.origin !== MASK_ORIGIN) return;
  const [skip, onward] = block.successors;
  const target = skip.to.predecessors.length === 1 ? skip.to.successors[0]?.to : skip.to;
  let count = 0;
  for (let next = onward.to; next !== target; next = next.successors[0].to) {
    count += next.code.length;
    const isStraight = next.successors.length === 1 && next.successors[0].to.index > next.index;
    if (count > MOST_RUN_IDLY || !isStraight || !next.code.every(isHarmless)) return;
  }
  block.code.pop();
  block.successors = [onward];
}

/** Whether it may run when no thread is enabled. */
function isHarmless({ instruction, pinned, origin }: MachineInstruction): boolean {
  return origin === MASK_ORIGIN || !(pinned || instruction.accessesMemory || instruction.isSlow);
}
