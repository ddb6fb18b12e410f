// What the cover decides for each node.

import { emptyList } from "../../../runtime/match/lists.ts";
import type { Node, NodeHome } from "../../../runtime/match/node.ts";
import type { InstructionSpec, RewriteRule } from "../../../runtime/match/types.ts";
import { integerType, withLanes } from "../../../runtime/match/value-type.ts";
import { roundUp } from "../../../runtime/round-up.ts";
import type { Graph } from "../graph/graph.ts";
import type { Unit } from "../machine/code.ts";
import type { Move } from "../patterns/tables.ts";
import type { InputSources } from "./inputs.ts";

export type PlanStep =
  | { readonly kind: "undef" | "sequence" }
  | BuiltinStep
  | { readonly kind: "parts"; readonly parts: readonly Node[] }
  | { readonly kind: "replace"; readonly by: Node }
  | { readonly kind: "move"; readonly move: Move }
  | InstructionStep;

/** For the operations that the emitter knows itself, such as a parameter or a call. */
export interface BuiltinStep {
  readonly kind: "builtin";
  readonly args: readonly Node[];
  readonly banks: readonly number[];
}

export interface InstructionStep {
  readonly kind: "instruction";
  readonly instruction: InstructionSpec;
  readonly args: readonly Node[];
  readonly rule: RewriteRule | undefined;
  /** The instruction's node, if other steps may take its outputs too. */
  readonly shared: Node | undefined;
  readonly output: number;
  /** For each input. */
  readonly banks: readonly number[];
}

export interface Plan {
  readonly step: PlanStep;
  /** The cost of what is not among the function's own nodes. */
  readonly local: number;
  /** The function's own nodes that it reads. */
  readonly leaves: readonly NodeLabel[];
  readonly total: number;
}

/** By bank. The entry after the last bank is for an effect that has no result. */
export type Plans = (Plan | undefined)[];

/** A node's value in a bank, or the outputs of its instruction, with where and for how long that serves. */
export interface Emitted {
  readonly bank: number;
  outputs: readonly (readonly Unit[])[];
  until: number;
  home: NodeHome;
  readonly earlier: Emitted | undefined;
}

/** What selection knows of a node. */
export class NodeLabel {
  /** A function that runs out of registers is covered again, with new labels. */
  readonly cover: object;
  readonly uses: number;
  /** Whether it is an operation of the function itself, and not one that a rule has built. */
  isOwn = false;
  plans: Plans | undefined = undefined;
  /** The cost of the cheapest plan. */
  least = 0;
  /** Whether each thread will need it, though it may be the same for all. */
  reachesThreads = false;
  /** How the operands that were asked can take it. */
  sources: InputSources | undefined = undefined;
  /** Of an instruction: whether its rule takes its first output, so that the others cost nothing. */
  hasFirstOutputUsed = false;
  /** Once the plans are chosen: a bit for each bank that it is needed in. */
  neededIn = 0;
  emitted: Emitted | undefined = undefined;
  /** Of a parameter: its registers. */
  units: readonly Unit[] | undefined = undefined;

  constructor(cover: object, uses: number) {
    this.cover = cover;
    this.uses = uses;
  }
}

export const NO_LEAVES: readonly NodeLabel[] = emptyList();

/** Costs are whole numbers, which need no allocation. This many make one of the description's. */
export const COST_UNIT = 1 << 14;
/** Breaks ties, in favour of fewer steps and fewer values to keep. */
export const SLIGHT = COST_UNIT / 1024;

export function beats(total: number, plan: Plan | undefined): boolean {
  return plan === undefined || total < plan.total;
}

/** What its user pays for one of the function's own nodes. A rule's negative cost is not passed on. */
export function shareOf({ uses, least }: NodeLabel): number {
  return uses > 1 ? SLIGHT : SLIGHT + Math.max(0, least);
}

export function sharesOf(leaves: readonly NodeLabel[]): number {
  let total = 0;
  for (let index = 0; index < leaves.length; index++) total += shareOf(leaves[index]);
  return total;
}

/** Gathers the leaves of an offer, each once. Only an offer that wins needs a list of its own. */
export class Leaves {
  shares = 0;
  private readonly labels = emptyList<NodeLabel>();
  private count = 0;

  clear(): void {
    this.shares = 0;
    this.count = 0;
  }

  add(label: NodeLabel): void {
    for (let index = 0; index < this.count; index++) if (this.labels[index] === label) return;
    this.labels[this.count++] = label;
    this.shares += shareOf(label);
  }

  list(): readonly NodeLabel[] {
    const { labels, count } = this;
    return count === 0
      ? NO_LEAVES
      : count === 1
        ? [labels[0]]
        : count === 2
          ? [labels[0], labels[1]]
          : labels.slice(0, count);
  }
}

export function namesRegisters(op: string): boolean {
  return (
    op === "imm" ||
    op === "concat" ||
    op === "extract" ||
    op === "bitcast" ||
    op === "anyext" ||
    op === "after" ||
    op === "undef"
  );
}

/** In registers, for a constant that is made a register at a time. */
const LONGEST_CONSTANT = 16;

/** The nodes whose registers, of this many bits each, hold a node as they are. `hasWords` if conditions are bits there. */
export function wholeRegisters(
  graph: Graph,
  { op, type, args, value }: Node,
  bits: number,
  hasWords: boolean,
): readonly Node[] | undefined {
  if (op === "imm") {
    const length = Math.ceil(type.bits / bits);
    if (length < 2 || length > LONGEST_CONSTANT) return undefined;
    const part = bits % type.laneBits === 0 ? withLanes(type, bits / type.laneBits) : integerType(bits);
    const parts: Node[] = [];
    while (parts.length < length) parts.push(graph.constant(part, value >> BigInt(parts.length * bits)));
    return parts;
  }
  if (args.length === 0 || (args[0].type.laneBits === 1 && !hasWords)) return undefined;
  if (op === "bitcast" || op === "after") return args;
  if (op === "anyext") return type.lanes === 1 && type.bits <= roundUp(args[0].type.bits, bits) ? args : undefined;
  if (op === "extract") return Number(args[1].value) % bits === 0 ? [args[0]] : undefined;
  if (op !== "concat") return undefined;
  for (let at = 0; at < args.length - 1; at++) if (args[at].type.bits % bits !== 0) return undefined;
  return args;
}
