// Renaming. TableGen can make a name out of text, which no index sees, so the edit is tried before it is offered.

import { resolve } from "node:path";
import { type Def, KEYWORDS, type Records } from "../dsl/index.ts";
import { Findings } from "../generator/findings.ts";
import { isInPrelude } from "../generator/package/package-files.ts";
import { describe } from "../generator/project/load.ts";
import { type Diagnostic, Source } from "../runtime/diagnostics/index.ts";
import { remember } from "../runtime/memo.ts";
import { type FileAccess, type IndexedRoot, indexRoot, isAt, isDescription, lineOf } from "./indexer.ts";
import type { Declared, FileIndex, FileRange, Index, RangeEdit, RenameRequest, Renaming } from "./messages.ts";
import { allMentions, hasName, type Mention, mentionAt } from "./navigation.ts";
import { findRoot, findRoots, type Root } from "./roots.ts";

/** Each is evaluated twice. */
const MOST_ROOTS = 12;

class RenameRefused extends Error {}

export function rename(request: RenameRequest, access: FileAccess): Renaming {
  try {
    return renameOrThrow(request, access);
  } catch (failure) {
    if (failure instanceof RenameRefused) return { refusal: failure.message };
    throw failure;
  }
}

function renameOrThrow({ path, offset, newName }: RenameRequest, access: FileAccess): Renaming {
  if (!/^(?!0x[\da-f]|0b[01])\d*[a-z_]\w*$/i.test(newName) || [...KEYWORDS, "NAME"].includes(newName))
    throw new RenameRefused(`'${newName}' cannot be a name`);
  const own = findRoot(path, access);
  const ownBefore = indexRoot(own, access);
  const symbol = symbolAt(ownBefore, path, offset);
  const others = findRoots(symbol.path, access).filter(({ input }) => input !== own.input);
  if (others.length >= MOST_ROOTS)
    throw new RenameRefused(`'${symbol.name}' is in a file that more than ${MOST_ROOTS} roots include`);

  const replacements = new Map<string, RangeEdit>();
  const files = new Map<string, FileIndex>();
  const resolutions = [own, ...others].map((root): [Root, Resolution] => {
    const before = root === own ? ownBefore : indexRoot(root, access);
    const error = firstError(before.evaluation.diagnostics);
    if (error) throw new RenameRefused(`an error may hide uses of '${symbol.name}': ${error}`);
    for (const replacement of replacementsIn(before, symbol, newName)) {
      replacements.set(`${replacement.path}:${replacement.start}`, replacement);
      files.set(replacement.path, before.index.files.get(replacement.path) as FileIndex);
    }
    return [root, resolutionOf(before)];
  });

  const texts = applied([...replacements.values()], files);
  const readFile = (file: string): string | undefined => texts.get(resolve(file)) ?? access.readFile(file);
  for (const [root, before] of resolutions) {
    const problem = difference(before, indexRoot(root, { ...access, readFile }));
    if (problem) throw new RenameRefused(`renaming '${symbol.name}' to '${newName}' would ${problem}`);
  }
  return { replacements: [...replacements.values()], files };
}

const wordOf = ({ files }: Index, { path, start, end }: FileRange): string =>
  files.get(path)?.text.slice(start, end) ?? "";

/** A use of a record that has just the name of its `defm` stands for that `defm`. */
function symbolAt({ index, evaluation: { records } }: IndexedRoot, path: string, offset: number): Declared {
  const mention = mentionAt(index, path, offset);
  if (mention === undefined) throw new RenameRefused("there is no name here to rename");
  const word = wordOf(index, mention);
  const outermost = recordOf(mention, index, records)?.origin.at(-1)?.span;
  const symbol = index.symbols.find((each) => each.name === word && isAt(each, outermost)) ?? mention.symbol;
  if (symbol.name !== word || !hasName(symbol))
    throw new RenameRefused(`'${word}' is a computed name: rename the part of it that a def or a defm spells`);
  if (isInPrelude(symbol.path)) throw new RenameRefused(`'${word}' belongs to the prelude`);
  return symbol;
}

function recordOf(mention: Mention, index: Index, records: Records): Def | undefined {
  const def = mention.symbol.kind === "def" ? records.get(wordOf(index, mention)) : undefined;
  return isAt(mention.symbol, def?.span) ? def : undefined;
}

function replacementsIn({ index, evaluation: { records } }: IndexedRoot, symbol: Declared, text: string): RangeEdit[] {
  const { kind, name } = symbol;
  // A class that is declared ahead of its definition is two symbols.
  const isSame = (other: Declared): boolean =>
    (other.path === symbol.path && other.start === symbol.start) ||
    (kind === "class" && other.kind === kind && other.name === name && !isInPrelude(other.path));
  const isMade = (mention: Mention): boolean =>
    kind === "defm" && (recordOf(mention, index, records)?.origin.some(({ span }) => isAt(symbol, span)) ?? false);
  return allMentions(index).flatMap((mention) => {
    if (!isSame(mention.symbol) && !isMade(mention)) return [];
    // A record's name has those of its defms first, and that of its def last.
    const word = wordOf(index, mention);
    const at = kind === "defm" ? word.indexOf(name) : word.lastIndexOf(name);
    return at < 0 ? [] : { path: mention.path, start: mention.start + at, end: mention.start + at + name.length, text };
  });
}

function applied(replacements: readonly RangeEdit[], files: Index["files"]): Map<string, string> {
  const byPath = new Map<string, RangeEdit[]>();
  for (const each of replacements.toSorted((a, b) => a.start - b.start))
    remember(byPath, each.path, () => []).push(each);
  const texts = new Map<string, string>();
  for (const [path, own] of byPath) {
    const { text } = files.get(path) as FileIndex;
    const parts = own.map((each, at) => text.slice(own[at - 1]?.end ?? 0, each.start) + each.text);
    texts.set(path, parts.join("") + text.slice(own[own.length - 1].end));
  }
  return texts;
}

/** What a rename must leave as it is. */
interface Resolution {
  /** The number of the symbol that each name stands for. */
  readonly symbols: readonly number[];
  /** How many fields each record has: two of one name merge. */
  readonly fieldCounts: string;
  readonly error: string | undefined;
}

function resolutionOf({ index, evaluation }: IndexedRoot): Resolution {
  const { records, diagnostics } = evaluation;
  const findings = new Findings();
  if (isDescription(records)) describe(evaluation, findings);
  return {
    symbols: [...index.files.values()].flatMap(({ mentions }) => Array.from(mentions.filter((_, at) => at % 3 === 2))),
    fieldCounts: records.defs.map((def) => def.fieldNames.length).join(),
    error: firstError([...diagnostics, ...findings.all]),
  };
}

function difference(before: Resolution, renamed: IndexedRoot): string | undefined {
  const after = resolutionOf(renamed);
  const error = before.error ? firstError(renamed.evaluation.diagnostics) : after.error;
  if (error) return `cause an error: ${error}`;
  const changed = allMentions(renamed.index).find((_, at) => before.symbols[at] !== after.symbols[at]);
  if (changed) {
    const source = new Source(changed.path, renamed.index.files.get(changed.path)?.text ?? "");
    return `change what '${wordOf(renamed.index, changed)}' means at ${lineOf({ ...changed, source })}`;
  }
  const isSame = before.symbols.length === after.symbols.length && before.fieldCounts === after.fieldCounts;
  return isSame ? undefined : "change the records or their fields";
}

function firstError(diagnostics: readonly Diagnostic[]): string | undefined {
  const error = diagnostics.find(({ severity }) => severity === "error");
  return error && (error.span ? `${lineOf(error.span)}: ${error.message}` : error.message);
}
