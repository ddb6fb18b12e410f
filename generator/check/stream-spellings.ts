// Finds a text that two instructions of a byte code both read.
import { memoizeWeakly } from "../../runtime/memo.ts";
import { templateParts } from "../../runtime/text/template.ts";
import { type ByteKind, type ByteRecord, operandsOf } from "../model/types/bytecode.ts";
import { PairSearch, TOO_MANY_STEPS } from "./pair-search.ts";
import { reads, sharedSpelling } from "./spellings.ts";

/** No more items than these are tried past the fewest that a list takes. */
const MOST_ITEMS = 32;

type Leaf = Extract<ByteKind, { type: "field" | "constant" | "reference" }>;

/** A word or a character; an operand; or the rest of a list that has `count` items so far. */
type TextItem = string | { readonly kind: ByteKind; readonly mayBeAbsent?: boolean; readonly count?: number };

interface SpellingState {
  readonly sides: readonly (readonly TextItem[])[];
  readonly text: string;
}

const tokensOf = (text: string): string[] => text.match(/\w+|\s+|./g) ?? [];
const isBlank = (item: TextItem | undefined): boolean => typeof item === "string" && item.trim() === "";

const spellingsOf = memoizeWeakly((record: ByteRecord): TextItem[][] => {
  const operands = operandsOf(record);
  const optional = new Set(
    record.fields.flatMap((field) => (field.type === "operand" && field.flag ? field.name : [])),
  );
  return record.texts.map((whole) =>
    templateParts(whole).flatMap(({ name = "", text }): TextItem[] => {
      const kind = operands.get(name);
      return kind ? [{ kind, mayBeAbsent: optional.has(name) }] : tokensOf(text);
    }),
  );
});

export function sharedStreamText(a: ByteRecord, b: ByteRecord): string | undefined | typeof TOO_MANY_STEPS {
  const search = new PairSearch();
  const idOf = (item: TextItem): string =>
    typeof item === "string" ? item : `<${search.idOf(item.kind)} ${item.mayBeAbsent} ${item.count}>`;
  const found = search.run<SpellingState>(
    { sides: [[{ kind: a }], [{ kind: b }]], text: "" },
    next,
    ({ sides }) => sides.map((items) => items.map(idOf).join("\t")).join("\n"),
    ({ sides }) => sides.every(({ length }) => length === 0),
  );
  return found === undefined || found === TOO_MANY_STEPS ? found : found.text.replace(/ +/g, " ").trim();
}

function* next({ sides, text }: SpellingState): Generator<SpellingState> {
  for (const [side, [item, ...rest]] of sides.entries()) {
    const ways = isBlank(item) ? [[]] : typeof item === "object" ? waysOf(item) : undefined;
    if (ways === undefined) continue;
    const blank = side === 0 && isBlank(item) ? " " : "";
    for (const way of ways) yield { sides: sides.with(side, [...way, ...rest]), text: text + blank };
    return;
  }
  // Each side now starts with a token or with an operand that has text, unless it has ended.
  const [[a, ...afterA], [b, ...afterB]] = sides;
  if (a === undefined || b === undefined) return;
  if (typeof a === typeof b) {
    const part = typeof a === "object" && typeof b === "object" ? sharedByLeaves(a.kind as Leaf, b.kind as Leaf) : a;
    const isShared = typeof a === "object" || a.toLowerCase() === `${b}`.toLowerCase();
    if (isShared && part !== undefined) yield { sides: [afterA, afterB], text: text + part };
    return;
  }
  const side = typeof a === "string" ? 0 : 1;
  const { kind } = sides[1 - side][0] as { kind: Leaf };
  let word = "";
  for (const [index, token] of sides[side].entries()) {
    if (typeof token !== "string" || isBlank(token)) return;
    word += token;
    const rests = [afterA, afterB].with(side, sides[side].slice(index + 1));
    if (leafReads(kind, word)) yield { sides: rests, text: text + word };
  }
}

/** Undefined for an operand that is one field and must be written. */
function waysOf({ kind, mayBeAbsent, count }: Exclude<TextItem, string>): TextItem[][] | undefined {
  if (mayBeAbsent) return [[], [{ kind }]];
  switch (kind.type) {
    case "record":
      return spellingsOf(kind);
    case "choice":
      return kind.alternatives.flatMap(spellingsOf);
    case "list": {
      const have = count ?? 0;
      const more = [...(have > 0 ? tokensOf(kind.separator) : []), { kind: kind.item }, { kind, count: have + 1 }];
      return [...(have >= kind.min ? [[]] : []), ...(have < Math.min(kind.max, kind.min + MOST_ITEMS) ? [more] : [])];
    }
    default:
      return kind.type === "field" && kind.fallback !== undefined && count === undefined
        ? [[], [{ kind, count: 1 }]]
        : undefined;
  }
}

function sharedByLeaves(a: Leaf, b: Leaf): string | undefined {
  if (a.type === "field" && b.type === "field") return sharedSpelling(a.operand, b.operand);
  if (a.type === "reference" && b.type === "reference") {
    const names = [...a.only, ...b.only, "name"];
    return a.kind === b.kind ? names.find((name) => [a, b].every((each) => takesName(each, name))) : undefined;
  }
  const field = [a, b].find((each) => each.type === "field")?.operand;
  const samples = field?.type === "immediate" ? [`${field.min}`, `${field.max}`] : [];
  const names = field?.type === "names" ? field.names.map(([name]) => name) : [];
  return ["0", ...samples, ...names].find((text) => leafReads(a, text) && leafReads(b, text));
}

function takesName({ only }: Extract<Leaf, { type: "reference" }>, name: string): boolean {
  return only.length === 0 || only.includes(name);
}

/** Only a file knows its names, so a keyword is taken for one only where the description lists it. */
function leafReads(kind: Leaf, text: string): boolean {
  if (kind.type === "field") return reads(kind.operand, text.toLowerCase());
  return kind.type === "constant" ? /^-?\d+$/.test(text) : kind.only.includes(text);
}
