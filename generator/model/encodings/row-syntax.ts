// Finds the operands in a row's syntax, and their places in its pattern. None of this depends on the processor.
import type { Def } from "../../../dsl/index.ts";
import { type ListEntry, readOperandList } from "../operands/syntax.ts";
import { assemblyName, assemblyText, failAt, flag, intIn, originOf } from "../records/record-fields.ts";
import { appendBit } from "../types/bits.ts";
import type { Layout, Slice } from "../types/index.ts";

export interface Placeholder {
  readonly def: Def;
  readonly entry: ListEntry;
  readonly letter: string;
  readonly width: number;
}

export interface RowSyntax {
  readonly template: string;
  /** In order of first appearance. */
  readonly placeholders: readonly Placeholder[];
}

const MOST_PLACEHOLDERS = 10;
/** A word, and perhaps the `:2` of a name such as `s11:2`. */
const WORD = /[A-Za-z_]\w*(?::\d\w*)?/g;

export function readPlaceholders(defs: readonly Def[]): ReadonlyMap<string, Placeholder> {
  const placeholders = new Map<string, Placeholder>();
  for (const def of defs) {
    const text = assemblyName(def, "Text");
    const letter = def.string("Letter");
    const earlier = placeholders.get(text)?.def;
    if (earlier) failAt(def, "Text", `two placeholders are '${text}'`, { message: "the first is", span: earlier.span });
    if (text.match(WORD)?.[0] !== text) failAt(def, "Text", "a placeholder is a word such as Rd or s11:2");
    if (!/^[a-z]$/i.test(letter)) failAt(def, "Letter", "a placeholder's bits are marked by one letter");
    const list = flag(def, "IsOutput") ? "OutOperandList" : "InOperandList";
    const entry = { name: assemblyName(def, "OperandName").replace(/\W/g, "_"), value: def.def("Kind"), list };
    placeholders.set(text, { def, entry, letter, width: intIn(def, "Width", 0, 32) });
  }
  return placeholders;
}

export function readRowSyntax(
  def: Def,
  known: ReadonlyMap<string, Placeholder>,
  field = "AsmString",
  text = assemblyText(def, field),
): RowSyntax {
  const syntax = text.trim();
  if (!/^(?:[^$[\]]|\[[^$[\]]+\])+$/.test(syntax)) {
    failAt(def, field, "a row's syntax is some text with no $, in which brackets are paired and not nested");
  }
  const placeholders: Placeholder[] = [];
  const template = syntax.replace(WORD, (word) => {
    const placeholder = known.get(word);
    if (placeholder === undefined) return word;
    if (!placeholders.includes(placeholder)) placeholders.push(placeholder);
    return `$${placeholder.entry.name}`;
  });
  if (placeholders.length > MOST_PLACEHOLDERS)
    failAt(def, "AsmString", `a row has up to ${MOST_PLACEHOLDERS} operands`);
  return { template, placeholders };
}

/** The texts of a row's `AsmAliases`. Operands that one leaves out are zero. */
export function readRowAliases(def: Def, own: RowSyntax, known: ReadonlyMap<string, Placeholder>): string[] {
  return def.strings("AsmAliases").map((alias) => {
    const { template, placeholders } = readRowSyntax(def, known, "AsmAliases", alias);
    const stray = placeholders.find((each) => !own.placeholders.includes(each));
    if (stray) failAt(def, "AsmAliases", `'${alias}' has ${stray.def.string("Text")}, which the row's syntax lacks`);
    return template;
  });
}

/** The pattern with no spaces, and with its defaults filled in. */
export function readPattern(def: Def): string {
  let pattern = def.string("BitPattern").replaceAll(" ", "");
  if (!/^(?:[-01a-z]{8}){1,4}$/i.test(pattern)) {
    failAt(
      def,
      "BitPattern",
      `a pattern is 8, 16, 24 or 32 of 0, 1, - and letters, and this has ${pattern.length} marks`,
    );
  }
  for (const { name, value } of readOperandList(def, "Defaults")) {
    let remaining = pattern.split(name).length - 1;
    if (typeof value !== "number" || (remaining > 0 && (value >= 2 ** remaining || value < -(2 ** (remaining - 1)))))
      failAt(def, "Defaults", `$${name} must be a number that fits in its ${remaining} bits`);
    pattern = pattern.replaceAll(name, () => String((value >>> --remaining) & 1));
  }
  return pattern;
}

/** A row's opcode is all its constant bits, where they stand. */
export function readRowLayout(def: Def, pattern: string, syntax: RowSyntax, bigEndian: boolean): Layout {
  const marks = [...pattern].reverse();
  const opcode: Slice[] = [];
  const unclaimed = new Set(marks.filter((mark) => /[a-z]/i.test(mark)));
  for (const [bit, mark] of marks.entries()) if (mark === "0" || mark === "1") appendBit(opcode, bit, bit);
  const fields = syntax.placeholders.map(({ def: placeholder, entry, letter, width }) => {
    const text = placeholder.string("Text");
    const bits = width === 0 ? [] : marks.flatMap((mark, bit) => (mark === letter ? bit : []));
    const repeats = def.isA("Spelling") && bits.length > 0 && bits.length % width === 0;
    if (bits.length !== width && !repeats)
      failAt(def, "BitPattern", `${text} has ${width} bits, and the pattern has ${bits.length} of '${letter}'`);
    if (width > 0 && !unclaimed.delete(letter))
      failAt(def, "AsmString", `${text} and an earlier operand both have the letter '${letter}'`);
    const slices: Slice[] = [];
    for (const [index, bit] of bits.entries()) appendBit(slices, index % width, bit);
    return { name: entry.name, slices };
  });
  for (const letter of unclaimed) failAt(def, "BitPattern", `no operand in the syntax has the letter '${letter}'`);
  return { format: def.string("FormatName"), origin: originOf(def), size: marks.length / 8, bigEndian, opcode, fields };
}
