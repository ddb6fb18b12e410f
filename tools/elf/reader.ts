// Reads the code of an ELF file. Every offset and count in the file is checked before it is used.

import { fail } from "../../runtime/diagnostics/index.ts";
import { remember } from "../../runtime/memo.ts";
import type { CodeSymbol, Section } from "../disassembler/section.ts";
import { StringTable } from "./string-table.ts";
import { ELF_MAGIC, RELOCATABLE, SECTION_FLAG, SECTION_TYPE, SYMBOL_TYPE, symbolLayout } from "./types.ts";

export interface ElfFile {
  readonly machine: number;
  readonly flags: number;
  /** The sections that hold instructions. */
  readonly sections: readonly Section[];
}

interface SectionHeader {
  readonly name: number;
  readonly type: number;
  readonly flags: number;
  readonly address: number;
  readonly offset: number;
  readonly size: number;
  readonly link: number;
}

const LONGEST_NAME = 1 << 16;
/** Names may share their ends, but a file that gives many times its size in code and names only repeats itself. */
const MOST_REUSE = 16;

export function isElf(bytes: Uint8Array): boolean {
  return ELF_MAGIC.every((byte, index) => bytes[index] === byte);
}

export function readElf(bytes: Uint8Array, path = "<input>"): ElfFile {
  return new ElfReader(bytes, path).read();
}

class ElfReader {
  private readonly bytes: Uint8Array;
  private readonly path: string;
  private readonly view: DataView;
  /** The size of an address: 4 or 8. */
  private readonly wide: number;
  private readonly littleEndian: boolean;
  private readonly strings = new Map<SectionHeader, StringTable>();
  private used = 0;

  constructor(bytes: Uint8Array, path: string) {
    // A Buffer's own methods are slower.
    this.bytes = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    this.path = path;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.wide = 4 * bytes[4];
    this.littleEndian = bytes[5] === 1;
  }

  read(): ElfFile {
    const { bytes, wide } = this;
    if (!isElf(bytes) || ![1, 2].includes(bytes[4]) || ![1, 2].includes(bytes[5]))
      this.corrupt(0, "it has no ELF header");
    const flagsAt = 24 + 3 * wide;
    const headers = this.sectionHeaders(this.number(24 + 2 * wide, wide), flagsAt + 10);
    const namesIndex = this.number(flagsAt + 14, 2);
    const names = headers[namesIndex === 0xffff ? headers[0].link : namesIndex];
    if (names === undefined) this.corrupt(flagsAt + 14, "its section names are missing");
    const symbols = this.symbolsBySection(headers);
    const sections = headers.flatMap((header, index): Section[] => {
      if (header.type !== SECTION_TYPE.progbits || !(header.flags & SECTION_FLAG.x) || header.size === 0) return [];
      const { address, size } = header;
      if (!Number.isSafeInteger(address + size)) this.corrupt(header.offset, "a section's address is above 2^53");
      this.use(header.offset, size);
      const inside = (symbols.get(index) ?? []).filter(
        (each) => each.address >= address && each.address <= address + size,
      );
      inside.sort((a, b) => a.address - b.address);
      return [{ name: this.name(names, header.name), address, bytes: this.content(header), symbols: inside }];
    });
    return { machine: this.number(18, 2), flags: this.number(flagsAt, 4), sections };
  }

  private sectionHeaders(tableAt: number, entrySizeAt: number): SectionHeader[] {
    const { wide } = this;
    const entrySize = this.number(entrySizeAt, 2);
    if (tableAt === 0 || entrySize < 16 + 6 * wide) this.corrupt(entrySizeAt, "it has no section table");
    const header = (at: number): SectionHeader => ({
      name: this.number(at, 4),
      type: this.number(at + 4, 4),
      flags: this.number(at + 8, wide),
      address: this.number(at + 8 + wide, wide),
      offset: this.number(at + 8 + 2 * wide, wide),
      size: this.number(at + 8 + 3 * wide, wide),
      link: this.number(at + 8 + 4 * wide, 4),
    });
    // A count too large for the file header is in the first section's.
    const count = this.number(entrySizeAt + 2, 2) || header(tableAt).size || 1;
    this.require(tableAt, count * entrySize);
    return Array.from({ length: count }, (_, index) => header(tableAt + index * entrySize));
  }

  private symbolsBySection(headers: readonly SectionHeader[]): Map<number, CodeSymbol[]> {
    const found = new Map<number, CodeSymbol[]>();
    const table = [SECTION_TYPE.symtab, SECTION_TYPE.dynsym].flatMap(
      (type) => headers.find((h) => h.type === type) ?? [],
    )[0];
    if (table === undefined) return found;
    this.require(table.offset, table.size);
    const names = headers[table.link] ?? this.corrupt(table.offset, "its symbol names are missing");
    const isRelocatable = this.number(16, 2) === RELOCATABLE;
    const { size: entrySize, valueAt, infoAt } = symbolLayout(this.wide);
    for (let at = table.offset; at + entrySize <= table.offset + table.size; at += entrySize) {
      const type = this.bytes[at + infoAt] & 15;
      const index = this.number(at + infoAt + 2, 2);
      if (type >= SYMBOL_TYPE.section || !(headers[index]?.flags & SECTION_FLAG.x)) continue;
      const name = this.name(names, this.number(at, 4));
      const address = this.number(at + valueAt, this.wide) + (isRelocatable ? headers[index].address : 0);
      if (!found.has(index)) found.set(index, []);
      if (name !== "") found.get(index)?.push({ name, address, isLabel: type === SYMBOL_TYPE.notype });
    }
    return found;
  }

  private name(table: SectionHeader, offset: number): string {
    const strings = remember(this.strings, table, () => new StringTable(this.content(table)));
    const end = strings.endOf(offset);
    if (end < 0 || end - offset >= LONGEST_NAME) this.corrupt(table.offset + offset, "a name has no end");
    this.use(table.offset + offset, end - offset);
    return strings.slice(offset, end);
  }

  private content({ offset, size }: SectionHeader): Uint8Array {
    this.require(offset, size);
    return new Uint8Array(this.bytes.buffer, this.bytes.byteOffset + offset, size);
  }

  private number(at: number, size: number): number {
    this.require(at, size);
    if (size === 2) return this.view.getUint16(at, this.littleEndian);
    return size === 4
      ? this.view.getUint32(at, this.littleEndian)
      : Number(this.view.getBigUint64(at, this.littleEndian));
  }

  private require(at: number, size: number): void {
    if (at + size > this.bytes.length)
      this.corrupt(at, `${size} bytes are needed, and the file ends at ${this.bytes.length}`);
  }

  private use(at: number, size: number): void {
    this.require(at, size);
    this.used += size;
    if (this.used > MOST_REUSE * this.bytes.length) this.corrupt(at, "its sections or names overlap again and again");
  }

  private corrupt(at: number, reason: string): never {
    return fail(`${this.path}: truncated or corrupt ELF file: at byte ${at}, ${reason}`);
  }
}
