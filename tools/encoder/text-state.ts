// The templates that agree with a text so far. A state is split when it is first reached, so a short input pays for little.

import type { Operand } from "../../runtime/codec/types.ts";
import { remember } from "../../runtime/memo.ts";
import type { Input } from "../../runtime/operands/input.ts";
import { rejectMisplaced, rejectNearRegister } from "./misplaced-words.ts";
import { UNKNOWN, type WordIndex } from "./word-index.ts";

export interface Templated {
  /** Text, with `$0` for the first operand, and with parts in [brackets] that may be left out. */
  readonly template: string;
  readonly operands: readonly Operand[];
  /** Why these values cannot stand together, if they cannot. */
  readonly fault?: ((values: Int32Array) => string | undefined) | undefined;
}

/** Where an operand was found: as which of the text's words and operands. */
export interface Finding {
  readonly slot: number;
  readonly position: number;
  /** Its value by word, if it is one. */
  readonly values: Int32Array | undefined;
  readonly earlier: Finding | undefined;
}

/** A template, read up to a point. */
export interface Cursor<T> {
  readonly item: T;
  readonly rank: number;
  readonly at: number;
  readonly found: Finding | undefined;
}

const MOST_TOKENS = 6;
const MOST_OPERANDS = 2;
const TOKEN = /\s*(?:\$(\d)|(\w+)(:\w+)?|(\S)|$)/y;

export class TextState<T extends Templated> {
  /** Those that go on with each fixed word or mark. */
  readonly fixed = new Map<string, Cursor<T>[]>();
  /** Those that go on with each operand that is a word. */
  readonly listed = new Map<Operand, Cursor<T>[]>();
  /** The other operands, and those that go on with each. */
  readonly parsed: Operand[] = [];
  readonly afterParsed: Cursor<T>[][] = [];
  /** The number of the state after each of them, once it has been reached. */
  readonly parsedStates: number[] = [];
  readonly complete: Cursor<T>[] = [];
  readonly position: number;
  private readonly words: WordIndex;

  /** `position` counts the words and operands that have been read. */
  constructor(cursors: readonly Cursor<T>[], position: number, words: WordIndex) {
    this.words = words;
    this.position = position;
    for (const cursor of cursors) this.advance(cursor, cursor.at);
  }

  /** Those that go on with a word or a mark. */
  after(token: string): Cursor<T>[] {
    const number = this.words.numberOf(token);
    const groups = [...this.listed].filter(([operand]) => (this.words.valuesOf(operand)?.[number] ?? -1) >= 0);
    const fixed = this.fixed.get(token) ?? [];
    return groups.length === 0
      ? fixed
      : fixed.concat(...groups.map(([, each]) => each)).sort((a, b) => a.rank - b.rank);
  }

  private advance(cursor: Cursor<T>, from: number): void {
    const { item, rank, found } = cursor;
    TOKEN.lastIndex = from;
    const match = TOKEN.exec(item.template);
    const at = TOKEN.lastIndex;
    if (match?.[1] !== undefined) this.advanceByOperand(cursor, Number(match[1]), at);
    else if (match?.[2] !== undefined) {
      const rest = match[3] ?? "";
      const isJoined = rest === "" || this.words.numberOf((match[2] + rest).toLowerCase()) !== UNKNOWN;
      const word = (isJoined ? match[2] + rest : match[2]).toLowerCase();
      remember(this.fixed, word, empty).push({ item, rank, at: isJoined ? at : at - rest.length, found });
    } else if (match?.[4] === undefined) this.complete.push(cursor);
    else if (match[4] === "]") this.advance(cursor, at);
    else if (match[4] !== "[") remember(this.fixed, match[4], empty).push({ item, rank, at, found });
    else {
      this.advance(cursor, at);
      this.advance(cursor, item.template.indexOf("]", at));
    }
  }

  private advanceByOperand({ item, rank, found: earlier }: Cursor<T>, slot: number, at: number): void {
    const operand = item.operands[slot];
    const values = this.words.valuesOf(operand);
    const next = { item, rank, at, found: { slot, position: this.position, values, earlier } };
    if (values !== undefined) remember(this.listed, operand, empty).push(next);
    else if (this.parsed.includes(operand)) this.afterParsed[this.parsed.indexOf(operand)].push(next);
    else {
      this.parsed.push(operand);
      this.afterParsed.push([next]);
      this.parsedStates.push(0);
    }
  }
}

/** Says what could have come next, in few words where there is much. */
export function complain(
  { fixed, listed, position }: TextState<Templated>,
  all: readonly Templated[],
  input: Input,
): void {
  const { at } = input;
  const tokens = [...fixed.keys()];
  if (rejectNearRegister(all, input) || (tokens.length > MOST_TOKENS && rejectMisplaced(all, input))) return;
  const isSuffix = ".:".includes(String.fromCharCode(input.bytes[at - 1]));
  if (position === 0) input.expected("an instruction", tokens);
  else if (tokens.length > MOST_TOKENS) input.expected(isSuffix ? "another suffix" : "an operation", tokens);
  else for (const token of tokens) input.expected(`'${token}'`, [token]);
  if (position > 0 && listed.size > MOST_OPERANDS) input.expected("a register");
  for (const operand of position > 0 && listed.size <= MOST_OPERANDS ? listed.keys() : []) {
    // It may read the start of a longer name, as `r1` is of `r1:0`.
    const readsPart = operand.parse(input, new Int32Array(1), 0);
    input.at = at;
    if (readsPart) input.expected(`a register such as ${operand.allNames?.[0][0]}`);
  }
}

function empty<T>(): T[] {
  return [];
}
