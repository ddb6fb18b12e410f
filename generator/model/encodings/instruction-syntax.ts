// Reads an instruction's text and operand lists. Instructions that differ only in mnemonic get the same syntax.
import type { Dag, Def } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { type ListEntry, readOperandList } from "../operands/syntax.ts";
import { assemblyText, failAt } from "../records/record-fields.ts";

/** An instruction's text after its mnemonic, and its operands. */
export interface InstructionSyntax {
  readonly text: string;
  readonly aliases: readonly string[];
  readonly entries: readonly ListEntry[];
  readonly priority: number;
  readonly rules: readonly Def[];
}

/** Lists with the same entries are one object. */
export interface NumberedEntries {
  readonly id: number;
  readonly entries: readonly ListEntry[];
}

const NO_LIST: NumberedEntries = { id: -1, entries: [] };

export class SyntaxReader {
  private readonly syntaxes = new Map<string, InstructionSyntax>();
  /** By field, then by the entries and, to find it sooner, by the dag. */
  private readonly lists = new Map<string, Map<string | Dag, NumberedEntries>>();

  /** Of a family, its variants take only the mnemonic, so this reads no more than that needs. */
  readText(def: Def): { whole: string; mnemonic: string; outs: NumberedEntries; ins: NumberedEntries } {
    if (!def.isA("Instruction"))
      failAt(def, undefined, `'${def.name}' is a Format, and must be an Instruction or an EncodingOf one`);
    const whole = assemblyText(def, "AsmString").trim();
    if (whole === "") failAt(def, "AsmString", "an instruction needs some text");
    const [outs, ins] = [this.list(def, "OutOperandList"), this.list(def, "InOperandList")];
    return { whole, mnemonic: mnemonicOf(whole, outs.entries.concat(ins.entries)), outs, ins };
  }

  read(def: Def): { mnemonic: string; syntax: InstructionSyntax } {
    const { whole, mnemonic, outs, ins } = this.readText(def);
    const entries = outs.entries.concat(ins.entries);
    const aliases = def.strings("AsmAliases").map((alias) => {
      if (!alias.startsWith(mnemonic)) failAt(def, "AsmAliases", `another spelling must start with '${mnemonic}' too`);
      return alias.slice(mnemonic.length);
    });
    const [text, rules, priority] = [whole.slice(mnemonic.length), def.defs("Rules"), def.int("Priority")];
    let key = `${outs.id} ${ins.id} ${priority}`;
    for (const { id } of rules) key += ` ${id}`;
    for (const each of [text, ...aliases]) key += `\n${each}`;
    return { mnemonic, syntax: remember(this.syntaxes, key, () => ({ text, aliases, entries, priority, rules })) };
  }

  list(def: Def, field: string): NumberedEntries {
    if (!def.has(field)) return NO_LIST;
    const known = remember(this.lists, field, () => new Map<string | Dag, NumberedEntries>());
    return remember(known, def.dag(field), () => {
      const entries = readOperandList(def, field);
      if (entries.length === 0) return NO_LIST;
      let key = "";
      for (const { name, value } of entries) key += `${name}:${typeof value === "number" ? value : `#${value.id}`} `;
      return remember(known, key, () => ({ id: known.size, entries }));
    });
  }
}

/** The first word, unless an operand is part of it, as in "b$condition". */
function mnemonicOf(text: string, entries: readonly ListEntry[]): string {
  const [, word = "", operand] = /^([^\s$\\]*)(?:(?<=\w)\$\{?(\w+))?/.exec(text) ?? [];
  const next = entries.find(({ name }) => name === operand)?.value;
  return typeof next === "object" && !next.isA("Optional") ? "" : word;
}
