// What one processor's words are on another.
import { type Successor, withoutSuffix } from "../../../tools/assembler/catalogue.ts";
import { respeltFlag } from "../compare/meanings.ts";
import { pairOperands, pairRows, withLaterNames } from "../compare/pairing.ts";
import { unique } from "../table/collections.ts";
import { linkAll } from "../table/linked.ts";
import type { EncoderTable } from "../table/types.ts";

export class Translation {
  /** The mnemonics that the second processor prints differently, and the modifiers, each after its mnemonic. */
  private readonly words = new Map<string, string>();
  private readonly suffixes: readonly string[];
  /** By name, the instructions that the second lacks in every form. */
  private readonly missing = new Map<string, Successor | undefined>();

  constructor(first: EncoderTable, second: EncoderTable) {
    const [before, after] = linkAll([first, second]);
    const { pairs, removed } = pairRows(withLaterNames(before, after), after);
    for (const [old, row] of pairs) {
      if (old.name !== row.name) this.words.set(old.name, row.name);
      for (const operands of pairOperands(old.form, row.form).pairs) {
        const words = respeltFlag(...operands);
        if (words) this.words.set(`${old.name} ${words[0]}`, words[1]);
      }
    }
    const kept = new Set(pairs.map(([old]) => old.name));
    for (const { name, originalName } of removed) {
      const successor = second.successors?.find(({ of }) => of === name || of === originalName);
      if (!kept.has(name)) this.missing.set(name, successor);
    }
    this.suffixes = unique([...before.rows, ...after.rows].map(({ form }) => form.suffix));
  }

  /** The first word of an instruction's text, less any suffix. */
  nameIn(text: string): string {
    return withoutSuffix(/^[\w.]*/.exec(text)?.[0] ?? "", this.suffixes);
  }

  /** The text under a name that has no suffix. */
  unsuffixed(text: string, name = this.nameIn(text)): string {
    return text.replace(/^[\w.]+/, () => name);
  }

  /** The text in the second's words, and the changes that this took. */
  respell(text: string): { text: string; changes: string[] } {
    const changes = new Set<string>();
    const mnemonic = this.nameIn(text);
    const respelt = text.replace(/\w+/g, (word) => {
      const name = withoutSuffix(word, this.suffixes);
      const later = this.words.get(name) ?? this.words.get(`${mnemonic} ${word}`);
      if (later !== undefined) changes.add(`${name} → ${later}`);
      return later === undefined ? word : later + word.slice(name.length);
    });
    return { text: respelt, changes: [...changes] };
  }

  /** The first of these names that the second lacks. */
  lacking(names: readonly string[]): { name: string; successor?: Successor } | undefined {
    const name = names.find((each) => this.missing.has(each));
    return name === undefined ? undefined : { name, successor: this.missing.get(name) };
  }
}
