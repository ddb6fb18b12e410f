import { IS_WORD, LOWER_CASE } from "./characters.ts";
import type { Scanner } from "./scanner.ts";

export interface TokenEntry<T> {
  readonly token: string;
  readonly value: T;
  /** The next entry that might match the same text. Longer tokens come first. */
  next: TokenEntry<T> | undefined;
}

/** Finds which of many tokens is next in a scanner, by a hash of their first word, without making a string. */
export class TokenMap<T> {
  private readonly buckets: (TokenEntry<T> | undefined)[];

  constructor(entries: Iterable<readonly [string, T]>) {
    const shortestFirst = [...entries].reverse().sort(([a], [b]) => a.length - b.length);
    this.buckets = new Array(4 << (32 - Math.clz32(shortestFirst.length))).fill(undefined);
    for (const [token, value] of shortestFirst) {
      let hash = mix(0, token.charCodeAt(0));
      for (let at = 1; at < token.length && continuesWord(token.charCodeAt(at), token.charCodeAt(0)); at++) {
        hash = mix(hash, token.charCodeAt(at));
      }
      const index = hash & (this.buckets.length - 1);
      this.buckets[index] = { token, value, next: this.buckets[index] };
    }
  }

  /** The chain of entries to try with `Scanner.accept`. */
  candidates(input: Scanner): TokenEntry<T> | undefined {
    const first = input.peek();
    const { bytes } = input;
    let hash = mix(0, first);
    for (let at = input.at + 1; continuesWord(bytes[at], first); at++) hash = mix(hash, bytes[at]);
    return this.buckets[hash & (this.buckets.length - 1)];
  }

  /** Reads the longest token that is next. */
  read(input: Scanner): T | undefined {
    for (let entry = this.candidates(input); entry !== undefined; entry = entry.next) {
      if (input.accept(entry.token)) return entry.value;
    }
    return undefined;
  }
}

function continuesWord(byte: number, first: number): boolean {
  return IS_WORD[first] === 1 && IS_WORD[byte] === 1;
}

function mix(hash: number, byte: number): number {
  return (Math.imul(hash, 31) + LOWER_CASE[byte]) | 0;
}
