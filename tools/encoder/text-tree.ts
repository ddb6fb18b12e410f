// Reads text that has no leading mnemonic, such as `r0 = add(r1,r2)`, against thousands of templates at once.
// Words, marks and registers each take one step through a table. Only an operand that parses itself is ever tried twice.

import { Cells } from "../../runtime/cells.ts";
import { remember } from "../../runtime/memo.ts";
import type { Input } from "../../runtime/operands/input.ts";
import { code, IS_BLANK, IS_WORD } from "../../runtime/text/characters.ts";
import { Endings, NO_TEMPLATE } from "./text-endings.ts";
import { type Cursor, complain, type Templated, TextState } from "./text-state.ts";
import { UNKNOWN, WordIndex } from "./word-index.ts";

const SLASH = code("/");
/** A step is twice the number of the next state, plus one if that has more to try than a step of its own. */
const DEAD_END = -1;
const ROOT = 1;
/** What is kept for each state beside its first step, which is often its only one. */
const HEAD = { firstKind: 0, firstStep: 1, parsedCount: 2, endings: 3, size: 4 } as const;
const NO_KIND = -1;

function headOf(state: number): number {
  return 1 + (state - ROOT) * HEAD.size;
}

/** Fixed text is tried before an operand, operands in the order of their first templates, and longer texts first. */
export class TextTree<T extends Templated> {
  private readonly items: readonly T[];
  private readonly expectEnd: (input: Input) => boolean;
  private words: WordIndex | undefined = undefined;
  /** From `ROOT` on. */
  private readonly states: TextState<T>[] = [];
  private readonly byFirstCursor = new Map<Cursor<T>, { cursors: readonly Cursor<T>[]; step: number }[]>();
  /** A hash table of triples: a state, a kind of token, and the step. */
  private steps = new Int32Array(3 << 6);
  private stepShift = 32 - 6;
  private stepCount = 0;
  /** By state. States along one text are made one after another, so most steps find what they need already at hand. */
  private readonly heads = new Cells();
  private readonly endings = new Endings();

  /** `expectEnd` says whether an instruction may stop here. */
  constructor(items: readonly T[], expectEnd: (input: Input) => boolean) {
    this.items = items;
    this.expectEnd = expectEnd;
  }

  /** A bit for each slot that the last text had an operand for. The others were left out. */
  get given(): number {
    return this.endings.given;
  }

  /** The template that the text matches, with its operands in `values`. */
  parse(input: Input, values: Int32Array): T | undefined {
    input.literalSize = 0;
    return this.follow(this.words ?? this.start(), 2 * ROOT + 1, input, values, 0);
  }

  private start(): WordIndex {
    const { items } = this;
    const text = items.map(({ template }) => template).join(" ");
    const operands = new Set([...new Set(items.map((item) => item.operands))].flat());
    const words = new WordIndex(new Set(text.match(/(?<!\$)\b\w+/g)), operands);
    this.words = words;
    this.states.push(new TextState([], 0, words));
    this.add(
      items.map((item, rank) => ({ item, rank, at: 0, found: undefined })),
      0,
      words,
    );
    return words;
  }

  private follow(words: WordIndex, first: number, input: Input, values: Int32Array, from: number): T | undefined {
    const { bytes } = input;
    const { kinds } = words;
    const { read, starts } = this.endings;
    let { at } = input;
    for (let step = first, position = from; ; ) {
      let byte = bytes[at];
      while (IS_BLANK[byte] === 1) byte = bytes[++at];
      if (byte === SLASH) {
        input.at = at;
        byte = input.peek();
        at = input.at;
      }
      const isWord = IS_WORD[byte];
      const word = isWord === 1 ? words.read(bytes, at) : UNKNOWN;
      const end = isWord === 1 ? words.end : at + 1;
      const kind = isWord === 1 ? kinds[word] : byte;
      const next = this.step(step >> 1, kind) || this.learn(words, step >> 1, kind, word, position + isWord);
      read[position] = word;
      starts[position] = at;
      if (next !== DEAD_END && (step & 1) === 0) {
        step = next;
        at = end;
        position += isWord;
        continue;
      }
      const { literalSize } = input;
      input.at = end;
      const found = next === DEAD_END ? undefined : this.follow(words, next, input, values, position + isWord);
      if (found !== undefined) return found;
      input.at = at;
      input.literalSize = literalSize;
      const head = headOf(step >> 1);
      if (next === DEAD_END && input.complaints !== undefined) complain(this.states[step >> 1], this.items, input);
      const parses = this.heads.all[head + HEAD.parsedCount] > 0;
      const parsed = parses ? this.tryOperands(words, this.states[step >> 1], input, values, position) : undefined;
      return parsed ?? this.tryEnding(this.heads.all[head + HEAD.endings], input, values);
    }
  }

  private tryOperands(
    words: WordIndex,
    state: TextState<T>,
    input: Input,
    values: Int32Array,
    position: number,
  ): T | undefined {
    const { parsed, parsedStates } = state;
    const { at, literalSize } = input;
    for (let index = 0; index < parsed.length; index++) {
      if (parsed[index].parse(input, this.endings.read, position)) {
        parsedStates[index] ||= this.add(state.afterParsed[index], position + 1, words);
        const found = this.follow(words, parsedStates[index], input, values, position + 1);
        if (found !== undefined) return found;
      }
      input.at = at;
      input.literalSize = literalSize;
    }
    return undefined;
  }

  private tryEnding(endings: number, input: Input, values: Int32Array): T | undefined {
    if (endings === 0 || !this.expectEnd(input)) return undefined;
    const rank = this.endings.choose(endings, input, values);
    return rank === NO_TEMPLATE ? undefined : this.items[rank];
  }

  /** Returns 0 for a step that has not been taken before. */
  private step(state: number, kind: number): number {
    const heads = this.heads.all;
    const head = headOf(state);
    return heads[head + HEAD.firstKind] === kind
      ? heads[head + HEAD.firstStep]
      : this.steps[this.slotOf(state, kind) + 2];
  }

  private slotOf(state: number, kind: number): number {
    const { steps } = this;
    let slot = 3 * (Math.imul((kind << 20) + state, 0x9e3779b1) >>> this.stepShift);
    while (steps[slot] !== 0 && (steps[slot] !== state || steps[slot + 1] !== kind))
      slot = slot === 0 ? steps.length - 3 : slot - 3;
    return slot;
  }

  private learn(words: WordIndex, state: number, kind: number, word: number, position: number): number {
    const cursors = this.states[state].after(word === UNKNOWN ? String.fromCharCode(kind) : words.words[word]);
    const step = cursors.length === 0 ? DEAD_END : this.stateFor(cursors, position, words);
    const head = headOf(state);
    if (this.heads.all[head + HEAD.firstKind] === NO_KIND) {
      this.heads.all[head + HEAD.firstKind] = kind;
      this.heads.all[head + HEAD.firstStep] = step;
      return step;
    }
    if (6 * ++this.stepCount > this.steps.length) {
      const old = this.steps;
      this.steps = new Int32Array(4 * old.length);
      this.stepShift -= 2;
      for (let at = 0; at < old.length; at += 3) if (old[at] !== 0) this.store(old[at], old[at + 1], old[at + 2]);
    }
    this.store(state, kind, step);
    return step;
  }

  private store(state: number, kind: number, step: number): void {
    const slot = this.slotOf(state, kind);
    this.steps[slot] = state;
    this.steps[slot + 1] = kind;
    this.steps[slot + 2] = step;
  }

  /** Words of different kinds often leave the same templates. */
  private stateFor(cursors: readonly Cursor<T>[], position: number, words: WordIndex): number {
    const alike = remember(this.byFirstCursor, cursors[0], () => []);
    const same = alike.find(
      (each) =>
        each.cursors.length === cursors.length && each.cursors.every((cursor, index) => cursor === cursors[index]),
    );
    return same?.step ?? alike[alike.push({ cursors, step: this.add(cursors, position, words) }) - 1].step;
  }

  /** Returns the step to a new state. */
  private add(cursors: readonly Cursor<T>[], position: number, words: WordIndex): number {
    const state = new TextState(cursors, position, words);
    const endings = state.complete.length === 0 ? 0 : this.endings.add(state.complete);
    this.heads.append([NO_KIND, 0, state.parsed.length, endings]);
    return 2 * (this.states.push(state) - 1) + (state.parsed.length + state.complete.length > 0 ? 1 : 0);
  }
}
