// Follows each bit of a value back through the operations that only move bits.
import type { Node } from "tdgen/runtime/isel";

/** Undefined where any value will do. */
export type ByteOrigin = { readonly node: Node; readonly byte: number } | undefined;
export type BitOrigin = { readonly node: Node; readonly bit: number } | undefined;

const isInBytes = ({ type }: Node): boolean => type.laneBits > 0 && type.laneBits % 8 === 0;

export function movesBits({ op }: Node): boolean {
  return op === "extract" || op === "concat" || op === "bitcast" || op === "shufflevector" || op === "splat";
}

export function movesBytes(node: Node): boolean {
  const { op, args } = node;
  if (op === "extract") return node.type.laneBits > 1 && isInBytes(args[0]) && args[1].value % 8n === 0n;
  return movesBits(node) && isInBytes(node) && args.every(isInBytes);
}

/** It looks through the root, and through any other node that `passes` allows. All must move bits. */
export function bitOrigin(root: Node, at: number, passes: (node: Node) => boolean): BitOrigin {
  let node = root;
  let bit = at;
  do {
    const { op, args, type } = node;
    if (op === "extract") bit += Number(args[1].value);
    else if (op === "splat") bit %= type.laneBits;
    else if (op === "shufflevector") {
      const lane = (node.data as readonly number[])[Math.floor(bit / type.laneBits)];
      if (lane < 0) return undefined;
      bit = lane * type.laneBits + (bit % type.laneBits);
    }
    let index = 0;
    for (; bit >= args[index].type.bits; index++) bit -= args[index].type.bits;
    node = args[index];
  } while (passes(node));
  return node.op === "undef" ? undefined : { node, bit };
}

/** The root moves bytes. Of the other shuffles, it looks through those that `opens` allows. */
export function byteOrigins(root: Node, opens: (shuffle: Node) => boolean): ByteOrigin[] {
  const passes = (node: Node): boolean => movesBytes(node) && (node.op !== "shufflevector" || opens(node));
  return Array.from({ length: Math.ceil(root.type.bits / 8) }, (_, at) => {
    const origin = bitOrigin(root, 8 * at, passes);
    return origin && { node: origin.node, byte: origin.bit / 8 };
  });
}
