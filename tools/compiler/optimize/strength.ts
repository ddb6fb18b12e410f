// Strength reduction: an address that a loop computes from its counters becomes a pointer that each trip steps.
import type { Node } from "../../../runtime/match/node.ts";
import { I1, type ValueType } from "../../../runtime/match/value-type.ts";
import { dominates } from "../graph/graph.ts";
import { type BasicBlock, type NaturalLoop, newParameter } from "../ssa/blocks.ts";
import type { SsaFunction } from "../ssa/function.ts";
import { entryOf } from "../ssa/loops.ts";
import { Induction, LinearSum } from "./induction.ts";

/** Each takes a register all through the loop. */
const MOST_POINTERS = 8;
/** Addresses that are further apart than this get a pointer each, as a load could not reach from one to the other. */
const REACH = 1024n;

/** Addresses that differ only by a constant. */
interface AddressGroup {
  readonly sum: LinearSum;
  readonly members: { readonly address: Node; readonly offset: bigint }[];
  /** Whether each trip uses one. */
  isAlwaysUsed: boolean;
}

/** Returns the nodes that are to stand in for others. `nodes` are the live ones. */
export function reduceStrength(ssa: SsaFunction, nodes: readonly Node[]): Map<Node, Node> {
  const substitutes = new Map<Node, Node>();
  const accesses = new Map<NaturalLoop, Node[]>();
  for (const node of nodes) {
    const loop = node.op === "load" || node.op === "store" ? (node.home as BasicBlock).loop : undefined;
    if (loop) accesses.get(loop)?.push(node) ?? accesses.set(loop, [node]);
  }
  for (const [loop, inside] of accesses) {
    const entry = entryOf(loop);
    const [back, ...others] = loop.header.predecessors.filter((edge) => edge !== entry);
    if (others.length === 0) new LoopReducer(ssa, new Induction(loop, entry, back), substitutes).reduce(inside);
  }
  return substitutes;
}

class LoopReducer {
  private readonly ssa: SsaFunction;
  private readonly induction: Induction;
  private readonly substitutes: Map<Node, Node>;

  constructor(ssa: SsaFunction, induction: Induction, substitutes: Map<Node, Node>) {
    this.ssa = ssa;
    this.induction = induction;
    this.substitutes = substitutes;
  }

  reduce(accesses: readonly Node[]): void {
    const groups = this.groupsOf(accesses).filter(({ isAlwaysUsed }) => isAlwaysUsed);
    if (groups.length > MOST_POINTERS) return;
    const pointers = groups.map(({ sum }) =>
      [...sum.factors.values()].join() === "1" ? this.variablesOf(sum)[0] : undefined,
    );
    let isTestReplaced = false;
    for (const [at, { sum, members }] of groups.entries()) {
      const known = pointers[at];
      const pointer = known ?? this.addPointer(sum, members[0].address.type);
      for (const { address, offset } of known ? [] : members) {
        this.ssa.graph.home = address.home;
        this.substitutes.set(address, this.plus(pointer, offset));
      }
      if (!isTestReplaced) isTestReplaced = this.replaceTest(pointer, known ? sumOfOne(known) : sum, pointers);
    }
  }

  private groupsOf(accesses: readonly Node[]): AddressGroup[] {
    const { induction } = this;
    const groups: AddressGroup[] = [];
    for (const { op, args, home } of accesses) {
      const address = args[op === "store" ? 1 : 0];
      const sum = induction.isInvariant(address) ? undefined : induction.sumOf(address);
      if (sum === undefined || this.variablesOf(sum).length === 0) continue;
      let group = groups.find((each) => isNear(each.sum, sum));
      if (group === undefined) {
        if (groups.length === 4 * MOST_POINTERS) break;
        group = { sum, members: [], isAlwaysUsed: false };
        groups.push(group);
      }
      group.members.push({ address, offset: sum.constant - group.sum.constant });
      group.isAlwaysUsed ||= dominates(home, induction.back.from);
    }
    return groups;
  }

  private variablesOf({ factors }: LinearSum): Node[] {
    return [...factors.keys()].filter((node) => this.induction.strides.has(node));
  }

  private addPointer(sum: LinearSum, type: ValueType): Node {
    const { graph } = this.ssa;
    const { loop, entry, back, strides } = this.induction;
    const stride = new LinearSum();
    for (const variable of this.variablesOf(sum))
      addTimes(stride, strides.get(variable) as LinearSum, sum.factors.get(variable) as bigint);
    const first = this.beforeLoop(sum, type, (variable) => this.induction.firstValueOf(variable));
    const step = this.beforeLoop(stride, type);
    const pointer = newParameter(graph, loop.header, type);
    graph.home = back.from;
    entry.args = [...entry.args, first];
    back.args = [...back.args, graph.make("add", type, [pointer, step])];
    return pointer;
  }

  /** Makes the test that ends the loop compare a pointer, so that a counter with no other use is not kept. */
  private replaceTest(pointer: Node, address: LinearSum, kept: readonly (Node | undefined)[]): boolean {
    const { induction, ssa } = this;
    const { back, loop } = induction;
    const test = back.from.exit?.args[0];
    if (test === undefined || test.uses > 1 || test.args[0]?.type !== pointer.type) return false;
    const at = test.args.findIndex((arg) => !induction.isInvariant(arg));
    const tested = test.op.startsWith("set") && at >= 0 ? induction.sumOf(test.args[at]) : undefined;
    if (tested?.factors.size !== 1 || !induction.isInvariant(test.args[1 - at])) return false;
    const [[counter, factor]] = tested.factors;
    const stride = induction.strides.get(counter);
    if (stride?.factors.size !== 0 || factor !== 1n || kept.includes(counter)) return false;
    const scale = this.scaleOf(address, counter);
    if (scale === undefined) return false;
    const last = this.lastValue(test, at, counter, tested.constant, scale);
    if (last === undefined) return false;
    // What the pointer is stepped to on the trip in which the counter has its last value.
    const end = new LinearSum();
    addTimes(end, address, 1n);
    for (const variable of this.variablesOf(address)) end.factors.delete(variable);
    const [only] = this.variablesOf(address);
    if (only !== counter) {
      addTimes(end, sumOfOne(induction.firstValueOf(only)), address.factors.get(only) as bigint);
      addTimes(end, sumOfOne(induction.firstValueOf(counter)), -scale);
    }
    addTimes(end, last, scale);
    end.constant += scale * stride.constant;
    const bound = this.beforeLoop(end, pointer.type);
    ssa.graph.home = back.from;
    const next = back.args[loop.header.parameters.indexOf(pointer)];
    this.substitutes.set(test, ssa.graph.make(back.from.successors[0] === back ? "setne" : "seteq", I1, [next, bound]));
    return true;
  }

  /** How many times as fast as a counter an address moves, if that is a whole number. */
  private scaleOf(address: LinearSum, counter: Node): bigint | undefined {
    const { strides } = this.induction;
    const [only, other] = this.variablesOf(address);
    const [stride, { constant }] = [strides.get(only) as LinearSum, strides.get(counter) as LinearSum];
    const step = stride.constant * (address.factors.get(only) as bigint);
    const isWhole = other === undefined && stride.factors.size === 0 && constant !== 0n && step % constant === 0n;
    return isWhole && step !== 0n ? step / constant : undefined;
  }

  /** The counter's value on the last trip, if no earlier one gives the same address. */
  private lastValue(test: Node, at: number, counter: Node, offset: bigint, scale: bigint): LinearSum | undefined {
    const { induction } = this;
    const { back, strides } = induction;
    const [first, limit] = [induction.firstValueOf(counter), test.args[1 - at]];
    const { constant: stride } = strides.get(counter) as LinearSum;
    const staysIfTrue = back.from.successors[0] === back;
    const isExact = test.op === (staysIfTrue ? "setne" : "seteq");
    const last = sumOfOne(limit);
    last.constant -= offset;
    // A loop that must touch every address on its way cannot go round the whole of memory.
    if (isExact && (scale % 2n !== 0n || this.runsToItsEnd())) return last;
    if (first.op !== "imm" || limit.op !== "imm") return undefined;
    const { signBit } = counter.type;
    if (!isExact) {
      if (!/^setu?l[te]$/.test(test.op) || staysIfTrue !== (at === 0) || stride < 0n) return undefined;
      const isIncluded = test.op.endsWith("e") === staysIfTrue;
      const left = last.constant + (isIncluded ? 1n : 0n) - first.signed;
      last.constant = first.signed + (left > 0n ? ((left + stride - 1n) / stride) * stride : 0n);
      if (first.signed + offset < 0n || limit.signed < 0n || last.constant + offset >= signBit) return undefined;
    }
    const distance = last.constant - first.signed;
    const span = distance * scale;
    return distance % stride === 0n && distance / stride >= 0n && span < signBit && -span < signBit ? last : undefined;
  }

  /** Whether only its test can end it. */
  private runsToItsEnd(): boolean {
    const { loop, back } = this.induction;
    return this.ssa.blocks
      .slice(loop.first, loop.last + 1)
      .every(
        (block) =>
          block.effects.every(({ op }) => op === "store" || op === "load") &&
          (block === back.from || block.successors.every(({ to }) => loop.has(to))),
      );
  }

  private beforeLoop({ factors, constant }: LinearSum, type: ValueType, replace?: (variable: Node) => Node): Node {
    const { graph } = this.ssa;
    graph.home = this.induction.entry.from;
    let total: Node | undefined;
    for (const [node, factor] of factors) {
      const value = replace && this.induction.strides.has(node) ? replace(node) : node;
      const term = factor === 1n ? value : graph.make("mul", type, [value, graph.constant(type, factor)]);
      total = total ? graph.make("add", type, [total, term]) : term;
    }
    return total ? this.plus(total, constant) : graph.constant(type, constant);
  }

  private plus(node: Node, offset: bigint): Node {
    const { graph } = this.ssa;
    return offset === 0n ? node : graph.make("add", node.type, [node, graph.constant(node.type, offset)]);
  }
}

function isNear(a: LinearSum, b: LinearSum): boolean {
  if (a.factors.size !== b.factors.size || a.constant - b.constant > REACH || b.constant - a.constant > REACH)
    return false;
  for (const [node, factor] of a.factors) if (b.factors.get(node) !== factor) return false;
  return true;
}

function sumOfOne(node: Node): LinearSum {
  const sum = new LinearSum();
  if (node.op === "imm") sum.constant = node.signed;
  else sum.factors.set(node, 1n);
  return sum;
}

function addTimes(sum: LinearSum, { factors, constant }: LinearSum, times: bigint): void {
  for (const [node, factor] of factors) sum.factors.set(node, (sum.factors.get(node) ?? 0n) + factor * times);
  sum.constant += constant * times;
}
