import { LOWER_CASE } from "../text/characters.ts";
import { TokenMap } from "../text/token-map.ts";
import { byPriority } from "./decoder.ts";
import type { Input } from "./input.ts";
import { type InstructionSet, LONGEST_FORMAT, MOST_SLOTS, type Row, type Syntax } from "./types.ts";

/** The text of one instruction to its bytes. It allocates nothing: the results are its own fields. */
export class Encoder {
  readonly bytes = new Uint8Array(LONGEST_FORMAT + 8);
  size = 0;
  readonly values = new Int32Array(MOST_SLOTS);
  readonly mnemonics: readonly string[];
  private readonly words = new Int32Array(this.bytes.buffer);
  private readonly byMnemonic: TokenMap<readonly Row[]>;
  /** Instructions whose text starts with an operand. */
  private readonly unnamed: readonly Row[];
  private readonly bigEndian: boolean;

  constructor({ rows, aliases, conventions }: InstructionSet) {
    const groups = new Map<string, Row[]>();
    for (const row of byPriority(rows)) {
      const group = groups.get(row[0]);
      if (group) group.push(row);
      else groups.set(row[0], [row]);
    }
    this.unnamed = groups.get("") ?? [];
    groups.delete("");
    const named = [...groups, ...aliases.map(([alias, mnemonic]) => [alias, groups.get(mnemonic) ?? []] as const)];
    this.mnemonics = named.map(([mnemonic]) => mnemonic);
    this.byMnemonic = new TokenMap(named);
    this.bigEndian = conventions.bigEndian;
  }

  /** Reads an instruction that fills the rest of the line, and encodes it. */
  read(input: Input): Row | undefined {
    let entry = this.byMnemonic.candidates(input);
    const start = input.at;
    for (; entry !== undefined; entry = entry.next) {
      if (!input.accept(entry.token, LOWER_CASE)) continue;
      const row = this.readOperands(input, entry.value);
      if (row !== undefined) return row;
      input.at = start;
    }
    return this.readOperands(input, this.unnamed);
  }

  private readOperands(input: Input, rows: readonly Row[]): Row | undefined {
    for (let index = 0; index < rows.length; index++) {
      if (this.attempt(input, rows[index], rows[index][2].parse)) return rows[index];
    }
    for (const row of rows) {
      for (const parse of row[2].aliases ?? []) if (this.attempt(input, row, parse)) return row;
    }
    return undefined;
  }

  private attempt(input: Input, row: Row, parse: Syntax["parse"]): boolean {
    const { values, words } = this;
    const { layout, match, operands } = row[2];
    const start = input.at;
    for (let slot = 0; slot < operands.length; slot++) values[slot] = 0;
    input.literalSize = 0;
    if (!parse(input, values) || !input.expectEnd()) {
      input.at = start;
      return false;
    }
    for (let index = 0; index < match.length; index++) words[index] = match[index];
    layout.encode(words, row[1], values);
    const { literalSize } = input;
    this.size = layout.size + literalSize;
    for (let index = 0; index < literalSize; index++) {
      const at = layout.size + (this.bigEndian ? literalSize - 1 - index : index);
      this.bytes[at] = (index < 4 ? input.literalLow : input.literalHigh) >>> (8 * index);
    }
    return true;
  }
}
