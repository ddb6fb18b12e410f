// Orders each block's nodes so that few values are live at once. Fewer registers let more threads run together.
// A value is computed when an effect needs it, so a vector is finished lane by lane, and loads stand together.
// Once many registers are taken, a node that frees as many as it needs goes first.
import type { Node } from "../../../runtime/match/node.ts";
import { NodeMap } from "../graph/node-map.ts";
import type { BasicBlock } from "./blocks.ts";
import type { SsaFunction } from "./function.ts";

/** So many bits may be live before it hurries to free any. */
const EASY_BITS = 32 * 32;

class NodeState {
  readonly users: Node[] = [];
  /** Its uses that are still to come, in any block. */
  uses: number;
  /** Its operands that are still to come. */
  awaited = 0;
  isIssued = false;

  constructor(uses: number) {
    this.uses = uses;
  }
}

/** An argument may be the result of the call before it. */
const keepsPlace = ({ op, pinned }: Node): boolean => pinned || op === "load" || op === "argument";
const isLeaf = (node: Node): boolean => node.args.length === 0 && !keepsPlace(node);
const bitsOf = ({ op, type }: Node): number => (op === "imm" ? 0 : Math.max(32, type.bits));

/** `nodes` are the live ones, each after its operands. So is the result. */
export function orderForPressure(ssa: SsaFunction, nodes: readonly Node[]): Node[] {
  const pending = new NodeMap<NodeState>(ssa.graph);
  const byBlock = ssa.blocks.map((): Node[] => []);
  const order = new NodeOrder(pending);
  for (const node of nodes) {
    const state = pending.set(node, new NodeState(node.uses));
    if (isLeaf(node)) {
      state.isIssued = true;
      order.issued.push(node);
      continue;
    }
    byBlock[(node.home as BasicBlock).index].push(node);
    for (const arg of node.args) {
      if (isLeaf(arg) || arg.home !== node.home) continue;
      pending.get(arg)?.users.push(node);
      state.awaited++;
    }
  }
  for (const block of byBlock) order.addBlock(block);
  return order.issued;
}

class NodeOrder {
  readonly issued: Node[] = [];
  private readonly pending: NodeMap<NodeState>;
  /** Nodes that may have come to free registers, oldest first. */
  private candidates: Node[] = [];
  private nextCandidate = 0;
  private liveBits = 0;

  constructor(pending: NodeMap<NodeState>) {
    this.pending = pending;
  }

  addBlock(nodes: readonly Node[]): void {
    this.liveBits = 0;
    this.candidates = [];
    this.nextCandidate = 0;
    for (const node of nodes) if (keepsPlace(node)) this.demand(node);
    for (const node of nodes) if (this.stateOf(node).users.length === 0) this.demand(node);
  }

  private stateOf(node: Node): NodeState {
    return this.pending.get(node) as NodeState;
  }

  private demand(root: Node): void {
    const path = [root];
    const next = [0];
    while (path.length > 0) {
      const node = path[path.length - 1];
      const state = this.stateOf(node);
      if (state.awaited > 0) {
        const arg = node.args[next[next.length - 1]++];
        if (!this.stateOf(arg).isIssued) next[path.push(arg) - 1] = 0;
        continue;
      }
      path.pop();
      next.pop();
      if (!state.isIssued) this.issue(node);
      while (this.liveBits > EASY_BITS && this.nextCandidate < this.candidates.length) {
        const candidate = this.candidates[this.nextCandidate++];
        if (this.frees(candidate)) this.issue(candidate);
      }
    }
  }

  private frees(node: Node): boolean {
    if (this.stateOf(node).isIssued || keepsPlace(node)) return false;
    let freed = 0;
    for (const arg of node.args) if (this.stateOf(arg).uses === 1) freed += bitsOf(arg);
    return freed >= bitsOf(node);
  }

  private issue(node: Node): void {
    const state = this.stateOf(node);
    state.isIssued = true;
    this.issued.push(node);
    if (node.type.bits > 0) this.liveBits += bitsOf(node);
    for (const arg of node.args) {
      const operand = this.stateOf(arg);
      operand.uses--;
      if (operand.uses === 0 && operand.users.length > 0) this.liveBits -= bitsOf(arg);
      if (operand.uses === 1)
        for (const user of operand.users) if (this.stateOf(user).awaited === 0) this.candidates.push(user);
    }
    for (const user of state.users) if (--this.stateOf(user).awaited === 0) this.candidates.push(user);
  }
}
