// Small pieces of the sentences in messages and reports.

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function withArticle(noun: string): string {
  return `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}

/** `a, b and 3 more` */
export function firstFew(names: readonly string[], most: number): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** `a, b or c` */
export function alternatives(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} or ${items.at(-1)}` : items.join("");
}

/** `0x1f` or `-0x1f` */
export function hex(value: number | bigint): string {
  return value < 0 ? `-0x${(-value).toString(16)}` : `0x${value.toString(16)}`;
}

/** `41 01 02 c0` */
export function hexBytes(bytes: ArrayLike<number>): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" ");
}

/** `0x41, 0x01` */
export function byteList(bytes: ArrayLike<number>): string {
  return Array.from(bytes, (byte) => `0x${hexBytes([byte])}`).join(", ");
}

/** `U+00A0` */
export function codePointName(character: string): string {
  return `U+${(character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Control characters in a user's text must reach neither a terminal nor the syntax of an output. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, "\ufffd");
}

/** `style` is a terminal's code, such as `1;31`. */
export function styled(style: string, text: string): string {
  return style === "" || text.trim() === "" ? text : `\x1b[${style}m${text}\x1b[0m`;
}

/** Markdown's backticks, more of them than any run in the text, so that the text stays text. */
export function fenceFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}
