// Numbers the words that some templates and their operands can hold, and finds them in a text without making strings.

import type { Operand } from "../../runtime/codec/types.ts";
import { remember } from "../../runtime/memo.ts";
import { code, IS_WORD, LOWER_CASE } from "../../runtime/text/characters.ts";

const COLON = code(":");
/** A word, or two that a colon joins, as in `r1:0`. */
const NAME = /^[a-z\d_]+(?::[a-z\d_]+)?$/;
/** The hash of a word no longer than this holds all of it. */
const EXACT_LENGTH = 4;
/** Marks are their own kinds. */
const FIRST_KIND = 256;
export const UNKNOWN = 0;
const NO_VALUE = -1;

export class WordIndex {
  /** By number. */
  readonly words = [""];
  /** By number. Words of one kind are alike to every template: registers of the same classes, mostly. */
  readonly kinds = [UNKNOWN];
  /** Where the word last read ends. */
  end = 0;
  private readonly numbers = new Map<string, number>();
  /** For each operand that is a list of words, its value by word. */
  private readonly values = new Map<Operand, Int32Array>();
  /** Pairs of a hash and a number. */
  private readonly table: Int32Array;
  private readonly shift: number;

  constructor(fixedWords: Iterable<string>, operands: Iterable<Operand>) {
    const listed = [...operands].filter(({ allNames }) =>
      allNames?.every(([text, value]) => NAME.test(text) && value >= 0),
    );
    const traits = new Map<string, string>();
    for (const word of fixedWords) traits.set(word.toLowerCase(), word);
    for (const [index, { allNames = [] }] of listed.entries()) {
      for (const [text] of allNames) traits.set(text, `${traits.get(text) ?? ""} ${index}`);
    }
    this.shift = Math.clz32(traits.size) - 2;
    this.table = new Int32Array(2 << (32 - this.shift));
    const kinds = new Map<string, number>();
    for (const [word, trait] of traits)
      this.add(
        word,
        remember(kinds, trait, () => FIRST_KIND + kinds.size),
      );
    for (const operand of listed) {
      const values = new Int32Array(this.words.length).fill(NO_VALUE);
      for (const [text, value] of operand.allNames?.toReversed() ?? []) values[this.numberOf(text)] = value;
      this.values.set(operand, values);
    }
  }

  numberOf(word: string): number {
    return this.numbers.get(word) ?? UNKNOWN;
  }

  /** By word, with a negative number where it has none. Undefined for an operand that must parse its own text. */
  valuesOf(operand: Operand): Int32Array | undefined {
    return this.values.get(operand);
  }

  /** The number of the word at `start`, and of two joined words if they have one. */
  read(bytes: Uint8Array, start: number): number {
    let hash = 0;
    let at = start;
    for (; IS_WORD[bytes[at]] === 1; at++) hash = mix(hash, bytes[at]);
    if (bytes[at] === COLON) {
      let joined = mix(hash, COLON);
      for (this.end = at + 1; IS_WORD[bytes[this.end]] === 1; this.end++) joined = mix(joined, bytes[this.end]);
      const number = this.find(joined, bytes, start, this.end - start);
      if (number !== UNKNOWN) return number;
    }
    this.end = at;
    return this.find(hash, bytes, start, at - start);
  }

  private find(hash: number, bytes: Uint8Array, start: number, length: number): number {
    const { table } = this;
    for (let slot = this.slotOf(hash); table[slot + 1] !== UNKNOWN; slot = (slot + 2) & (table.length - 1)) {
      if (table[slot] !== hash) continue;
      const word = this.words[table[slot + 1]];
      let same = length <= EXACT_LENGTH ? length : 0;
      while (same < length && LOWER_CASE[bytes[start + same]] === word.charCodeAt(same)) same++;
      if (same === length && word.length === length) return table[slot + 1];
    }
    return UNKNOWN;
  }

  private add(word: string, kind: number): void {
    const { table } = this;
    let hash = 0;
    for (let index = 0; index < word.length; index++) hash = mix(hash, word.charCodeAt(index));
    let slot = this.slotOf(hash);
    while (table[slot + 1] !== UNKNOWN) slot = (slot + 2) & (table.length - 1);
    table[slot] = hash;
    table[slot + 1] = this.words.length;
    this.numbers.set(word, this.words.length);
    this.words.push(word);
    this.kinds.push(kind);
  }

  private slotOf(hash: number): number {
    return 2 * (Math.imul(hash, 0x9e3779b1) >>> this.shift);
  }
}

function mix(hash: number, byte: number): number {
  return ((hash << 7) | (hash >>> 25)) ^ LOWER_CASE[byte];
}
