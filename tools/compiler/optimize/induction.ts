// A loop's induction variables, and values as sums of those and of what does not change in the loop.
import type { Node } from "../../../runtime/match/node.ts";
import type { BasicBlock, FlowEdge, NaturalLoop } from "../ssa/blocks.ts";

/** Each node times its factor, and a constant, in the arithmetic of one type. */
export class LinearSum {
  readonly factors = new Map<Node, bigint>();
  constant = 0n;
}

/** Bounds the time that one value takes. */
const MOST_STEPS = 24;

/** A loop that has a preheader and one edge back. */
export class Induction {
  readonly loop: NaturalLoop;
  readonly entry: FlowEdge;
  readonly back: FlowEdge;
  /** What each trip adds to an induction variable. */
  readonly strides = new Map<Node, LinearSum>();
  private steps = 0;

  constructor(loop: NaturalLoop, entry: FlowEdge, back: FlowEdge) {
    this.loop = loop;
    this.entry = entry;
    this.back = back;
    const found = loop.header.parameters.map((parameter, at) => {
      const next = new LinearSum();
      this.steps = 0;
      const isLinear = this.add(next, back.args[at], 1n, (node) => node === parameter);
      return isLinear && next.factors.get(parameter) === 1n && next.factors.delete(parameter) ? next : undefined;
    });
    for (const [at, stride] of found.entries()) if (stride) this.strides.set(loop.header.parameters[at], stride);
  }

  /** Undefined if the value changes in some other way. */
  sumOf(value: Node): LinearSum | undefined {
    const sum = new LinearSum();
    this.steps = 0;
    return this.add(sum, value, 1n, (node) => this.strides.has(node)) ? sum : undefined;
  }

  firstValueOf(variable: Node): Node {
    return this.entry.args[this.loop.header.parameters.indexOf(variable)];
  }

  /** Constants and symbols belong to no block. */
  isInvariant({ op, home }: Node): boolean {
    return op === "imm" || op === "symbol" || !this.loop.has(home as BasicBlock);
  }

  private add(sum: LinearSum, node: Node, factor: bigint, isVariable: (node: Node) => boolean): boolean {
    const { op, type, args } = node;
    const [left, right] = args;
    if (++this.steps > MOST_STEPS || type.lanes > 1) return false;
    const isOffset = op === "add" && right.op === "imm";
    if (op === "imm") sum.constant = BigInt.asIntN(type.bits, sum.constant + factor * node.value);
    else if (!isOffset && (this.isInvariant(node) || isVariable(node)))
      sum.factors.set(node, BigInt.asIntN(type.bits, (sum.factors.get(node) ?? 0n) + factor));
    else if (op === "add" || op === "sub" || (op === "or" && node.data === "nuw"))
      return (
        this.add(sum, left, factor, isVariable) && this.add(sum, right, op === "sub" ? -factor : factor, isVariable)
      );
    else if (op === "mul" && right.op === "imm") return this.add(sum, left, factor * right.value, isVariable);
    else if (op === "shl" && right.op === "imm" && right.value < type.bits)
      return this.add(sum, left, factor << right.value, isVariable);
    else return false;
    return true;
  }
}
