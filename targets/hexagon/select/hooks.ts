// What HVX's patterns leave to code: shuffles, vector constants and packets. select.td names these.
import {
  type Graph,
  isLanewise,
  laneOf,
  type Node,
  type NodeHook,
  type Patterns,
  type SelectionHooks,
} from "tdgen/runtime/isel";
import { vectorLength } from "../shuffle/machine.js";
import { lowerConstant } from "./constants.js";
import { finishFunction } from "./finish.js";
import { printFunction } from "./print.js";
import { lowerShuffle } from "./shuffles.js";

export const isSplat: NodeHook = ([constant]) => constant.is(laneOf(constant.value, constant.type, 0));

export const hooks: SelectionHooks = {
  splits(node, graph, patterns) {
    const { op, type, args } = node;
    if (!isLanewise(op)) return false;
    // A condition on a pair is the conditions on its halves.
    if (type.laneBits === 1 && args.some((arg) => arg.type.laneBits === 1 && arg.op === "concat")) return true;
    const isWide = [node, ...args].some((each) => each.type.bits > 8 * vectorLength(patterns));
    return isWide && patterns.match("select", node, graph) === undefined;
  },

  lower(node, graph, patterns) {
    if (node.op === "output") return lowerOutput(node, graph, patterns);
    if (node.type.lanes === 1) return undefined;
    return node.op === "imm" ? lowerConstant(node, graph, patterns) : lowerShuffle(node, graph, patterns);
  },

  finish: finishFunction,
  print: printFunction,
};

/** The results of one call come from one instruction. */
function lowerOutput({ type, args: [call, index] }: Node, graph: Graph, patterns: Patterns): Node | undefined {
  const match = patterns.match("select", call, graph);
  if (match === undefined) return undefined;
  graph.rule = match.rule;
  return graph.make("output", type, [patterns.build(match.rule.result, match, graph), index]);
}
