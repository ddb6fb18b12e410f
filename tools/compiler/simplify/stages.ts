// Rewrites a function until the patterns can cover it. Each pass makes the live nodes again, in order.
// The rules of `simplify` run in every stage, before the stage's own.

import type { Node } from "../../../runtime/match/node.ts";
import { callLibrary, libraryInt } from "../abi/calls.ts";
import { resize } from "../graph/accesses.ts";
import type { Graph, NodeRewriter } from "../graph/graph.ts";
import { canSplit, splitVector } from "../graph/lanes.ts";
import { splitAccess } from "../legalize/accesses.ts";
import { Legalizer } from "../legalize/legalizer.ts";
import { extractUnshifted } from "../legalize/slices.ts";
import { placeInFrame } from "../legalize/stack.ts";
import { splitConditions } from "../optimize/conditions.ts";
import { joinAccesses } from "../optimize/neighbouring-accesses.ts";
import { reduceStrength } from "../optimize/strength.ts";
import type { Patterns, Stage } from "../patterns/patterns.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { markDemandedBits, narrow } from "./demanded-bits.ts";
import { startVisit, Visit, visitOf } from "./visits.ts";

/** Rules whose results nest deeper than this are taken to be going round in circles. */
const DEEPEST = 100;

/** The operations that read their operands as signed. */
const SIGNED = new Set(["sext", "sra", "setlt", "setle", "sdiv", "srem", "smin", "smax", "sint_to_fp"]);

/** `between` runs once the function is simplified, and before it is brought to what the processor has. */
export function runStages(ssa: SsaFunction, between: () => void): void {
  const { graph } = ssa;
  const rewriter = new Rewriter(ssa);
  // Only vectors gain from a pass before they are split.
  if (graph.hasVectors) rewriter.pass("simplify");
  rewriter.pass("split");
  between();
  const { banks, wordBits, separateSpaces } = ssa.facts.patterns.table;
  // Threads that run together leave a loop at different times, and pay for both ways of a branch.
  const isScalar = wordBits > 0 && ssa.blocks.length > 1 && !banks.some(({ perThread }) => perThread);
  const hasLoops = isScalar && ssa.blocks.some(({ loop }) => loop);
  const improve = hasLoops ? reduceStrength : separateSpaces.length > 0 ? joinAccesses : undefined;
  rewriter.pass("legalize", improve);
  // Only a new pass knows which bits of the nodes that the last one made are used.
  if (rewriter.hasExtracted) rewriter.pass("legalize");
  graph.rewriter = undefined;
  if (isScalar && banks.some(({ holdsBooleans }) => holdsBooleans)) {
    graph.liveNodes(ssa.roots());
    splitConditions(ssa);
  }
}

class Rewriter implements NodeRewriter {
  /** Whether the last pass replaced a node by a part of another. */
  hasExtracted = false;
  private readonly ssa: SsaFunction;
  private readonly legalizer: Legalizer | undefined;
  private readonly graph: Graph;
  private readonly patterns: Patterns;
  private readonly simplify: Stage;
  private readonly select: Stage;
  private stage = "";
  private rules: Stage;
  private isFirst = true;
  private repeatsStage = false;
  private substitutes: ReadonlyMap<Node, Node> | undefined = undefined;
  /** The node that is being made again, if the rules that the last pass tried on it would fail again. */
  private tried: Node | undefined = undefined;
  private depth = 0;

  constructor(ssa: SsaFunction) {
    const { graph } = ssa;
    const { patterns } = ssa.facts;
    this.ssa = ssa;
    this.legalizer = patterns.table.wordBits > 0 ? new Legalizer(graph, patterns) : undefined;
    this.graph = graph;
    this.patterns = patterns;
    this.simplify = patterns.stage("simplify");
    this.select = patterns.stage("select");
    this.rules = this.simplify;
    graph.rewriter = this;
  }

  /** `improve` is given the live nodes, and returns the nodes that are to take the places of some. */
  pass(stage: string, improve?: (ssa: SsaFunction, nodes: readonly Node[]) => ReadonlyMap<Node, Node>): void {
    const { graph, ssa } = this;
    let roots = ssa.roots();
    let nodes = graph.liveNodes(roots);
    const substitutes = improve?.(ssa, nodes);
    if (substitutes?.size) {
      roots = ssa.roots().concat([...substitutes.values()]);
      nodes = graph.liveNodes(roots);
    }
    startVisits(nodes);
    markDemandedBits(nodes, roots);
    graph.restart();
    this.isFirst = this.stage === "";
    this.substitutes = substitutes?.size ? substitutes : undefined;
    this.repeatsStage = stage === this.stage;
    this.stage = stage;
    this.rules = this.patterns.stage(stage);
    this.hasExtracted = false;
    for (let at = 0; at < nodes.length; at++) this.remake(nodes[at]);
    for (let at = 0; at < nodes.length; at++) {
      const copy = visitOf(nodes[at]).copy as Node;
      startVisit(copy).wasShared = copy.uses > 1;
    }
    this.tried = undefined;
    ssa.replaceRoots(copyOfRoot);
  }

  private remake(node: Node): void {
    const { graph } = this;
    const visit = visitOf(node);
    if (visit.copy) return;
    const substitute = this.substitutes?.get(node);
    if (substitute && substitute !== node) {
      visit.copy = this.remakeEarly(substitute);
      visit.copy.uses += visit.uses - 1;
      visit.isUnchanged = false;
      return;
    }
    graph.start = node.start;
    graph.home = node.home;
    if (this.legalizer) this.legalizer.prefersSign = visit.signedUses > 0;
    const isStill = !this.isFirst && areUnchanged(node.args);
    this.tried = isStill ? node : undefined;
    visit.copy = this.copy(node, visit.demand);
    visit.isUnchanged = isStill && visit.copy === node && (visit.uses > 1 || !visit.wasShared || node.op === "imm");
    visit.copy.uses += visit.uses;
  }

  /** A substitute was made last, so its turn and that of its operands have not come. */
  private remakeEarly(node: Node): Node {
    const visit = visitOf(node);
    if (visit.copy === undefined) for (const arg of node.args) this.remakeEarly(arg);
    this.remake(node);
    return visit.copy as Node;
  }

  private copy(node: Node, demand: bigint | undefined): Node {
    const { graph } = this;
    const { op, type } = node;
    if (op === "imm" || op === "text" || op === "argument" || op === "parameter" || op === "symbol")
      return graph.keep(node);
    const args = copiesOf(node.args);
    if (node.pinned)
      return args === node.args ? graph.keepEffect(node) : graph.effect(op, type, args, node.data, node.divergent);
    const narrower = demand === undefined || op === "undef" ? undefined : narrow(graph, node, args, demand);
    const copy = narrower ?? graph.make(op, type, args, node.data, node);
    const isKnown = demand && copy.hasKnownBits && (demand & ~(copy.zeros | copy.ones)) === 0n;
    return isKnown ? graph.constant(type, copy.ones) : copy;
  }

  rewrite(node: Node): Node | undefined {
    const { graph } = this;
    const isTried = node === this.tried;
    if (this.depth === DEEPEST || (isTried && this.repeatsStage)) return undefined;
    const { ordered } = graph;
    graph.ordered = node.pinned ? this.patterns.ordered : undefined;
    this.depth++;
    const result = this.replace(node, isTried);
    this.depth--;
    graph.ordered = ordered;
    if (result?.op === "extract" || result?.op === "bitcast") this.hasExtracted = true;
    return result;
  }

  private replace(node: Node, isSimplified: boolean): Node | undefined {
    const { ssa, graph, patterns, stage, legalizer } = this;
    const { op, type, args } = node;
    let match = isSimplified ? undefined : patterns.match(this.simplify, node, graph);
    if (stage !== "simplify") match ??= patterns.match(this.rules, node, graph);
    const result = match && patterns.resultOf(match, graph);
    if (result && result !== legalizer?.expanding) return result;
    if (args.length === 0)
      return placeInFrame(ssa, node) ?? (stage === "legalize" ? legalizer?.legalize(node) : undefined);
    if (op === "library_call") return callLibrary(ssa, String(args[0].data), type, args.slice(1));
    if (op === "library_int")
      return resize(graph, callLibrary(ssa, String(args[0].data), libraryInt(ssa), args.slice(1)), type, "sext");
    const reshape = graph.hasVectors && stage !== "simplify" ? patterns.table.hooks?.reshape : undefined;
    if (stage === "legalize") return reshape?.(node, graph, patterns) ?? legalizer?.legalize(node);
    if (op === "extract" && legalizer && args[0].type.lanes === 1) {
      const unshifted = extractUnshifted(legalizer, node);
      if (unshifted) return unshifted;
    }
    if (reshape) return reshape(node, graph, patterns);
    if (stage !== "split" || !graph.hasVectors) return undefined;
    if (op === "load" || op === "store") return legalizer && this.splits(node) ? splitAccess(graph, node) : undefined;
    return canSplit(node) && this.splits(node) ? splitVector(graph, node) : undefined;
  }

  private splits(node: Node): boolean {
    const { graph, patterns } = this;
    const { splitsVectors, hooks } = patterns.table;
    return hooks?.splits?.(node, graph, patterns) ?? (splitsVectors && !patterns.match(this.select, node, graph));
  }
}

function startVisits(nodes: readonly Node[]): void {
  for (let at = 0; at < nodes.length; at++) {
    const { op, args, uses } = nodes[at];
    const visit = startVisit(nodes[at]);
    visit.uses = uses;
    visit.copy = undefined;
    visit.demand = op === "imm" ? undefined : 0n;
    visit.signedUses = 0;
    for (let index = 0; index < args.length; index++)
      if (args[index].op === "load") visitOf(args[index]).signedUses += SIGNED.has(op) ? 1 : op === "zext" ? -1 : 0;
  }
}

/** A library call that this pass has made is a root already. */
function copyOfRoot(root: Node): Node {
  return (root.note instanceof Visit && root.note.copy) || root;
}

function areUnchanged(nodes: readonly Node[]): boolean {
  for (let index = 0; index < nodes.length; index++) if (!visitOf(nodes[index]).isUnchanged) return false;
  return true;
}

/** The list itself, if each node is its own copy. */
function copiesOf(nodes: readonly Node[]): readonly Node[] {
  let copies: Node[] | undefined;
  for (let index = 0; index < nodes.length; index++) {
    const { copy } = visitOf(nodes[index]);
    if (copy === nodes[index]) continue;
    copies ??= nodes.length === 2 ? [nodes[0], nodes[1]] : nodes.slice();
    copies[index] = copy as Node;
  }
  return copies ?? nodes;
}
