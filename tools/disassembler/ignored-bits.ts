// Other assemblers may fill the bits that mean nothing otherwise than ours does: reserved bits, and unused fields.
import type { Pattern } from "../../runtime/codec/decode-tree.ts";
import type { Entry } from "../../runtime/codec/decoder.ts";
import type { DisassemblyRules } from "../../runtime/codec/disassembly-rules.ts";
import { loadWord } from "../../runtime/codec/literals.ts";
import { type Form, LONGEST_FORMAT, MOST_SLOTS } from "../../runtime/codec/types.ts";
import { NO_MATCH, WordFinder } from "../../runtime/codec/word-finder.ts";
import { remember } from "../../runtime/memo.ts";

const WORDS = LONGEST_FORMAT / 4;
const LONGEST_LITERAL = 8;

/** An instruction, less the bits that it ignores. */
interface LoosePattern extends Pattern {
  readonly index: number;
  readonly entry: Entry;
  readonly ignored: Int32Array;
}

export class IgnoredBits {
  private readonly patterns: readonly LoosePattern[];
  private readonly finder: WordFinder;

  constructor(entries: readonly Entry[], fields: DisassemblyRules["ignoredFields"]) {
    const byForm = new Map<Form, Int32Array>();
    this.patterns = entries.map((entry, index): LoosePattern => {
      const ignored = remember(byForm, entry.form, () => ignoredBits(entry.form, fields));
      const kept = (word: number, index: number): number => word & ~ignored[index];
      return { index, entry, ignored, mask: entry.mask.map(kept), match: entry.match.map(kept) };
    });
    this.finder = new WordFinder(this.patterns, new Int32Array(WORDS + LONGEST_LITERAL / 4));
  }

  /** For each instruction that the bytes are but for such bits, the bytes as the assembler would write them. */
  *normalized(bytes: Uint8Array, at: number, end: number): Generator<Uint8Array> {
    const { finder } = this;
    const { words } = finder;
    for (let index = 0; index < words.length; index++) words[index] = loadWord(bytes, at + 4 * index, end);
    for (let found = finder.first(words[0]); found !== NO_MATCH; found = finder.next()) {
      const { entry, ignored } = this.patterns[found];
      const usual = words.map((word, index) => word ^ ((word ^ entry.match[index]) & ignored[index]));
      if (usual.some((word, index) => word !== words[index])) yield new Uint8Array(usual.buffer).subarray(0, end - at);
    }
  }
}

function ignoredBits(form: Form, rules: DisassemblyRules["ignoredFields"]): Int32Array {
  const layout = form.layout.plain ?? form.layout;
  const names = rules.flatMap(([format, ...fields]) => (format === layout.format ? fields : []));
  const unused = layout.fields.map((name, slot) => (names.includes(name) && !form.operands[slot] ? -1 : 0));
  const [set, clear] = [unused, []].map((given) => {
    const [words, values] = [new Int32Array(WORDS), new Int32Array(MOST_SLOTS)];
    values.set(given);
    layout.encode(words, 0, values);
    return words;
  });
  return form.reserved.map((word, index) => word | ((set[index] ^ clear[index]) & form.mask[index]));
}
