// Orders each block's nodes so that few values are live at once. Fewer registers let more threads run together.
// A value is computed when an effect needs it, so a vector is finished lane by lane, and loads stand together.
// Once many registers are taken, a node that frees as many as it needs goes first.
import { append, emptyList } from "../../../runtime/match/lists.ts";
import { NO_NODES, type Node } from "../../../runtime/match/node.ts";
import { nodesByBlock, type SsaFunction } from "./function.ts";

/** So many bits may be live before it hurries to free any. */
const EASY_BITS = 32 * 32;

class NodeState {
  users = NO_NODES;
  /** Its uses that are still to come, in any block. */
  uses: number;
  /** Its operands that are still to come. */
  awaited = 0;
  isIssued = false;

  constructor(uses: number) {
    this.uses = uses;
  }
}

const stateOf = (node: Node): NodeState => node.note as NodeState;
/** An argument may be the result of the call before it. */
const keepsPlace = ({ op, pinned }: Node): boolean => pinned || op === "load" || op === "argument";
const hasTurn = (node: Node): boolean => node.args.length > 0 || keepsPlace(node);
const bitsOf = ({ op, type }: Node): number => (op === "imm" ? 0 : Math.max(32, type.bits));

/** `nodes` are the live ones, each after its operands. So is the result. */
export function orderForPressure(ssa: SsaFunction, nodes: readonly Node[]): Node[] {
  const byBlock = nodesByBlock(ssa, nodes, hasTurn);
  const order = new NodeOrder();
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at];
    const { args, home } = node;
    const state = new NodeState(node.uses);
    node.note = state;
    if (!hasTurn(node)) {
      state.isIssued = true;
      order.issued.push(node);
      continue;
    }
    for (let place = 0; place < args.length; place++) {
      if (args[place].home !== home || !hasTurn(args[place])) continue;
      const operand = stateOf(args[place]);
      operand.users = append(operand.users, node);
      state.awaited++;
    }
  }
  for (let at = 0; at < byBlock.length; at++) order.addBlock(byBlock[at]);
  return order.issued;
}

class NodeOrder {
  readonly issued = emptyList<Node>();
  /** Nodes that may have come to free registers, oldest first. */
  private readonly candidates = emptyList<Node>();
  private nextCandidate = 0;
  private liveBits = 0;
  /** The nodes that wait for their operands, and the operand that each is to ask for next. */
  private readonly path = emptyList<Node>();
  private readonly next: number[] = [];

  addBlock(nodes: readonly Node[]): void {
    this.liveBits = 0;
    this.nextCandidate = this.candidates.length;
    for (let at = 0; at < nodes.length; at++) if (keepsPlace(nodes[at])) this.demand(nodes[at]);
    for (let at = 0; at < nodes.length; at++) if (stateOf(nodes[at]).users.length === 0) this.demand(nodes[at]);
  }

  private demand(root: Node): void {
    const { path, next } = this;
    path[0] = root;
    next[0] = 0;
    for (let depth = 0; depth >= 0; ) {
      const node = path[depth];
      const state = stateOf(node);
      if (state.awaited > 0) {
        const arg = node.args[next[depth]++];
        if (stateOf(arg).isIssued) continue;
        path[++depth] = arg;
        next[depth] = 0;
        continue;
      }
      depth--;
      if (!state.isIssued) this.issue(node);
      while (this.liveBits > EASY_BITS && this.nextCandidate < this.candidates.length) {
        const candidate = this.candidates[this.nextCandidate++];
        if (this.frees(candidate)) this.issue(candidate);
      }
    }
  }

  private frees(node: Node): boolean {
    if (stateOf(node).isIssued || keepsPlace(node)) return false;
    let freed = 0;
    for (const arg of node.args) if (stateOf(arg).uses === 1) freed += bitsOf(arg);
    return freed >= bitsOf(node);
  }

  private issue(node: Node): void {
    const state = stateOf(node);
    state.isIssued = true;
    this.issued.push(node);
    if (node.type.bits > 0) this.liveBits += bitsOf(node);
    for (let at = 0; at < node.args.length; at++) {
      const operand = stateOf(node.args[at]);
      operand.uses--;
      if (operand.uses === 0 && operand.users.length > 0) this.liveBits -= bitsOf(node.args[at]);
      if (operand.uses === 1) this.offer(operand.users, 0);
    }
    this.offer(state.users, 1);
  }

  /** Each of the nodes has had so many more of its operands. */
  private offer(nodes: readonly Node[], arrived: number): void {
    for (let at = 0; at < nodes.length; at++) {
      const state = stateOf(nodes[at]);
      state.awaited -= arrived;
      if (state.awaited === 0) this.candidates.push(nodes[at]);
    }
  }
}
