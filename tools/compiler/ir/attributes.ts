import type { Source, Span } from "../../../runtime/diagnostics/index.ts";
import { remember } from "../../../runtime/memo.ts";

const groupsBySource = new WeakMap<Source, Map<string, string>>();

/** The value of `"name"="number"` among a function's attributes, which may name groups further on. 0 if it has none. */
export function numericAttribute({ source, start, end }: Span, name: string): number {
  const groups = remember(groupsBySource, source, () => {
    const definitions = source.text.matchAll(/^[ \t]*attributes\s+(#\d+)(.*)/gm);
    return new Map(Array.from(definitions, ([, group, text]) => [group, text]));
  });
  const attributes = source.text.slice(start, end).replace(/#\d+/g, (group) => groups.get(group) ?? "");
  const at = attributes.indexOf(`"${name}"`);
  return at < 0 ? 0 : Number(/^\s*=\s*"(\w+)"/.exec(attributes.slice(at + name.length + 2))?.[1] ?? 0);
}
