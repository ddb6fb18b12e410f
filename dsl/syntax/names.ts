// Reads names for the lexer. Each spelling is one string, so reading it again allocates nothing and look-ups are quick.
import type { TokenType } from "chevrotain";

export interface Spelling {
  readonly text: string;
  readonly hash: number;
  readonly keyword: TokenType | undefined;
  readonly next: Spelling | undefined;
}

const BUCKETS = 1 << 16;
const LONGEST_CHAIN = 16;
const IN_NAME = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

export class NameTable {
  private readonly buckets = new Array<Spelling | undefined>(BUCKETS).fill(undefined);
  private readonly keywords: ReadonlyMap<string, TokenType>;

  constructor(keywords: ReadonlyMap<string, TokenType>) {
    this.keywords = keywords;
  }

  read(text: string, start: number): Spelling {
    let hash = 0;
    let end = start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code > 127 || IN_NAME[code] === 0) break;
      hash = (Math.imul(hash, 31) + code) & 0x3fffffff;
    }
    const bucket = (hash ^ (hash >> 14)) & (BUCKETS - 1);
    let chain = 0;
    for (let known = this.buckets[bucket]; known; known = known.next) {
      if (known.hash === hash && known.text.length === end - start && isAt(known.text, text, start)) return known;
      chain++;
    }
    // A slice would keep the whole text alive, and be slow to read. This makes a string of its own.
    const name: string = JSON.parse(`"${text.slice(start, end)}"`);
    const next = chain < LONGEST_CHAIN ? this.buckets[bucket] : undefined;
    const spelling = { text: name, hash, keyword: this.keywords.get(name), next };
    this.buckets[bucket] = spelling;
    return spelling;
  }
}

function isAt(name: string, text: string, start: number): boolean {
  for (let at = 0; at < name.length; at++) if (name.charCodeAt(at) !== text.charCodeAt(start + at)) return false;
  return true;
}
