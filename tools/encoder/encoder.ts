import { byPriority } from "../../runtime/codec/decoder.ts";
import { storeLiteral } from "../../runtime/codec/literals.ts";
import { isTextRow, type TextForm, type TextRow } from "../../runtime/codec/text-form.ts";
import { type Form, type Layout, LONGEST_FORMAT, MOST_SLOTS, type Row, type Table } from "../../runtime/codec/types.ts";
import { remember } from "../../runtime/memo.ts";
import type { Input } from "../../runtime/operands/input.ts";
import type { Parser } from "../../runtime/operands/pieces.ts";
import { IS_SYMBOL, IS_WORD, LOWER_CASE, SPACE } from "../../runtime/text/characters.ts";
import { ListReader, MNEMONIC_OWNER, ReadCaches } from "./list-reader.ts";
import { MnemonicIndex } from "./mnemonic-index.ts";
import { TextTree } from "./text-tree.ts";

/** One way to read an instruction's operands. */
interface Reading {
  readonly row: Row;
  readonly opcode: number;
  readonly form: Form;
  readonly parse: Parser;
  readonly list: ListReader | undefined;
  // The form's, which are slow to fetch for each line since forms are of several kinds.
  readonly layout: Layout;
  readonly match: readonly number[];
  readonly fault: Form["fault"];
  readonly slotCount: number;
  /** Its layout, if some operands depend on others. */
  readonly dependent: Layout | undefined;
}

/** The instructions of one mnemonic. */
interface Group {
  readonly index: number;
  readonly rows: readonly Row[];
  readings: readonly Reading[] | undefined;
}

export const SIZE_FAULT = "its size depends on a symbol: define the symbol before it";

/** The text of one instruction to its bytes. It allocates nothing: the results are its own fields. */
export class Encoder {
  readonly bytes = new Uint8Array(LONGEST_FORMAT + 8);
  size = 0;
  readonly values = new Int32Array(MOST_SLOTS);
  private readonly words = new Int32Array(this.bytes.buffer);
  private readonly index: MnemonicIndex;
  /** Those that have been met. */
  private readonly groups: Group[] = [];
  private readonly byMnemonic = new Map<string, Group>();
  /** The rows that have a template in place of a mnemonic. */
  private readonly templates: TextTree<Pick<TextForm, "template" | "operands" | "fault"> & { readonly row: TextRow }>;
  private readonly bigEndian: boolean;
  // How many readings the last line was tried against, and the last group of them.
  private attempts = 0;
  private lastReadings: readonly Reading[] = [];
  private leastSize = 0;
  private readonly caches = new ReadCaches();
  private readonly lists = new Map<Form, ListReader>();

  constructor({ rows, spellings = [], aliases, conventions }: Table) {
    const textRows = rows.filter(isTextRow);
    const templated = [...byPriority(textRows), ...spellings].filter(isTextRow);
    const items = templated.map((row) => ({
      row,
      template: row[2].template,
      operands: row[2].operands,
      fault: (values: Int32Array) => (row[2].layout.size < this.leastSize ? SIZE_FAULT : row[2].fault?.(values)),
    }));
    this.templates = new TextTree(items, (input) => input.expectEnd());
    this.index = new MnemonicIndex(textRows.length === 0 ? rows : rows.filter((row) => !isTextRow(row)), aliases);
    this.bigEndian = conventions.bigEndian;
  }

  /** Reads an instruction that fills the rest of the line, and encodes it. */
  read(input: Input): Row | undefined {
    const cache = this.caches.tokens;
    const { bytes } = input;
    input.peek();
    const start = input.at;
    this.attempts = 0;
    const found = cache.find(input.view, bytes.length, start, MNEMONIC_OWNER);
    let wordEnd = cache.end;
    if (wordEnd < 0) for (wordEnd = start; IS_SYMBOL[bytes[wordEnd]] === 1; ) wordEnd++;
    let group: Group | undefined;
    if (wordEnd > start && bytes[wordEnd] <= SPACE) {
      group = found ? this.groups[cache.entries[cache.valuesAt]] : this.groupOfWord(input, wordEnd);
      input.at = wordEnd;
      const row = group && this.readOperands(input, group);
      if (row !== undefined) return row;
      input.at = start;
    }
    return this.search(input, start, group);
  }

  get mnemonics(): readonly string[] {
    return this.index.mnemonics;
  }

  /** The forms that are tried before `row` for the line just read, if all of them have its mnemonic. */
  formsTriedBefore(row: Row): Form[] | undefined {
    const index = this.lastReadings.findIndex((reading) => reading.row === row);
    return index + 1 === this.attempts ? this.lastReadings.slice(0, index).map(({ form }) => form) : undefined;
  }

  /** Tries every mnemonic that the line starts with, longest first, and then the texts that have none. */
  private search(input: Input, start: number, tried: Group | undefined): Row | undefined {
    const mnemonics: string[] = [];
    for (let entry = this.index.irregular.candidates(input); entry !== undefined; entry = entry.next)
      mnemonics.push(entry.value);
    let end = start;
    while (IS_WORD[input.bytes[end]] === 1) end++;
    const word = this.index.isEmpty ? "" : input.slice(start, end).toLowerCase();
    if (word !== "" && this.index.rowsOf(word) !== undefined) mnemonics.push(word);
    for (const mnemonic of mnemonics) {
      if (!input.accept(mnemonic, LOWER_CASE)) continue;
      const group = this.groupOf(mnemonic);
      const row = group === tried ? undefined : this.readOperands(input, group);
      if (row !== undefined) return row;
      input.at = start;
    }
    return this.readOperands(input, this.groupOf("")) ?? this.readTemplate(input);
  }

  /** The group of the word that the token cache has just missed, if that is a mnemonic. */
  private groupOfWord(input: Input, end: number): Group | undefined {
    const word = input.slice(input.at, end);
    const rows = this.byMnemonic.get(word)?.rows ?? this.index.rowsOf(word) ?? this.index.rowsOf(word.toLowerCase());
    const group = rows && this.groupOf(word, rows);
    if (group && this.caches.tokens.end === end) this.caches.tokens.claim(group.index);
    return group;
  }

  private groupOf(mnemonic: string, rows?: readonly Row[]): Group {
    let group = this.byMnemonic.get(mnemonic);
    if (group === undefined) {
      group = { index: this.groups.length, rows: rows ?? this.index.rowsOf(mnemonic) ?? [], readings: undefined };
      this.groups.push(group);
      this.byMnemonic.set(mnemonic, group);
    }
    return group;
  }

  private readTemplate(input: Input): Row | undefined {
    this.leastSize = input.leastSize;
    const row = this.templates.parse(input, this.values)?.row;
    if (row !== undefined) this.encode(input, { layout: row[2].layout, match: row[2].match, opcode: row[1] });
    return row;
  }

  private readOperands(input: Input, group: Group): Row | undefined {
    const { values } = this;
    const start = input.at;
    group.readings ??= this.readingsOf(group.rows);
    const { readings } = group;
    this.lastReadings = readings;
    for (let index = 0; index < readings.length; index++) {
      const reading = readings[index];
      const { list } = reading;
      for (let slot = reading.slotCount - 1; slot >= 0; slot--) values[slot] = 0;
      input.literalSize = 0;
      this.attempts++;
      const isQuick = list !== undefined && input.complaints === undefined;
      const isRead = (isQuick ? list.parse(input, values) : reading.parse(input, values)) && input.expectEnd();
      if (isRead && (reading.dependent === undefined || reading.dependent.settle?.(input, start, values))) {
        const fault = reading.layout.size + input.literalSize < input.leastSize ? SIZE_FAULT : reading.fault?.(values);
        if (fault === undefined) {
          this.encode(input, reading);
          return reading.row;
        }
        input.refuse(start, fault);
      }
      input.at = start;
    }
    return undefined;
  }

  private encode(input: Input, { layout, match, opcode }: Pick<Reading, "layout" | "match" | "opcode">): void {
    const { words } = this;
    for (let index = 0; index < match.length; index++) words[index] = match[index];
    layout.encode(words, opcode, this.values);
    this.size = layout.size + input.literalSize;
    if (input.literalSize > 0) storeLiteral(input, this.bytes, layout.size, this.bigEndian);
  }

  /** Each form's own text first, then the other spellings. */
  private readingsOf(rows: readonly Row[]): Reading[] {
    const reading = (row: Row, parse: Parser, list?: ListReader): Reading => {
      const form = row[2];
      const { layout, fault } = form;
      const match = form.match.map((word) => word | 0);
      const slotCount = form.operands.length;
      return {
        row,
        opcode: row[1],
        form,
        parse,
        list,
        layout,
        match,
        fault,
        slotCount,
        dependent: layout.settle && layout,
      };
    };
    return [
      ...rows.flatMap((row) => (row[2].parse ? reading(row, row[2].parse, this.listReader(row[2])) : [])),
      ...rows.flatMap((row) => row[2].aliases?.map((parse) => reading(row, parse)) ?? []),
    ];
  }

  private listReader(form: Form): ListReader | undefined {
    const { list } = form;
    return list && remember(this.lists, form, () => new ListReader(form, list, this.caches));
  }
}
