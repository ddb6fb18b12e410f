// One instruction at a time: finds its record by mnemonic or by opcode, and says why if there is none.

import { remember } from "../memo.ts";
import type { Output } from "../operands/output.ts";
import { SPACE } from "../text/characters.ts";
import { TokenMap } from "../text/token-map.ts";
import { BitReader, BitWriter } from "./bits.ts";
import { Choice } from "./groups.ts";
import type { Node } from "./node.ts";
import type { Shape } from "./shape.ts";
import { TextReader } from "./text-reader.ts";
import type { Absence, ByteTable, Scope } from "./types.ts";

const LISTING_COLUMN = 84;

/** The first text of an instruction that is no operand, as far as a blank. A label has none. */
export function mnemonicOf(text: string): string {
  return /^(?:\$\w+ )?([^\s$]*)/.exec(text)?.[1] ?? "";
}

export class InstructionCodec {
  readonly processor: string;
  private readonly table: ByteTable;
  private readonly mnemonics: readonly string[];
  private readonly byMnemonic: TokenMap<readonly Shape[]>;
  /** By mnemonic, the longest first. */
  private readonly absent: readonly Absence[];
  private readonly unnamed: readonly Shape[];
  private readonly byOpcode = new Map<number, Choice>();

  constructor(processor: string, table: ByteTable) {
    const groups = new Map<string, Shape[]>();
    for (const shape of table.instructions) {
      for (const mnemonic of new Set(shape.texts.map(mnemonicOf))) remember(groups, mnemonic, () => []).push(shape);
    }
    this.processor = processor;
    this.table = table;
    this.absent = table.absent.filter(([name]) => !groups.has(name)).sort(([a], [b]) => b.length - a.length);
    this.unnamed = groups.get("") ?? [];
    groups.delete("");
    this.mnemonics = [...groups.keys()];
    this.byMnemonic = new TokenMap(groups);
  }

  textReader(text: Uint8Array, path: string, scope: Scope): TextReader {
    return new TextReader(text, path, this.table.lexicon, scope);
  }

  bitReader(bytes: Uint8Array, path: string, scope: Scope): BitReader {
    return new BitReader(bytes, path, scope, this.table.bigEndian);
  }

  bitWriter(scope: Scope): BitWriter {
    return new BitWriter(scope, this.table.bigEndian);
  }

  /** Reads the rest of a line. */
  parse(input: TextReader): Node | undefined {
    const start = input.at;
    const { complaints } = input;
    if (complaints !== undefined) complaints.quietAt = start;
    if (this.table.prefix?.parse(input) === undefined) input.at = start;
    input.peek();
    const word = input.at;
    if (complaints !== undefined && this.refuseAbsent(input)) return undefined;
    let isKnown = false;
    for (let entry = this.byMnemonic.candidates(input); entry !== undefined; entry = entry.next) {
      input.at = word;
      if (!input.accept(entry.token)) continue;
      isKnown = true;
      const node = firstThatFits(input, start, entry.value);
      if (node !== undefined) return node;
    }
    if (complaints === undefined) return firstThatFits(input, start, this.unnamed);
    complaints.quietAt = -1;
    input.at = word;
    if (!isKnown) input.expected("an instruction", this.mnemonics);
    else if (word > start && !complaints.gotPast(word)) input.reject(start, "cannot stand before this instruction");
    return undefined;
  }

  /** Throws if the bytes are no instruction. */
  decode(input: BitReader): Node {
    const { bytes, offset } = input;
    const opcode = bytes[offset];
    const candidates = (): Shape[] => this.table.instructions.filter((shape) => shape.opcode[0] === opcode);
    const node = remember(this.byOpcode, opcode, () => new Choice(candidates())).decode(input);
    if (node !== undefined) return input.require(node, "");
    const isHere = (start: readonly number[]): boolean => start.every((byte, index) => bytes[offset + index] === byte);
    const shape = candidates().find((each) => isHere(each.opcode));
    const absence = this.table.absent.find(([, start]) => isHere(start));
    if (shape === undefined && absence) input.fail(`'${absence[0]}' ${this.whyAbsent(absence)}`, offset);
    if (candidates().length === 0) input.fail(`0x${opcode.toString(16)} is no instruction's opcode`, offset);
    const what = shape ? `'${mnemonicOf(shape.texts[0]) || shape.name}'` : "instruction";
    return input.require<Node>(undefined, `the ${what} at 0x${offset.toString(16)}`);
  }

  /** Prints a line. With `code`, the instruction's offset and bytes follow as a comment. */
  print(out: Output, node: Node, indent: string, code?: Uint8Array): void {
    const start = out.length;
    out.text(indent);
    node.shape.print(out, node);
    while (out.buffer[out.length - 1] === SPACE) out.length--;
    if (code !== undefined) {
      out.padTo(Math.min(start, out.length) + LISTING_COLUMN);
      out.text(` ${this.table.lexicon.comments[0]} `);
      out.hexDigits(node.start, 8);
      out.text(":");
      for (let at = node.start; at < node.end; at++) {
        if ((at & 0xfff) === 0) out.flush();
        out.byte(SPACE);
        out.hexDigits(code[at], 2);
      }
    }
    out.endLine();
  }

  private refuseAbsent(input: TextReader): boolean {
    const start = input.at;
    const absence = this.absent.find(([mnemonic]) => input.accept(mnemonic));
    if (absence !== undefined) input.reject(start, this.whyAbsent(absence));
    return absence !== undefined;
  }

  private whyAbsent([, , reason]: Absence): string {
    return reason ?? `is not an instruction of ${this.processor}`;
  }
}

function firstThatFits(input: TextReader, start: number, shapes: readonly Shape[]): Node | undefined {
  for (const shape of shapes) {
    input.at = start;
    const node = shape.parse(input);
    if (node !== undefined && input.expectEnd()) return node;
  }
  return undefined;
}
