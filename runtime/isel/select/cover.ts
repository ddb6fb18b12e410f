// Finds the cheapest way to compute each node into each bank of registers, from the leaves up.
// A node of the function is paid for once, in shares, by its users. Nodes that rules build are paid for by the rule.
import type { Graph } from "../graph/graph.ts";
import type { Node } from "../graph/node.ts";
import { integerType, withLanes } from "../graph/value-type.ts";
import { findMove, moveLength } from "../machine/moves.ts";
import type { Patterns } from "../patterns.ts";
import type { Move } from "../tables.ts";
import { chooseInputs, IMMEDIATE } from "./inputs.ts";

interface Price {
  /** The cost of what is not among the function's own nodes. */
  readonly local: number;
  /** The function's own nodes that it reads. */
  readonly leaves: readonly Node[];
}

type Step =
  | { readonly kind: "argument" | "undef" | "sequence" }
  | { readonly kind: "parts"; readonly parts: readonly Node[] }
  | { readonly kind: "replace"; readonly by: Node }
  | { readonly kind: "move"; readonly move: Move }
  /** `banks` has an entry for each input of `of`. */
  | { readonly kind: "instruction"; readonly of: Node; readonly output: number; readonly banks: readonly number[] };

export type Plan = Step & Price & { readonly total: number };
/** By bank. The entry after the last bank is for an effect that has no result. */
type Plans = (Plan | undefined)[];

/** Breaks ties, in favour of fewer steps and fewer values to keep. */
const SLIGHT = 1 / 1024;
/** In registers, for a constant that is made a register at a time. */
const LONGEST_CONSTANT = 16;
const FREE: Price = { local: 0, leaves: [] };

export class Cover {
  private readonly patterns: Patterns;
  private readonly graph: Graph;
  private readonly own: ReadonlySet<Node>;
  /** Nodes that are computed whatever else is chosen. */
  private readonly given: ReadonlySet<Node>;
  private readonly plans = new Map<Node, Plans>();
  private readonly least = new Map<Node, number>();
  readonly noBank: number;

  constructor(patterns: Patterns, graph: Graph, nodes: readonly Node[], given: ReadonlySet<Node>) {
    this.patterns = patterns;
    this.graph = graph;
    this.given = given;
    this.own = new Set(nodes.filter(({ op }) => op !== "imm" && op !== "undef" && op !== "text"));
    this.noBank = patterns.table.banks.length;
    for (const node of this.own) {
      if (node.pinned) graph.fence();
      this.plansOf(node);
    }
  }

  isOwn(node: Node): boolean {
    return this.own.has(node);
  }

  /** A node that is being planned has no plans yet, so no plan depends on itself. */
  plansOf(node: Node): Plans {
    const known = this.plans.get(node);
    if (known) return known;
    this.plans.set(node, []);
    const plans: Plans = [];
    const offer = (bank: number, step: Step, parts: readonly (Price | undefined)[], cost: number): void => {
      const price = combine(parts, cost);
      if (price === undefined) return;
      const total = this.totalOf(price);
      if (total < (plans[bank]?.total ?? Infinity) - SLIGHT / 64) plans[bank] = { ...step, ...price, total };
    };
    if (node.op === "instruction") this.offerInstruction(node, 0, offer);
    else if (node.op === "output" && node.args[0].op === "instruction") {
      this.offerInstruction(node.args[0], Number(node.args[1].value), offer);
    } else {
      this.offerRegisters(node, offer);
      this.offerReplacements(node, offer);
    }
    if (this.own.has(node) || node.instruction === undefined) this.offerMoves(node, plans, offer);
    this.plans.set(node, plans);
    this.least.set(node, Math.min(...plans.flatMap((plan) => plan?.total ?? [])));
    return plans;
  }

  /** What it costs a user to have a node in a bank. */
  priceIn(node: Node, bank: number): Price | undefined {
    const plan = this.plansOf(node)[bank];
    if (plan === undefined) return undefined;
    const sharers = this.patterns.table.banks[bank]?.isFlag ? 1 : Math.max(node.uses, 1);
    if (!this.own.has(node)) return sharers === 1 ? plan : { local: plan.local / sharers, leaves: plan.leaves };
    // A flag is computed again for each user.
    const again = sharers < node.uses ? plan.local * (1 - 1 / node.uses) : 0;
    return { local: (plan.total - (this.least.get(node) ?? 0)) / sharers + again, leaves: [node] };
  }

  totalOf({ local, leaves }: Price): number {
    let total = local;
    for (const leaf of leaves) total += SLIGHT + (this.given.has(leaf) ? 0 : (this.least.get(leaf) ?? 0) / leaf.uses);
    return total;
  }

  private offerInstruction(of: Node, output: number, offer: Offer): void {
    const { instruction, args } = of;
    const choice = instruction && chooseInputs(instruction, args, this, this.patterns.table.banks);
    if (!instruction || !choice) return;
    const { banks, cost } = choice;
    const prices = args.map((arg, index) => (banks[index] === IMMEDIATE ? FREE : this.priceIn(arg, banks[index])));
    const step: Step = { kind: "instruction", of, output, banks };
    // A later output comes with the first, which the rule has a use for too.
    const isByProduct = output > 0 && of.uses > 1;
    for (const { bank } of instruction.outputs[output]?.registers ?? [{ bank: this.noBank }]) {
      offer(bank, step, isByProduct ? [] : prices, isByProduct ? 0 : instruction.cost + cost);
    }
  }

  /** The operations that only name registers. */
  private offerRegisters(node: Node, offer: Offer): void {
    if (node.op === "argument") offer((node.data as { bank: number }).bank, { kind: "argument" }, [], 0);
    if (node.op === "sequence") {
      const prices = node.args.map((effect) => this.priceIn(effect, this.noBank));
      offer(this.noBank, { kind: "sequence" }, prices, 0);
    }
    this.patterns.table.banks.forEach(({ bits, isFlag }, bank) => {
      if (isFlag || node.type.laneBits === 1) return;
      if (node.op === "undef") offer(bank, { kind: "undef" }, [], 0);
      const parts = wholeRegisters(this.graph, node, bits);
      if (parts)
        offer(
          bank,
          { kind: "parts", parts },
          parts.map((part) => this.priceIn(part, bank)),
          0,
        );
    });
  }

  private offerReplacements(node: Node, offer: Offer): void {
    const { graph, patterns } = this;
    const replace = (by: Node, cost: number): void => {
      for (let bank = 0; bank <= this.noBank; bank++) {
        offer(bank, { kind: "replace", by }, [this.priceIn(by, bank)], cost + SLIGHT);
      }
    };
    for (const match of patterns.candidates("select", node)) {
      if (!patterns.holds(match, graph)) continue;
      graph.start = node.start;
      graph.rule = match.rule;
      const bound = match.slots.length;
      const by = patterns.build(match.rule.result, match, graph);
      for (const kept of match.slots.slice(bound)) if (kept?.instruction) kept.uses = 1;
      for (const kept of match.slots.slice(bound)) if (kept?.instruction) markShared(by, kept);
      replace(by, match.rule.cost);
    }
    graph.start = node.start;
    graph.rule = undefined;
    const lowered = patterns.table.hooks?.lower?.(node, graph, patterns);
    if (lowered) replace(lowered, 0);
  }

  private offerMoves(node: Node, plans: Plans, offer: Offer): void {
    const { banks } = this.patterns.table;
    // Twice, as one move may follow another.
    for (let step = 0; step < (node.type.laneBits === 1 ? 2 : 1); step++) {
      for (const { from, to } of this.patterns.processor.moves) {
        const source = plans[from];
        if (from === to || source === undefined) continue;
        if (node.divergent && banks[from].perThread && !banks[to].perThread) continue;
        const move = findMove(this.patterns, from, to, node.type);
        if (move === undefined || (move.ifUniform && node.divergent)) continue;
        const count = Math.ceil(node.type.bits / banks[to].bits / moveLength(this.patterns, move));
        offer(to, { kind: "move", move }, [source], count * this.patterns.instruction(move.instruction).cost + SLIGHT);
      }
    }
  }
}

type Offer = (bank: number, step: Step, parts: readonly (Price | undefined)[], cost: number) => void;

/** Notes that a rule's result takes the first output of a named instruction, besides any other. */
function markShared(result: Node, kept: Node): void {
  if (result.op === "output" || result.id <= kept.id) return;
  if (result.args.includes(kept)) kept.uses = 1 + SLIGHT;
  for (const arg of result.args) markShared(arg, kept);
}

function combine(parts: readonly (Price | undefined)[], cost: number): Price | undefined {
  let local = cost;
  let leaves = FREE.leaves;
  for (const part of parts) {
    if (part === undefined) return undefined;
    local += part.local;
    if (leaves.length === 0) leaves = part.leaves;
    else for (const leaf of part.leaves) if (!leaves.includes(leaf)) leaves = [...leaves, leaf];
  }
  return { local, leaves };
}

/** The arguments whose registers, of this many bits each, hold a node as they are. */
function wholeRegisters(graph: Graph, node: Node, bits: number): readonly Node[] | undefined {
  const { op, type, args } = node;
  if (op === "imm") {
    const length = Math.ceil(type.bits / bits);
    if (length < 2 || length > LONGEST_CONSTANT) return undefined;
    const part = bits % type.laneBits === 0 ? withLanes(type, bits / type.laneBits) : integerType(bits);
    return Array.from({ length }, (_, index) => graph.constant(part, node.value >> BigInt(index * bits)));
  }
  if (args.some((arg) => arg.type.laneBits === 1)) return undefined;
  const isWhole = (size: number): boolean => size % bits === 0;
  if (op === "bitcast" || op === "after") return args;
  if (op === "anyext") return type.lanes === 1 && type.bits <= bits ? args : undefined;
  if (op === "extract") return isWhole(Number(args[1].value)) ? args.slice(0, 1) : undefined;
  return op === "concat" && args.slice(0, -1).every((arg) => isWhole(arg.type.bits)) ? args : undefined;
}
