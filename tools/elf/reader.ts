// Reads the sections, symbols and relocations of an ELF file. Types, flags and bindings are ELF's own numbers.

import { countBefore } from "../../runtime/sorted.ts";
import { FileView } from "./file-view.ts";
import { relocationEntries } from "./relocation-tables.ts";
import { EXTENDED_INDEX, type SectionHeader, sectionHeaders, segmentHeaders } from "./section-headers.ts";
import { ELF_MAGIC, RELOCATABLE, SECTION_FLAG, SECTION_TYPE, SYMBOL_TYPE, symbolLayout } from "./types.ts";

export interface ElfFile {
  /** 1 for a relocatable object, 2 for an executable and 3 for a shared one. */
  readonly type: number;
  readonly machine: number;
  readonly flags: number;
  /** Where a program starts. */
  readonly entry: number;
  readonly osAbi: number;
  readonly abiVersion: number;
  /** In bytes: 4 or 8. */
  readonly addressSize: number;
  readonly bigEndian: boolean;
  readonly hasSectionTable: boolean;
  /** All but the null section. A file with no section table gives its segments. */
  readonly sections: readonly ElfSection[];
  /** The symbol table, or the dynamic one if the file is stripped, without the null symbol. */
  readonly symbols: readonly ElfSymbol[];
  readonly dynamicSymbols: readonly ElfSymbol[];
  /** Static and dynamic, in the file's order. */
  readonly relocations: readonly ElfRelocation[];
}

export interface ElfSection extends SectionHeader {
  readonly index: number;
  /** Whether it holds instructions. */
  readonly isCode: boolean;
  /** Empty if it takes no room in the file. */
  readonly bytes: Uint8Array;
  /** The named places in it, in order of address. */
  readonly symbols: readonly ElfSymbol[];
  /** Those that change it, in order of address. */
  readonly relocations: readonly ElfRelocation[];
}

export interface ElfSymbol {
  /** A section's own symbol has the section's name. */
  readonly name: string;
  /** Its value, which in a relocatable object is counted from its section's address. */
  readonly address: number;
  /** Only where `address` is too large to be exact. */
  readonly exactValue?: bigint;
  readonly size: number;
  readonly type: number;
  readonly binding: number;
  readonly visibility: number;
  /** The index of the section that holds it, if one does. */
  readonly section: number | undefined;
  /** If none does: 0 for an undefined symbol, 0xfff1 for an absolute one, 0xfff2 for a common one, or the target's own. */
  readonly specialSection: number | undefined;
  /** A plain label, as opposed to a function or an object. */
  readonly isLabel: boolean;
}

export interface ElfRelocation {
  /** The index of the section that it changes. */
  readonly section: number | undefined;
  readonly address: number;
  readonly type: number;
  readonly symbol: ElfSymbol | undefined;
  /** Undefined in a REL table, where the addend is in the bytes to be changed. */
  readonly addend: bigint | undefined;
  /** Whether the linker has made the change already, and only kept a record of it. */
  readonly isApplied: boolean;
}

const FIRST_SPECIAL_INDEX = 0xff00;

export function isElf(bytes: Uint8Array): boolean {
  return ELF_MAGIC.every((byte, index) => bytes[index] === byte);
}

export function readElf(bytes: Uint8Array, path = "<input>"): ElfFile {
  const file = new FileView(bytes, path);
  if (!isElf(bytes) || ![1, 2].includes(bytes[4]) || ![1, 2].includes(bytes[5]))
    file.corrupt(0, "it has no ELF header");
  return new ElfReader(file).read();
}

class ElfReader {
  private readonly file: FileView;
  private readonly type: number;
  private readonly headers: readonly SectionHeader[];
  private readonly hasSectionTable: boolean;
  /** The indexes of the sections that are in memory, in order of address. */
  private readonly loaded: readonly number[];
  /** By the index of their table. */
  private readonly symbolTables = new Map<number, ElfSymbol[]>();

  constructor(file: FileView) {
    const listed = sectionHeaders(file);
    const headers = listed.length > 1 ? listed : segmentHeaders(file);
    this.file = file;
    this.type = file.number(16, 2);
    this.headers = headers;
    this.hasSectionTable = listed.length > 1;
    this.loaded = [...headers.keys()]
      .filter((index) => headers[index].flags & SECTION_FLAG.a && sizeInFile(headers[index]) > 0)
      .sort((a, b) => headers[a].address - headers[b].address);
  }

  read(): ElfFile {
    const { file, headers, type } = this;
    const [own, dynamic] = [SECTION_TYPE.symtab, SECTION_TYPE.dynsym].map((kind) => {
      const index = headers.findIndex((header) => header.type === kind);
      if (index < 0) return undefined;
      this.symbolTables.set(index, this.symbolTable(index));
      return this.symbolTables.get(index)?.slice(1);
    });
    const symbols = own ?? dynamic ?? [];
    const relocations = headers.flatMap((header) => this.relocationTable(header));
    const places = symbols.filter((each) => each.name !== "" && namesAPlace(each));
    const [symbolsIn, relocationsIn] = [this.bySection(places), this.bySection(relocations)];
    const sections = headers.map((header, index): ElfSection => {
      const { address, size, flags, offset } = header;
      const isCode = header.type === SECTION_TYPE.progbits && (flags & SECTION_FLAG.x) !== 0;
      if (isCode && !Number.isSafeInteger(address + size)) file.corrupt(offset, "a section's address is above 2^53");
      const bytes = sizeInFile(header) === 0 ? new Uint8Array() : file.content(header);
      const inside = symbolsIn[index].filter((each) => each.address >= address && each.address <= address + size);
      return { ...header, index, isCode, bytes, symbols: inside, relocations: relocationsIn[index] };
    });
    const { addressSize, littleEndian, bytes } = file;
    return {
      type,
      machine: file.number(18, 2),
      flags: file.number(24 + 3 * addressSize, 4),
      entry: file.number(24),
      osAbi: bytes[7],
      abiVersion: bytes[8],
      addressSize,
      bigEndian: !littleEndian,
      hasSectionTable: this.hasSectionTable,
      sections: sections.slice(1),
      symbols,
      dynamicSymbols: dynamic ?? [],
      relocations,
    };
  }

  private symbolTable(tableIndex: number): ElfSymbol[] {
    const { file, headers } = this;
    const table = headers[tableIndex];
    const names = headers[table.link] ?? file.corrupt(table.offset, "its symbol names are missing");
    const longIndexes = headers.find(({ type, link }) => type === SECTION_TYPE.symtab_shndx && link === tableIndex);
    const { size: entrySize, valueAt, infoAt } = symbolLayout(file.addressSize);
    return file.entries(table, entrySize, (at, index): ElfSymbol => {
      const info = file.bytes[at + infoAt];
      const type = info & 15;
      const value = file.number(at + valueAt);
      const shortIndex = file.number(at + infoAt + 2, 2);
      let section = shortIndex === 0 || shortIndex >= FIRST_SPECIAL_INDEX ? undefined : shortIndex;
      if (shortIndex === EXTENDED_INDEX)
        section = file.number((longIndexes ?? file.corrupt(at, "a symbol's section is missing")).offset + 4 * index, 4);
      const specialSection = section === undefined ? shortIndex : undefined;
      if (section !== undefined && !this.hasSectionTable) section = this.sectionAt(value);
      const holder = section === undefined ? undefined : headers[section];
      const symbol = {
        name: type === SYMBOL_TYPE.section && holder ? holder.name : file.name(names, file.number(at, 4)),
        address: value + (holder && this.type === RELOCATABLE ? holder.address : 0),
        size: file.number(at + valueAt + file.addressSize),
        type,
        binding: info >> 4,
        visibility: file.bytes[at + infoAt + 1] & 3,
        section,
        specialSection,
        isLabel: type === SYMBOL_TYPE.notype,
      };
      return value > Number.MAX_SAFE_INTEGER ? { ...symbol, exactValue: file.signed(at + valueAt) } : symbol;
    });
  }

  private relocationTable(table: SectionHeader): ElfRelocation[] {
    const { file, headers } = this;
    const symbols = this.symbolTables.get(table.link);
    const isRelocatable = this.type === RELOCATABLE;
    const isDynamic = !isRelocatable && (!this.hasSectionTable || (table.flags & SECTION_FLAG.a) !== 0);
    return relocationEntries(file, table).map(({ offset, type, symbolIndex, addend }) => {
      const changed = isDynamic ? undefined : headers[table.info];
      if (!isDynamic && changed === undefined) file.corrupt(table.offset, "the section of a relocation is missing");
      const symbol =
        symbolIndex === 0
          ? undefined
          : (symbols?.[symbolIndex] ?? file.corrupt(table.offset, "the symbol of a relocation is missing"));
      const address = offset + (changed && isRelocatable ? changed.address : 0);
      const section = isDynamic ? this.sectionAt(address) : table.info;
      return { section, address, type, symbol, addend, isApplied: !isRelocatable && !isDynamic };
    });
  }

  private sectionAt(address: number): number | undefined {
    const { headers, loaded } = this;
    const index: number | undefined = loaded[countBefore(loaded, (each) => headers[each].address <= address) - 1];
    return index !== undefined && address < headers[index].address + headers[index].size ? index : undefined;
  }

  private bySection<T extends ElfSymbol | ElfRelocation>(items: readonly T[]): T[][] {
    const groups = this.headers.map((): T[] => []);
    for (const item of items) groups[item.section ?? 0]?.push(item);
    for (const group of groups) group.sort((a, b) => a.address - b.address);
    return groups;
  }
}

function namesAPlace({ type }: ElfSymbol): boolean {
  return type !== SYMBOL_TYPE.section && type !== SYMBOL_TYPE.file;
}

function sizeInFile({ type, size }: SectionHeader): number {
  return type === 0 || type === SECTION_TYPE.nobits ? 0 : size;
}
