// Finds the cheapest way to compute each node into each bank of registers, from the leaves up.
// A node of the function is paid for by its user, or by none if it has several: it will be there anyway.
// Nodes that rules build are paid for by the rule.

import { blankList, emptyList } from "../../../runtime/match/lists.ts";
import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { I1, integerType, type ValueType } from "../../../runtime/match/value-type.ts";
import type { Graph } from "../graph/graph.ts";
import { isConstant } from "../graph/symbols.ts";
import { Transfers } from "../machine/moves.ts";
import type { CompiledRule } from "../patterns/compiled-rule.ts";
import { foldSigns, hasSignOperation, isSignOperation } from "../patterns/modifiers.ts";
import type { Match, Patterns, Stage } from "../patterns/patterns.ts";
import type { Bank } from "../patterns/tables.ts";
import { type BuiltinOperation, builtinOf } from "./builtins.ts";
import { IMMEDIATE, InputChooser } from "./inputs.ts";
import {
  beats,
  COST_UNIT,
  Leaves,
  NO_LEAVES,
  NodeLabel,
  namesRegisters,
  type Plan,
  type PlanStep,
  type Plans,
  SLIGHT,
  shareOf,
  sharesOf,
  wholeRegisters,
} from "./plans.ts";

const UNDER_WAY: Plans = emptyList();

export class Cover {
  readonly banks: readonly Bank[];
  readonly patterns: Patterns;
  readonly graph: Graph;
  private readonly select: Stage;
  private readonly transfers: Transfers;
  private readonly inputs = new InputChooser(this);
  private readonly leaves = new Leaves();
  private readonly noPlans: Plans;
  private readonly noResult: readonly { readonly bank: number }[];

  /** `perThread` are the results that each thread returns. */
  constructor(patterns: Patterns, graph: Graph, nodes: readonly Node[], perThread: readonly Node[]) {
    this.patterns = patterns;
    this.graph = graph;
    this.select = patterns.stage("select");
    this.banks = patterns.table.banks;
    this.transfers = Transfers.of(patterns);
    this.noPlans = blankList(this.banks.length + 1);
    this.noResult = [{ bank: this.banks.length }];
    for (const node of perThread) this.labelOf(node).reachesThreads = true;
    for (let at = nodes.length - 1; at >= 0; at--) {
      const node = nodes[at];
      const { op, args } = node;
      const label = this.labelOf(node);
      label.isOwn = !isConstant(node) && op !== "undef" && op !== "text" && op !== "register";
      label.reachesThreads ||= node.divergent;
      if (node.divergent || (label.reachesThreads && namesRegisters(op)))
        for (let index = 0; index < args.length; index++) this.labelOf(args[index]).reachesThreads = true;
    }
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at];
      if (node.pinned) graph.fence();
      graph.home = node.home;
      if (this.labelOf(node).isOwn) this.plansOf(node);
    }
  }

  labelOf(node: Node): NodeLabel {
    const label = node.note as NodeLabel | undefined;
    if (label?.cover === this) return label;
    node.note = new NodeLabel(this, node.uses);
    return node.note as NodeLabel;
  }

  plansOf(node: Node): Plans {
    const label = this.labelOf(node);
    return label.plans ?? this.plan(node, label);
  }

  isPlanning({ plans }: NodeLabel): boolean {
    return plans === UNDER_WAY;
  }

  /** What it costs a user to have a node in a bank. Undefined if it cannot be there. */
  costIn(node: Node, bank: number): number | undefined {
    const label = this.labelOf(node);
    const plan = (label.plans ?? this.plan(node, label))[bank];
    return plan && this.localCost(label, bank) + (label.isOwn ? shareOf(label) : sharesOf(plan.leaves));
  }

  /** A node that is being planned has no plans yet, so no plan depends on itself. */
  private plan(node: Node, label: NodeLabel): Plans {
    label.plans = UNDER_WAY;
    const plans = this.noPlans.slice();
    if (node.op === "instruction") this.offerOutput(plans, node, 0);
    else if (node.op === "output" && node.args[0].op === "instruction") {
      this.offerOutput(plans, node.args[0], Number(node.args[1].value));
    } else {
      this.offerRegisters(plans, node);
      this.offerReplacements(plans, node);
    }
    if (node.instruction === undefined) this.offerMoves(plans, node);
    let least: number | undefined;
    for (let bank = 0; bank < plans.length; bank++) {
      const plan = plans[bank];
      if (plan && (least === undefined || plan.total < least)) least = plan.total;
    }
    label.least = least ?? 0;
    label.plans = plans;
    return plans;
  }

  /** As `costIn`, without the function's own nodes, for a bank that has a plan. */
  private localCost({ plans, uses, isOwn, least }: NodeLabel, bank: number): number {
    const { local, total } = (plans as Plans)[bank] as Plan;
    const cost = isOwn ? total - least : local;
    if (uses <= 1) return cost;
    if (bank === this.banks.length || !this.banks[bank].isFlag) return divide(cost, uses);
    // A flag is computed again for each user.
    return isOwn ? cost + local - divide(local, uses) : cost;
  }

  /** The cost of reading each of `parts`, which are planned, from one bank or from its own. It sets `leaves`. */
  private costOfParts(parts: readonly Node[], from: number | readonly number[]): number {
    const { leaves } = this;
    leaves.clear();
    let local = 0;
    for (let index = 0; index < parts.length; index++) {
      const bank = typeof from === "number" ? from : from[index];
      if (bank === IMMEDIATE) continue;
      const part = this.labelOf(parts[index]);
      const plan = (part.plans as Plans)[bank] as Plan;
      local += this.localCost(part, bank);
      if (part.isOwn) leaves.add(part);
      else for (let at = 0; at < plan.leaves.length; at++) leaves.add(plan.leaves[at]);
    }
    return local;
  }

  private offerParts(plans: Plans, bank: number, step: PlanStep, parts: readonly Node[]): void {
    for (let index = 0; index < parts.length; index++) if (!this.plansOf(parts[index])[bank]) return;
    const local = this.costOfParts(parts, bank);
    keepCheaper(plans, bank, step, local, this.leaves.list());
  }

  private offerOutput(plans: Plans, of: Node, output: number): void {
    this.offerInstruction(plans, of.instruction as InstructionSpec, of.args, output, of, 0);
  }

  /** `of` is the instruction's node, or else the node that it would compute. */
  private offerInstruction(
    plans: Plans,
    plain: InstructionSpec,
    given: readonly Node[],
    output: number,
    of: Node,
    surcharge: number,
  ): void {
    let instruction = plain;
    let args = given;
    if (hasSignOperation(given)) ({ instruction, args } = foldSigns(plain, given));
    const { rule } = of.instruction ? of : this.graph;
    if (!this.inputs.choose(instruction, args)) return;
    // A later output comes with the first, which the rule has a use for too.
    const isByProduct = output > 0 && this.labelOf(of).hasFirstOutputUsed;
    const ofInputs = this.costOfParts(isByProduct ? NO_NODES : args, this.inputs.banks);
    const local = isByProduct ? 0 : ofInputs + instruction.cost * COST_UNIT + this.inputs.literalCost + surcharge;
    const total = local + this.leaves.shares;
    const results = output < instruction.outputs.length ? instruction.outputs[output].registers : this.noResult;
    for (let index = 0; index < results.length; index++) {
      const { bank } = results[index];
      if (!beats(total, plans[bank])) continue;
      const leaves = this.leaves.list();
      const banks = this.inputs.banksChosen();
      const shared = of.instruction ? of : undefined;
      const step: PlanStep = { kind: "instruction", instruction, args, rule, shared, output, banks };
      plans[bank] = { step, local, leaves, total };
    }
  }

  /** The operations that only name registers. */
  private offerRegisters(plans: Plans, node: Node): void {
    const { op } = node;
    const { banks } = this;
    const builtin = builtinOf(this.patterns, this.graph, node);
    if (builtin) this.offerBuiltin(plans, builtin);
    if (op === "sequence") this.offerParts(plans, banks.length, { kind: op }, node.args);
    const { wordBits } = this.patterns.table;
    const isBoolean = (op === "zext" || op === "anyext") && node.args[0].type === I1;
    if (!isBoolean && !namesRegisters(op)) return;
    const isBits = node.type !== I1 && node.args.at(0)?.type !== I1 && !this.isCondition(node);
    for (let bank = 0; bank < banks.length; bank++) {
      const { isFlag, holdsBooleans, bits, types, holdsOnlyTypes } = banks[bank];
      if (holdsOnlyTypes && !types.includes(node.type.name)) continue;
      if (isBoolean && holdsBooleans && node.type.bits <= bits)
        this.offerParts(plans, bank, { kind: "parts", parts: node.args }, node.args);
      const hasWords = bits === wordBits && isBits;
      if (isFlag || isBoolean || (node.type.laneBits === 1 && !hasWords && op !== "undef")) continue;
      if (op === "undef" && (node.type.laneBits > 1 || hasWords || types.includes(node.type.name)))
        keepCheaper(plans, bank, { kind: op }, 0, NO_LEAVES);
      const parts = wholeRegisters(this.graph, node, bits, hasWords);
      if (parts) this.offerParts(plans, bank, { kind: "parts", parts }, parts);
    }
  }

  /** Whether it is made of conditions that have a bank of their own. */
  private isCondition({ type, args }: Node): boolean {
    const held = type.laneBits === 1 || args.length === 0 ? type : args[0].type;
    return held.laneBits === 1 && hasBank(this.banks, held);
  }

  private offerBuiltin(plans: Plans, { bank, args, banks, cost }: BuiltinOperation): void {
    for (let index = 0; index < args.length; index++)
      if (banks[index] !== IMMEDIATE && !this.plansOf(args[index])[banks[index]]) return;
    const local = this.costOfParts(args, banks) + cost * COST_UNIT;
    keepCheaper(plans, bank, { kind: "builtin", args, banks }, local, this.leaves.list());
  }

  private offerReplacements(plans: Plans, node: Node): void {
    const { graph, patterns } = this;
    for (let match = patterns.firstCandidate(this.select, node); match; match = match.next) {
      const { compiled } = match;
      if (!this.canWin(plans, compiled, match) || (compiled.guards.length > 0 && !patterns.holds(match, graph)))
        continue;
      graph.start = node.start;
      graph.rule = match.rule;
      const surcharge = compiled.surcharge * COST_UNIT + SLIGHT;
      // The outputs of a call, which has no type, share its instruction through a node.
      if (compiled.instruction && node.type.bits > 0) {
        const args = compiled.buildArgs(match.slots, graph, node);
        this.offerInstruction(plans, compiled.instruction, args, 0, node, surcharge);
        continue;
      }
      const bound = match.slots.length;
      const by = patterns.resultOf(match, graph);
      for (let slot = bound; slot < match.slots.length; slot++)
        if (match.slots[slot]?.instruction) this.markShared(by, match.slots[slot]);
      // A call's own result is its return address, which is no value of the function.
      const links = node.op === "call" ? (by.instruction?.outputs.length ?? 0) : 0;
      const effect = links > 0 ? graph.make("output", node.type, [by, graph.word(links)]) : by;
      this.offerReplacement(plans, effect, surcharge);
    }
    graph.start = node.start;
    graph.rule = undefined;
    const lowered = patterns.table.hooks?.lower?.(node, graph, patterns);
    if (lowered) this.offerReplacement(plans, lowered, SLIGHT);
    // A constant of a type that has no pattern is a word with the same low bits.
    const { wordBits } = patterns.table;
    const { op, type, value } = node;
    if (
      (op === "imm" || op === "undef") &&
      type.bits > 0 &&
      type.bits <= wordBits &&
      type !== integerType(wordBits) &&
      !plans.some(Boolean)
    ) {
      const word = graph.constant(integerType(wordBits), type === I1 ? value : node.signed);
      const isWord = type !== I1 || this.banks.some(({ holdsBooleans }) => holdsBooleans);
      if (isWord) this.offerReplacement(plans, word, SLIGHT);
    }
  }

  /** False if the least that a rule could cost is no better than a plan that there is, or its bank is out of reach. */
  private canWin(plans: Plans, { cost, bank, operands }: CompiledRule, { root, slots }: Match): boolean {
    if (bank === undefined) return true;
    if (root.divergent && root.type.laneBits > 1 && !root.pinned && !this.banks[bank].perThread) return false;
    const { isOwn, reachesThreads } = this.labelOf(root);
    const best = plans[bank] ?? (isOwn && !reachesThreads ? this.sharedPlan(plans, bank) : undefined);
    if (best === undefined) return true;
    let least = cost * COST_UNIT + SLIGHT;
    for (let index = 0; index < operands.length; index++) {
      const operand = slots[operands[index]];
      let first = 0;
      while (slots[operands[first]] !== operand) first++;
      const label = this.labelOf(operand);
      if (label.isOwn && first === index && !isSignOperation(operand)) least += shareOf(label);
    }
    return beats(least, best);
  }

  /** What no thread needs is computed for each thread only where that is cheaper than computing it once. */
  private sharedPlan(plans: Plans, bank: number): Plan | undefined {
    const { banks } = this;
    for (let other = 0; other < banks.length && banks[bank].perThread; other++)
      if (plans[other] && !banks[other].perThread) return plans[other];
    return undefined;
  }

  private offerReplacement(plans: Plans, by: Node, surcharge: number): void {
    const ways = this.plansOf(by);
    const label = this.labelOf(by);
    for (let bank = 0; bank < ways.length; bank++) {
      const way = ways[bank];
      if (way === undefined) continue;
      const local = this.localCost(label, bank) + surcharge;
      keepCheaper(plans, bank, { kind: "replace", by }, local, label.isOwn ? [label] : way.leaves);
    }
  }

  private offerMoves(plans: Plans, node: Node): void {
    const transfers = this.transfers.for(node.type);
    // Twice for a condition, as one move may follow another.
    for (let round = 0; round < (node.type.laneBits === 1 ? 2 : 1); round++) {
      for (let index = 0; index < transfers.length; index++) {
        const { step, cost, ifUniform } = transfers[index];
        const source = plans[step.move.from];
        if (source && !(ifUniform && node.divergent))
          keepCheaper(plans, step.move.to, step, source.local + cost * COST_UNIT + SLIGHT, source.leaves);
      }
    }
  }

  /** Notes that a rule's result takes the first output of a named instruction, besides any other. */
  private markShared(result: Node, kept: Node): void {
    if (result.op === "output" || result.id <= kept.id) return;
    if (result.args.includes(kept)) this.labelOf(kept).hasFirstOutputUsed = true;
    for (let at = 0; at < result.args.length; at++) this.markShared(result.args[at], kept);
  }
}

function hasBank(banks: readonly Bank[], { name }: ValueType): boolean {
  return banks.some(({ types }) => types.includes(name));
}

/** Stays among whole numbers. */
function divide(cost: number, by: number): number {
  return (cost - (cost % by)) / by;
}

function keepCheaper(plans: Plans, bank: number, step: PlanStep, local: number, leaves: readonly NodeLabel[]): void {
  const total = local + sharesOf(leaves);
  if (beats(total, plans[bank])) plans[bank] = { step, local, leaves, total };
}
