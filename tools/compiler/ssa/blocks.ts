// A function's blocks and the edges between them. A block has parameters where LLVM IR has phis.
import { append, emptyList } from "../../../runtime/match/lists.ts";
import { NO_NODES, Node, type NodeHome } from "../../../runtime/match/node.ts";
import { UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import type { Graph } from "../graph/graph.ts";

export interface FlowEdge {
  from: BasicBlock;
  to: BasicBlock;
  /** For each of the target's parameters. */
  args: readonly Node[];
  /** How often it is taken, for each call of the function. */
  frequency: number;
}

/** A value, and the registers that it is to be put in. */
export interface Outgoing {
  readonly node: Node;
  readonly bank: number;
  readonly registers: readonly number[];
}

export interface JumpTable {
  readonly label: string;
  /** Each is an index into the block's successors. */
  readonly entries: readonly number[];
}

export class NaturalLoop {
  readonly header: BasicBlock;
  parent: NaturalLoop | undefined = undefined;
  depth = 1;
  /** The indexes of its first and last blocks, which has all those between. */
  first = 0;
  last = 0;

  constructor(header: BasicBlock) {
    this.header = header;
  }

  has({ index }: BasicBlock): boolean {
    return index >= this.first && index <= this.last;
  }
}

/** One with no successors and nothing to return is never left, or ends in a tail call. */
export class BasicBlock implements NodeHome {
  /** Its offset in the input. */
  readonly start: number;
  parameters: readonly Node[] = NO_NODES;
  /** What must be done, though nothing uses it. */
  effects = emptyList<Node>();
  /** A `brcond`, which goes to the first successor, or a `brind`. */
  exit: Node | undefined = undefined;
  table: JumpTable | undefined = undefined;
  returned: readonly Outgoing[] | undefined = undefined;
  successors = emptyList<FlowEdge>();
  predecessors = emptyList<FlowEdge>();
  /** `orderBlocks` sets the rest. */
  index = -1;
  enter = 0;
  leave = 0;
  dominator: BasicBlock | undefined = undefined;
  loop: NaturalLoop | undefined = undefined;
  loopDepth = 0;
  frequency = 1;

  constructor(start: number) {
    this.start = start;
  }
}

export function connect(from: BasicBlock, to: BasicBlock, args = NO_NODES): FlowEdge {
  const edge = { from, to, args, frequency: 0 };
  from.successors = append(from.successors, edge);
  to.predecessors = append(to.predecessors, edge);
  return edge;
}

/** Puts a new block on an edge, which then leads to it. */
export function splitEdge(edge: FlowEdge): BasicBlock {
  const { to, args } = edge;
  const between = new BasicBlock(to.start);
  const onward = { from: between, to, args, frequency: edge.frequency };
  between.successors = [onward];
  to.predecessors[to.predecessors.indexOf(edge)] = onward;
  between.predecessors = [edge];
  edge.to = between;
  edge.args = NO_NODES;
  return between;
}

export function newParameter(graph: Graph, block: BasicBlock, type: ValueType): Node {
  graph.home = block;
  const parameter = graph.unique("parameter", type, NO_NODES);
  block.parameters = [...block.parameters, parameter];
  return parameter;
}

/** Stands for the label of a branch's target, until the blocks are laid out. */
export const BRANCH_TARGET = { toString: (): string => "<target>" };

export function branchTarget(graph: Graph): Node {
  return graph.keep(new Node("text", UNTYPED, NO_NODES, 0n, BRANCH_TARGET));
}

export function endInBranch(graph: Graph, block: BasicBlock, condition: Node): void {
  graph.home = block;
  block.exit = graph.effect("brcond", UNTYPED, [condition, branchTarget(graph)]);
}
