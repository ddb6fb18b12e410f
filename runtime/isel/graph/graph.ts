// Makes nodes. Equal nodes are one node, constants are folded, and a commutative operation's constant comes last.

import { remember } from "../../memo.ts";
import type { Instruction, Operations, Rule } from "../tables.ts";
import { inferBits } from "./known-bits.ts";
import { Node, type NodeBuilder } from "./node.ts";
import { answerQuery, evaluate } from "./operators.ts";
import { foldSlices } from "./slices.ts";
import { I32, UNTYPED, type ValueType } from "./value-type.ts";

const NONE: readonly Node[] = [];

export class Graph implements NodeBuilder {
  /** Given to the nodes that are made from now on. */
  start = 0;
  rule: Rule | undefined = undefined;
  /** Offered each new operation, for which it may return another node. */
  rewrite: ((node: Node) => Node | undefined) | undefined = undefined;
  private readonly operations: Operations;
  /** By hash. */
  private readonly nodes = new Map<number, Node>();
  private readonly constants = new Map<ValueType, Map<bigint, Node>>();
  private readonly texts = new Map<string, Node>();
  private count = 0;
  private fenced = 0;

  constructor(operations: Operations) {
    this.operations = operations;
  }

  constant(type: ValueType, bits: bigint): Node {
    const value = type.bits === 0 ? bits : bits & type.mask;
    const ofType = this.constants.get(type) ?? remember(this.constants, type, () => new Map());
    let node = ofType.get(value);
    if (node === undefined) {
      node = this.adopt(new Node("imm", type, NONE, value));
      ofType.set(value, node);
    }
    return node;
  }

  /** An operand that is printed as it is. `data` is the string, or an object that prints as one. */
  text(data: string | { toString(): string }): Node {
    return remember(this.texts, String(data), () => this.adopt(new Node("text", UNTYPED, NONE, 0n, data)));
  }

  /** The bits of a node from `offset` up. */
  extract(type: ValueType, whole: Node, offset: number): Node {
    return this.make("extract", type, [whole, this.constant(I32, BigInt(offset))]);
  }

  instruction(instruction: Instruction, type: ValueType, args: readonly Node[]): Node {
    const hash = hashOf(instruction.name, args);
    for (let known = this.nodes.get(hash); known; known = known.collision) {
      if (
        known.instruction === instruction &&
        known.rule === this.rule &&
        known.id >= this.fenced &&
        hasOperands(known, type, args)
      )
        return known;
    }
    const node = this.record(hash, new Node("instruction", type, args));
    node.instruction = instruction;
    return node;
  }

  /** A node that is never merged with another, nor folded. */
  unique(op: string, type: ValueType, args: readonly Node[], data?: unknown): Node {
    return this.adopt(new Node(op, type, args, 0n, data));
  }

  /** Forgets the instructions made so far, so that none is shared across an effect. */
  fence(): void {
    this.fenced = this.count;
  }

  make(op: string, type: ValueType, operands: readonly Node[], data?: unknown): Node {
    const args = operands.length > 1 && this.operations[op]?.commutes ? ordered(operands) : operands;
    const folded = this.fold(op, type, args);
    if (folded) return folded;
    const hash = hashOf(op, args);
    for (let known = this.nodes.get(hash); known; known = known.collision) {
      const isSame =
        known.op === op && hasOperands(known, type, args) && (known.data === data || `${known.data}` === `${data}`);
      if (isSame) return known.rewritten ?? known;
    }
    // It is on record while it is rewritten, so rules that lead back to it end there.
    const node = this.record(hash, new Node(op, type, args, 0n, data));
    const isKnown = type.bits > 0 && (node.zeros | node.ones) === type.mask;
    node.rewritten = isKnown ? this.constant(type, node.ones) : this.rewrite?.(node);
    return node.rewritten ?? node;
  }

  private fold(op: string, type: ValueType, args: readonly Node[]): Node | undefined {
    if (args.length === 0) return undefined;
    let value = args.length === 1 ? answerQuery(op, args[0]) : undefined;
    if (value === undefined && args.every(isConstant)) {
      value = evaluate(
        op,
        type,
        args.map((arg) => arg.value),
        args.map((arg) => arg.type),
      );
    }
    return value === undefined ? foldSlices(this, op, type, args) : this.constant(type, value);
  }

  private adopt(node: Node): Node {
    node.id = this.count++;
    node.start = this.start;
    node.rule = this.rule;
    for (const arg of node.args) node.divergent ||= arg.divergent;
    if (node.op !== "instruction") inferBits(node);
    return node;
  }

  private record(hash: number, node: Node): Node {
    node.collision = this.nodes.get(hash);
    this.nodes.set(hash, node);
    return this.adopt(node);
  }
}

const isConstant = (node: Node): boolean => node.op === "imm";

function ordered(args: readonly Node[]): readonly Node[] {
  const [a, b] = args;
  const swap = isConstant(a) === isConstant(b) ? a.id > b.id : isConstant(a);
  return swap ? [b, a, ...args.slice(2)] : args;
}

function hashOf(op: string, args: readonly Node[]): number {
  let hash = op.length * 128 + op.charCodeAt(op.length >> 1);
  for (const { id } of args) hash = Math.imul(hash, 0x01000193) + id;
  return hash & 0x3fffffff;
}

function hasOperands(node: Node, type: ValueType, args: readonly Node[]): boolean {
  return node.type === type && node.args.length === args.length && node.args.every((arg, index) => arg === args[index]);
}

/** The nodes that the roots need, in the order they were made, with their uses counted. */
export function liveNodes(roots: readonly Node[]): Node[] {
  const last = roots.reduce((highest, { id }) => Math.max(highest, id), -1);
  const byId = new Array<Node | undefined>(last + 1).fill(undefined);
  const use = (node: Node): void => {
    node.uses = byId[node.id] ? node.uses + 1 : 1;
    byId[node.id] = node;
  };
  roots.forEach(use);
  const live: Node[] = [];
  for (let id = last; id >= 0; id--) {
    const node = byId[id];
    if (node === undefined) continue;
    live.push(node);
    for (const arg of node.args) use(arg);
  }
  return live.reverse();
}
