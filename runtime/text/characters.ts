// Character classes of assembly text, by byte.

export const NEWLINE = 10;
export const SPACE = 32;

function classOf(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => Number(pattern.test(String.fromCharCode(byte))));
}

export const IS_BLANK = classOf(/[ \t\r\f\v]/);
export const IS_WORD = classOf(/\w/);
export const IS_SYMBOL = classOf(/[\w.$\x80-\xff]/);

export const SAME_CASE = Uint8Array.from({ length: 256 }, (_, byte) => byte);
export const LOWER_CASE = SAME_CASE.map((byte) => (byte >= 65 && byte <= 90 ? byte + 32 : byte));

/** A digit's value in bases up to 16, and 255 for anything else. */
export const DIGIT = SAME_CASE.map((byte) => "0123456789abcdef".indexOf(String.fromCharCode(LOWER_CASE[byte])));

export function code(character: string): number {
  return character.charCodeAt(0);
}

/** A UTF-8 text as scanners want it: with no byte order mark, and ending in a newline. */
export function terminated(source: Uint8Array): Uint8Array {
  const start = source[0] === 0xef && source[1] === 0xbb && source[2] === 0xbf ? 3 : 0;
  const text = new Uint8Array(source.buffer, source.byteOffset + start, source.length - start);
  if (text.at(-1) === NEWLINE) return text;
  const copy = new Uint8Array(text.length + 1).fill(NEWLINE, text.length);
  copy.set(text);
  return copy;
}
