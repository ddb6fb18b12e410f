// A first pass over code. It finds where statements start, and keeps those that may refer to an address.
import type { Instruction } from "../../runtime/codec/instruction.ts";
import type { OperandMeaning } from "../../runtime/operands/meaning.ts";
import { loadInteger } from "../elf/integers.ts";
import type { ElfSection } from "../elf/reader.ts";
import { SYMBOL_TYPE } from "../elf/types.ts";
import type { RebuildCodec, RebuiltObject } from "./object.ts";

/** An instruction, or a bundle of them. */
export interface CodeStatement {
  readonly address: number;
  readonly size: number;
  readonly instructions: readonly Instruction[];
}

export interface ScannedCode {
  /** By offset, the size of the statement that starts there, or 0. */
  readonly sizes: Uint8Array;
  readonly statements: readonly CodeStatement[];
}

export class CodeScanner {
  private readonly object: RebuiltObject;
  private readonly codec: RebuildCodec;
  private readonly named: ReadonlySet<string>;
  private readonly anyConstantMatters: boolean;
  /** By the decoder's entry. Most instructions are then passed over without a value being made of them. */
  private readonly matters: (boolean | undefined)[] = [];

  constructor(object: RebuiltObject) {
    const { sequences = [], relative = [], linked } = object.codec.instructionSet.objects.addresses ?? {};
    this.object = object;
    this.codec = object.codec;
    this.named = new Set([
      ...sequences.flatMap(({ starts }) => starts),
      ...relative.flatMap((each) => each.instructions),
    ]);
    this.anyConstantMatters = object.isLinked && Boolean(linked?.hasAbsoluteConstants || linked?.slotOffsetSuffix);
  }

  scan(section: ElfSection): ScannedCode {
    const found = { sizes: new Uint8Array(section.bytes.length), statements: [] };
    const symbols = this.object.symbolsIn(section);
    const edges = symbols.flatMap(({ address, size }) => (size > 0 ? [address, address + size] : [address]));
    const dataMap = this.object.dataMapOf(section);
    for (const { address } of dataMap.marks) edges.push(address);
    const offsets = Float64Array.from(edges, (edge) => Math.min(edge - section.address, section.bytes.length)).sort();
    let [start, next, dataEnd] = [0, 0, 0];
    for (const end of [...offsets, section.bytes.length]) {
      for (; next < symbols.length && symbols[next].address - section.address <= start; next++) {
        const { type, address, size } = symbols[next];
        if (type === SYMBOL_TYPE.object) dataEnd = Math.max(dataEnd, address + size - section.address);
      }
      if (start >= dataEnd && end > start && !dataMap.at(section.address + start).isData) {
        if (this.codec.bundler?.packets) this.scanBundles(section, start, end | 0, found);
        else this.scanInstructions(section, start, end | 0, found);
      }
      start = end | 0;
    }
    return found;
  }

  private scanInstructions(section: ElfSection, start: number, end: number, found: ScanResults): void {
    for (let at = start, size = 0; at < end; at += size) {
      size = this.scanInstruction(section, at, end, found);
      found.sizes[at] = size;
    }
  }

  /** Returns its size. */
  private scanInstruction({ bytes, address }: ElfSection, at: number, end: number, found: ScanResults): number {
    const { codec } = this;
    const entry = codec.decoder.decode(bytes, at, end);
    if (entry && this.matters[entry.index] === false) return codec.decoder.size;
    const instruction = entry && codec.decode(bytes, at, address + at);
    if (entry === undefined || instruction === undefined || at + instruction.size > end) {
      const [unknown] = codec.instructions({ address, bytes: bytes.subarray(at, end) });
      return unknown.size;
    }
    const { size } = instruction;
    if (this.mayRefer(instruction)) found.statements.push({ address: address + at, size, instructions: [instruction] });
    else if (!this.anyConstantMatters) this.matters[entry.index] = false;
    return size;
  }

  private scanBundles({ bytes, address }: ElfSection, start: number, end: number, found: ScanResults): void {
    for (const packet of this.codec.packets({ address: address + start, bytes: bytes.subarray(start, end) })) {
      found.sizes[packet.address - address] = packet.size;
      if ("instructions" in packet && packet.instructions.some((each) => this.mayRefer(each)))
        found.statements.push(packet);
    }
  }

  private mayRefer(instruction: Instruction): boolean {
    const { record, mnemonic, size } = instruction;
    if (this.anyConstantMatters && size > this.codec.instructionSet.conventions.wordSize) return true;
    return targetOf(instruction) !== undefined || this.named.has(record) || this.named.has(mnemonic);
  }
}

type ScanResults = { readonly sizes: Uint8Array; readonly statements: CodeStatement[] };

export function isOneOf({ record, mnemonic }: Instruction, names: readonly string[]): boolean {
  return names.includes(mnemonic) || names.includes(record);
}

/** Where it branches to. */
export function targetOf({ operands }: Instruction): number | undefined {
  for (const name in operands) {
    const meaning: OperandMeaning = operands[name];
    if (typeof meaning === "object" && meaning !== null && "target" in meaning && typeof meaning.target === "number")
      return meaning.target;
  }
  return undefined;
}

/** Its literal, or else the integers among its operands. */
export function constantsOf({ literal, operands }: Instruction, bigEndian: boolean): bigint[] {
  if (literal) return [BigInt.asIntN(8 * literal.length, loadInteger(literal, 0, literal.length, bigEndian))];
  return Object.values(operands).flatMap((each) => (Number.isInteger(each) ? [BigInt(Number(each))] : []));
}
