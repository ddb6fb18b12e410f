// Reads text that has no leading mnemonic, such as `r0 = add(r1,r2)`, against thousands of templates at once.
import { remember } from "../memo.ts";
import { IS_WORD } from "../text/characters.ts";
import { TokenMap } from "../text/token-map.ts";
import type { Input } from "./input.ts";
import { MOST_SLOTS, type Operand } from "./types.ts";

export interface Templated {
  /** Text, with `$0` for the first operand, and with parts in [brackets] that may be left out. */
  readonly template: string;
  readonly operands: readonly Operand[];
}

/** A template, read up to a point. */
interface Cursor<T> {
  readonly item: T;
  readonly at: number;
  /** The operands passed so far. */
  readonly slots: readonly number[];
}

const TOKEN = /\s*(\$\d|\w+|\S|$)/y;
const MOST_LISTED = 6;
const NO_SLOTS: readonly number[] = [];

/** The templates that agree so far. A node is split when it is first reached, so a short input pays for little. */
class Node<T extends Templated> {
  cursors: Cursor<T>[] | undefined = [];
  tokens: string[] = [];
  words: TokenMap<Node<T>> | undefined = undefined;
  readonly marks: number[] = [];
  readonly afterMarks: Node<T>[] = [];
  readonly operands: Operand[] = [];
  readonly afterOperands: Node<T>[] = [];
  readonly complete: Cursor<T>[] = [];

  split(cursors: readonly Cursor<T>[]): void {
    const children = new Map<string | Operand, Node<T>>();
    const advance = (cursor: Cursor<T>, from: number): void => {
      const { item } = cursor;
      TOKEN.lastIndex = from;
      const token = TOKEN.exec(item.template)?.[1] ?? "";
      const at = TOKEN.lastIndex;
      if (token === "") this.complete.push(cursor);
      else if (token === "[" || token === "]") advance(cursor, at);
      else {
        const isOperand = token[0] === "$";
        const slots = isOperand ? [...cursor.slots, Number(token[1])] : cursor.slots;
        const key = isOperand ? item.operands[Number(token[1])] : token;
        remember(children, key, () => new Node<T>()).cursors?.push({ item, at, slots });
      }
      if (token === "[") advance(cursor, item.template.indexOf("]", at));
    };
    for (const cursor of cursors) advance(cursor, cursor.at);
    this.cursors = undefined;
    const words: [string, Node<T>][] = [];
    for (const [key, child] of children) {
      if (typeof key !== "string") this.afterOperands[this.operands.push(key) - 1] = child;
      else if (IS_WORD[key.charCodeAt(0)] === 1) words.push([key, child]);
      else this.afterMarks[this.marks.push(key.charCodeAt(0)) - 1] = child;
      if (typeof key === "string") this.tokens.push(key);
    }
    if (words.length > 0) this.words = new TokenMap(words);
  }
}

/** Fixed text is tried before an operand, operands in the order of their first templates, and longer texts first. */
export class TextTree<T extends Templated> {
  private readonly root = new Node<T>();
  private readonly expectEnd: (input: Input) => boolean;
  /** The operands' values in the order of the text. */
  private readonly read = new Int32Array(MOST_SLOTS);
  private readonly starts = new Int32Array(MOST_SLOTS);
  private readonly ends = new Int32Array(MOST_SLOTS);

  /** `expectEnd` says whether an instruction may stop here. */
  constructor(items: readonly T[], expectEnd: (input: Input) => boolean) {
    this.root.cursors = items.map((item) => ({ item, at: 0, slots: NO_SLOTS }));
    this.expectEnd = expectEnd;
  }

  /** The template that the text matches, with its operands in `values`. */
  parse(input: Input, values: Int32Array): T | undefined {
    input.literalSize = 0;
    return this.follow(this.root, input, values, 0);
  }

  private follow(first: Node<T>, input: Input, values: Int32Array, count: number): T | undefined {
    for (let node = first; ; ) {
      if (node.cursors !== undefined) node.split(node.cursors);
      const byte = input.peek();
      const { at, literalSize } = input;
      const next = IS_WORD[byte] === 1 ? node.words?.read(input) : afterMark(node, input, byte);
      const { operands, complete } = node;
      if (next === undefined) {
        if (input.complaints !== undefined) expectOneOf(input, node.tokens);
      } else if (operands.length === 0 && complete.length === 0) {
        node = next;
        continue;
      }
      let found = next && this.follow(next, input, values, count);
      for (let index = 0; found === undefined && index < operands.length; index++) {
        input.at = at;
        input.literalSize = literalSize;
        if (!operands[index].parse(input, this.read, count)) continue;
        this.starts[count] = at;
        this.ends[count] = input.at;
        found = this.follow(node.afterOperands[index], input, values, count + 1);
      }
      if (found !== undefined || complete.length === 0) return found;
      input.at = at;
      input.literalSize = literalSize;
      if (!this.expectEnd(input)) return undefined;
      for (const cursor of complete) if (this.assign(cursor, input, values)) return cursor.item;
      return undefined;
    }
  }

  private assign({ item, slots }: Cursor<T>, input: Input, values: Int32Array): boolean {
    const { read } = this;
    let assigned = 0;
    for (let slot = item.operands.length - 1; slot >= 0; slot--) values[slot] = 0;
    for (let index = 0; index < slots.length; index++) {
      const slot = slots[index];
      if ((assigned >> slot) & 1 && values[slot] !== read[index]) {
        const text = input.complaints && input.slice(this.starts[index], this.ends[index]);
        const message = `'${text}' must be the same as the earlier operand that it repeats`;
        input.complaints?.rejected(this.starts[index], input.at, message);
        return false;
      }
      values[slot] = read[index];
      assigned |= 1 << slot;
    }
    return true;
  }
}

function afterMark<T extends Templated>(
  { marks, afterMarks }: Node<T>,
  input: Input,
  byte: number,
): Node<T> | undefined {
  for (let index = 0; index < marks.length; index++) {
    if (marks[index] !== byte) continue;
    input.at++;
    return afterMarks[index];
  }
  return undefined;
}

function expectOneOf(input: Input, tokens: readonly string[]): void {
  if (tokens.length > MOST_LISTED) input.expected("an operation", tokens);
  else for (const token of tokens) input.expected(`'${token}'`, [token]);
}
