// Dumps whose lines start with an offset: those of xxd, hexdump -C and llvm-objdump -s.
import type { FaultLog } from "./fault-log.ts";

export interface HexLine {
  readonly text: string;
  /** Where it starts in the source. */
  readonly start: number;
}

/** The offset, the groups of digits, and the same bytes as characters. */
const DUMP_LINES = [
  /^\s*([\da-f]{7,16})\s+((?:[\da-f]{2}\s+){1,256})\|(.*)\|\s*$/i,
  /^\s*([\da-f]{4,16}):\s((?:\s?(?:[\da-f]{2})+(?=\s|$)){1,256})(.*)$/i,
  /^ ([\da-f]{4,16}) ((?: ?(?:[\da-f]{2}){1,4}(?= )){1,4})( {2}.*)$/,
];
/** llvm-objdump -d puts an offset of 12 digits before its words, which are no dump's. */
const LISTING_LINE = /^\s*[\da-f]{12}:/i;
const LAST_OFFSET = /^\s*[\da-f]{7,16}\s*$/i;
const LONGEST_REPEAT = 32 << 20;

export function isDumpLine(text: string): boolean {
  return !LISTING_LINE.test(text) && DUMP_LINES.some((pattern) => pattern.test(text));
}

function bytesOfDigits(digits: string): number[] {
  return Array.from({ length: digits.length / 2 }, (_, at) => Number.parseInt(digits.slice(2 * at, 2 * at + 2), 16));
}

export function readDump(lines: readonly HexLine[], faults: FaultLog): Uint8Array {
  const refuse = ({ start, text }: HexLine, message: string): void =>
    faults.add({ start, end: start + text.length, message });
  const rows = lines.map((line) => {
    const match = DUMP_LINES.reduce<RegExpExecArray | null>((found, each) => found ?? each.exec(line.text), null);
    const [, offset = line.text, digits = "", characters = ""] = match ?? [];
    const groups = digits.split(/\s+/).filter(Boolean).map(bytesOfDigits);
    return { line, offset: match || LAST_OFFSET.test(offset) ? Number.parseInt(offset, 16) : -1, groups, characters };
  });
  // xxd -e reverses each group and xxd -g does not. Only the characters beside them tell which it was.
  const agrees = (order: (group: number[]) => number[]): boolean =>
    rows.every(({ groups, characters }) => characters.includes(asCharacters(groups.flatMap(order)).trim()));
  const hasLongGroups = rows.some(({ groups }) => groups.some((group) => group.length > 2));
  const isReversed = hasLongGroups && agrees((group) => group.toReversed());
  const readsBothWays = rows.every(({ groups }) => groups.every((group) => `${group}` === `${group.toReversed()}`));
  if (hasLongGroups && !readsBothWays && isReversed === agrees((group) => group) && lines[0].text.includes(":"))
    refuse(lines[0], "these groups may be words or bytes in order: dump them with plain xxd");

  const bytes: number[] = [];
  let previous: number[] = [];
  let repeats = false;
  for (const { line, offset, groups } of rows) {
    if (line.text.trim() === "*") {
      repeats = true;
      continue;
    }
    const gap = offset - rows[0].offset - bytes.length;
    const isRepeat = repeats && gap > 0 && gap % previous.length === 0;
    if (offset < 0) refuse(line, "expected an offset and bytes, as on the first line of this dump");
    else if (isRepeat && bytes.length + gap > LONGEST_REPEAT) refuse(line, "a '*' may repeat bytes up to 32 MiB");
    else if (gap !== 0 && !isRepeat) refuse(line, `expected the offset ${(offset - gap).toString(16)}`);
    faults.throwIfAny();
    for (let index = 0; index < gap; index++) bytes.push(previous[index % previous.length]);
    previous = groups.flatMap((group) => (isReversed && line.text.includes(":") ? group.toReversed() : group));
    for (const byte of previous) bytes.push(byte);
    repeats = false;
  }
  if (repeats) refuse(lines[lines.length - 1], "expected the offset at which this repeat ends");
  faults.throwIfAny();
  return Uint8Array.from(bytes);
}

function asCharacters(bytes: readonly number[]): string {
  return bytes.map((byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : ".")).join("");
}
