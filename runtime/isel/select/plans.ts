// What the cover decides for each node.
import type { Graph } from "../graph/graph.ts";
import type { Node } from "../graph/node.ts";
import { integerType, withLanes } from "../graph/value-type.ts";
import type { Move } from "../tables.ts";

export type Step =
  | { readonly kind: "argument" | "undef" | "sequence" }
  | { readonly kind: "parts"; readonly parts: readonly Node[] }
  | { readonly kind: "replace"; readonly by: Node }
  | { readonly kind: "move"; readonly move: Move }
  /** `banks` has an entry for each input of `of`. */
  | { readonly kind: "instruction"; readonly of: Node; readonly output: number; readonly banks: readonly number[] };

export interface Plan {
  readonly step: Step;
  /** The cost of what is not among the function's own nodes. */
  readonly local: number;
  /** The function's own nodes that it reads. */
  readonly leaves: readonly Node[];
  readonly total: number;
}

/** By bank. The entry after the last bank is for an effect that has no result. */
export type Plans = (Plan | undefined)[];

/** In registers, for a constant that is made a register at a time. */
const LONGEST_CONSTANT = 16;

/** The nodes whose registers, of this many bits each, hold a node as they are. */
export function wholeRegisters(
  graph: Graph,
  { op, type, args, value }: Node,
  bits: number,
): readonly Node[] | undefined {
  if (op === "imm") {
    const length = Math.ceil(type.bits / bits);
    if (length < 2 || length > LONGEST_CONSTANT) return undefined;
    const part = bits % type.laneBits === 0 ? withLanes(type, bits / type.laneBits) : integerType(bits);
    return Array.from({ length }, (_, index) => graph.constant(part, value >> BigInt(index * bits)));
  }
  if (args.length === 0 || args[0].type.laneBits === 1) return undefined;
  if (op === "bitcast" || op === "after") return args;
  if (op === "anyext") return type.lanes === 1 && type.bits <= bits ? args : undefined;
  if (op === "extract") return Number(args[1].value) % bits === 0 ? [args[0]] : undefined;
  return op === "concat" && args.every((arg, at) => at === args.length - 1 || arg.type.bits % bits === 0)
    ? args
    : undefined;
}
