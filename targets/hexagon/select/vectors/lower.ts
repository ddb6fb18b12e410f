// The operations on vectors that have no patterns: constants, parts of vectors in memory, and all that moves lanes.
import { type Graph, I32, integerType, type Node, type Patterns, UNTYPED } from "tdgen/runtime/isel";
import { vectorLength } from "../../shuffle/machine.js";
import { isPartialAccess, lowerPartialAccess } from "./accesses.js";
import { lowerConditions } from "./conditions.js";
import { lowerConstant } from "./constants.js";
import { byteOrigins, movesBits, movesBytes } from "./origins.js";
import { intoVectors, lowerShuffle, packIntoScalars } from "./shuffles.js";
import { isInVectors, isMask, isNative, isVector } from "./types.js";
import { intoScalars } from "./words.js";

/** Whether a node is left for `lowerVector`, and is not to be done in words. */
export function keepsVector(node: Node, patterns: Patterns): boolean {
  return isPartialAccess(node, patterns) || (movesBytes(node) && touchesVectors(node, patterns));
}

function touchesVectors({ type, args }: Node, patterns: Patterns): boolean {
  return isVector(type, patterns) || args.some((arg) => isInVectors(arg, patterns));
}

/** Whether it is whole vector registers of its operands, as they are. */
function namesVectors({ op, type, args }: Node, patterns: Patterns): boolean {
  const bits = 8 * vectorLength(patterns);
  // An instruction in a pattern's result may have no type.
  if (!isVector(type, patterns) || !(isInVectors(args[0], patterns) || args[0].type === UNTYPED)) return false;
  if (op === "concat") return args.every((arg) => isInVectors(arg, patterns) && arg.type.bits % bits === 0);
  return op === "bitcast" || (op === "extract" && Number(args[1].value) % bits === 0);
}

/** Gives each value in the registers that its type is kept in. */
export function lowerVector(node: Node, graph: Graph, patterns: Patterns): Node | undefined {
  const { op, type } = node;
  const bytesOf = (whole: Node): { node: Node; byte: number }[] =>
    Array.from({ length: Math.ceil(type.bits / 8) }, (_, byte) => ({ node: whole, byte }));
  if (op === "imm") {
    if (isVector(type, patterns) || isMask(type, patterns)) return lowerConstant(node, graph, patterns);
    return type.lanes > 1 && type.bits > I32.bits ? intoScalars(type, bytesOf(node), graph, patterns) : undefined;
  }
  if (isPartialAccess(node, patterns)) return lowerPartialAccess(node, graph, patterns);
  // What this lowering builds has no uses yet, and must not be lowered again.
  if (!movesBits(node) || (node.uses === 0 && namesVectors(node, patterns))) return undefined;
  if (!movesBytes(node)) {
    const moved = lowerConditions(node, graph, patterns);
    if (!isVector(type, patterns)) return moved;
    return intoVectors(type, bytesOf(moved ?? graph.unique(op, integerType(type.bits), node.args)), graph, patterns);
  }
  if (isVector(type, patterns))
    return op === "splat" && isNative(type, patterns) ? undefined : lowerShuffle(node, graph, patterns);
  if (op !== "shufflevector" && op !== "splat" && !touchesVectors(node, patterns)) return undefined;
  return packIntoScalars(
    type,
    byteOrigins(node, () => true),
    graph,
    patterns,
  );
}
