// Turns a branch on an `and` or an `or` of comparisons into a branch for each, which need not be made into numbers.
import type { Node } from "../../../runtime/match/node.ts";
import { BasicBlock, connect, endInBranch } from "../ssa/blocks.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { orderBlocks } from "../ssa/order.ts";

const isLogic = ({ op }: Node): boolean => op === "and" || op === "or";

/** Each node must have its uses counted. Returns whether any branch was split. */
export function splitConditions(ssa: SsaFunction): boolean {
  const blocks = ssa.blocks.slice();
  for (let at = 0; at < blocks.length; at++) {
    const block = blocks[at];
    for (let test = splittable(block); test; test = splittable(block)) blocks.push(split(ssa, block, test));
  }
  if (blocks.length === ssa.blocks.length) return false;
  ssa.blocks = orderBlocks(blocks);
  return true;
}

function splittable({ exit }: BasicBlock): Node | undefined {
  const test = exit?.op === "brcond" ? exit.args[0] : undefined;
  const isSaved = (part: Node): boolean => part.op.startsWith("set") || (isLogic(part) && part.uses === 1);
  return test && isLogic(test) && test.uses === 1 && test.args.some(isSaved) ? test : undefined;
}

/** The block keeps the first half of the test, and the one that is returned has the second. */
function split({ graph }: SsaFunction, block: BasicBlock, { op, args }: Node): BasicBlock {
  const second = new BasicBlock(block.start);
  for (const { to, args: passed } of block.successors) connect(second, to, passed);
  const undecided = block.successors[op === "and" ? 0 : 1];
  const { predecessors } = undecided.to;
  predecessors.splice(predecessors.indexOf(undecided), 1);
  Object.assign(undecided, { to: second, args: [] });
  second.predecessors.push(undecided);
  graph.start = (block.exit as Node).start;
  endInBranch(graph, block, args[0]);
  endInBranch(graph, second, args[1]);
  return second;
}
