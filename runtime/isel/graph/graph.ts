// Makes nodes. Equal nodes are one node, constants are folded, and a commutative operation's constant comes last.
import type { Instruction, Operations, Rule } from "../tables.ts";
import { inferBits } from "./known-bits.ts";
import { Node, type NodeBuilder } from "./node.ts";
import { evaluate } from "./operators.ts";
import { foldSlices } from "./slices.ts";
import { I32, splatValue, UNTYPED, type ValueType } from "./value-type.ts";

const NONE: readonly Node[] = [];

export class Graph implements NodeBuilder {
  /** Given to the nodes that are made from now on. */
  start = 0;
  rule: Rule | undefined = undefined;
  /** Offered each new operation, for which it may return another node. */
  rewrite: ((node: Node) => Node | undefined) | undefined = undefined;
  private readonly operations: Operations;
  private readonly nodes = new Map<string, Node>();
  private count = 0;

  constructor(operations: Operations) {
    this.operations = operations;
  }

  constant(type: ValueType, bits: bigint): Node {
    const value = type.bits === 0 ? bits : bits & type.mask;
    const key = `${type.name}=${value.toString(32)}`;
    return this.nodes.get(key) ?? this.keep(key, this.adopt(new Node("imm", type, NONE, value)));
  }

  /** An operand that is printed as it is. `data` is the string, or an object that prints as one. */
  text(data: string | { toString(): string }): Node {
    const key = `"${data}`;
    return this.nodes.get(key) ?? this.keep(key, this.adopt(new Node("text", UNTYPED, NONE, 0n, data)));
  }

  /** The bits of a node from `offset` up. */
  extract(type: ValueType, whole: Node, offset: number): Node {
    return this.make("extract", type, [whole, this.constant(I32, BigInt(offset))]);
  }

  instruction(instruction: Instruction, type: ValueType, args: readonly Node[]): Node {
    const key = keyOf(instruction.name, type, args, this.rule?.index);
    const known = this.nodes.get(key);
    if (known) return known;
    const node = this.adopt(new Node("instruction", type, args));
    node.instruction = instruction;
    return this.keep(key, node);
  }

  /** A node that is never merged with another, nor folded. */
  unique(op: string, type: ValueType, args: readonly Node[], data?: unknown): Node {
    return this.adopt(new Node(op, type, args, 0n, data));
  }

  /** Forgets the instructions made so far, so that none is shared across an effect. */
  fence(): void {
    for (const [key, node] of this.nodes) if (node.op === "instruction") this.nodes.delete(key);
  }

  make(op: string, type: ValueType, operands: readonly Node[], data?: unknown): Node {
    const args = this.operations[op]?.commutes ? ordered(operands) : operands;
    const folded = this.fold(op, type, args);
    if (folded) return folded;
    const key = keyOf(op, type, args, data);
    const known = this.nodes.get(key);
    if (known) return known;
    const node = this.adopt(new Node(op, type, args, 0n, data));
    if (type.bits > 0 && (node.zeros | node.ones) === type.mask) return this.keep(key, this.constant(type, node.ones));
    // It is on record while it is rewritten, so rules that lead back to it end there.
    this.keep(key, node);
    return this.keep(key, this.rewrite?.(node) ?? node);
  }

  private fold(op: string, type: ValueType, args: readonly Node[]): Node | undefined {
    if (op === "known_zeros") return this.constant(type, args[0].zeros);
    if (op === "sign_bits") return this.constant(type, BigInt(args[0].signBits));
    if (op === "width") return this.constant(type, splatValue(type, BigInt(type.laneBits)));
    if (op === "size_of") return this.constant(type, BigInt(args[0].type.bits));
    if (op === "no_carry") return this.constant(type, args[0].data === "nuw" ? 1n : 0n);
    if (args.length > 0 && args.every(isConstant)) {
      const value = evaluate(
        op,
        type,
        args.map((arg) => arg.value),
        args.map((arg) => arg.type),
      );
      if (value !== undefined) return this.constant(type, value);
    }
    return foldSlices(this, op, type, args);
  }

  private adopt(node: Node): Node {
    node.id = this.count++;
    node.start = this.start;
    node.rule = this.rule;
    node.divergent = node.args.some(isDivergent);
    inferBits(node);
    return node;
  }

  private keep(key: string, node: Node): Node {
    this.nodes.set(key, node);
    return node;
  }
}

const isConstant = (node: Node): boolean => node.op === "imm";
const isDivergent = (node: Node): boolean => node.divergent;

function ordered(args: readonly Node[]): readonly Node[] {
  const [a, b] = args;
  const swap = isConstant(a) === isConstant(b) ? a.id > b.id : isConstant(a);
  return swap ? [b, a, ...args.slice(2)] : args;
}

function keyOf(op: string, type: ValueType, args: readonly Node[], data: unknown): string {
  let key = `${op} ${type.name}`;
  for (const { id } of args) key += ` ${id}`;
  return data === undefined ? key : `${key};${data}`;
}

/** The nodes that the roots need, in the order they were made, with their uses counted. */
export function liveNodes(roots: readonly Node[]): Node[] {
  const live = new Set(roots);
  for (const node of live) for (const arg of node.args) live.add(arg);
  for (const node of live) node.uses = 0;
  for (const node of live) for (const arg of node.args) arg.uses++;
  for (const root of roots) root.uses++;
  return [...live].sort((a, b) => a.id - b.id);
}
