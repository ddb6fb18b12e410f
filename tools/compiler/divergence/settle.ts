// Once registers are allocated, only the wave's edges are left. Moves that an edge of some threads needs are done with
// only those threads enabled, and a branch over a few harmless instructions is taken out.
import type { BlockFunction, MachineBlock, MachineInstruction } from "../machine/code.ts";
import { MASK_ORIGIN, MaskCode } from "./mask-code.ts";

/** So many instructions take no longer than a branch that is taken. */
const MOST_RUN_IDLY = 4;

export function keepWaveEdges(machine: BlockFunction): void {
  const code = new MaskCode(machine.facts.patterns);
  const isOnWave = ({ index, predecessors }: MachineBlock): boolean =>
    index === 0 || predecessors.some(({ carries }) => carries !== "threads");
  machine.blocks = machine.blocks.filter(isOnWave);
  for (const block of machine.blocks) {
    const ways = block.successors.filter(({ carries }) => carries === "threads").map(({ to }) => to);
    if (ways.length < 2) continue;
    const at = block.code.findLastIndex(({ flow }) => flow === "branch");
    const { inputs, outputs } = block.code[at];
    const [condition, spare] = [inputs[0], outputs[0]];
    const moves = ways.flatMap((way, side) =>
      isOnWave(way) ? [] : [code.enable(side === 0 ? "and" : "andNot", [spare, condition]), ...way.code],
    );
    const saved = [code.compute("copy", [code.active], spare), ...moves, code.enable("copy", [spare])];
    block.code.splice(at, 1, ...(moves.length > 0 ? saved : []));
  }
  for (const block of machine.blocks) {
    block.successors = block.successors.filter(({ carries }) => carries !== "threads");
    block.predecessors = block.predecessors.filter(({ carries }) => carries !== "threads");
  }
  for (const block of machine.blocks.toReversed()) dropShortSkip(block);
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
