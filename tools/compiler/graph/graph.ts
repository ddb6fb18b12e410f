// Makes nodes. Equal nodes are one node, constants are folded, and a commutative operation's constant comes last.
// One graph holds a whole function, so a rule sees across blocks. A node serves in the blocks that its own dominates.

import { append, emptyList } from "../../../runtime/match/lists.ts";
import { EVERYWHERE, NO_NODES, Node, type NodeBuilder, type NodeHome } from "../../../runtime/match/node.ts";
import type { InstructionSpec, RewriteRule } from "../../../runtime/match/types.ts";
import { I32, UNTYPED, type ValueType } from "../../../runtime/match/value-type.ts";
import type { DivergenceRules } from "./divergence.ts";
import { inferBits } from "./known-bits.ts";
import { hashOf, NO_SLOT, NodeTable } from "./node-table.ts";
import { foldConstants } from "./operators.ts";
import { foldSlices } from "./slices.ts";
import { isConstant, type SymbolGroup, UnresolvedText } from "./symbols.ts";

/** An object, since V8 keeps a closure that is stored in a property, and so the graph, until a full collection. */
export interface NodeRewriter {
  /** Offered each new operation, for which it may return another node. */
  rewrite(node: Node): Node | undefined;
}

export class Graph implements NodeBuilder {
  /** Given to the nodes that are made from now on. */
  start = 0;
  home = EVERYWHERE;
  rule: RewriteRule | undefined = undefined;
  /** While it is set, the operations that it names are made as effects. */
  ordered: ReadonlySet<string> | undefined = undefined;
  rewriter: NodeRewriter | undefined = undefined;
  hasVectors = false;
  private readonly commutative: ReadonlySet<string>;
  private readonly divergence: DivergenceRules | undefined;
  private readonly table = new NodeTable();
  private readonly constants = new Map<ValueType, Map<bigint, Node>>();
  private readonly words = new Map<number, Node>();
  private readonly texts = new Map<string, Node>();
  private readonly symbols = new Map<string, readonly Node[]>();
  /** The nodes of this pass, in order. Those of earlier passes have ids below `firstId`. */
  private nodes = emptyList<Node>();
  private firstId = 0;
  private fenced = 0;

  constructor(commutative: ReadonlySet<string>, divergence?: DivergenceRules) {
    this.commutative = commutative;
    this.divergence = divergence;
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

  /** A constant of 32 bits, such as an offset or an alignment. A number is quicker to look up than a bigint. */
  word(number: number): Node {
    const known = this.words.get(number);
    if (known) return this.keep(known);
    const node = this.constant(I32, BigInt(number));
    this.words.set(number, node);
    return node;
  }

  /** As `constant`, from a number. */
  integer(type: ValueType, number: number): Node {
    return type === I32 ? this.word(number) : this.constant(type, BigInt(number));
  }

  text(data: string | { toString(): string }): Node {
    const key = data.toString();
    let node = this.texts.get(key);
    if (node === undefined) {
      node = new Node("text", UNTYPED, NO_NODES, 0n, data);
      this.texts.set(key, node);
    }
    return this.keep(node);
  }

  /** `name` is spelt as in assembly. */
  symbol(type: ValueType, name: string | SymbolGroup): Node {
    const key = name.toString();
    const ofName = this.symbols.get(key) ?? NO_NODES;
    for (let at = 0; at < ofName.length; at++) if (ofName[at].type === type) return this.keep(ofName[at]);
    const node = new Node("symbol", type, NO_NODES, 0n, name);
    this.symbols.set(key, append(ofName, node));
    return this.keep(node);
  }

  undef(type: ValueType): Node {
    return this.make("undef", type, NO_NODES);
  }

  /** The bits of a node from `offset` up. */
  extract(type: ValueType, whole: Node, offset: number): Node {
    if (type === whole.type && offset === 0) return whole;
    return this.make("extract", type, [whole, this.word(offset)]);
  }

  instruction(instruction: InstructionSpec, type: ValueType, args: readonly Node[]): Node {
    const hash = hashOf(instruction.name, args);
    const isShared = makesConstant(instruction, args);
    const { table } = this;
    let stale = NO_SLOT;
    for (let slot = table.find(hash, NO_SLOT); slot !== NO_SLOT; slot = table.find(hash, slot)) {
      const known = this.nodes[table.positionIn(slot)];
      if (known.instruction !== instruction || !hasOperands(known, type, args)) continue;
      if (isShared || (known.rule === this.rule && known.id >= this.fenced)) return known;
      if (known.id < this.fenced) stale = slot;
    }
    const node = this.unique("instruction", type, args);
    node.instruction = instruction;
    // One that gives no value is there for its effect, and so is never shared.
    if (instruction.outputs.length > 0) table.add(hash, node.id - this.firstId, stale);
    return node;
  }

  /** A node that is never merged with another, nor folded. */
  unique(op: string, type: ValueType, args: readonly Node[], data?: unknown): Node {
    return this.keep(this.describe(new Node(op, type, args, 0n, data)));
  }

  /** A node that keeps its place among the others that this makes. Returns what the rules make of it. */
  effect(op: string, type: ValueType, args: readonly Node[], data?: unknown, isDivergent = false): Node {
    const node = this.unique(op, type, args, data);
    node.pinned = true;
    node.divergent ||= isDivergent;
    return this.rewriter?.rewrite(node) ?? node;
  }

  /** As `effect`, for one of the last pass whose operands have not changed. */
  keepEffect(node: Node): Node {
    this.keep(node);
    return this.rewriter?.rewrite(node) ?? node;
  }

  /** Forgets the instructions and loads made so far, so that none is shared across an effect. */
  fence(): void {
    this.fenced = this.firstId + this.nodes.length;
  }

  /** `earlier` is this operation in the last pass. It serves again if `operands` is its own list. */
  make(op: string, type: ValueType, operands: readonly Node[], data?: unknown, earlier?: Node): Node {
    if (this.ordered?.has(op)) return this.effect(op, type, operands, data);
    if (op === "pseudo_instruction") return this.unique(op, type, operands);
    const isReversed = operands.length > 1 && comesLater(operands[0], operands[1]) && this.commutative.has(op);
    const args = isReversed ? swapped(operands) : operands;
    let node = args === earlier?.args ? earlier : undefined;
    if (node === undefined && args.length > 0) {
      const value = foldConstants(op, type, args);
      const folded = value === undefined ? foldSlices(this, op, type, args) : this.constant(type, value);
      if (folded) return folded;
    }
    const hash = hashOf(op, args);
    const { table } = this;
    let slot = table.find(hash, NO_SLOT);
    for (; slot !== NO_SLOT; slot = table.find(hash, slot)) {
      const known = this.nodes[table.positionIn(slot)];
      const isSame =
        known.op === op && hasOperands(known, type, args) && (known.data === data || `${known.data}` === `${data}`);
      if (!isSame) continue;
      if (dominates(known.home, this.home) && (op !== "load" || known.id >= this.fenced))
        return known.replacement as Node;
      break;
    }
    node = this.keep(node ?? this.describe(new Node(op, type, args, 0n, data)));
    // It is on record while it is rewritten, so rules that lead back to it end there.
    table.add(hash, node.id - this.firstId, slot);
    node.replacement = node;
    node.replacement = node.isWhollyKnown ? this.constant(type, node.ones) : (this.rewriter?.rewrite(node) ?? node);
    return node.replacement;
  }

  /** Makes a node part of this pass, once its arguments are. */
  keep(node: Node): Node {
    if (node.id >= this.firstId) return node;
    node.id = this.firstId + this.nodes.length;
    node.uses = 0;
    node.start = this.start;
    node.home = this.home;
    node.rule = this.rule;
    this.nodes.push(node);
    return node;
  }

  /**
   * The nodes that the roots need, in the order they were made, with their uses counted. A use in a deeper loop counts
   * twice, so that rules for a single use leave the node outside that loop. A constant is made before the loop too.
   */
  liveNodes(roots: readonly Node[]): Node[] {
    const { nodes } = this;
    for (let at = 0; at < nodes.length; at++) nodes[at].uses = 0;
    for (let at = 0; at < roots.length; at++) roots[at].uses++;
    const live = nodes.slice();
    let first = live.length;
    for (let at = nodes.length - 1; at >= 0; at--) {
      const node = nodes[at];
      const { uses, args, home } = node;
      if (uses === 0) continue;
      live[--first] = node;
      // What the users of nearby addresses share is their symbol.
      if (args.length > 0 && isConstant(node)) {
        args[0].uses += uses - 1;
        node.uses = 1;
      }
      for (let index = 0; index < args.length; index++) {
        const arg = args[index];
        arg.uses += home.loopDepth === 0 ? 1 : isConstant(arg) ? 4 : arg.home.loopDepth < home.loopDepth ? 2 : 1;
      }
    }
    return live.slice(first);
  }

  /** Begins another pass, which has none of the nodes until they are made or kept again. */
  restart(): void {
    this.firstId += this.nodes.length;
    this.nodes = emptyList();
    this.table.clear();
  }

  private describe(node: Node): Node {
    const { args } = node;
    if (node.type.lanes > 1) this.hasVectors = true;
    for (let index = 0; index < args.length; index++) if (args[index].divergent) node.divergent = true;
    if (this.divergence) node.divergent = this.divergence.of(node) ?? node.divergent;
    if (node.op !== "instruction") inferBits(node);
    return node;
  }
}

export function dominates(a: NodeHome, b: NodeHome): boolean {
  return a.enter <= b.enter && b.enter <= a.leave;
}

/** Whether an instruction gives the same value wherever it stands. */
function makesConstant({ accessesMemory, outputs }: InstructionSpec, args: readonly Node[]): boolean {
  for (let index = 0; index < args.length; index++) if (args[index].op !== "text") return false;
  return args.length > 0 && args[0].data instanceof UnresolvedText && outputs.length > 0 && !accessesMemory;
}

function comesLater(a: Node, b: Node): boolean {
  return (a.op === "imm") === (b.op === "imm") ? a.id > b.id : a.op === "imm";
}

function swapped(operands: readonly Node[]): Node[] {
  if (operands.length === 2) return [operands[1], operands[0]];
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
