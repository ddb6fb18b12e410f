// What the patterns leave to code: the shapes of vectors, their lanes, and packets. select.td names these.
import { type Graph, laneOf, type Node, type NodeHook, type Patterns, type SelectionHooks } from "tdgen/runtime/isel";
import { finishFunction } from "./finish.js";
import { printFunction } from "./print.js";
import { keepsVector, lowerVector } from "./vectors/lower.js";
import { reshape } from "./vectors/reshape.js";

export const isSplat: NodeHook = ([constant]) => constant.is(laneOf(constant.value, constant.type, 0));

export const hooks: SelectionHooks = {
  reshape,
  keeps: keepsVector,
  lower(node, graph, patterns) {
    if (node.op === "output") return lowerOutput(node, graph, patterns);
    return graph.hasVectors ? lowerVector(node, graph, patterns) : undefined;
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
