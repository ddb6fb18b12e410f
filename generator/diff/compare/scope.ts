// Sets of instructions as globs, in both directions.
import { firstFew } from "../../../runtime/diagnostics/wording.ts";
import { groupBy } from "../table/collections.ts";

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

/** A few words for some names among all, such as `s_buffer_*`. Nothing when they are all of them. */
export function describeScope(some: readonly string[], all: readonly string[]): string | undefined {
  const chosen = new Set(some);
  const others = all.filter((name) => !chosen.has(name));
  if (others.length === 0) return undefined;
  const [included, excluded] = [cover(some, others), cover(others, some)];
  if (included.length <= MOST_NAMES) return included.join(", ");
  if (excluded.length <= MOST_NAMES) return `all but ${excluded.join(", ")}`;
  return firstFew(some, 1);
}

/** Names and `prefix*` globs that match all of `names` and none of `others`. */
function cover(names: readonly string[], others: readonly string[]): string[] {
  const prefixes = (name: string): string[] => [...name.matchAll(/[_.]/g)].map(({ index }) => name.slice(0, index + 1));
  const taken = new Set(others.flatMap(prefixes));
  const globOf = (name: string): string => {
    const prefix = prefixes(name).find((each) => !taken.has(each));
    return prefix === undefined ? name : `${prefix}*`;
  };
  return Array.from(groupBy(names, globOf), ([glob, matched]) => (matched.length === 1 ? matched[0] : glob));
}
