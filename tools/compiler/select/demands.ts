// Follows the cover's plans down from the roots, to find the banks that each node is needed in.

import { fail } from "../../../runtime/diagnostics/index.ts";
import { emptyList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { findMove } from "../machine/moves.ts";
import { builtinOf } from "./builtins.ts";
import type { Cover } from "./cover.ts";
import { IMMEDIATE } from "./inputs.ts";
import type { PlanStep } from "./plans.ts";

export class Demands {
  private readonly cover: Cover;
  private readonly pending = emptyList<Node>();
  private readonly pendingBanks: number[] = [];

  constructor(cover: Cover) {
    this.cover = cover;
  }

  /** With no `bank`, the root is an effect, and any will do. */
  add(root: Node, bank?: number): void {
    const { cover, pending, pendingBanks } = this;
    this.need(root, this.sourceFor(root, bank));
    for (let node = pending.pop(); node; node = pending.pop()) {
      const from = pendingBanks.pop() as number;
      const step = cover.plansOf(node)[from]?.step as PlanStep;
      if (step.kind === "instruction" || step.kind === "builtin")
        for (let at = 0; at < step.banks.length; at++) this.need(step.args[at], step.banks[at]);
      else if (step.kind === "replace") this.need(step.by, from);
      else if (step.kind === "move") this.need(node, step.move.from);
      else if (step.kind === "sequence" || step.kind === "parts") {
        const parts = step.kind === "parts" ? step.parts : node.args;
        for (let at = 0; at < parts.length; at++) this.need(parts[at], from);
      }
    }
  }

  /** The bank to compute a root in. Where a divergent value is wanted in a shared register, it gets the first thread's. */
  sourceFor(root: Node, bank: number | undefined): number {
    const { cover } = this;
    const plans = cover.plansOf(root);
    if (bank !== undefined && plans[bank]) return bank;
    if (bank === undefined && plans[cover.banks.length]) return cover.banks.length;
    for (let from = 0; from < plans.length; from++)
      if (plans[from] && (bank === undefined || findMove(cover.patterns, from, bank, root.type))) return from;
    return this.refuse(root);
  }

  private need(node: Node, bank: number): void {
    if (bank === IMMEDIATE) return;
    const label = this.cover.labelOf(node);
    if ((label.neededIn >> bank) & 1) return;
    label.neededIn |= 1 << bank;
    this.pending.push(node);
    this.pendingBanks.push(bank);
  }

  /** Blames the first operation that has no plan though its operands have. */
  private refuse(root: Node): never {
    const { cover } = this;
    const { graph, patterns } = cover;
    const isStuck = (node: Node): boolean => node.op !== "text" && !cover.plansOf(node).some(Boolean);
    const isOwn = (node: Node): boolean => cover.labelOf(node).isOwn;
    const partsOf = (node: Node): readonly Node[] => builtinOf(patterns, graph, node)?.args ?? node.args.filter(isOwn);
    let node = root;
    graph.start = root.start;
    for (let next = partsOf(node).find(isStuck); next; next = partsOf(node).find(isStuck)) {
      node = next;
      if (isOwn(node)) graph.start = node.start;
    }
    const operands = node.args.flatMap(({ op, type, signed }) =>
      op === "text" ? [] : op === "imm" && type.lanes === 1 ? signed : type.name,
    );
    const operation = `(${[node.op === "imm" ? node.signed : node.op, operands.join(", ")].join(" ").trim()})`;
    const subject = `(${node.type.name} ${operation})${node.divergent ? ", which is divergent" : ""}`;
    const origin = patterns.match("select", node, graph)?.compiled.rule.origin;
    return fail(`${patterns.name} has no pattern for this operation`, undefined, {
      message:
        origin === undefined
          ? `nothing matches ${subject}`
          : `${origin} has the shape of ${subject}, but no pattern or Move puts its values where its instructions take them`,
    });
  }
}
