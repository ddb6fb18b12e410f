// Nodes by hash, so that a graph makes each only once.
import { blankList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";

export interface NodeEntry {
  readonly node: Node;
  readonly hash: number;
  /** The node that stands for it: itself, unless a rule has rewritten it. */
  result: Node;
  /** The next in its bucket. */
  next: NodeEntry | undefined;
}

const NO_BUCKETS = blankList<NodeEntry>(64);

export class NodeTable {
  private buckets = NO_BUCKETS.slice();
  private count = 0;

  first(hash: number): NodeEntry | undefined {
    return this.buckets[hash & (this.buckets.length - 1)];
  }

  add(node: Node, hash: number): NodeEntry {
    if (++this.count > 2 * this.buckets.length) this.grow();
    return this.link({ node, hash, result: node, next: undefined });
  }

  /** The entry keeps its `next`, so a search can go on from it. */
  remove(entry: NodeEntry): void {
    const at = entry.hash & (this.buckets.length - 1);
    let before = this.buckets[at] as NodeEntry;
    if (before === entry) this.buckets[at] = entry.next;
    else {
      while (before.next !== entry) before = before.next as NodeEntry;
      before.next = entry.next;
    }
    this.count--;
  }

  clear(): void {
    for (let at = 0; at < this.buckets.length; at++) this.buckets[at] = undefined;
    this.count = 0;
  }

  private link(entry: NodeEntry): NodeEntry {
    const at = entry.hash & (this.buckets.length - 1);
    entry.next = this.buckets[at];
    this.buckets[at] = entry;
    return entry;
  }

  private grow(): void {
    const entries: NodeEntry[] = [];
    for (const head of this.buckets) for (let entry = head; entry; entry = entry.next) entries.push(entry);
    this.buckets = blankList(4 * this.buckets.length);
    for (const entry of entries) this.link(entry);
  }
}

export function hashOf(op: string, args: readonly Node[]): number {
  let hash = op.length * 128 + op.charCodeAt(op.length >> 1);
  for (let index = 0; index < args.length; index++) hash = (Math.imul(hash, 0x01000193) + args[index].id) | 0;
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}
