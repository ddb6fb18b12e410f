// Writes a relocatable ELF file: the header, each section's bytes, and the section table.
import { leb128, storeInteger } from "./integers.ts";
import {
  BINDING,
  ELF_MAGIC,
  type ObjectFile,
  type ObjectSection,
  type ObjectSymbol,
  RELOCATABLE,
  SECTION_FLAG,
  SECTION_TYPE,
  symbolLayout,
} from "./types.ts";

type HeaderField = readonly [value: number | bigint, size: number];

/** A row of the section table. */
interface FilePart extends Partial<Pick<ObjectSection, "flags" | "alignment" | "entrySize" | "size">> {
  readonly name: string;
  readonly type: number;
  readonly content: Uint8Array;
  readonly link?: number;
  readonly info?: number;
}

/** With their relocations and groups, this many stay below the indexes that ELF reserves. */
export const MOST_SECTIONS = 20_000;
const INFO_IS_SECTION = 0x40;
const COMDAT = 1;
/** A section's place in the file need not be aligned as strictly as its address. */
const LARGEST_FILE_ALIGNMENT = 4096;
const [STRINGS_INDEX, SYMBOLS_INDEX] = [1, 2];

const encoder = new TextEncoder();

export function writeElf(object: ObjectFile): Uint8Array {
  return new ElfWriter(object).write();
}

class ElfWriter {
  private readonly object: ObjectFile;
  private readonly wide: number;
  /** Locals come first. */
  private readonly symbols: readonly ObjectSymbol[];
  private readonly localCount: number;
  /** Of those that something refers to, which in a large object are few. */
  private readonly symbolIndexes = new Map<ObjectSymbol | undefined, number>();
  private readonly sectionIndexes = new Map<ObjectSection, number>();
  /** The indexes of each group's members. */
  private readonly groups = new Map<ObjectSymbol, number[]>();

  constructor(object: ObjectFile) {
    this.object = object;
    this.wide = object.header.addressSize;
    const locals: ObjectSymbol[] = [];
    const others: ObjectSymbol[] = [];
    for (const symbol of object.symbols) (symbol.binding === BINDING.local ? locals : others).push(symbol);
    this.symbols = locals.concat(others);
    this.localCount = locals.length;
    const used = new Set<ObjectSymbol | undefined>(object.significant);
    for (const { group, relocations } of object.sections) {
      used.add(group);
      for (const { symbol } of relocations) used.add(symbol);
    }
    this.symbols.forEach((symbol, index) => {
      if (used.has(symbol)) this.symbolIndexes.set(symbol, index + 1);
    });
    for (const { group } of object.sections) if (group) this.groups.set(group, []);
    let next = SYMBOLS_INDEX + 1 + this.groups.size;
    for (const section of object.sections) {
      const indexes = section.relocations.length > 0 ? [next++, next++] : [next++];
      this.sectionIndexes.set(section, indexes[0]);
      if (section.group) this.groups.get(section.group)?.push(...indexes);
    }
  }

  write(): Uint8Array {
    const { wide } = this;
    const { parts, nameOffsets } = this.parts();
    let end = 40 + 3 * wide;
    const place = (size: number, alignment = 1): number => {
      end += -end & (Math.min(alignment, LARGEST_FILE_ALIGNMENT) - 1);
      end += size;
      return end - size;
    };
    const offsets = parts.map(({ content, alignment }) => place(content.length, alignment));
    const headers = parts.flatMap((part, index) => this.sectionHeader(part, nameOffsets[index], offsets[index]));
    const table = this.pack([[0, 16 + 6 * wide], ...headers]);
    const tableAt = place(table.length, wide);
    const file = new Uint8Array(end);
    file.set(this.pack(this.fileHeader(tableAt, parts.length + 1)));
    for (const [index, { content }] of parts.entries()) file.set(content, offsets[index]);
    file.set(table, tableAt);
    return file;
  }

  private parts(): { parts: FilePart[]; nameOffsets: Uint32Array } {
    const { wide, symbols } = this;
    const rest: FilePart[] = [
      ...Array.from(this.groups, ([symbol, members]) => this.group(symbol, members)),
      ...this.object.sections.flatMap((each) => (each.relocations.length > 0 ? [each, this.relocations(each)] : each)),
    ];
    if (this.object.significant) rest.push(this.addressTable(this.object.significant));
    const nameOf = ({ name }: ObjectSymbol | FilePart): string => name;
    const { content, offsets } = stringTable(symbols.map(nameOf).concat(".strtab", ".symtab", rest.map(nameOf)));
    const symbolTable: FilePart = {
      name: ".symtab",
      type: SECTION_TYPE.symtab,
      content: this.symbolTable(offsets),
      link: STRINGS_INDEX,
      info: 1 + this.localCount,
      alignment: wide,
      entrySize: symbolLayout(wide).size,
    };
    const parts = [{ name: ".strtab", type: SECTION_TYPE.strtab, content }, symbolTable, ...rest];
    return { parts, nameOffsets: offsets.subarray(symbols.length) };
  }

  private group(symbol: ObjectSymbol, members: readonly number[]): FilePart {
    const content = this.pack([COMDAT, ...members].map((word) => [word, 4]));
    const info = this.symbolIndexes.get(symbol);
    return { name: ".group", type: SECTION_TYPE.group, content, link: SYMBOLS_INDEX, info, alignment: 4, entrySize: 4 };
  }

  private addressTable(symbols: readonly ObjectSymbol[]): FilePart {
    const content = Uint8Array.from(symbols.flatMap((symbol) => leb128(this.symbolIndexes.get(symbol) ?? 0)));
    return { name: ".llvm_addrsig", type: SECTION_TYPE.addrsig, flags: SECTION_FLAG.e, content, link: SYMBOLS_INDEX };
  }

  private relocations(section: ObjectSection): FilePart {
    const { wide } = this;
    const view = new DataView(new ArrayBuffer(3 * wide * section.relocations.length));
    section.relocations.forEach(({ offset, type, symbol, addend }, index) => {
      const info = (BigInt((symbol && this.symbolIndexes.get(symbol)) ?? 0) << (wide === 8 ? 32n : 8n)) | BigInt(type);
      this.setAddress(view, 3 * index * wide, BigInt(offset));
      this.setAddress(view, (3 * index + 1) * wide, info);
      this.setAddress(view, (3 * index + 2) * wide, addend);
    });
    return {
      name: `.rela${section.name}`,
      type: SECTION_TYPE.rela,
      flags: INFO_IS_SECTION | (section.flags & SECTION_FLAG.G),
      content: new Uint8Array(view.buffer),
      link: SYMBOLS_INDEX,
      info: this.sectionIndexes.get(section),
      alignment: wide,
      entrySize: 3 * wide,
    };
  }

  /** Like the table of sections, it starts with a row of zeros. */
  private symbolTable(nameOffsets: Uint32Array): Uint8Array {
    const { wide, symbols } = this;
    const isLittle = !this.object.header.bigEndian;
    const { size: entrySize, valueAt, infoAt } = symbolLayout(wide);
    const view = new DataView(new ArrayBuffer(entrySize * (symbols.length + 1)));
    const groupIndexes = new Map(
      Array.from(this.groups.keys(), (symbol, index) => [symbol, SYMBOLS_INDEX + 1 + index]),
    );
    symbols.forEach((symbol, index) => {
      const { section, value, size, type, binding, visibility } = symbol;
      const at = entrySize * (index + 1);
      const place = typeof section === "number" ? section : (this.sectionIndexes.get(section) ?? 0);
      view.setUint32(at, nameOffsets[index], isLittle);
      view.setUint8(at + infoAt, (binding << 4) | type);
      view.setUint8(at + infoAt + 1, visibility);
      // A local symbol with no place of its own stands in the group that it names.
      const group = place === 0 && binding === BINDING.local ? groupIndexes.get(symbol) : undefined;
      view.setUint16(at + infoAt + 2, place || (group ?? 0), isLittle);
      this.setAddress(view, at + valueAt, value);
      this.setAddress(view, at + valueAt + wide, size);
    });
    return new Uint8Array(view.buffer);
  }

  private setAddress(view: DataView, at: number, value: bigint): void {
    const isLittle = !this.object.header.bigEndian;
    if (this.wide === 8) view.setBigUint64(at, value, isLittle);
    else view.setUint32(at, Number(BigInt.asUintN(32, value)), isLittle);
  }

  private sectionHeader(part: FilePart, nameOffset: number, offset: number): HeaderField[] {
    const { type, flags = 0, size = part.content.length, link = 0, info = 0, alignment = 1, entrySize } = part;
    return [
      ...sized(4, nameOffset, type),
      ...sized(this.wide, flags >>> 0, 0, offset, size),
      ...sized(4, link, info),
      ...sized(this.wide, alignment, entrySize ?? 0),
    ];
  }

  private fileHeader(tableAt: number, sectionCount: number): HeaderField[] {
    const { wide } = this;
    const { bigEndian, osAbi, abiVersion, machine, flags } = this.object.header;
    return [
      ...sized(1, ...ELF_MAGIC, wide / 4, bigEndian ? 2 : 1, 1, osAbi, abiVersion, 0, 0, 0, 0, 0, 0, 0),
      ...sized(2, RELOCATABLE, machine),
      ...sized(4, 1),
      ...sized(wide, 0, 0, tableAt),
      ...sized(4, flags),
      ...sized(2, 40 + 3 * wide, 0, 0, 16 + 6 * wide, sectionCount, STRINGS_INDEX),
    ];
  }

  private pack(fields: readonly HeaderField[]): Uint8Array {
    const bytes = new Uint8Array(fields.reduce((total, [, size]) => total + size, 0));
    let at = 0;
    for (const [value, size] of fields) {
      if (value !== 0) storeInteger(bytes, at, size, BigInt(value), this.object.header.bigEndian);
      at += size;
    }
    return bytes;
  }
}

/** A table that starts with the empty name, and where each of the names is in it. */
function stringTable(names: readonly string[]): { content: Uint8Array; offsets: Uint32Array } {
  const content = encoder.encode(`\0${names.join("\0")}\0`);
  const offsets = new Uint32Array(names.length);
  for (let index = 0, at = 1; index < names.length; index++) {
    offsets[index] = content[at] === 0 ? 0 : at;
    while (content[at++] !== 0);
  }
  return { content, offsets };
}

function sized(size: number, ...values: (number | bigint)[]): HeaderField[] {
  return values.map((value) => [value, size]);
}
