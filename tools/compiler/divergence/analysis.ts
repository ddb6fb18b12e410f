// Finds the values and branches that may differ between the threads of a wave. A value does if one of its operands
// does, if threads that took different ways bring it together, or if they take it out of a loop on different trips.
import { fail } from "../../../runtime/diagnostics/index.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { DivergenceRules } from "../graph/divergence.ts";
import type { BasicBlock } from "../ssa/blocks.ts";
import { nodesByBlock, type SsaFunction } from "../ssa/function.ts";
import { numberDominatorTree } from "../ssa/order.ts";
import { carryPerThread, isComputed, mustBeCarried } from "./carry.ts";
import { WaveRoute } from "./route.ts";
import { shapeForWave } from "./shape.ts";

/** Returns the wave's route, unless its threads always stay together. */
export function findDivergence(ssa: SsaFunction): WaveRoute | undefined {
  const { patterns } = ssa.facts;
  if (ssa.blocks.length === 1 || !patterns.table.banks.some(({ perThread }) => perThread)) return undefined;
  for (const spread = new DivergenceSpread(ssa); spread.sweep(); );
  const fork = ssa.blocks.find(({ exit }) => exit?.divergent);
  if (fork === undefined) return undefined;
  ssa.graph.start = (fork.exit as Node).start;
  if (patterns.processor.laneControl === undefined)
    fail(`threads may take this branch differently, and the description has no LaneControl for ${patterns.name}`);

  shapeForWave(ssa);
  const route = new WaveRoute(ssa.blocks);
  const spread = new DivergenceSpread(ssa, route);
  while (spread.sweep());
  carryPerThread(ssa, spread.nodes, route);
  return route;
}

const mayBecomeDivergent = ({ args, divergent }: Node): boolean => args.length > 0 && !divergent;

class DivergenceSpread {
  readonly nodes: readonly Node[];
  private readonly ssa: SsaFunction;
  private readonly route: WaveRoute | undefined;
  private readonly rules: DivergenceRules | undefined;
  private readonly byBlock: readonly (readonly Node[])[];
  private isChanged = false;

  /** Without a route, only operands are followed. */
  constructor(ssa: SsaFunction, route?: WaveRoute) {
    this.ssa = ssa;
    this.route = route;
    this.rules = ssa.facts.patterns.divergence;
    this.nodes = ssa.graph.liveNodes(ssa.roots());
    this.byBlock = nodesByBlock(ssa, this.nodes, mayBecomeDivergent);
  }

  /** Visits the blocks in order, so only loops need another sweep. Returns whether it has found anything. */
  sweep(): boolean {
    const { ssa, route } = this;
    this.isChanged = false;
    route?.restart();
    const isLeftApart = (node: Node, user: BasicBlock): boolean =>
      route !== undefined && isComputed(node) && route.isLeftApart(node.home as BasicBlock, user);
    for (const block of ssa.blocks) {
      this.visit(block, isLeftApart);
      route?.leave(block, isFork(ssa, block));
    }
    if (route === undefined) return this.isChanged;
    numberDominatorTree(ssa.blocks);
    for (const block of ssa.blocks) this.visit(block, mustBeCarried);
    return this.isChanged || route.isStale;
  }

  private visit(block: BasicBlock, isCarried: (node: Node, user: BasicBlock) => boolean): void {
    const gathers = this.route?.gathering.has(block);
    // A parameter that nothing uses still has a bank, which must be that of what it is given.
    for (let edge = 0; edge < block.predecessors.length; edge++) {
      const { from, args } = block.predecessors[edge];
      for (let at = 0; at < args.length; at++)
        if (gathers || args[at].divergent || isCarried(args[at], from)) this.mark(block.parameters[at]);
    }
    const nodes = this.byBlock[block.index];
    for (let at = 0; at < nodes.length; at++) {
      const { args, divergent } = nodes[at];
      if (divergent) continue;
      let differs = false;
      for (let index = 0; index < args.length && !differs; index++)
        differs = args[index].divergent || isCarried(args[index], block);
      if (differs && this.rules?.of(nodes[at]) !== false) this.mark(nodes[at]);
    }
  }

  private mark(node: Node): void {
    this.isChanged ||= !node.divergent;
    node.divergent = true;
  }
}

function isFork({ graph }: SsaFunction, block: BasicBlock): boolean {
  if (!block.exit?.divergent) return false;
  graph.start = block.exit.start;
  return block.table ? fail("a jump table cannot be used where threads may take different ways") : true;
}
