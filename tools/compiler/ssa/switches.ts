// Turns a switch into branches, tests of bits and jump tables.
import type { Node } from "../../../runtime/match/node.ts";
import { I1, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import { accessArgs, resize } from "../graph/accesses.ts";
import { Support } from "../patterns/support.ts";
import { BasicBlock, connect, endInBranch, type FlowEdge } from "./blocks.ts";
import type { SsaFunction } from "./function.ts";

export interface SwitchExit {
  readonly block: BasicBlock;
  readonly value: Node;
  readonly cases: readonly (readonly [value: bigint, edge: FlowEdge])[];
  readonly otherwise: FlowEdge;
  /** Whether some case always holds. */
  readonly isTotal: boolean;
}

/** Values in a row that go one way. They are read as signed. */
interface CaseRange {
  readonly low: bigint;
  high: bigint;
  readonly edge: FlowEdge;
}

const LONGEST_CHAIN = 3;
const SHORTEST_TABLE = 5;
const ENTRIES_PER_CASE = 10n;

/** Returns the blocks that it adds. */
export function lowerSwitch(ssa: SsaFunction, exit: SwitchExit): BasicBlock[] {
  const { block, value, cases, otherwise } = exit;
  const ranges: CaseRange[] = [];
  const signed = cases.map(([bits, edge]) => ({ low: BigInt.asIntN(value.type.bits, bits), edge }));
  for (const { low, edge } of signed.sort((a, b) => (a.low < b.low ? -1 : 1))) {
    const last = ranges.at(-1);
    if (last?.edge === edge && last.high + 1n === low) last.high = low;
    else if (edge !== otherwise || exit.isTotal) ranges.push({ low, high: low, edge });
  }
  for (const edge of block.successors) edge.to.predecessors.splice(edge.to.predecessors.indexOf(edge), 1);
  block.successors = [];
  const lowering = new SwitchLowering(ssa, exit);
  lowering.choose(block, ranges);
  return lowering.added;
}

class SwitchLowering {
  readonly added: BasicBlock[] = [];
  private readonly ssa: SsaFunction;
  private readonly exit: SwitchExit;
  private readonly word: ValueType;

  constructor(ssa: SsaFunction, exit: SwitchExit) {
    this.ssa = ssa;
    this.exit = exit;
    this.word = ssa.facts.frame.pointer;
  }

  choose(block: BasicBlock, ranges: readonly CaseRange[]): void {
    if (ranges.length === 0) return void this.go(block, this.exit.otherwise);
    const span = (ranges.at(-1) as CaseRange).high - ranges[0].low;
    const ways = new Set(ranges.map(({ edge }) => edge));
    const hasWords = this.ssa.facts.patterns.table.wordBits > 0;
    if (hasWords && span < this.word.bits && ranges.length > ways.size + 1 && ways.size <= LONGEST_CHAIN)
      this.testBits(this.checkBounds(block, ranges[0].low, span), ranges, [...ways]);
    else if (ranges.length <= LONGEST_CHAIN) this.chain(block, ranges);
    else if (ranges.length >= SHORTEST_TABLE && span < ENTRIES_PER_CASE * BigInt(ranges.length) && this.hasTables)
      this.tabulate(this.checkBounds(block, ranges[0].low, span), ranges);
    else {
      const middle = ranges.length >> 1;
      const [below, above] = [this.newBlock(), this.newBlock()];
      this.branch(block, "setlt", this.exit.value, ranges[middle].low);
      connect(block, below);
      connect(block, above);
      this.choose(below, ranges.slice(0, middle));
      this.choose(above, ranges.slice(middle));
    }
  }

  private get hasTables(): boolean {
    return !this.exit.value.divergent && Support.of(this.ssa.facts.patterns).selects("brind", UNTYPED, [this.word]);
  }

  private chain(first: BasicBlock, ranges: readonly CaseRange[]): void {
    let block = first;
    for (const { low, high, edge } of this.exit.isTotal ? ranges.slice(0, -1) : ranges) {
      if (low === high) this.branch(block, "seteq", this.exit.value, low);
      else this.branch(block, "setule", this.offset(block, low), high - low);
      this.go(block, edge);
      block = connect(block, this.newBlock()).to;
    }
    this.go(block, this.exit.isTotal ? (ranges.at(-1) as CaseRange).edge : this.exit.otherwise);
  }

  private testBits([first, index]: [BasicBlock, Node], ranges: readonly CaseRange[], ways: readonly FlowEdge[]): void {
    const { graph } = this.ssa;
    const { word } = this;
    let block = first;
    for (const way of ways) {
      let mask = 0n;
      for (const { low, high, edge } of ranges)
        if (edge === way) mask |= ((2n << (high - low)) - 1n) << (low - ranges[0].low);
      graph.home = block;
      const shifted = graph.make("srl", word, [graph.constant(word, mask), index]);
      this.branch(block, "setne", graph.make("and", word, [shifted, graph.constant(word, 1n)]), 0n);
      this.go(block, way);
      block = connect(block, this.newBlock()).to;
    }
    this.go(block, this.exit.otherwise);
  }

  private tabulate([block, index]: [BasicBlock, Node], ranges: readonly CaseRange[]): void {
    const { graph, facts } = this.ssa;
    const { word } = this;
    const numbers = new Map<FlowEdge, number>();
    const entries: number[] = [];
    const add = (edge: FlowEdge): void => {
      if (!numbers.has(edge)) {
        const way = this.go(block, edge);
        numbers.set(edge, block.successors.lastIndexOf(way));
      }
      entries.push(numbers.get(edge) as number);
    };
    for (const { low, high, edge } of ranges) {
      while (entries.length < low - ranges[0].low) add(this.exit.otherwise);
      while (entries.length <= high - ranges[0].low) add(edge);
    }
    const label = `${facts.labelPrefix}table${this.exit.block.index}_${this.added.length}`;
    const size = word.bits / 8;
    const offset = graph.make("shl", word, [index, graph.constant(word, BigInt(Math.log2(size)))]);
    const address = graph.make("add", word, [graph.symbol(word, label), offset]);
    block.table = { label, entries };
    block.exit = graph.effect("brind", UNTYPED, [graph.effect("load", word, accessArgs(graph, address, 0, size))]);
  }

  /** Returns the block for the values from `low` to `low + span`, and their distance from `low` as a word. */
  private checkBounds(block: BasicBlock, low: bigint, span: bigint): [BasicBlock, Node] {
    const { graph } = this.ssa;
    const offset = this.offset(block, low);
    let within = block;
    if (!this.exit.isTotal) {
      this.branch(block, "setule", offset, span);
      within = connect(block, this.newBlock()).to;
      this.go(block, this.exit.otherwise);
    }
    graph.home = within;
    return [within, resize(graph, offset, this.word, "zext")];
  }

  private offset(block: BasicBlock, low: bigint): Node {
    const { graph } = this.ssa;
    const { value } = this.exit;
    graph.home = block;
    return graph.make("add", value.type, [value, graph.constant(value.type, -low)]);
  }

  private branch(block: BasicBlock, test: string, value: Node, bound: bigint): void {
    const { graph } = this.ssa;
    graph.home = block;
    endInBranch(graph, block, graph.make(test, I1, [value, graph.constant(value.type, bound)]));
  }

  private go(block: BasicBlock, { to, args }: FlowEdge): FlowEdge {
    return connect(block, to, args);
  }

  /** Its nodes are shared with no other block's, until the blocks are ordered again. */
  private newBlock(): BasicBlock {
    const block = new BasicBlock(this.exit.block.start);
    block.enter = -1;
    block.leave = -2;
    this.added.push(block);
    return block;
  }
}
