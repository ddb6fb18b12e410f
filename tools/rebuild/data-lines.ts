// Plain bytes as directives: strings, runs of zeros and numbers.
import type { Output } from "../../runtime/operands/output.ts";
import { code } from "../../runtime/text/characters.ts";

const LINE = 16;
const SHORTEST_STRING = 2;
const ESCAPES = new Map(
  Object.entries({ "\t": "\\t", "\n": "\\n", "\r": "\\r", '"': '\\"', "\\": "\\\\" }).map(([key, text]) => [
    code(key),
    text,
  ]),
);

/** `alignment` is that of the first byte. */
export function printData(out: Output, bytes: Uint8Array, alignment: number, bigEndian: boolean): void {
  const strings = isText(bytes) ? stringsIn(bytes) : undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const line = (text: string): void => {
    out.unicode(text);
    out.endLine();
  };
  for (const text of strings ?? []) line(`\t.asciz ${stringLiteral(text)}`);
  for (let at = 0, size = 0; strings === undefined && at < bytes.length; at += size) {
    for (size = 0; bytes[at + size] === 0; ) size++;
    if (at + size < bytes.length) size -= size % LINE;
    if (size > 0) {
      line(`\t.zero ${size}`);
      continue;
    }
    const unit = alignment >= 4 && bytes.length - at >= 4 ? 4 : 1;
    size = Math.min(LINE, bytes.length - at);
    size -= size % unit;
    for (let offset = 0; offset < size; offset += unit) {
      out.text(offset > 0 ? ", 0x" : unit === 4 ? "\t.long 0x" : "\t.byte 0x");
      out.hexDigits(unit === 4 ? view.getInt32(at + offset, !bigEndian) : bytes[at + offset], 2 * unit);
    }
    out.endLine();
  }
}

/** Undefined unless the last one has its end. */
export function stringsIn(bytes: Uint8Array): Uint8Array[] | undefined {
  if (bytes.at(-1) !== 0) return undefined;
  const strings: Uint8Array[] = [];
  for (let at = 0, end = 0; at < bytes.length; at = end + 1) {
    end = bytes.indexOf(0, at);
    strings.push(bytes.subarray(at, end));
  }
  return strings;
}

export function stringLiteral(bytes: Uint8Array): string {
  let text = "";
  for (const byte of bytes)
    text +=
      ESCAPES.get(byte) ?? (isPrintable(byte) ? String.fromCharCode(byte) : `\\${byte.toString(8).padStart(3, "0")}`);
  return `"${text}"`;
}

/** Small integers are printable too, but have more zeros between them. */
function isText(bytes: Uint8Array): boolean {
  let zeros = 0;
  for (const byte of bytes) {
    if (byte === 0) zeros++;
    else if (!isPrintable(byte) && !ESCAPES.has(byte)) return false;
  }
  return zeros * (SHORTEST_STRING + 1) <= bytes.length;
}

function isPrintable(byte: number): boolean {
  return byte >= 0x20 && byte < 0x7f;
}
