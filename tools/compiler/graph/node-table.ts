// Nodes by hash. They are chained through themselves, so adding one allocates nothing.
import { blankList } from "./lists.ts";
import type { Node } from "./node.ts";

const NO_BUCKETS = blankList<Node>(64);

export class NodeTable {
  private buckets = NO_BUCKETS.slice();
  private count = 0;

  /** The rest follow through `collision`. */
  first(hash: number): Node | undefined {
    return this.buckets[hash & (this.buckets.length - 1)];
  }

  add(node: Node, hash: number): void {
    if (++this.count > 2 * this.buckets.length) this.grow();
    node.hash = hash;
    this.link(node);
  }

  clear(): void {
    for (let at = 0; at < this.buckets.length; at++) this.buckets[at] = undefined;
    this.count = 0;
  }

  private link(node: Node): void {
    const at = node.hash & (this.buckets.length - 1);
    node.collision = this.buckets[at];
    this.buckets[at] = node;
  }

  private grow(): void {
    const nodes: Node[] = [];
    for (const head of this.buckets) for (let node = head; node; node = node.collision) nodes.push(node);
    this.buckets = blankList(4 * this.buckets.length);
    for (const node of nodes) this.link(node);
  }
}

export function hashOf(op: string, args: readonly Node[]): number {
  let hash = op.length * 128 + op.charCodeAt(op.length >> 1);
  for (let index = 0; index < args.length; index++) hash = (Math.imul(hash, 0x01000193) + args[index].id) | 0;
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}
