// Reads text that has no leading mnemonic, such as `r0 = add(r1,r2)`, against thousands of templates at once.
// Words, marks and registers each take one step through a table. Only an operand that parses itself is ever tried twice.
import { remember } from "../memo.ts";
import { code, IS_BLANK, IS_WORD } from "../text/characters.ts";
import type { Input } from "./input.ts";
import { type Cursor, complain, type Templated, TextState } from "./text-state.ts";
import { UNKNOWN, WordIndex } from "./word-index.ts";

const SLASH = code("/");
/** More words than the longest template can have. */
const MOST_POSITIONS = 512;
/** A step is twice the number of the next state, plus one if that has more to try than a step of its own. */
const DEAD_END = -1;
const ROOT = 1;

/** Fixed text is tried before an operand, operands in the order of their first templates, and longer texts first. */
export class TextTree<T extends Templated> {
  /** A bit for each slot that the last text had an operand for. The others were left out. */
  given = 0;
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
  /** By position: a word's number or an operand's value, and where its text starts. */
  private readonly read = new Int32Array(MOST_POSITIONS);
  private readonly starts = new Int32Array(MOST_POSITIONS);

  /** `expectEnd` says whether an instruction may stop here. */
  constructor(items: readonly T[], expectEnd: (input: Input) => boolean) {
    this.items = items;
    this.expectEnd = expectEnd;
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
      this.read[position] = word;
      this.starts[position] = at;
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
      const state = this.states[step >> 1];
      if (next === DEAD_END && input.complaints !== undefined) complain(state, input);
      return this.tryOperands(words, state, input, values, position) ?? this.tryEnding(state, input, values);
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
      if (parsed[index].parse(input, this.read, position)) {
        parsedStates[index] ||= this.add(state.afterParsed[index], position + 1, words);
        const found = this.follow(words, parsedStates[index], input, values, position + 1);
        if (found !== undefined) return found;
      }
      input.at = at;
      input.literalSize = literalSize;
    }
    return undefined;
  }

  private tryEnding({ complete }: TextState<T>, input: Input, values: Int32Array): T | undefined {
    if (complete.length === 0 || !this.expectEnd(input)) return undefined;
    for (let index = 0; index < complete.length; index++) {
      if (this.assign(complete[index], input, values)) return complete[index].item;
    }
    return undefined;
  }

  private assign({ item, found }: Cursor<T>, input: Input, values: Int32Array): boolean {
    let assigned = 0;
    let repeatedAt = 0;
    for (let each = found; each !== undefined; each = each.earlier) {
      const { slot, position } = each;
      const value = each.values === undefined ? this.read[position] : each.values[this.read[position]];
      if ((assigned >> slot) & 1 && values[slot] !== value) {
        for (let later = found; later !== undefined && repeatedAt === 0; later = later.earlier) {
          if (later.slot === slot) repeatedAt = this.starts[later.position];
        }
        input.complaints?.rejected(
          repeatedAt,
          input.at,
          "this operand must be the same as the earlier one that it repeats",
        );
        return false;
      }
      values[slot] = value;
      assigned |= 1 << slot;
    }
    for (let slot = item.operands.length - 1; slot >= 0; slot--) if (((assigned >> slot) & 1) === 0) values[slot] = 0;
    this.given = assigned;
    return true;
  }

  /** Returns 0 for a step that has not been taken before. */
  private step(state: number, kind: number): number {
    return this.steps[this.slotOf(state, kind) + 2];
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
    return 2 * (this.states.push(state) - 1) + (state.parsed.length + state.complete.length > 0 ? 1 : 0);
  }
}
