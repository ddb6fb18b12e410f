// Labels are made and used in order of address. One large hash table would miss the processor's cache at each of them,
// so these keep neighbours together in small ones.
import { remember } from "../../runtime/memo.ts";

const PAGE = 4096;

export class AddressMap<T> {
  private readonly pages = new Map<number, Map<number, T>>();

  get isEmpty(): boolean {
    return this.pages.size === 0;
  }

  get(address: number): T | undefined {
    return this.pages.get(Math.floor(address / PAGE))?.get(address);
  }

  set(address: number, value: T): void {
    remember(this.pages, Math.floor(address / PAGE), () => new Map()).set(address, value);
  }

  /** In order. */
  addresses(): Float64Array {
    const all: number[] = [];
    for (const page of this.pages.values()) all.push(...page.keys());
    return new Float64Array(all).sort();
  }
}

export class NameSet {
  private readonly groups = new Map<number, Set<string>>();

  /** Returns whether it is new. */
  add(name: string): boolean {
    // A label's name ends in its address, whose last three digits are its place in a page.
    const key = (name.charCodeAt(Math.max(0, name.length - 5)) << 8) | name.charCodeAt(Math.max(0, name.length - 4));
    const group = remember(this.groups, key, () => new Set());
    return group.size < group.add(name).size;
  }
}
