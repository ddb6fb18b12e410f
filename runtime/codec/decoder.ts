import type { Pattern } from "./decode-tree.ts";
import { loadWord } from "./literals.ts";
import { type Form, INVALID, type Layout, LONGEST_FORMAT, MOST_SLOTS, measureAll, type Row } from "./types.ts";
import { NO_MATCH, WordFinder } from "./word-finder.ts";

export interface Entry extends Pattern {
  /** Its place in `Decoder.entries`. */
  readonly index: number;
  readonly mnemonic: string;
  readonly opcode: number;
  readonly form: Form;
  readonly record: string;
  /** Its form's. */
  readonly layout: Layout;
}

/** Rows in the order in which they are tried: highest priority first, then as in the table. */
export function byPriority(rows: readonly Row[]): Row[] {
  return rows.toSorted((a, b) => (b[2].priority ?? 0) - (a[2].priority ?? 0));
}

/** Bytes to an instruction and its fields. It allocates nothing: the results are its own fields. */
export class Decoder {
  readonly words = new Int32Array(LONGEST_FORMAT / 4);
  readonly values = new Int32Array(MOST_SLOTS);
  /** The size of what was last decoded, with its literal. */
  size = 0;
  /** After a failure, an instruction whose fixed bits matched, though its operands are invalid or cut off. */
  nearMiss: Entry | undefined = undefined;
  /** In the order in which they are tried. */
  readonly entries: readonly Entry[];
  private readonly finder: WordFinder;
  // The code last decoded.
  private bytes: Uint8Array = new Uint8Array();
  private view: DataView = new DataView(this.bytes.buffer);
  private readonly wordCount: number;
  /** By entry: 0 once each of its operands is known to have a field. */
  private readonly mayLackFields: Uint8Array;

  constructor(rows: readonly Row[]) {
    const { words } = this;
    const entries = byPriority(rows).map((row, index): Entry => {
      const { 0: mnemonic, 1: opcode, 2: form, 3: record } = row;
      const { layout } = form;
      // Signed words are small integers to the engine, so all these arrays are of one kind.
      const mask: number[] = [];
      const match: number[] = [];
      for (let word = 0; word < form.match.length; word++) words[word] = form.match[word];
      layout.encode(words, opcode, this.values);
      for (let word = 0; word < form.match.length; word++) {
        mask.push(form.mask[word] | 0);
        match.push(words[word]);
      }
      return { index, mnemonic, opcode, form, record, layout, mask, match };
    });
    this.entries = entries;
    this.mayLackFields = new Uint8Array(entries.length).fill(1);
    this.finder = new WordFinder(entries, words);
    this.wordCount = entries.reduce((most, { mask }) => Math.max(most, mask.length), 0);
  }

  /** The last word that ruled an instruction out. Other words after it and the match's own would give the same match. */
  get lastWord(): number {
    return this.finder.lastWord;
  }

  /** Decodes the instruction at `at`, which must finish by `end`. */
  decode(bytes: Uint8Array, at: number, end: number): Entry | undefined {
    this.nearMiss = undefined;
    for (let entry = this.firstMatch(bytes, at, end); entry !== undefined; entry = this.nextMatch()) {
      const { layout, operands } = entry.form;
      this.decodeFields(entry);
      const literalSize = measureAll(operands, this.values);
      this.size = layout.size + literalSize;
      if (literalSize !== INVALID && at + this.size <= end && entry.form.fault?.(this.values) === undefined)
        return entry;
      this.nearMiss ??= entry;
    }
    return undefined;
  }

  /** The first instruction whose fixed bits match. `decode` gives the same, if its operands turn out to be valid. */
  firstMatch(bytes: Uint8Array, at: number, end: number): Entry | undefined {
    const { words } = this;
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    for (let index = 0, from = at; index < this.wordCount; index++, from += 4)
      words[index] = from + 4 <= end ? this.view.getInt32(from, true) : loadWord(bytes, from, end);
    const index = this.finder.first(words[0]);
    return index === NO_MATCH ? undefined : this.entries[index];
  }

  /** The next one after that. */
  nextMatch(): Entry | undefined {
    const index = this.finder.next();
    return index === NO_MATCH ? undefined : this.entries[index];
  }

  /** Reads an instruction's fields from the words last loaded. Operands with no field are zero. */
  decodeFields(entry: Entry): void {
    this.readFields(entry.layout);
    if (this.mayLackFields[entry.index] !== 0) this.clearFieldless(entry);
  }

  readFields(layout: Layout): void {
    layout.decode(this.words, this.values);
  }

  private clearFieldless({ index, form: { operands }, layout: { fields } }: Entry): void {
    this.mayLackFields[index] = operands.length > fields.length ? 1 : 0;
    for (let slot = fields.length; slot < operands.length; slot++) this.values[slot] = 0;
  }
}
