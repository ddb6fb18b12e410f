// Values are equal by content, and records by identity.

import { Bits, type RawBit } from "./bits.ts";
import { Def } from "./def.ts";
import { CodeString, Dag, isList, type Raw, Unresolved } from "./value.ts";

function sameBit(a: RawBit, b: RawBit): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a instanceof Unresolved || b instanceof Unresolved) {
    return a === b;
  }
  return a.field === b.field && a.index === b.index;
}

export function same(a: Raw, b: Raw): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a instanceof Def) return false;
  if (isList(a)) {
    if (!isList(b) || a.length !== b.length) return false;
    for (let at = 0; at < a.length; at++) if (a[at] !== b[at] && !same(a[at], b[at])) return false;
    return true;
  }
  if (a instanceof CodeString) return b instanceof CodeString && a.text === b.text;
  if (a instanceof Bits) {
    if (!(b instanceof Bits) || a.width !== b.width || a.value !== b.value) return false;
    return a.items?.every((item, at) => sameBit(item, b.raw(at))) ?? true;
  }
  if (!(a instanceof Dag && b instanceof Dag)) return false;
  return a.name === b.name && same(a.operator, b.operator) && same(a.names, b.names) && same(a.items, b.items);
}

const SHORT_LIST = 16;

/** Hashes that agree with `same`. */
export class Hasher {
  private readonly strings = new Map<string, number>();
  private readonly large = new WeakMap<object, number>();

  /** A short list that is no part of another is quicker to hash than to look up. */
  private hash(value: Exclude<Raw, number>, isPart: boolean): number {
    if (isList(value) && !isPart && value.length <= SHORT_LIST) return this.hashAll(value, true);
    if (typeof value === "string") return this.hashString(value);
    if (value instanceof Def) return value.id;
    if (typeof value === "bigint") return Number(value % 0x3fffffddn);
    if (value instanceof Bits) return this.hashAll([value.value]);
    if (value instanceof CodeString) return this.hashString(value.text);
    if (value === undefined || value instanceof Unresolved) return -1;
    let hash = this.large.get(value);
    if (hash === undefined) {
      hash = this.hashAll(isList(value) ? value : [value.operator, value.items, value.names], true);
      this.large.set(value, hash);
    }
    return hash;
  }

  hashAll(values: readonly Raw[], areParts = false): number {
    let hash = values.length;
    for (let at = 0; at < values.length; at++) {
      const value = values[at];
      const own = typeof value === "number" ? value ^ (value / 2 ** 32) : this.hash(value, areParts);
      hash = Math.imul(hash ^ own, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash & 0x3fffffff;
  }

  private hashString(text: string): number {
    let id = this.strings.get(text);
    if (id === undefined) {
      id = this.strings.size;
      this.strings.set(text, id);
    }
    return id;
  }
}
