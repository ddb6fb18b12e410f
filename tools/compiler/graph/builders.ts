// Builders of plain trees: they fold constants, and share nothing.

import { NO_NODES, Node, type NodeBuilder } from "../../../runtime/match/node.ts";
import { UNTYPED } from "../../../runtime/match/value-type.ts";
import { inferBits } from "./known-bits.ts";
import { foldConstants } from "./operators.ts";

export const treeBuilder: NodeBuilder = {
  make(op, type, args, data) {
    const foldable = type.bits > 0 && args.length > 0 && args.every((arg) => arg.op === "imm");
    const value = foldable ? foldConstants(op, type, args) : undefined;
    return value === undefined ? new Node(op, type, args, 0n, data) : treeBuilder.constant(type, value);
  },
  constant: (type, value) => new Node("imm", type, NO_NODES, type.bits === 0 ? value : value & type.mask),
  text: (text) => new Node("text", UNTYPED, NO_NODES, 0n, text),
  instruction: (instruction, type, args) => Object.assign(new Node("instruction", type, args), { instruction }),
};

/** For guards: what known bits settle becomes a constant too. */
export const factBuilder: NodeBuilder = {
  make(op, type, args, data) {
    const value = foldConstants(op, type, args);
    if (value !== undefined) return factBuilder.constant(type, value);
    const node = withKnownBits(new Node(op, type, args, 0n, data));
    return node.isWhollyKnown ? factBuilder.constant(type, node.ones) : node;
  },
  constant: (type, value) => withKnownBits(treeBuilder.constant(type, value)),
  text: treeBuilder.text,
  instruction: treeBuilder.instruction,
};

function withKnownBits(node: Node): Node {
  inferBits(node);
  return node;
}
