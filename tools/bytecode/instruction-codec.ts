// One instruction at a time: finds its record by mnemonic or by opcode, and says why if there is none.

import { BitReader, BitWriter } from "../../runtime/bytecode/bits.ts";
import { ChoiceOperand } from "../../runtime/bytecode/groups.ts";
import { mnemonicOf, type RecordOperand } from "../../runtime/bytecode/record.ts";
import type { RecordValue } from "../../runtime/bytecode/record-value.ts";
import type { TextReader } from "../../runtime/bytecode/text-reader.ts";
import type { Absence, ByteTable, NameScope } from "../../runtime/bytecode/types.ts";
import { hex } from "../../runtime/diagnostics/wording.ts";
import { remember } from "../../runtime/memo.ts";
import { TokenMap } from "../../runtime/text/token-map.ts";

export class InstructionCodec {
  readonly processor: string;
  readonly table: ByteTable;
  private readonly mnemonics: readonly string[];
  private readonly byMnemonic: TokenMap<readonly RecordOperand[]>;
  /** By mnemonic, the longest first. */
  private readonly absent: readonly Absence[];
  private readonly unnamed: readonly RecordOperand[];
  private readonly byOpcode = new Array<ChoiceOperand | undefined>(256);

  constructor(processor: string, table: ByteTable) {
    const groups = new Map<string, RecordOperand[]>();
    for (const record of table.instructions) {
      for (const mnemonic of new Set(record.texts.map(mnemonicOf))) remember(groups, mnemonic, () => []).push(record);
    }
    this.processor = processor;
    this.table = table;
    this.absent = table.absent.filter(([name]) => !groups.has(name)).sort(([a], [b]) => b.length - a.length);
    this.unnamed = groups.get("") ?? [];
    groups.delete("");
    this.mnemonics = [...groups.keys()];
    this.byMnemonic = new TokenMap(groups);
  }

  bitReader(bytes: Uint8Array, path: string, scope: NameScope): BitReader {
    return new BitReader(bytes, path, scope, this.table.bigEndian);
  }

  bitWriter(scope: NameScope): BitWriter {
    return new BitWriter(scope, this.table.bigEndian);
  }

  /** Reads the rest of a line. */
  parse(input: TextReader): RecordValue | undefined {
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

  /** Undefined if the bytes are no instruction, and `refuse` then says why. */
  decode(input: BitReader): RecordValue | undefined {
    const opcode = input.bytes[input.offset];
    this.byOpcode[opcode] ??= new ChoiceOperand(this.startingWith(opcode));
    const node = this.byOpcode[opcode].decode(input);
    return node && input.require(node, "");
  }

  /** Throws the reason why `decode` found no instruction at an offset. */
  refuse(input: BitReader, offset: number): never {
    const { bytes } = input;
    const opcode = bytes[offset];
    const candidates = this.startingWith(opcode);
    const isHere = (start: readonly number[]): boolean => start.every((byte, index) => bytes[offset + index] === byte);
    const record = candidates.find((each) => isHere(each.opcode));
    const absence = this.table.absent.find(([, start]) => isHere(start));
    if (record === undefined && absence) input.fail(`'${absence[0]}' ${this.whyAbsent(absence)}`, offset);
    if (candidates.length === 0) input.fail(`${hex(opcode)} is no instruction's opcode`, offset);
    const what = record ? `'${record.mnemonic || record.name}'` : "instruction";
    return input.require<never>(undefined, `the ${what} at ${hex(offset)}`);
  }

  private startingWith(opcode: number): RecordOperand[] {
    return this.table.instructions.filter((record) => record.opcode[0] === opcode);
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

function firstThatFits(input: TextReader, start: number, records: readonly RecordOperand[]): RecordValue | undefined {
  for (const record of records) {
    input.at = start;
    const node = record.parse(input);
    if (node !== undefined && input.expectEnd()) return node;
  }
  return undefined;
}
