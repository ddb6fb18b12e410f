// Character classes of assembly text, by byte.

export const NEWLINE = 10;
export const RETURN = 13;
export const SPACE = 32;

export const SAME_CASE = new Uint8Array(256).map((_, byte) => byte);
export const LOWER_CASE = SAME_CASE.slice().copyWithin(code("A"), code("a"), code("z") + 1);

export function classOf(members: string): Uint8Array {
  const table = new Uint8Array(256);
  for (let index = 0; index < members.length; index++) table[members.charCodeAt(index)] = 1;
  return table;
}

export const WORD = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
export const IS_BLANK = classOf(" \t\r\f\v");
export const IS_WORD = classOf(WORD);
export const IS_SYMBOL = classOf(`${WORD}.$`).fill(1, 0x80);

/** A digit's value in bases up to 16, and 255 for anything else. */
export const DIGIT = new Uint8Array(256).fill(255);
for (const digit of "0123456789abcdefABCDEF") DIGIT[code(digit)] = Number.parseInt(digit, 16);

export function code(character: string): number {
  return character.charCodeAt(0);
}

/** Tests four bytes at once. The lowest bit that is set marks the first byte below the limit, which is at most 128. */
export function bytesBelow(word: number, limit: number): number {
  return (word - Math.imul(limit, 0x01010101)) & ~word & 0x80808080;
}

export function endsLine(bytes: Uint8Array, at: number): boolean {
  return bytes[at] === NEWLINE || (bytes[at] === RETURN && bytes[at + 1] === NEWLINE);
}

export function toUtf8(source: string | Uint8Array): Uint8Array {
  return typeof source === "string" ? new TextEncoder().encode(source) : source;
}

/** A UTF-8 text as scanners want it: with no byte order mark, and with lines that end in a newline. */
export function terminated(source: Uint8Array): Uint8Array {
  const start = source[0] === 0xef && source[1] === 0xbb && source[2] === 0xbf ? 3 : 0;
  const given = new Uint8Array(source.buffer, source.byteOffset + start, source.length - start);
  const text = given.includes(NEWLINE) ? given : given.map((byte) => (byte === RETURN ? NEWLINE : byte));
  if (text.at(-1) === NEWLINE) return text;
  const copy = new Uint8Array(text.length + 1).fill(NEWLINE, text.length);
  copy.set(text);
  return copy;
}
