// Rewrites a function until the patterns can cover it. Each pass makes the live nodes again, in order.

import type { Node } from "../../../runtime/match/node.ts";
import type { Graph, NodeRewriter } from "../graph/graph.ts";
import { NodeMap } from "../graph/node-map.ts";
import type { Patterns, Stage } from "../patterns/patterns.ts";
import { markDemandedBits, narrow } from "./demanded-bits.ts";
import { canSplit, splitVector } from "./split.ts";
import { Visit, type Visits, visitOf } from "./visits.ts";

export interface Body {
  readonly graph: Graph;
  /** The effects, in order, and then what is returned. */
  readonly roots: readonly Node[];
}

/** The rules of `simplify` run in every stage, before the stage's own. */
const STAGES = ["simplify", "split", "legalize"];
/** Rules whose results nest deeper than this are taken to be going round in circles. */
const DEEPEST = 40;

export function runStages({ graph, roots }: Body, patterns: Patterns): Body {
  const rewriter = new Rewriter(graph, patterns);
  let current = roots;
  // Only vectors gain from a pass before they are split.
  const stages = graph.liveNodes(roots).some(involvesVector) ? STAGES : STAGES.slice(1);
  for (const stage of stages) current = rewriter.pass(current, stage);
  // Only a new pass knows which bits of the nodes that the last one made are used.
  if (rewriter.hasExtracted) current = rewriter.pass(current, "legalize");
  graph.rewriter = undefined;
  return { graph, roots: current };
}

class Rewriter implements NodeRewriter {
  /** Whether the last pass replaced a node by a part of another. */
  hasExtracted = false;
  private readonly graph: Graph;
  private readonly patterns: Patterns;
  private readonly visits: Visits;
  private readonly simplify: Stage;
  private readonly select: Stage;
  private stage = "";
  private rules: Stage;
  private repeatsStage = false;
  /** The node that is being made again, if the rules that the last pass tried on it would fail again. */
  private tried: Node | undefined = undefined;
  private depth = 0;

  constructor(graph: Graph, patterns: Patterns) {
    this.graph = graph;
    this.patterns = patterns;
    this.visits = new NodeMap(graph);
    this.simplify = patterns.stage("simplify");
    this.select = patterns.stage("select");
    this.rules = this.simplify;
    graph.rewriter = this;
  }

  /** Returns the new roots. */
  pass(roots: readonly Node[], stage: string): readonly Node[] {
    const { graph, visits } = this;
    const nodes = graph.liveNodes(roots);
    for (let at = 0; at < nodes.length; at++) this.visit(nodes[at]).uses = nodes[at].uses;
    markDemandedBits(nodes, roots, visits);
    graph.restart();
    const isFirst = this.stage === "";
    this.repeatsStage = stage === this.stage;
    this.stage = stage;
    this.rules = this.patterns.stage(stage);
    this.hasExtracted = false;
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at];
      graph.start = node.start;
      const visit = visitOf(visits, node);
      const isStill = !isFirst && areUnchanged(node.args, visits);
      this.tried = isStill ? node : undefined;
      visit.copy = this.copy(node, visit.demand);
      visit.isUnchanged = isStill && visit.copy === node && (visit.uses > 1 || !visit.wasShared || node.op === "imm");
      visit.copy.uses += visit.uses;
    }
    for (let at = 0; at < nodes.length; at++) {
      const copy = visitOf(visits, nodes[at]).copy as Node;
      this.visit(copy).wasShared = copy.uses > 1;
    }
    return copiesOf(roots, visits);
  }

  private visit(node: Node): Visit {
    return this.visits.get(node) ?? this.visits.set(node, new Visit());
  }

  private copy(node: Node, demand: bigint | undefined): Node {
    const { graph } = this;
    const { op, type } = node;
    if (op === "imm" || op === "text" || op === "argument") return graph.keep(node);
    const args = copiesOf(node.args, this.visits);
    if (node.pinned) {
      const effect = graph.unique(op, type, args, node.data);
      effect.pinned = true;
      effect.divergent = node.divergent;
      return effect;
    }
    const narrower = demand === undefined || op === "undef" ? undefined : narrow(graph, node, args, demand);
    const copy = narrower ?? graph.make(op, type, args, node.data, node);
    const isKnown = demand && copy.hasKnownBits && (demand & ~(copy.zeros | copy.ones)) === 0n;
    return isKnown ? graph.constant(type, copy.ones) : copy;
  }

  rewrite(node: Node): Node | undefined {
    const { graph, patterns, stage } = this;
    const isTried = node === this.tried;
    if (this.depth === DEEPEST || (isTried && this.repeatsStage)) return undefined;
    this.depth++;
    let match = isTried ? undefined : patterns.match(this.simplify, node, graph);
    if (stage !== "simplify") match ??= patterns.match(this.rules, node, graph);
    let result = match && patterns.resultOf(match, graph);
    if (stage === "split" && result === undefined && canSplit(node) && this.splits(node))
      result = splitVector(graph, node);
    this.depth--;
    if (result?.op === "extract" || result?.op === "bitcast") this.hasExtracted = true;
    return result;
  }

  private splits(node: Node): boolean {
    const { graph, patterns } = this;
    const { splitsVectors, hooks } = patterns.table;
    return hooks?.splits?.(node, graph, patterns) ?? (splitsVectors && !patterns.match(this.select, node, graph));
  }
}

function areUnchanged(nodes: readonly Node[], visits: Visits): boolean {
  for (let index = 0; index < nodes.length; index++) if (!visitOf(visits, nodes[index]).isUnchanged) return false;
  return true;
}

/** The list itself, if each node is its own copy. */
function copiesOf(nodes: readonly Node[], visits: Visits): readonly Node[] {
  let copies: Node[] | undefined;
  for (let index = 0; index < nodes.length; index++) {
    const { copy } = visitOf(visits, nodes[index]);
    if (copy === nodes[index]) continue;
    copies ??= nodes.slice();
    copies[index] = copy as Node;
  }
  return copies ?? nodes;
}

function involvesVector({ op, type }: Node): boolean {
  return type.lanes > 1 || op === "extractelement";
}
