// Records by name. A Map compares whole strings along a chain; with 100,000 long names that is a fifth of all the time.
const FIRST_SIZE = 1 << 10;

function hashOf(name: string): number {
  let hash = name.length;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  return hash ^ (hash >>> 15);
}

export class NameIndex<Item extends { readonly name: string }> {
  private readonly items: Item[] = [];
  /** Open addressing. Each entry is a hash, and an index into `items` counted from 1. */
  private entries = new Int32Array(2 * FIRST_SIZE);

  get(name: string): Item | undefined {
    const index = this.entries[this.find(name, hashOf(name)) + 1];
    return index === 0 ? undefined : this.items[index - 1];
  }

  /** Returns the item that already has the name, if there is one. */
  add(item: Item): Item | undefined {
    const { name } = item;
    const hash = hashOf(name);
    const at = this.find(name, hash);
    if (this.entries[at + 1] !== 0) return this.items[this.entries[at + 1] - 1];
    this.entries[at] = hash;
    this.entries[at + 1] = this.items.push(item);
    if (4 * this.items.length > this.entries.length) this.grow();
    return undefined;
  }

  /** Where a name is, or where it would go. */
  private find(name: string | undefined, hash: number): number {
    const { entries, items } = this;
    const mask = entries.length - 2;
    let at = (hash << 1) & mask;
    while (entries[at + 1] !== 0 && (entries[at] !== hash || items[entries[at + 1] - 1].name !== name))
      at = (at + 2) & mask;
    return at;
  }

  private grow(): void {
    const old = this.entries;
    this.entries = new Int32Array(4 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const at = this.find(undefined, old[from]);
      this.entries[at] = old[from];
      this.entries[at + 1] = old[from + 1];
    }
  }
}
