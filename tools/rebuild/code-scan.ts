// A first pass over code. It finds where statements start, and keeps those that may refer to an address.
import type { Instruction } from "../../runtime/codec/instruction.ts";
import type { OperandMeaning } from "../../runtime/operands/meaning.ts";
import type { BundlePrinter } from "../disassembler/bundle-printer.ts";
import { InstructionPrinter } from "../disassembler/instruction-printer.ts";
import { type LineCache, LineMap } from "../disassembler/line-cache.ts";
import { countBelow } from "../disassembler/section.ts";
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
  /** Undefined where code is in bundles. */
  readonly lines: LineMap | undefined;
  readonly statements: readonly CodeStatement[];
  /** The branches that no relocation changes and that are in no bundle: each one's address, and then its target. */
  readonly branches: readonly number[];
}

export class CodeScanner {
  private readonly object: RebuiltObject;
  private readonly codec: RebuildCodec;
  private readonly named: ReadonlySet<string>;
  private readonly anyConstantMatters: boolean;
  private readonly printer: InstructionPrinter | BundlePrinter;
  /** By the decoder's entry, 1 for those that `named` has. */
  private readonly isNamed: Uint8Array;

  /** `printer` is the one that prints the code later, so what it learns here is not learnt twice. */
  constructor(object: RebuiltObject, printer: InstructionPrinter | BundlePrinter) {
    const { sequences = [], relative = [], linked } = object.codec.instructionSet.objects.addresses ?? {};
    this.object = object;
    this.codec = object.codec;
    this.named = new Set([
      ...sequences.flatMap(({ starts }) => starts),
      ...relative.flatMap((each) => each.instructions),
    ]);
    this.printer = printer;
    const entries = printer instanceof InstructionPrinter ? this.codec.decoder.entries : [];
    this.isNamed = new Uint8Array(entries.length);
    for (const { index, record, mnemonic, form } of entries)
      if (this.named.has(record) || this.named.has(mnemonic || (form.mnemonic ?? ""))) this.isNamed[index] = 1;
    this.anyConstantMatters = object.isLinked && Boolean(linked?.hasAbsoluteConstants || linked?.slotOffsetSuffix);
  }

  scan(section: ElfSection): ScannedCode {
    const { printer } = this;
    const { buffer, byteOffset, length } = section.bytes;
    const { wordSize } = this.codec.instructionSet.conventions;
    const lines = printer instanceof InstructionPrinter ? new LineMap(printer.lines, length, wordSize) : undefined;
    const found = {
      view: new DataView(buffer, byteOffset, length),
      sizes: new Uint8Array(length),
      lines,
      statements: [],
      branches: [],
    };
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
        if (printer instanceof InstructionPrinter) this.scanPrinted(printer, section, start, end | 0, found);
        else if (this.codec.bundler?.packets) this.scanBundles(section, start, end | 0, found);
        else for (let at = start; at < end; at += found.sizes[at]) this.scanInstruction(section, at, end | 0, found);
      }
      start = end | 0;
    }
    return found;
  }

  /** The printer knows sizes and targets, so most instructions are passed over without a value being made of them. */
  private scanPrinted(
    printer: InstructionPrinter,
    section: ElfSection,
    start: number,
    end: number,
    found: ScanResults,
  ): void {
    const { bytes, address, relocations } = section;
    const { out, lines } = printer;
    const { length } = out;
    const { sizes } = found;
    const longestPlain = this.anyConstantMatters ? this.codec.instructionSet.conventions.wordSize : end;
    let next = countBelow(relocations, address + start);
    for (let at = start; ; at += sizes[at]) {
      at = this.skipPlain(lines, found, at, end, longestPlain);
      if (at >= end) return;
      out.address = address + at;
      const isPrinted = printer.print(bytes, at, end);
      const { size } = printer;
      out.length = length;
      sizes[at] = size;
      found.lines?.set(at, printer.line);
      if (isPrinted && out.targetStart >= 0) {
        while (next < relocations.length && relocations[next].address < address + at) next++;
        if (next < relocations.length && relocations[next].address < address + at + size)
          this.scanInstruction(section, at, end, found);
        else found.branches.push(address + at, out.target);
      } else if (!isPrinted || size > longestPlain || this.isNamed[printer.entryIndex] === 1) {
        this.scanInstruction(section, at, end, found);
      }
    }
  }

  /** Passes over the instructions that are known to refer to nothing, and returns where they end. */
  private skipPlain(lines: LineCache, found: ScanResults, start: number, end: number, longest: number): number {
    const { view, sizes } = found;
    let at = start;
    for (let line = lines.find(view, at, end); line !== 0; line = lines.find(view, at, end)) {
      const size = lines.sizeOf(line);
      if (lines.isBranch(line) || size > longest || this.isNamed[lines.entryOf(line)] === 1) break;
      sizes[at] = size;
      found.lines?.set(at, line);
      at += size;
    }
    return at;
  }

  private scanInstruction({ bytes, address }: ElfSection, at: number, end: number, found: ScanResults): void {
    const instruction = this.codec.decode(bytes, at, address + at);
    if (instruction === undefined || at + instruction.size > end) {
      const [unknown] = this.codec.instructions({ address, bytes: bytes.subarray(at, end) });
      found.sizes[at] = unknown.size;
      return;
    }
    const { size } = instruction;
    found.sizes[at] = size;
    if (this.mayRefer(instruction)) found.statements.push({ address: address + at, size, instructions: [instruction] });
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

interface ScanResults extends ScannedCode {
  readonly view: DataView;
  readonly statements: CodeStatement[];
  readonly branches: number[];
}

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
