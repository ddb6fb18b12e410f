// Makes nodes. Equal nodes are one node, constants are folded, and a commutative operation's constant comes last.

import { emptyList } from "../../../runtime/match/lists.ts";
import { NO_NODES, Node, type NodeBuilder } from "../../../runtime/match/node.ts";
import type { InstructionSpec, RewriteRule } from "../../../runtime/match/types.ts";
import { I32, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import { remember } from "../../../runtime/memo.ts";
import { inferBits } from "./known-bits.ts";
import { hashOf, NodeTable } from "./node-table.ts";
import { foldConstants } from "./operators.ts";
import { foldSlices } from "./slices.ts";

/** An object, since V8 keeps a closure that is stored in a property, and so the graph, until a full collection. */
export interface NodeRewriter {
  /** Offered each new operation, for which it may return another node. */
  rewrite(node: Node): Node | undefined;
}

export class Graph implements NodeBuilder {
  /** Given to the nodes that are made from now on. */
  start = 0;
  rule: RewriteRule | undefined = undefined;
  rewriter: NodeRewriter | undefined = undefined;
  /** For the next node that is put in a `NodeMap`. */
  nextIndex = 0;
  private readonly commutative: ReadonlySet<string>;
  private readonly table = new NodeTable();
  private readonly constants = new Map<ValueType, Map<bigint, Node>>();
  private readonly offsets = new Map<number, Node>();
  private readonly texts = new Map<string, Node>();
  /** The nodes of this pass, in order. Those of earlier passes have ids below `firstId`. */
  private nodes = emptyList<Node>();
  private firstId = 0;
  private fenced = 0;

  constructor(commutative: ReadonlySet<string>) {
    this.commutative = commutative;
  }

  constant(type: ValueType, bits: bigint): Node {
    const value = type.bits === 0 ? bits : bits & type.mask;
    let ofType = this.constants.get(type);
    if (ofType === undefined) {
      ofType = new Map();
      this.constants.set(type, ofType);
    }
    const known = ofType.get(value);
    if (known) return this.keep(known);
    const node = this.describe(new Node("imm", type, NO_NODES, value));
    ofType.set(value, node);
    return this.keep(node);
  }

  /** An operand that is printed as it is. `data` is the string, or an object that prints as one. */
  text(data: string | { toString(): string }): Node {
    return this.keep(remember(this.texts, String(data), () => new Node("text", UNTYPED, NO_NODES, 0n, data)));
  }

  undef(type: ValueType): Node {
    return this.make("undef", type, NO_NODES);
  }

  /** The bits of a node from `offset` up. */
  extract(type: ValueType, whole: Node, offset: number): Node {
    if (type === whole.type && offset === 0) return whole;
    let constant = this.offsets.get(offset);
    if (constant === undefined) {
      constant = this.constant(I32, BigInt(offset));
      this.offsets.set(offset, constant);
    }
    return this.make("extract", type, [whole, this.keep(constant)]);
  }

  instruction(instruction: InstructionSpec, type: ValueType, args: readonly Node[]): Node {
    const hash = hashOf(instruction.name, args);
    for (let entry = this.table.first(hash); entry; entry = entry.next) {
      const known = entry.node;
      const isSame = known.instruction === instruction && known.rule === this.rule && hasOperands(known, type, args);
      if (isSame && known.id >= this.fenced) return known;
    }
    const node = this.unique("instruction", type, args);
    node.instruction = instruction;
    this.table.add(node, hash);
    return node;
  }

  /** A node that is never merged with another, nor folded. */
  unique(op: string, type: ValueType, args: readonly Node[], data?: unknown): Node {
    return this.keep(this.describe(new Node(op, type, args, 0n, data)));
  }

  /** Forgets the instructions and loads made so far, so that none is shared across an effect. */
  fence(): void {
    this.fenced = this.firstId + this.nodes.length;
  }

  /** `earlier` is this operation in the last pass. It serves again if `operands` is its own list. */
  make(op: string, type: ValueType, operands: readonly Node[], data?: unknown, earlier?: Node): Node {
    const isReversed = operands.length > 1 && comesLater(operands[0], operands[1]) && this.commutative.has(op);
    const args = isReversed ? swapped(operands) : operands;
    let node = args === earlier?.args ? earlier : undefined;
    if (node === undefined && args.length > 0) {
      const value = foldConstants(op, type, args);
      const folded = value === undefined ? foldSlices(this, op, type, args) : this.constant(type, value);
      if (folded) return folded;
    }
    const hash = hashOf(op, args);
    for (let entry = this.table.first(hash); entry; entry = entry.next) {
      const known = entry.node;
      const isSame =
        known.op === op && hasOperands(known, type, args) && (known.data === data || `${known.data}` === `${data}`);
      if (isSame && (op !== "load" || known.id >= this.fenced)) return entry.result;
    }
    node = this.keep(node ?? this.describe(new Node(op, type, args, 0n, data)));
    // It is on record while it is rewritten, so rules that lead back to it end there.
    const entry = this.table.add(node, hash);
    entry.result = node.isWhollyKnown ? this.constant(type, node.ones) : (this.rewriter?.rewrite(node) ?? node);
    return entry.result;
  }

  /** Makes a node part of this pass, once its arguments are. */
  keep(node: Node): Node {
    if (node.id >= this.firstId) return node;
    node.id = this.firstId + this.nodes.length;
    node.uses = 0;
    node.start = this.start;
    node.rule = this.rule;
    this.nodes.push(node);
    return node;
  }

  /** The nodes that the roots need, in the order they were made, with their uses counted. */
  liveNodes(roots: readonly Node[]): Node[] {
    const { nodes } = this;
    for (let at = 0; at < nodes.length; at++) nodes[at].uses = 0;
    for (const root of roots) root.uses++;
    const live: Node[] = [];
    for (let at = nodes.length - 1; at >= 0; at--) {
      const { uses, args } = nodes[at];
      if (uses === 0) continue;
      live.push(nodes[at]);
      for (let index = 0; index < args.length; index++) args[index].uses++;
    }
    return live.reverse();
  }

  /** Begins another pass, which has none of the nodes until they are made or kept again. */
  restart(): void {
    this.firstId += this.nodes.length;
    this.nodes = emptyList();
    this.table.clear();
  }

  private describe(node: Node): Node {
    const { args } = node;
    for (let index = 0; index < args.length; index++) if (args[index].divergent) node.divergent = true;
    if (node.op !== "instruction") inferBits(node);
    return node;
  }
}

function comesLater(a: Node, b: Node): boolean {
  return (a.op === "imm") === (b.op === "imm") ? a.id > b.id : a.op === "imm";
}

function swapped(operands: readonly Node[]): Node[] {
  const args = operands.slice();
  args[0] = operands[1];
  args[1] = operands[0];
  return args;
}

function hasOperands(node: Node, type: ValueType, args: readonly Node[]): boolean {
  if (node.type !== type || node.args.length !== args.length) return false;
  for (let index = 0; index < args.length; index++) if (node.args[index] !== args[index]) return false;
  return true;
}
