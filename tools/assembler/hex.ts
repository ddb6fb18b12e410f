// Bytes as text: `41 01 02 c0`, or `[0x41,0x01,0x02,0xc0]`.

import { code, DIGIT, IS_WORD, LOWER_CASE, SPACE, terminated, toUtf8 } from "../../runtime/text/characters.ts";
import { FaultLog } from "../../runtime/text/fault-log.ts";
import { Scanner } from "../../runtime/text/scanner.ts";
import { type Sink, Writer } from "../../runtime/text/writer.ts";
import type { Assembly } from "./results.ts";

const PUNCTUATION = new Set([..."[],"].map(code));
const ZERO = code("0");
const LOWER_X = code("x");
const NOT_A_BYTE = "expected one byte in hex, such as 4f or 0x4f";
const AMBIGUOUS = "this may be hex or decimal, as others on its line have 0x: add 0x";

/** Writes a line of bytes per statement. */
export function writeHex({ bytes, ends }: Assembly, sink: Sink): void {
  const out = new Writer(sink);
  let at = 0;
  for (let index = 0; index < ends.length; index++) {
    for (const end = ends[index]; at < end; at++) {
      out.hexDigits(bytes[at], 2);
      if (at + 1 < end) out.byte(SPACE);
      if ((at & 0xfff) === 0) out.flush();
    }
    out.endLine();
  }
  out.flush();
}

/** A byte is one or two hex digits, perhaps after `0x`. A longer run is refused: its byte order would be a guess. */
export function parseHex(source: string | Uint8Array, path = "<input>"): Uint8Array {
  const text = terminated(toUtf8(source));
  const input = new Scanner(text, { comments: ["#", ";", "//"], ignoreCase: true });
  const faults = new FaultLog(text, path);
  const bytes = new Uint8Array(text.length >> 1);
  let count = 0;
  for (; input.at < text.length; input.nextLine()) {
    let sawPrefix = false;
    while (DIGIT[input.peek()] < 16 || !input.atEnd()) {
      const start = input.at;
      while (IS_WORD[text[input.at]] === 1) input.at++;
      if (input.at === start && PUNCTUATION.has(text[input.at++])) continue;
      const prefixed = text[start] === ZERO && LOWER_CASE[text[start + 1]] === LOWER_X;
      const byte = byteValue(text, prefixed ? start + 2 : start, input.at);
      sawPrefix ||= prefixed;
      // LLVM reads a bare 10 among 0x numbers as ten.
      if (byte > 255 || (sawPrefix && !prefixed && byte > 9)) {
        faults.add({ start, end: input.at, message: byte > 255 ? NOT_A_BYTE : AMBIGUOUS });
        break;
      }
      bytes[count++] = byte;
    }
  }
  faults.throwIfAny();
  return bytes.subarray(0, count);
}

/** 256 or more if the text is not one or two hex digits. */
function byteValue(text: Uint8Array, start: number, end: number): number {
  const low = DIGIT[text[end - 1]];
  if (low > 15 || end - start < 1 || end - start > 2) return 256;
  return end - start === 1 ? low : 16 * DIGIT[text[start]] + low;
}
