// Bytes as text: `41 01 02 c0`, `[0x41,0x01,0x02,0xc0]`, xxd -p's `410102c0`, llvm-objdump's `C0020141`, or a dump.

import type { Conventions } from "../../runtime/codec/types.ts";
import { DIGIT, SPACE, terminated, toUtf8 } from "../../runtime/text/characters.ts";
import { type Sink, Writer } from "../../runtime/text/writer.ts";
import { FaultLog } from "./fault-log.ts";
import { type HexLine, isDumpLine, readDump } from "./hex-dump.ts";
import type { Assembly } from "./results.ts";

type WordFormat = Pick<Conventions, "wordSize" | "bigEndian">;

const COMMENT = /#|;|\/\//;
const LISTING_ADDRESS = /^\s*[\da-f]{12}:/i;
const NOT_A_BYTE = "expected one byte in hex, such as 4f or 0x4f";
const HEX_OR_DECIMAL = "this may be hex or decimal, as other bytes have 0x: add 0x";
const WORD_OR_BYTES = "this may be a word or bytes in order: put 0x before a word, or spaces between bytes";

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

/** What could be read in two ways is refused. `format` says how a word's digits become bytes. */
export function parseHex(
  source: string | Uint8Array,
  path = "<input>",
  format: WordFormat = { wordSize: 4, bigEndian: false },
): Uint8Array {
  const text = terminated(toUtf8(source));
  const faults = new FaultLog(text, path);
  // One character for each byte, so that positions in the two agree.
  const characters = new TextDecoder("latin1").decode(text);
  const lines: HexLine[] = [];
  for (const { 0: line, index } of characters.matchAll(/[^\r\n]+/g))
    if (line.split(COMMENT, 1)[0].trim() !== "") lines.push({ text: line, start: index });
  if (lines.length > 0 && isDumpLine(lines[0].text)) return readDump(lines, faults);
  const bare = lines.map(({ text, start }) => ({ text: text.split(COMMENT, 1)[0], start }));
  const bytes = new HexList(bare, format, faults, text.length).read();
  faults.throwIfAny();
  return bytes;
}

/** Numbers with spaces, commas or brackets between them. */
class HexList {
  private readonly lines: readonly HexLine[];
  private readonly format: WordFormat;
  private readonly faults: FaultLog;
  private readonly bytes: Uint8Array;
  private count = 0;
  /** Whether digits with no spaces are bytes in order, words, or could be either. */
  private readonly runs: "bytes" | "words" | undefined;
  private sawPrefix = false;
  /** Where the list being read has a number above 9 with no 0x, which LLVM would take as decimal. */
  private unprefixed: { start: number; end: number } | undefined = undefined;

  constructor(lines: readonly HexLine[], format: WordFormat, faults: FaultLog, textLength: number) {
    this.lines = lines;
    this.format = format;
    this.faults = faults;
    this.bytes = new Uint8Array(textLength >> 1);
    this.runs = kindOfRuns(lines, 2 * format.wordSize);
  }

  read(): Uint8Array {
    let depth = 0;
    for (const { text, start } of this.lines) {
      const tokens = /\w+|[^\s,]/g;
      tokens.lastIndex = LISTING_ADDRESS.exec(text)?.[0].length ?? 0;
      for (let token = tokens.exec(text); token !== null; token = tokens.exec(text)) {
        if (token[0] === "[") depth++;
        else if (token[0] === "]") depth--;
        else if (!this.readNumber(token[0], start + token.index)) break;
      }
      if (depth <= 0 && !text.trimEnd().endsWith(",")) this.unprefixed = undefined;
    }
    return this.bytes.subarray(0, this.count);
  }

  private readNumber(token: string, start: number): boolean {
    const { wordSize, bigEndian } = this.format;
    const end = start + token.length;
    const hasPrefix = /^0x/i.test(token);
    const digits = hasPrefix ? token.slice(2) : token;
    const isWord = digits.length === 2 * wordSize;
    const isRun = digits.length > 2;
    const isKnownRun = isWord || (this.runs === "bytes" && !hasPrefix && digits.length % 2 === 0);
    if (!/^[\da-f]+$/i.test(digits) || (isRun && !isKnownRun)) return this.refuse({ start, end }, NOT_A_BYTE);
    if (isRun && !hasPrefix && this.runs === undefined) return this.refuse({ start, end }, WORD_OR_BYTES);
    const first = this.count;
    for (let at = -(digits.length % 2); at < digits.length; at += 2)
      this.bytes[this.count++] = (at < 0 ? 0 : 16 * DIGIT[digits.charCodeAt(at)]) + DIGIT[digits.charCodeAt(at + 1)];
    if (isRun && !bigEndian && (hasPrefix || this.runs === "words")) this.bytes.subarray(first, this.count).reverse();
    this.sawPrefix ||= hasPrefix;
    if (!hasPrefix && !isRun && this.bytes[first] > 9) this.unprefixed ??= { start, end };
    return !this.sawPrefix || this.unprefixed === undefined || this.refuse(this.unprefixed, HEX_OR_DECIMAL);
  }

  private refuse(where: { start: number; end: number }, message: string): false {
    this.faults.add({ ...where, message });
    this.unprefixed = undefined;
    return false;
  }
}

/** xxd -p fills each line with one run in lower case. llvm-objdump prints words in upper case, with spaces between. */
function kindOfRuns(lines: readonly HexLine[], wordDigits: number): HexList["runs"] {
  const all = (pattern: RegExp): boolean => lines.every(({ text }) => pattern.test(text));
  const some = (pattern: RegExp): boolean => lines.some(({ text }) => pattern.test(text));
  const word = `\\b[\\da-fA-F]{${wordDigits}}\\b`;
  if (all(/^\s*[\da-f]+\s*$/i)) {
    const [first] = lines.map(({ text }) => text.trim());
    if (first?.length !== wordDigits || (lines.length === 1 && !/[A-F]/.test(first) && /[a-f]/.test(first)))
      return "bytes";
  }
  // A word among bytes may be the offset of a dump that has lost its characters.
  if (some(new RegExp(`${word}\\s+\\w\\w\\s+\\w\\w\\s+\\w\\w\\s+\\w\\w\\b`))) return undefined;
  return some(new RegExp(`${word}[\\s,]+${word}|\\b(?=\\d*[A-F])${word}`)) || some(LISTING_ADDRESS)
    ? "words"
    : undefined;
}
