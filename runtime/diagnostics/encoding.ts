/** The message for a file that should be UTF-8 text, if it starts as UTF-16 does: with its mark, or every other byte zero. */
export function utf16Fault(path: string, text: string): string | undefined {
  const isUtf16 =
    text.startsWith("\ufffd\ufffd") ||
    [0, 1].some((at) => text[at] === "\0" && text[at + 2] === "\0" && text[at + 1] !== "\0");
  return isUtf16 ? `'${path}' is UTF-16 text: save it as UTF-8` : undefined;
}
