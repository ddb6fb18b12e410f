// Finds the lines that are bytes rather than assembly: hex, a dump, or llvm-objdump's listing.
import type { Conventions } from "../../runtime/codec/types.ts";
import { DiagnosticError, orFaults } from "../../runtime/diagnostics/index.ts";
import { parseHex } from "../assembler/hex.ts";
import { isDumpLine } from "../assembler/hex-dump.ts";

type ByteOrder = Pick<Conventions, "wordSize" | "bigEndian">;

export interface HexLineContent {
  readonly bytes: Uint8Array;
  /** Only a listing says it. */
  readonly address?: number;
}

/** A listing has the address and the bytes either in a comment after the text, or before the text and a tab. */
const LISTING_LINES = [
  /\/\/ ([\da-f]{8,16}):((?: (?:[\da-f]{2})+\b)+)/i,
  /^\s*([\da-f]{1,16}):\s+((?:[\da-f]{2} )+[\da-f]{2}|[\da-f]{8}|[\da-f]{4})(?: *\t| {2}|\s*$)/i,
];
/** A listing's headings, symbols, relocations and skipped zeros. */
const LISTING_PROSE =
  /:\sfile format |^Disassembly of section |^(?:[\da-f]+ )?<.*>:\s*$|^\s*[\da-f]+:\s+R_\w+|^\s+\.\.\.\s*$/i;
const COMMENT = /#|;|\/\//;
/** So that `add a0, a1` is not taken for hex. */
const FIRST_NUMBER = /^(?:\d|..$|.{8})/;

/** Undefined for a line of assembly. */
export function readHexLine(text: string, order: ByteOrder): HexLineContent | DiagnosticError | undefined {
  const listed = LISTING_LINES[0].exec(text) ?? LISTING_LINES[1].exec(text);
  if (listed) {
    const numbers = listed[2].trim().split(" ");
    const bytes = orFaults(() => parseHex(withPrefixes(numbers), "", { ...order, wordSize: numbers[0].length / 2 }));
    return bytes instanceof DiagnosticError ? bytes : { bytes, address: Number.parseInt(listed[1], 16) };
  }
  if (LISTING_PROSE.test(text)) return { bytes: new Uint8Array() };
  const numbers = text.split(COMMENT, 1)[0].match(/[^\s,[\]]+/g) ?? [];
  const isHex = FIRST_NUMBER.test(numbers[0] ?? "") && numbers.every((each) => /^(?:0x)?[\da-f]+$/i.test(each));
  const startsAsBytes =
    numbers.length > 2 &&
    numbers.slice(0, 2).every((each) => /^(?:0x)?[\da-f]{2}$/i.test(each)) &&
    /^\d/.test(numbers[0] ?? "");
  if (!isHex && !startsAsBytes && !isDumpLine(text)) return undefined;
  const areWords = isHex && numbers.every(({ length }) => length === 2 * order.wordSize);
  const bytes = orFaults(() => parseHex(areWords ? withPrefixes(numbers) : text, "", order));
  return bytes instanceof DiagnosticError ? bytes : { bytes };
}

/** With `0x`, `parseHex` takes digits as one number, and not as bytes in order. */
const withPrefixes = (numbers: readonly string[]): string => numbers.map((digits) => `0x${digits}`).join(" ");
