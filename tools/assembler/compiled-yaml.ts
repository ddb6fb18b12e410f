// YAML as compilers write it goes straight to MessagePack: a key or an item on each line, keys in order, simple values.
// Most lines repeat, so each is read once. Any other document, and any with a fault, is left to yaml-document.ts.

import { endsLine, IS_BLANK, NEWLINE } from "../../runtime/text/characters.ts";
import { LINES, TokenCache } from "../../runtime/text/token-cache.ts";
import { messagePack, type Packable } from "../elf/message-pack.ts";
import type { DocumentKey, DocumentShape } from "./dialect.ts";
import { kindOf, scalarOf } from "./yaml-scalars.ts";

interface PackedScalar {
  readonly text: string;
  readonly kind: string;
  readonly bytes: Uint8Array;
}

interface DocumentLine {
  readonly indent: number;
  /** Whether it starts with `- `. */
  readonly isItem: boolean;
  readonly key: PackedScalar | undefined;
  readonly value: PackedScalar | undefined;
}

const LINE = /^( *)(- )?(?:([\w.]{1,200}):(?: +|(?=\r?$)))?(?:([\w.][\w.$-]*(?: [\w.$-]+)*)|'([ -&(-~]+)'|(\[\]))?\r?$/;
const LONGEST_LINE = 4096;
const DEEPEST = 50;
const END: DocumentLine = { indent: -1, isItem: false, key: undefined, value: undefined };
const [SHORT_MAP, SHORT_LIST, LONG_LIST, LONG_MAP] = [0x80, 0x90, 0xdc, 0xde];
const NO_KEYS: readonly DocumentKey[] = [];

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Undefined unless the document is of that kind, and suits the shape. It ends in a newline. `clean` drops comments. */
export function packCompiledYaml(
  bytes: Uint8Array,
  shape: DocumentShape,
  clean: (line: string) => string,
): Uint8Array | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const known = new TokenCache(LINES);
  const distinct: DocumentLine[] = [];
  const lines: DocumentLine[] = [];
  for (let at = 0, end = 0; at < bytes.length; at = end + 1) {
    const isFound = known.find(view, bytes.length, at, 1);
    const isWhole = known.end >= 0 && endsLine(bytes, known.end);
    end = isWhole ? known.end + Number(bytes[known.end] !== NEWLINE) : bytes.indexOf(NEWLINE, at);
    let line = isFound && isWhole ? distinct[known.entries[known.valuesAt]] : undefined;
    if (line === undefined) {
      if (end < 0) return undefined;
      const text = decoder.decode(bytes.subarray(at, end));
      if ((at === 0 && /^---\r?$/.test(text)) || (/^\.\.\.\r?$/.test(text) && isBlank(bytes, end))) continue;
      line = /\ufffd|\r(?!$)/.test(text) ? undefined : readLine(clean(text));
      if (line === undefined) return undefined;
      if (isWhole) distinct[known.claim()] = line;
    }
    if (line !== END) lines.push(line);
  }
  lines.push(END);
  return new DocumentPacker(lines).pack(shape);
}

function isBlank(bytes: Uint8Array, start: number): boolean {
  return bytes.subarray(start).every((byte) => byte === NEWLINE || IS_BLANK[byte] === 1);
}

/** `END` for a blank line. */
function readLine(text: string): DocumentLine | undefined {
  const match = text.length < LONGEST_LINE ? LINE.exec(text) : null;
  if (match === null) return undefined;
  const { 1: indent, 2: dash, 3: keyText, 4: plain, 5: quoted, 6: emptyList } = match;
  const key = keyText === undefined ? undefined : packed(keyText);
  const valueText = plain ?? quoted;
  const value = emptyList ? packed("", []) : valueText === undefined ? undefined : packed(valueText);
  if (key === undefined && value === undefined) return dash ? undefined : END;
  const isRight = key === undefined ? dash !== undefined : key.kind === "string";
  return isRight ? { indent: indent.length, isItem: dash !== undefined, key, value } : undefined;
}

function packed(text: string, value: Packable = scalarOf(text)): PackedScalar {
  return { text, kind: Array.isArray(value) ? "list" : kindOf(value), bytes: messagePack(value) };
}

class DocumentPacker {
  private readonly lines: readonly DocumentLine[];
  private readonly keysByName = new Map<readonly DocumentKey[], Map<string, DocumentKey>>();
  private out = new Uint8Array(1 << 12);
  private size = 0;
  private next = 0;

  constructor(lines: readonly DocumentLine[]) {
    this.lines = lines;
  }

  pack(shape: DocumentShape): Uint8Array | undefined {
    // A line whose indentation suits no list or map ends them all, and is left over.
    const isWhole = this.lines.length > 1 && this.block(shape, 0) && this.lines[this.next] === END;
    return isWhole ? this.out.subarray(0, this.size) : undefined;
  }

  private block(shape: DocumentShape | undefined, depth: number): boolean {
    const { isItem, indent } = this.lines[this.next];
    return depth < DEEPEST && (isItem ? this.list(shape, indent, depth) : this.map(shape, indent, depth));
  }

  private list(shape: DocumentShape | undefined, indent: number, depth: number): boolean {
    if (shape !== undefined && shape.kind !== "list") return false;
    const start = this.reserve(1);
    let count = 0;
    for (let line = this.lines[this.next]; line.isItem && line.indent === indent; line = this.lines[this.next]) {
      if (line.key === undefined) this.next++;
      if (!(line.key ? this.map(shape?.item, indent + 2, depth) : this.scalar(shape?.item, line.value))) return false;
      count++;
    }
    this.setCount(start, count, SHORT_LIST, LONG_LIST);
    return (shape?.length ?? count) === count;
  }

  /** Its first line may also start an item of a list. */
  private map(shape: DocumentShape | undefined, indent: number, depth: number): boolean {
    if (shape !== undefined && shape.kind !== "map") return false;
    const keys = shape?.keys ?? NO_KEYS;
    const byName = this.keysByName.get(keys) ?? this.index(keys);
    const start = this.reserve(1);
    let count = 0;
    let missing = 0;
    for (let index = 0; index < keys.length; index++) if (keys[index][2]) missing++;
    let line = this.lines[this.next];
    for (let last = ""; count === 0 || (!line.isItem && line.indent === indent); count++) {
      const { key, value } = line;
      if (key === undefined || key.text <= last) return false;
      last = key.text;
      const described = byName.get(last);
      if (described?.[2]) missing--;
      this.append(key.bytes);
      line = this.lines[++this.next];
      const opensBlock = value === undefined && (line.indent > indent || (line.isItem && line.indent === indent));
      if (!(opensBlock ? this.block(described?.[1], depth + 1) : this.scalar(described?.[1], value))) return false;
      line = this.lines[this.next];
    }
    this.setCount(start, count, SHORT_MAP, LONG_MAP);
    return missing === 0;
  }

  private scalar(shape: DocumentShape | undefined, value: PackedScalar | undefined): boolean {
    if (value === undefined) return false;
    this.append(value.bytes);
    if (shape === undefined) return true;
    if (shape.kind !== value.kind) return false;
    return shape.kind === "list"
      ? !shape.length
      : shape.kind !== "string" || (shape.choices?.includes(value.text) ?? true);
  }

  private index(keys: readonly DocumentKey[]): Map<string, DocumentKey> {
    const byName = new Map(keys.toReversed().map((key) => [key[0], key]));
    this.keysByName.set(keys, byName);
    return byName;
  }

  /** A count of 16 or more follows its tag, and so moves the contents. */
  private setCount(start: number, count: number, shortTag: number, longTag: number): void {
    const extra = count < 16 ? 0 : count < 2 ** 16 ? 2 : 4;
    const end = this.reserve(extra);
    const { out } = this;
    if (extra > 0) out.copyWithin(start + 1 + extra, start + 1, end);
    out[start] = extra === 0 ? shortTag | count : longTag + (extra >> 2);
    for (let index = 1; index <= extra; index++) out[start + index] = count >>> (8 * (extra - index));
  }

  private append(bytes: Uint8Array): void {
    const start = this.reserve(bytes.length);
    const { out } = this;
    for (let index = 0; index < bytes.length; index++) out[start + index] = bytes[index];
  }

  /** Returns where the new bytes start. */
  private reserve(size: number): number {
    const { out: old, size: start } = this;
    this.size += size;
    if (this.size > old.length) {
      this.out = new Uint8Array(4 * this.size);
      this.out.set(old);
    }
    return start;
  }
}
