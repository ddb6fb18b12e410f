// Finds the cheapest way to compute each node into each bank of registers, from the leaves up.
// A node of the function is paid for by its user, or by none if it has several: it will be there anyway.
// Nodes that rules build are paid for by the rule.
import type { Graph } from "../graph/graph.ts";
import type { Node } from "../graph/node.ts";
import { transfersOf } from "../machine/moves.ts";
import type { Match, Patterns } from "../patterns.ts";
import { chooseInputs, IMMEDIATE } from "./inputs.ts";
import { type Plans, type Step, wholeRegisters } from "./plans.ts";

/** Breaks ties, in favour of fewer steps and fewer values to keep. */
const SLIGHT = 1 / 1024;
const NO_NODES: readonly Node[] = [];
const UNDER_WAY: Plans = [];

export class Cover {
  private readonly patterns: Patterns;
  private readonly graph: Graph;
  readonly noBank: number;

  constructor(patterns: Patterns, graph: Graph, nodes: readonly Node[]) {
    this.patterns = patterns;
    this.graph = graph;
    this.noBank = patterns.table.banks.length;
    for (const node of nodes) node.isOwn = node.op !== "imm" && node.op !== "undef" && node.op !== "text";
    for (const node of nodes) {
      if (node.pinned) graph.fence();
      if (node.isOwn) this.plansOf(node);
    }
  }

  /** A node that is being planned has no plans yet, so no plan depends on itself. */
  plansOf(node: Node): Plans {
    if (node.plans) return node.plans;
    node.plans = UNDER_WAY;
    const plans: Plans = [];
    for (let bank = 0; bank <= this.noBank; bank++) plans.push(undefined);
    if (node.op === "instruction") this.offerInstruction(plans, node, 0);
    else if (node.op === "output" && node.args[0].op === "instruction") {
      this.offerInstruction(plans, node.args[0], Number(node.args[1].value));
    } else {
      this.offerRegisters(plans, node);
      this.offerReplacements(plans, node);
    }
    if (node.instruction === undefined) this.offerMoves(plans, node);
    for (const plan of plans) if (plan && plan.total < node.least) node.least = plan.total;
    node.plans = plans;
    return plans;
  }

  /** What it costs a user to have a node in a bank, besides the function's own nodes. Infinite if it cannot be. */
  private localCost(node: Node, bank: number): number {
    const plan = this.plansOf(node)[bank];
    if (plan === undefined) return Infinity;
    const sharers = node.uses <= 1 || this.patterns.table.banks[bank]?.isFlag ? 1 : node.uses;
    if (!node.isOwn) return plan.local / sharers;
    // A flag is computed again for each user.
    return (plan.total - node.least) / sharers + (sharers < node.uses ? plan.local * (1 - 1 / node.uses) : 0);
  }

  /** As `localCost`, with the function's own nodes. */
  costIn(node: Node, bank: number): number {
    const local = this.localCost(node, bank);
    if (local === Infinity) return local;
    return local + (node.isOwn ? shareOf(node) : sharesOf(node.plans?.[bank]?.leaves ?? NO_NODES));
  }

  /** Offers a step that reads each of `parts` from one bank, or from its own. */
  private offer(
    plans: Plans,
    bank: number,
    step: Step,
    parts: readonly Node[],
    from: number | readonly number[],
    cost: number,
  ): void {
    let local = cost;
    const leaves: Node[] = [];
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index];
      const source = typeof from === "number" ? from : from[index];
      if (source === IMMEDIATE) continue;
      local += this.localCost(part, source);
      if (local === Infinity) return;
      if (part.isOwn) addOnce(leaves, part);
      else for (const leaf of part.plans?.[source]?.leaves ?? NO_NODES) addOnce(leaves, leaf);
    }
    keepCheaper(plans, bank, step, local, leaves);
  }

  private offerInstruction(plans: Plans, of: Node, output: number): void {
    const { instruction, args } = of;
    const choice = instruction && chooseInputs(instruction, args, this, this.patterns.table.banks);
    if (!instruction || !choice) return;
    const { banks, cost } = choice;
    const step: Step = { kind: "instruction", of, output, banks };
    // A later output comes with the first, which the rule has a use for too.
    const isByProduct = output > 0 && of.uses > 1;
    for (const { bank } of instruction.outputs[output]?.registers ?? [{ bank: this.noBank }]) {
      this.offer(plans, bank, step, isByProduct ? NO_NODES : args, banks, isByProduct ? 0 : instruction.cost + cost);
    }
  }

  /** The operations that only name registers. */
  private offerRegisters(plans: Plans, node: Node): void {
    const { op } = node;
    const { banks } = this.patterns.table;
    if (op === "argument") keepCheaper(plans, (node.data as { bank: number }).bank, { kind: op }, 0, NO_NODES);
    if (op === "sequence") this.offer(plans, this.noBank, { kind: op }, node.args, this.noBank, 0);
    for (let bank = 0; bank < banks.length && node.type.laneBits !== 1; bank++) {
      if (banks[bank].isFlag) continue;
      if (op === "undef") keepCheaper(plans, bank, { kind: op }, 0, NO_NODES);
      const parts = wholeRegisters(this.graph, node, banks[bank].bits);
      if (parts) this.offer(plans, bank, { kind: "parts", parts }, parts, bank, 0);
    }
  }

  private offerReplacements(plans: Plans, node: Node): void {
    const { graph, patterns } = this;
    for (const match of patterns.candidates("select", node)) {
      if (!this.canWin(plans, match) || !patterns.holds(match, graph)) continue;
      graph.start = node.start;
      graph.rule = match.rule;
      const bound = match.slots.length;
      const by = patterns.resultOf(match, graph);
      for (let slot = bound; slot < match.slots.length; slot++)
        if (match.slots[slot]?.instruction) markShared(by, match.slots[slot]);
      this.offerReplacement(plans, by, match.rule.cost);
    }
    graph.start = node.start;
    graph.rule = undefined;
    const lowered = patterns.table.hooks?.lower?.(node, graph, patterns);
    if (lowered) this.offerReplacement(plans, lowered, 0);
  }

  /** False if the least that a rule could cost is no better than a plan that there is, or its bank is out of reach. */
  private canWin(plans: Plans, { rule, root, slots }: Match): boolean {
    const { cost, bank, operands } = this.patterns.outlineOf(rule);
    if (bank === undefined) return true;
    if (root.divergent && root.type.laneBits > 1 && !root.pinned && !this.patterns.table.banks[bank].perThread)
      return false;
    let least = cost + SLIGHT;
    for (let index = 0; index < operands.length; index++) {
      const operand = slots[operands[index]];
      const isRepeated = index > 0 && operands.findIndex((slot) => slots[slot] === operand) < index;
      if (operand.isOwn && !isRepeated) least += shareOf(operand);
    }
    return least < (plans[bank]?.total ?? Infinity) - SLIGHT / 2;
  }

  private offerReplacement(plans: Plans, by: Node, cost: number): void {
    const ways = this.plansOf(by);
    for (let bank = 0; bank < ways.length; bank++) {
      const leaves = by.isOwn ? [by] : ways[bank]?.leaves;
      if (ways[bank] && leaves)
        keepCheaper(plans, bank, { kind: "replace", by }, this.localCost(by, bank) + cost + SLIGHT, leaves);
    }
  }

  private offerMoves(plans: Plans, node: Node): void {
    // Twice for a condition, as one move may follow another.
    for (let round = 0; round < (node.type.laneBits === 1 ? 2 : 1); round++) {
      for (const { step, cost, ifUniform } of transfersOf(this.patterns, node.type)) {
        const source = plans[step.move.from];
        if (source && !(ifUniform && node.divergent))
          keepCheaper(plans, step.move.to, step, source.local + cost + SLIGHT, source.leaves);
      }
    }
  }
}

function shareOf({ uses, least }: Node): number {
  return uses > 1 ? SLIGHT : SLIGHT + least;
}

function sharesOf(leaves: readonly Node[]): number {
  let total = 0;
  for (const leaf of leaves) total += shareOf(leaf);
  return total;
}

function addOnce(nodes: Node[], node: Node): void {
  if (!nodes.includes(node)) nodes.push(node);
}

function keepCheaper(plans: Plans, bank: number, step: Step, local: number, leaves: readonly Node[]): void {
  const total = local + sharesOf(leaves);
  if (total < (plans[bank]?.total ?? Infinity) - SLIGHT / 64) plans[bank] = { step, local, leaves, total };
}

/** Notes that a rule's result takes the first output of a named instruction, besides any other. */
function markShared(result: Node, kept: Node): void {
  if (result.op === "output" || result.id <= kept.id) return;
  if (result.args.includes(kept)) kept.uses = 1 + SLIGHT;
  for (const arg of result.args) markShared(arg, kept);
}
