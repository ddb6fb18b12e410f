// A `Map` of many strings compares a key with its neighbours' text, and each is a miss of the processor's cache.
// This table holds their hashes.

/** No source can be written to make names collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

export class NamedItems<T extends { readonly name: string }> {
  /** In the order in which they were added. */
  readonly items: T[] = [];
  /** A hash, and one more than the index of its item. */
  private slots = new Int32Array(128);
  // The name last looked for: its hash, and where it belongs.
  private hash = 0;
  private slot = 0;

  get(name: string): T | undefined {
    const { slots, items } = this;
    let hash = SEED;
    for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
    let slot = homeOf(hash, slots);
    while (slots[slot + 1] !== 0 && (slots[slot] !== hash || items[slots[slot + 1] - 1].name !== name))
      slot = (slot + 2) & (slots.length - 1);
    this.hash = hash;
    this.slot = slot;
    return slots[slot + 1] === 0 ? undefined : items[slots[slot + 1] - 1];
  }

  /** The item of this name, which is made if there is none. */
  obtain(name: string, make: (name: string) => T): T {
    const known = this.get(name);
    if (known !== undefined) return known;
    const item = make(name);
    this.slots[this.slot] = this.hash;
    this.slots[this.slot + 1] = this.items.push(item);
    if (8 * this.items.length > 3 * this.slots.length) this.grow();
    return item;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = homeOf(old[from], slots);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}

function homeOf(hash: number, slots: Int32Array): number {
  return (Math.imul(hash, 0x9e3779b1 | 0) >>> (Math.clz32(slots.length) + 1)) & ~1;
}
