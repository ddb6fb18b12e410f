// Prints a byte code's lines. An instruction's text is read back before it is trusted.

import type { RecordValue } from "../../runtime/bytecode/record-value.ts";
import { quote, TextReader } from "../../runtime/bytecode/text-reader.ts";
import type { ByteOperand, ByteValue, NameScope } from "../../runtime/bytecode/types.ts";
import { byteList } from "../../runtime/diagnostics/wording.ts";
import { Output } from "../../runtime/operands/output.ts";
import { NEWLINE, SPACE, toUtf8 } from "../../runtime/text/characters.ts";
import type { InstructionCodec } from "./instruction-codec.ts";
import { NO_NAMES } from "./names.ts";
import { isSameValue, namesIn } from "./walk.ts";

export const BYTES_DIRECTIVE = ".byte";
export const NAMES_KEYWORD = "with";
const LISTING_COLUMN = 84;
/** An output always has room for a line of this many bytes. */
const LONGEST_COPIED = 4096;

let scratch: Output | undefined;
const decoder = /* @__PURE__ */ new TextDecoder();

/** The text of an operand or an instruction. */
export function textOf(operand: ByteOperand, value: ByteValue): string {
  let text = "";
  scratch ??= new Output(() => {});
  scratch.sink = (chunk) => {
    text += decoder.decode(chunk, { stream: true });
  };
  operand.print(scratch, value);
  scratch.flush();
  return text.trim();
}

/** Whether an instruction's text, which `input` is at, stands for its bytes. */
export function readsBack(code: InstructionCodec, input: TextReader, node: RecordValue): boolean {
  const read = code.parse(input);
  if (read === undefined) return false;
  if (isSameValue(node, read)) return true;
  const [ours, theirs] = [node, read].map((each) => {
    const out = code.bitWriter(input.scope);
    each.record.encode(out, each);
    return out.bytes.join();
  });
  return ours === theirs;
}

/** A line that gives these bytes, for an instruction whose text would give others. */
function bytesLine(code: InstructionCodec, node: RecordValue, bytes: Uint8Array, scope: NameScope): string {
  const names = new Set(
    namesIn(node).map((each) => `${quote(each.kind)} ${scope.indexOf(each)} = ${quote(each.name)}`),
  );
  const listed = names.size > 0 ? ` ${NAMES_KEYWORD} ${[...names].join(", ")}` : "";
  return `${BYTES_DIRECTIVE} ${byteList(bytes)}${listed} ${code.table.lexicon.comments[0]} ${textOf(node.record, node)}`;
}

export class LinePrinter {
  private readonly code: InstructionCodec;
  private readonly out: Output;
  private readonly file: Uint8Array;
  private readonly listing: boolean;
  /** Holds one instruction's text, from its second byte on, and `reader` reads it there. */
  private readonly line: Output;
  private readonly reader: TextReader;
  private overflowed = false;

  /** In a listing, each instruction is followed by its offset and its bytes in `file`. */
  constructor(code: InstructionCodec, out: Output, file: Uint8Array, listing: boolean) {
    this.code = code;
    this.out = out;
    this.file = file;
    this.listing = listing;
    this.line = new Output(() => {
      this.overflowed = true;
    });
    this.line.buffer[this.line.buffer.length - 1] = NEWLINE;
    this.reader = new TextReader(this.line.buffer, code.table.lexicon, NO_NAMES);
  }

  /** A line that is no instruction, such as a declaration. */
  record(node: RecordValue, start: string): void {
    this.print(node, start);
    this.out.endLine();
  }

  text(text: string): void {
    this.out.unicode(text);
    this.out.endLine();
  }

  instruction(node: RecordValue, indent: string, scope: NameScope): void {
    const { out, line, reader, code } = this;
    if (this.listing) {
      this.listed(node, indent);
      return;
    }
    if (reader.scope !== scope) reader.forgetOperands();
    reader.scope = scope;
    reader.at = 1;
    this.overflowed = false;
    line.length = 0;
    line.byte(SPACE);
    node.record.print(line, node);
    let end = line.length;
    while (end > 1 && line.buffer[end - 1] === SPACE) end--;
    line.buffer[end] = NEWLINE;
    if (this.overflowed || end > LONGEST_COPIED) {
      const text = textOf(node.record, node);
      const isExact = readsBack(code, new TextReader(toUtf8(text), code.table.lexicon, scope), node);
      this.text(indent + (isExact ? text : this.asBytes(node, scope)));
    } else if (readsBack(code, reader, node)) {
      out.text(indent);
      for (let at = 1; at < end; at += 4) out.view.setInt32(out.length + at - 1, line.view.getInt32(at, true), true);
      out.length += end - 1;
      out.endLine();
    } else this.text(indent + this.asBytes(node, scope));
  }

  private asBytes(node: RecordValue, scope: NameScope): string {
    return bytesLine(this.code, node, this.file.subarray(node.start, node.end), scope);
  }

  private print(node: RecordValue, start: string): void {
    const { out } = this;
    out.text(start);
    node.record.print(out, node);
    while (out.buffer[out.length - 1] === SPACE) out.length--;
  }

  private listed(node: RecordValue, indent: string): void {
    const { out } = this;
    const start = out.length;
    this.print(node, indent);
    out.padTo(Math.min(start, out.length) + LISTING_COLUMN);
    out.text(` ${this.code.table.lexicon.comments[0]} `);
    out.hexDigits(node.start, 8);
    out.text(":");
    for (let at = node.start; at < node.end; at++) {
      if ((at & 0xfff) === 0) out.flush();
      out.byte(SPACE);
      out.hexDigits(this.file[at], 2);
    }
    out.endLine();
  }
}
