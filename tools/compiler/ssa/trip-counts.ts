// Finds the loops whose number of trips is known when they start.
import type { Node } from "../../../runtime/match/node.ts";
import type { ValueType } from "../../../runtime/match/value-type.ts";
import { trailingZeros } from "../graph/bit-counts.ts";
import type { Graph } from "../graph/graph.ts";
import type { BasicBlock, FlowEdge, NaturalLoop } from "./blocks.ts";
import { entryOf } from "./loops.ts";

/** How far up the dominators a test that guards a loop is looked for. */
const FARTHEST_GUARD = 6;
const OPPOSITES: Readonly<Record<string, string | undefined>> = {
  seteq: "setne",
  setne: "seteq",
  setlt: "setle",
  setle: "setlt",
  setult: "setule",
  setule: "setult",
};

export interface TripCount {
  /** The only edge back to the header. The test that is counted chooses it. */
  readonly back: FlowEdge;
  /** How often that test is reached unless the loop is left in another way. It is never 0. */
  readonly trips: Node;
}

/** A comparison that holds. */
interface Relation {
  readonly op: string;
  readonly left: Node;
  readonly right: Node;
}

/** A value that is `start + offset` on the first trip, and goes up by `step` on each. */
interface LoopVariable {
  readonly start: Node;
  readonly offset: bigint;
  readonly step: bigint;
}

/** Makes the count in the loop's preheader. It takes only loops that are counted in `type`. */
export function countTrips(graph: Graph, loop: NaturalLoop, type: ValueType): TripCount | undefined {
  const { predecessors } = loop.header;
  const back = predecessors.find(({ from }) => loop.has(from)) as FlowEdge;
  const test = predecessors.length === 2 && back.from.loop === loop ? relationOn(back) : undefined;
  if (test?.left.type !== type || back.from.successors.every(({ to }) => loop.has(to))) return undefined;
  const left = inductionOf(test.left, loop, back);
  const variable = left ?? inductionOf(test.right, loop, back);
  const limit = left ? test.right : test.left;
  const isFixed = limit.op === "imm" || limit.op === "symbol" || !loop.has(limit.home as BasicBlock);
  if (variable === undefined || !isFixed) return undefined;
  graph.home = entryOf(loop).from;
  const counter = new TripCounter(graph, variable, limit);
  const isTowardsLimit = variable.step > 0n === (left !== undefined);
  const trips =
    test.op === "setne" ? counter.untilEqual() : test.op !== "seteq" && isTowardsLimit && counter.untilPast(test.op);
  return trips ? { back, trips } : undefined;
}

/** What is known where an edge is taken. */
function relationOn(edge: FlowEdge): Relation | undefined {
  const { exit, successors } = edge.from;
  if (exit?.op !== "brcond" || successors[0].to === successors[1].to) return undefined;
  const [{ op, args }] = exit.args;
  const opposite = OPPOSITES[op];
  if (opposite === undefined) return undefined;
  return edge === successors[0]
    ? { op, left: args[0], right: args[1] }
    : { op: opposite, left: args[1], right: args[0] };
}

/** A node as another plus a constant. */
function asSum(node: Node): readonly [Node, bigint] {
  return node.op === "add" && node.args[1].op === "imm" ? [node.args[0], node.args[1].signed] : [node, 0n];
}

function inductionOf(node: Node, loop: NaturalLoop, back: FlowEdge): LoopVariable | undefined {
  const [parameter, offset] = asSum(node);
  const at = loop.header.parameters.indexOf(parameter);
  const [stepped, step] = at < 0 ? [] : asSum(back.args[at]);
  return stepped === parameter && step ? { start: entryOf(loop).args[at], offset, step } : undefined;
}

class TripCounter {
  private readonly graph: Graph;
  private readonly type: ValueType;
  private readonly variable: LoopVariable;
  private readonly limit: Node;
  private readonly stride: bigint;

  constructor(graph: Graph, variable: LoopVariable, limit: Node) {
    this.graph = graph;
    this.type = limit.type;
    this.variable = variable;
    this.limit = limit;
    this.stride = variable.step < 0n ? -variable.step : variable.step;
  }

  untilEqual(): Node | undefined {
    const { stride, type } = this;
    const distance = this.distance(this.first, this.limit);
    if (distance.op === "imm") return this.fromConstant(distance.value % stride === 0n ? distance.value / stride : -1n);
    if (((stride - 1n) & ~distance.zeros) !== 0n) return undefined;
    // A distance of all ones would take one trip more than the counter holds.
    return stride > 1n || (distance.zeros & type.mask) !== 0n || this.isGuarded() ? this.trips(distance) : undefined;
  }

  /** `op` holds until the variable has passed the limit. */
  untilPast(op: string): Node | undefined {
    const { graph, type, stride } = this;
    const direction = this.variable.step / stride;
    const isSigned = !op.includes("u");
    const isStrict = op.endsWith("t");
    // The variable must pass the limit before it wraps round.
    const last = (isSigned ? type.signBit : 0n) - (direction > 0n ? 1n : 0n);
    const room = this.limit.op === "imm" ? BigInt.asUintN(type.bits, (last - this.limit.value) * direction) : 0n;
    const { first } = this;
    const isByOnes = stride === 1n && isStrict;
    const isGuarded = isByOnes && this.isGuarded(op);
    const startsWithin = first.op === "imm" && first.value !== BigInt.asUintN(type.bits, last + direction);
    if (room < stride + (isStrict ? 0n : 1n) && !isGuarded && !(isByOnes && startsWithin)) return undefined;
    const end = this.plus(this.limit, isStrict ? 0n : direction);
    const farther = `${isSigned ? "s" : "u"}${direction > 0n ? "max" : "min"}`;
    const reached = isGuarded ? end : graph.make(farther, type, [first, end]);
    const distance = this.plus(this.distance(first, reached), stride - 1n);
    return distance.op === "imm" ? this.fromConstant(distance.value / stride) : this.trips(distance);
  }

  private get first(): Node {
    return this.plus(this.variable.start, this.variable.offset);
  }

  /**
   * Whether the variable is tested after its step, and the loop is entered only if its start is not the limit.
   * With `op`, the start must also be on the side of the limit where that holds.
   */
  private isGuarded(op?: string): boolean {
    const { start, offset, step } = this.variable;
    const { limit } = this;
    if (offset !== step) return false;
    let block = this.graph.home as BasicBlock | undefined;
    for (let steps = 0; block && steps < FARTHEST_GUARD; steps++, block = block.dominator) {
      const known = block.predecessors.length === 1 ? relationOn(block.predecessors[0]) : undefined;
      if (known === undefined || known.op === "seteq") continue;
      const isStrict = !known.op.endsWith("le");
      const precedes = (low: Node, high: Node): boolean =>
        known.left === low && known.right === high
          ? isStrict
          : known.op !== "setne" &&
            ((known.right === high && isBelow(low, known.left, isStrict, known.op)) ||
              (known.left === low && isBelow(known.right, high, isStrict, known.op)));
      const isUseful =
        op === undefined
          ? precedes(start, limit) || precedes(limit, start)
          : known.op.slice(0, -1) === op.slice(0, -1) && (step > 0n ? precedes(start, limit) : precedes(limit, start));
      if (isUseful) return true;
    }
    return false;
  }

  private fromConstant(repeats: bigint): Node | undefined {
    return repeats >= 0n && repeats < this.type.mask ? this.graph.constant(this.type, repeats + 1n) : undefined;
  }

  private trips(distance: Node): Node | undefined {
    const { graph, type, stride } = this;
    const shift = BigInt(trailingZeros(stride, type.bits));
    if (stride !== 1n << shift) return undefined;
    return this.plus(shift > 0n ? graph.make("srl", type, [distance, graph.constant(type, shift)]) : distance, 1n);
  }

  /** In the direction of the steps. */
  private distance(from: Node, to: Node): Node {
    const { graph, type } = this;
    const [[low, below], [high, above]] = (this.variable.step > 0n ? [from, to] : [to, from]).map(asSum);
    if (low === high) return graph.constant(type, above - below);
    if (low.op === "imm") return this.plus(high, above - low.value);
    // An end that is the start plus a length gives that length, whose low bits may be known.
    const length = high.op === "add" && high.args.includes(low) && high.args[high.args[0] === low ? 1 : 0];
    return this.plus(length || graph.make("sub", type, [high, low]), above - below);
  }

  private plus(node: Node, number: bigint): Node {
    const { graph, type } = this;
    const [base, offset] = asSum(node);
    const sum = graph.constant(type, offset + number);
    return sum.value === 0n ? base : graph.make("add", type, [base, sum]);
  }
}

/** Of two constants, as the comparison `op` reads them. */
function isBelow(low: Node, high: Node, orEqual: boolean, op: string): boolean {
  if (low.op !== "imm" || high.op !== "imm" || low.type !== high.type) return false;
  const gap = op.includes("u") ? high.value - low.value : high.signed - low.signed;
  return gap > 0n || (orEqual && gap === 0n);
}
