// Moves over statements without assembling them, as a macro's body and a branch that is not taken need.
import { classOf, code, NEWLINE, RETURN } from "../../../runtime/text/characters.ts";
import type { Scanner } from "../../../runtime/text/scanner.ts";

const [QUOTE, APOSTROPHE, BACKSLASH, DOT, HASH] = [..."\"'\\.#"].map(code);
/** No comment, string or separator starts with one of these. */
export const IS_PLAIN = classOf("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_ \t,[]()+.\\:=");

/** Where the string or character constant at `at` ends. Any other byte stands alone. */
export function quotedEnd(bytes: Uint8Array, at: number): number {
  if (bytes[at] === APOSTROPHE) {
    const close = at + (bytes[at + 1] === BACKSLASH ? 3 : 2);
    return bytes[close] === APOSTROPHE && bytes[close - 1] !== NEWLINE && bytes[at + 1] !== NEWLINE
      ? close + 1
      : at + 1;
  }
  if (bytes[at] !== QUOTE) return at + 1;
  let end = at + 1;
  while (bytes[end] !== QUOTE && bytes[end] !== NEWLINE)
    end += bytes[end] === BACKSLASH && bytes[end + 1] !== NEWLINE ? 2 : 1;
  return bytes[end] === QUOTE ? end + 1 : end;
}

/** Moves to the comment, separator or line end that ends this statement. */
export function skipStatement(input: Scanner): void {
  const { bytes } = input;
  for (;;) {
    let { at } = input;
    while (IS_PLAIN[bytes[at]] === 1) at++;
    input.at = at;
    if (bytes[at] === NEWLINE || bytes[at] === RETURN || input.atEnd()) return;
    input.at = quotedEnd(bytes, input.at);
  }
}

/** Moves from the end of a statement to the start of the next. */
export function nextStatement(input: Scanner): void {
  if (input.bytes[input.at] === input.separator) input.at++;
  else input.nextLine();
}

/**
 * Skips the rest of this statement, and then others up to one that starts with a directive. Returns where that
 * starts, or -1 at the end of the text.
 */
export function nextDirective(input: Scanner): number {
  for (skipStatement(input), nextStatement(input); input.at < input.end; nextStatement(input)) {
    const first = input.peek();
    if (first === DOT) return input.at;
    if (first !== HASH) skipStatement(input);
  }
  input.at = input.end - 1;
  return -1;
}

/** Reads a directive's name, and gives what it means in a map of names in lower case. */
export function readDirective<T>(input: Scanner, meanings: ReadonlyMap<string, T>): T | undefined {
  const name = input.symbol() ?? "";
  return meanings.get(name) ?? meanings.get(name.toLowerCase());
}

/** Some bytes as a string with a character for each, so that text in any encoding comes through unchanged. */
export function rawText(bytes: Uint8Array, start: number, end: number): string {
  let text = "";
  for (let at = start; at < end; at++) text += String.fromCharCode(bytes[at]);
  return text;
}
