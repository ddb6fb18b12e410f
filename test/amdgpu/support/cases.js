import { readFileSync } from "node:fs";

/** The `[processor, code, text]` of each line of a file beside the tests. */
export function casesIn(name) {
  const lines = readFileSync(new URL(`../${name}`, import.meta.url), "utf8").matchAll(/^(\w+) *\| (.*?) *\| (.*)$/gm);
  return Array.from(lines, (match) => match.slice(1));
}
