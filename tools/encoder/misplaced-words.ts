// What to say of a word that no template allows where it stands, when a list of what they do allow would not help.
import { alternatives } from "../../runtime/diagnostics/wording.ts";
import { remember } from "../../runtime/memo.ts";
import type { Input } from "../../runtime/operands/input.ts";
import { code, IS_WORD } from "../../runtime/text/characters.ts";
import type { Templated } from "./text-state.ts";

const COLON = code(":");
const LONGEST_LOOK = 80;
const NUMBERED = /^[a-z]+\d+(?::\d+)?\b/;
const TOKENS = /\w+(?::\d+)?|\S/g;
const NUMBERS = /\d+/g;

const namesIn = new WeakMap<readonly Templated[], ReadonlySet<string>>();

/** Rejects a name such as `r32` or `r2:1`, which has the shape of some registers' names and is none of them. */
export function rejectNearRegister(items: readonly Templated[], input: Input): boolean {
  const { at, bytes } = input;
  let start = at;
  if (bytes[at] === COLON) while (IS_WORD[bytes[start - 1]] === 1) start--;
  const name = NUMBERED.exec(input.slice(start, start + LONGEST_LOOK).toLowerCase())?.[0];
  if (name === undefined || start + name.length <= at) return false;
  const names = remember(namesIn, items, () => {
    const operands = new Set(items.flatMap((item) => item.operands));
    return new Set([...operands].flatMap(({ allNames = [] }) => allNames.map(([text]) => text)));
  });
  if (names.has(name)) return false;
  const alike = [...names].filter((each) => each.replace(NUMBERS, "0") === name.replace(NUMBERS, "0"));
  if (alike.length === 0) return false;
  alike.sort(new Intl.Collator("en", { numeric: true }).compare);
  const known = alike.length > 4 ? `${alike[0]}, ${alike[1]} and so on to ${alike.at(-1)}` : alternatives(alike);
  return reject(input, start, name, `is not a register: write ${known}`);
}

/** Rejects an operation that other templates have, and shows the one that is most like the line. */
export function rejectMisplaced(items: readonly Templated[], input: Input): boolean {
  const { at } = input;
  const [rest] = input
    .slice(at, at + LONGEST_LOOK)
    .toLowerCase()
    .split(/[\n;}]/);
  const word = /^[a-z]\w\w+/.exec(rest)?.[0];
  if (word === undefined) return false;
  const isInText = new RegExp(`\\b${word}\\b`, "i");
  const before = input
    .slice(Math.max(0, at - LONGEST_LOOK), at)
    .toLowerCase()
    .split(/[\n;{]/)
    .at(-1);
  const line = shapeOf(before + rest);
  let best: { text: string; distance: number } | undefined;
  for (const text of items.filter(({ template }) => isInText.test(template)).flatMap(examplesOf)) {
    const unmatched = [...line];
    const extra = shapeOf(text).filter(
      (token) => !unmatched.includes(token) || !unmatched.splice(unmatched.indexOf(token), 1),
    );
    const distance = extra.length + unmatched.length;
    if (best === undefined || distance < best.distance) best = { text, distance };
  }
  return best !== undefined && reject(input, at, word, `cannot stand here: one of its forms is '${best.text}'`);
}

/** Each token with the one before it, whatever their numbers. */
function shapeOf(text: string): string[] {
  const tokens: string[] = text.replace(NUMBERS, "0").match(TOKENS) ?? [];
  return tokens.map((token, index) => `${tokens[index - 1]} ${token}`);
}

/** With and without its optional parts, and with a different register for each operand. */
function examplesOf({ template, operands }: Templated): string[] {
  const text = template.replace(/\$(\d)/g, (_, slot) => {
    const { allNames = [] } = operands[slot];
    return (allNames.find(([, value]) => value >= slot) ?? allNames.at(0))?.[0] ?? "0";
  });
  return [text.replace(/\[[^\]]*\]/g, ""), text.replace(/[[\]]/g, "")];
}

function reject(input: Input, start: number, text: string, reason: string): true {
  const { at } = input;
  input.at = start + text.length;
  input.reject(start, reason);
  input.at = at;
  return true;
}
