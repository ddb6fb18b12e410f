// Finds the nodes of a pass by their hashes, so that a graph makes each only once.
import type { Node } from "../../../runtime/match/node.ts";

/** What `find` gives when no more nodes have the hash. */
export const NO_SLOT = -1;

/** Its slots hold numbers alone, so a search reads no other node, and the collector has nothing to follow. */
export class NodeTable {
  /** Pairs of a hash, which is 0 in a free slot, and a node's position in its pass. */
  private slots = new Int32Array(16);
  private count = 0;

  /** The first slot that has a hash, or the next after a slot that has. */
  find(hash: number, after: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    for (let slot = (after === NO_SLOT ? hash : after + 2) & mask; slots[slot] !== 0; slot = (slot + 2) & mask)
      if (slots[slot] === hash) return slot;
    return NO_SLOT;
  }

  positionIn(slot: number): number {
    return this.slots[slot + 1];
  }

  /** It takes the place of the node in `stale`, if that is a slot. */
  add(hash: number, position: number, stale: number): void {
    if (stale !== NO_SLOT) this.slots[stale + 1] = position;
    else {
      if (4 * ++this.count > this.slots.length) this.grow();
      this.put(hash, position);
    }
  }

  clear(): void {
    this.slots.fill(0);
    this.count = 0;
  }

  private put(hash: number, position: number): void {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot] !== 0) slot = (slot + 2) & mask;
    slots[slot] = hash;
    slots[slot + 1] = position;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(Math.max(1024, 4 * old.length));
    for (let slot = 0; slot < old.length; slot += 2) if (old[slot] !== 0) this.put(old[slot], old[slot + 1]);
  }
}

/** Never 0. */
export function hashOf(op: string, args: readonly Node[]): number {
  let hash = op.length * 128 + op.charCodeAt(op.length >> 1);
  for (let index = 0; index < args.length; index++) hash = Math.imul(hash + args[index].id, 0x9e3779b1);
  return ((hash ^ (hash >>> 15)) & 0x3ffffffe) | 1;
}
