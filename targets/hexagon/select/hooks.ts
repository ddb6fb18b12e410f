// What the patterns leave to code: the shapes of vectors, their lanes, and packets. select.td names these.
import { laneOf, type NodeHook, type SelectionHooks } from "tdgen/runtime/isel";
import { finishFunction } from "./finish.js";
import { lowerIntrinsic, lowerOutput } from "./intrinsics.js";
import { printFunction } from "./print.js";
import { keepsVector, lowerVector } from "./vectors/lower.js";
import { reshape } from "./vectors/reshape.js";

export const isSplat: NodeHook = ([constant]) => constant.is(laneOf(constant.value, constant.type, 0));

export const hooks: SelectionHooks = {
  reshape,
  keeps: keepsVector,
  lower(node, graph, patterns) {
    if (node.op === "output") return lowerOutput(node, graph, patterns);
    return graph.hasVectors ? (lowerIntrinsic(node, graph, patterns) ?? lowerVector(node, graph, patterns)) : undefined;
  },
  finish: finishFunction,
  print: printFunction,
};
