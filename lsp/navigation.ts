// Questions that the index alone answers.
import { basename, dirname, join, sep } from "node:path";
import type { Declared, FileRange, Index } from "./messages.ts";

export interface Mention extends FileRange {
  readonly symbol: Declared;
}

/** The narrowest mention that covers an offset. */
export function mentionAt({ files, symbols }: Index, path: string, offset: number): Mention | undefined {
  const mentions = files.get(path)?.mentions ?? [];
  let best: Mention | undefined;
  for (let at = 0; at < mentions.length; at += 3) {
    const [start, end] = [mentions[at], mentions[at + 1]];
    if (start > offset || end < offset || (best && best.end - best.start <= end - start)) continue;
    best = { path, start, end, symbol: symbols[mentions[at + 2]] };
  }
  return best;
}

/** In the order of the index. */
export function allMentions({ files, symbols }: Index): Mention[] {
  const all: Mention[] = [];
  for (const [path, { mentions }] of files) {
    for (let at = 0; at < mentions.length; at += 3)
      all.push({ path, start: mentions[at], end: mentions[at + 1], symbol: symbols[mentions[at + 2]] });
  }
  return all;
}

/** The file that the `include` on a line names. */
export function includedFile({ files }: Index, path: string, line: string): FileRange | undefined {
  const name = /^\s*include\s*"([^"]*)"/.exec(line)?.[1];
  if (name === undefined) return undefined;
  const candidates = [
    join(dirname(path), name),
    ...[...files.keys()].filter((file) => basename(file) === basename(name)),
  ];
  const found = candidates.find((file, at) => files.has(file) && (at === 0 || file.endsWith(join(sep, name))));
  return found === undefined ? undefined : { path: found, start: 0, end: 0 };
}

/** A file's classes, multiclasses and defs in order, each with the fields declared after it. */
export function outlineOf({ symbols }: Index, path: string): { symbol: Declared; fields: Declared[] }[] {
  const outline: { symbol: Declared; fields: Declared[] }[] = [];
  for (const symbol of symbols.filter((each) => each.path === path).sort((a, b) => a.start - b.start)) {
    if (symbol.kind === "field") outline.at(-1)?.fields.push(symbol);
    else if (symbol.kind !== "parameter" && symbol.kind !== "variable") outline.push({ symbol, fields: [] });
  }
  return outline;
}

const MOST_FOUND = 500;

/** What is declared outside bodies and has the query's letters in order, in either case. The best matches come first. */
export function findSymbols(indexes: readonly Index[], query: string): { symbol: Declared; index: Index }[] {
  const wanted = query.toLowerCase();
  const found = new Map<string, { symbol: Declared; index: Index; rank: number }>();
  for (const index of indexes) {
    for (const symbol of index.symbols) {
      if (["field", "parameter", "variable"].includes(symbol.kind) || !hasName(symbol)) continue;
      const name = symbol.name.toLowerCase();
      if (!hasLetters(name, wanted)) continue;
      const rank = [name === wanted, name.startsWith(wanted), name.includes(wanted), true].indexOf(true);
      found.set(`${symbol.path}:${symbol.start}`, { symbol, index, rank });
    }
  }
  return [...found.values()].sort((a, b) => a.rank - b.rank).slice(0, MOST_FOUND);
}

/** Whether it is declared with a plain name, and not with an expression or with none. */
export function hasName({ kind, name }: Declared): boolean {
  return /^\w+$/.test(name) && name !== kind && name !== "NAME";
}

function hasLetters(name: string, letters: string): boolean {
  let at = 0;
  return [...letters].every((letter) => {
    at = name.indexOf(letter, at) + 1;
    return at > 0;
  });
}
