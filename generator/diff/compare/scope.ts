// Sets of instructions as globs, in both directions.
import { remember } from "../../../runtime/memo.ts";

const MOST_NAMES = 3;

/** `*` is any text, `?` any character and `{a,b}` either. Case is ignored. With no globs, everything matches. */
export function globMatcher(globs: readonly string[] | undefined): (name: string) => boolean {
  if (!globs?.length) return () => true;
  const translate = (glob: string): string =>
    glob.replace(/\{([^{}]*)\}|\*+|\W/g, (token, options?: string) => {
      if (options !== undefined) return `(?:${options.split(",").map(translate).join("|")})`;
      return token[0] === "*" ? ".*" : token === "?" ? "." : `\\${token}`;
    });
  const pattern = new RegExp(`^(?:${globs.map(translate).join("|")})$`, "i");
  return (name) => pattern.test(name);
}

/** Exactly which of `all` are meant, as in `s_buffer_*`. Nothing when it is all of them. */
export function describeScope(some: readonly string[], all: readonly string[]): string | undefined {
  const chosen = new Set(some);
  const others = all.filter((name) => !chosen.has(name));
  if (others.length === 0) return undefined;
  // Prefixes are the easiest to read.
  for (const globs of [prefixesOf, globsOf]) {
    const included = cover(some, others, globs);
    if (included.length <= MOST_NAMES) return included.join(", ");
    const excluded = cover(others, some, globs);
    if (excluded.length <= MOST_NAMES) return `all but ${excluded.join(", ")}`;
  }
  return cover(some, others, globsOf).join(", ");
}

const cutsIn = (name: string): number[] => Array.from(name.matchAll(/[_.]/g), ({ index }) => index);
const prefixesOf = (name: string): string[] => cutsIn(name).map((cut) => `${name.slice(0, cut + 1)}*`);

const knownGlobs = new Map<string, string[]>();

/** The globs that stand for whole words of a name, the plainest first. */
function globsOf(name: string): string[] {
  return remember(knownGlobs, name, () => {
    const cuts = cutsIn(name);
    const spans = cuts.flatMap((from, at) => cuts.slice(at + 1).map((to) => [from, to]));
    return [
      ...prefixesOf(name),
      ...cuts.map((cut) => `*${name.slice(cut)}`).reverse(),
      ...spans.map(([from, to]) => `*${name.slice(from, to + 1)}*`),
      ...spans.map(([from, to]) => `${name.slice(0, from + 1)}*${name.slice(to)}`),
    ];
  });
}

/** Names and globs that match all of `names` and none of `others`. */
function cover(names: readonly string[], others: readonly string[], globsFor: typeof globsOf): string[] {
  const taken = new Set<string>();
  for (const name of others) for (const glob of globsFor(name)) taken.add(glob);
  const matches = new Map<string, string[]>();
  for (const name of names)
    for (const glob of new Set(globsFor(name))) if (!taken.has(glob)) remember(matches, glob, () => []).push(name);
  const left = new Set(names);
  const globs: string[] = [];
  for (const [glob, matched] of [...matches].sort(([, a], [, b]) => b.length - a.length)) {
    if (matched.filter((name) => left.has(name)).length < 2) continue;
    globs.push(glob);
    for (const name of matched) left.delete(name);
  }
  return [...globs, ...left];
}
