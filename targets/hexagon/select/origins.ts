// Follows each byte of a value back through the operations that only move bytes.
import type { Node } from "tdgen/runtime/isel";

/** Undefined where any value will do. */
export type ByteOrigin = { readonly node: Node; readonly byte: number } | undefined;

const isInBytes = ({ type }: Node): boolean => type.laneBits > 0 && type.laneBits % 8 === 0;

export function movesBytes(node: Node): boolean {
  const { op, args } = node;
  if (op === "extract") return isInBytes(node) && isInBytes(args[0]) && args[1].value % 8n === 0n;
  return (op === "shufflevector" || op === "concat" || op === "bitcast") && isInBytes(node) && args.every(isInBytes);
}

/** It looks through the root, which moves bytes, and through any other shuffle that `opens` allows. */
export function originOf(root: Node, at: number, opens: (shuffle: Node) => boolean): ByteOrigin {
  let node = root;
  let byte = at;
  while (node === root || (movesBytes(node) && (node.op !== "shufflevector" || opens(node)))) {
    const { op, args, type } = node;
    if (op === "extract") byte += Number(args[1].value) / 8;
    if (op === "shufflevector") {
      const size = type.laneBits / 8;
      const lane = (node.data as readonly number[])[Math.floor(byte / size)];
      if (lane < 0) return undefined;
      byte = lane * size + (byte % size);
    }
    let index = 0;
    for (; byte >= args[index].type.bits / 8; index++) byte -= args[index].type.bits / 8;
    node = args[index];
  }
  return node.op === "undef" ? undefined : { node, byte };
}
