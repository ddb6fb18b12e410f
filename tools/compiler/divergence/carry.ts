// Makes sure that what threads take with them while they wait is in their own registers. The wave goes on meanwhile, and
// changes its shared registers and its masks.

import { mapList } from "../../../runtime/match/lists.ts";
import { NO_NODES, type Node, type NodeHome } from "../../../runtime/match/node.ts";
import { I1, integerType, UNTYPED, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import { dominates, type Graph } from "../graph/graph.ts";
import { know } from "../graph/known-bits.ts";
import { byLane } from "../graph/lanes.ts";
import { isConstant } from "../graph/symbols.ts";
import type { BasicBlock } from "../ssa/blocks.ts";
import type { SsaFunction } from "../ssa/function.ts";
import type { WaveRoute } from "./route.ts";

/** Any other node is made where it is needed. */
export function isComputed(node: Node): boolean {
  const { op, args, pinned } = node;
  return (args.length > 0 && !isConstant(node)) || pinned || op === "parameter" || op === "argument";
}

/** Whether a node may have another value, or none, by the time that the wave gets to a block that uses it. */
export function mustBeCarried(node: Node, user: NodeHome): boolean {
  return isComputed(node) && !dominates(node.home, user);
}

/** Also makes each divergent branch a `fork`. */
export function carryPerThread(ssa: SsaFunction, nodes: readonly Node[], route: WaveRoute): void {
  new Carrier(ssa, route).rebuild(nodes);
}

/** While the function is made again, a node's note is its copy. */
const copyOf = (node: Node): Node => node.note as Node;

class Carrier {
  private readonly ssa: SsaFunction;
  private readonly graph: Graph;
  private readonly route: WaveRoute;
  /** What a condition is carried as. */
  private readonly word: ValueType;
  private readonly carried = new Map<Node, Node>();

  constructor(ssa: SsaFunction, route: WaveRoute) {
    this.ssa = ssa;
    this.graph = ssa.graph;
    this.route = route;
    this.word = integerType(ssa.facts.patterns.table.banks.find(({ perThread }) => perThread)?.bits ?? 0);
  }

  rebuild(nodes: readonly Node[]): void {
    const { graph } = this;
    const { blocks } = this.ssa;
    const needed = new Set<Node>();
    const note = (used: readonly Node[], user: NodeHome): void => {
      for (let at = 0; at < used.length; at++) if (mustBeCarried(used[at], user)) needed.add(used[at]);
    };
    for (let at = 0; at < nodes.length; at++) {
      note(nodes[at].args, nodes[at].home);
      nodes[at].note = undefined;
    }
    for (const block of blocks) {
      note(block.returned?.map(({ node }) => node) ?? [], block);
      for (const { args } of block.successors) note(args, block);
    }
    graph.restart();
    for (const block of this.route.gathering) this.widenConditions(block);
    this.copyAll(nodes, needed);
    for (const block of blocks) this.replaceRoots(block);
  }

  private copyAll(nodes: readonly Node[], needed: ReadonlySet<Node>): void {
    const { graph } = this;
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at];
      graph.start = node.start;
      graph.home = node.home;
      node.note ??= this.copy(node);
      if (needed.size > 0 && needed.has(node)) this.carried.set(node, this.carry(copyOf(node)));
    }
  }

  private widenConditions(block: BasicBlock): void {
    const { graph, word } = this;
    graph.start = block.start;
    graph.home = block;
    block.parameters = mapList(block.parameters, (old) => {
      if (old.type !== I1) return old;
      const parameter = graph.unique("parameter", word, NO_NODES);
      parameter.divergent = know(parameter, ~1n, 0n);
      old.note = this.isSet(parameter);
      return parameter;
    });
  }

  private copy(node: Node): Node {
    const { graph } = this;
    const { op, type, data, home } = node;
    let { args } = node;
    for (let at = 0; at < args.length; at++) {
      const arg = this.use(args[at], home);
      if (arg !== args[at]) args = args.with(at, arg);
    }
    if (op === "brcond" && this.route.forks.has(home as BasicBlock)) return this.fork(home as BasicBlock, args[0]);
    if (args === node.args) return graph.keep(node);
    return node.pinned ? graph.effect(op, type, args, data, node.divergent) : graph.make(op, type, args, data);
  }

  /** The first successor becomes the one that runs first. */
  private fork({ successors }: BasicBlock, condition: Node): Node {
    const { graph } = this;
    const isTurned = successors[0].to.index > successors[1].to.index;
    if (isTurned) successors.reverse();
    return graph.effect("fork", UNTYPED, [
      isTurned ? graph.make("xor", I1, [condition, graph.constant(I1, 1n)]) : condition,
    ]);
  }

  /** A `per_thread` node is its operand, in the thread's own registers, and no rule can see through it. */
  private carry(node: Node): Node {
    const { graph } = this;
    const { type } = node;
    if (type.lanes === 1) {
      const value = type === I1 ? graph.make("zext", this.word, [node]) : node;
      return graph.effect("per_thread", value.type, [value], undefined, true);
    }
    const lane = withLanes(type, 1);
    const each = lane === I1 ? withLanes(this.word, type.lanes) : type;
    return byLane(graph, each, (at) => this.carry(graph.extract(lane, node, at * lane.bits)));
  }

  private use(node: Node, user: NodeHome): Node {
    if (!mustBeCarried(node, user)) return copyOf(node);
    const kept = this.carried.get(node) as Node;
    const { graph, word } = this;
    if (node.type.laneBits > 1) return kept;
    return byLane(graph, node.type, (at) => this.isSet(graph.extract(word, kept, at * word.bits)));
  }

  private isSet(value: Node): Node {
    return this.graph.make("setne", I1, [value, this.graph.constant(this.word, 0n)]);
  }

  private replaceRoots(block: BasicBlock): void {
    const { graph } = this;
    graph.start = block.start;
    graph.home = block;
    block.effects = mapList(block.effects, copyOf);
    block.exit &&= copyOf(block.exit);
    block.returned &&= mapList(block.returned, (each) => ({ ...each, node: this.use(each.node, block) }));
    for (const edge of block.successors) {
      edge.args = mapList(edge.args, (arg, at) => {
        const { type } = edge.to.parameters[at];
        return type === arg.type ? this.use(arg, block) : graph.make("zext", type, [this.use(arg, block)]);
      });
    }
  }
}
