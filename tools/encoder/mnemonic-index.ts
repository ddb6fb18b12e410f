import type { Row, Table } from "../../runtime/codec/types.ts";
import { TokenMap } from "../../runtime/text/token-map.ts";
import { rowsByMnemonic } from "./mnemonics.ts";

/** Until this many words have been looked up, searching the table is quicker than indexing it. */
const FEW_WORDS = 6;
const IRREGULAR = /[^a-z\d_]/;

/** The rows that each mnemonic may mean, in the order in which they are tried. */
export class MnemonicIndex {
  private readonly rows: readonly Row[];
  private readonly aliases: Table["aliases"];
  private searches = 0;
  private builtGroups: ReadonlyMap<string, readonly Row[]> | undefined;
  private builtTokens: TokenMap<string> | undefined;

  constructor(rows: readonly Row[], aliases: Table["aliases"]) {
    this.rows = rows;
    this.aliases = aliases;
  }

  get isEmpty(): boolean {
    return this.rows.length === 0;
  }

  get mnemonics(): string[] {
    return [...this.groups.keys()].slice(1);
  }

  /** The mnemonics that are not one word in lower case, and so cannot be found from the word that starts a line. */
  get irregular(): TokenMap<string> {
    this.builtTokens ??= new TokenMap(
      this.mnemonics.filter((name) => IRREGULAR.test(name)).map((name) => [name, name]),
    );
    return this.builtTokens;
  }

  rowsOf(mnemonic: string): readonly Row[] | undefined {
    if (this.builtGroups || ++this.searches > FEW_WORDS) return this.groups.get(mnemonic);
    // A suffix may be added or left out, so the rows that matter start the word or start with it.
    const aliases = this.aliases.filter((alias) => mnemonic.startsWith(alias[0]));
    const words = [mnemonic, ...aliases.map((alias) => alias[1])];
    const near = this.rows.filter((row) => {
      for (let index = 0; index < words.length; index++) {
        if (words[index].startsWith(row[0]) || row[0].startsWith(words[index])) return true;
      }
      return false;
    });
    return rowsByMnemonic(near, aliases).get(mnemonic);
  }

  private get groups(): ReadonlyMap<string, readonly Row[]> {
    this.builtGroups ??= rowsByMnemonic(this.rows, this.aliases);
    return this.builtGroups;
  }
}
