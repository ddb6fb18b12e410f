// Where the parts of an ELF file are: from its section table or, if that was stripped, from its segments.
import type { ByteRange, FileView } from "./file-view.ts";
import { SECTION_FLAG, SECTION_TYPE, symbolLayout } from "./types.ts";

export interface SectionHeader extends ByteRange {
  readonly name: string;
  readonly type: number;
  readonly flags: number;
  readonly address: number;
  readonly link: number;
  readonly info: number;
  readonly alignment: number;
  readonly entrySize: number;
}

/** In place of an index that does not fit in 16 bits, and is stored elsewhere. */
export const EXTENDED_INDEX = 0xffff;
export const SEGMENT = { load: 1, dynamic: 2, interpreter: 3, note: 4 };
export const SEGMENT_FLAG = { x: 1, w: 2 };
/** The tags of the dynamic segment. */
const TAG = {
  end: 0,
  pltSize: 2,
  hash: 4,
  strtab: 5,
  symtab: 6,
  rela: 7,
  relaSize: 8,
  strtabSize: 10,
  rel: 17,
  relSize: 18,
  pltKind: 20,
  plt: 23,
  gnuHash: 0x6ffffef5,
};
const BLANK: SectionHeader = {
  ...{ name: "", type: 0, flags: 0, address: 0, offset: 0, size: 0 },
  ...{ link: 0, info: 0, alignment: 0, entrySize: 0 },
};

/** Empty if the file has no section table. */
export function sectionHeaders(file: FileView): SectionHeader[] {
  const wide = file.addressSize;
  const offset = file.number(24 + 2 * wide);
  const entrySizeAt = 34 + 3 * wide;
  const entrySize = file.number(entrySizeAt, 2);
  if (offset === 0) return [];
  if (entrySize < 16 + 6 * wide) file.corrupt(entrySizeAt, "its section headers are too small");
  const header = (at: number, names?: ByteRange): SectionHeader => ({
    name: names === undefined ? "" : file.name(names, file.number(at, 4)),
    type: file.number(at + 4, 4),
    flags: file.number(at + 8),
    address: file.number(at + 8 + wide),
    offset: file.number(at + 8 + 2 * wide),
    size: file.number(at + 8 + 3 * wide),
    link: file.number(at + 8 + 4 * wide, 4),
    info: file.number(at + 12 + 4 * wide, 4),
    alignment: file.number(at + 16 + 4 * wide),
    entrySize: file.number(at + 16 + 5 * wide),
  });
  // A count or an index too large for the file header is in the first section's.
  const count = file.number(entrySizeAt + 2, 2) || header(offset).size || 1;
  const shortIndex = file.number(entrySizeAt + 4, 2);
  const namesIndex = shortIndex === EXTENDED_INDEX ? header(offset).link : shortIndex;
  if (namesIndex >= count) file.corrupt(entrySizeAt + 4, "its section names are missing");
  const names = namesIndex === 0 ? undefined : header(offset + namesIndex * entrySize);
  return file.entries({ offset, size: count * entrySize }, entrySize, (at) => header(at, names));
}

export interface ProgramHeader extends ByteRange {
  readonly kind: number;
  readonly access: number;
  readonly address: number;
  readonly memorySize: number;
  readonly alignment: number;
}

/** Empty if the file has no table of segments. */
export function programHeaders(file: FileView): ProgramHeader[] {
  const wide = file.addressSize;
  const offset = file.number(24 + wide);
  const entrySize = file.number(30 + 3 * wide, 2);
  const count = file.number(32 + 3 * wide, 2);
  if (offset === 0 || entrySize < 8 + 6 * wide) return [];
  return file.entries({ offset, size: count * entrySize }, entrySize, (at) => ({
    kind: file.number(at, 4),
    access: file.number(at + (wide === 8 ? 4 : 24), 4),
    offset: file.number(at + wide),
    address: file.number(at + 2 * wide),
    size: file.number(at + 4 * wide),
    memorySize: file.number(at + 5 * wide),
    alignment: file.number(at + 6 * wide + (8 - wide)),
  }));
}

/** The segments as sections, named as llvm-objdump names them, and the tables that the dynamic segment points to. */
export function segmentHeaders(file: FileView): SectionHeader[] {
  const listed = programHeaders(file);
  if (listed.length === 0) file.corrupt(24 + file.addressSize, "it has no sections or segments");
  const segments = listed.map(({ kind, access, memorySize: _, ...range }, index): SectionHeader[] => {
    const segment = { ...BLANK, ...range };
    if (kind === SEGMENT.note) return [{ ...segment, name: `PT_NOTE#${index}`, type: SECTION_TYPE.note }];
    if (kind === SEGMENT.dynamic) return [{ ...segment, name: `PT_DYNAMIC#${index}`, type: SECTION_TYPE.dynamic }];
    const flags =
      SECTION_FLAG.a | (access & SEGMENT_FLAG.x ? SECTION_FLAG.x : 0) | (access & SEGMENT_FLAG.w ? SECTION_FLAG.w : 0);
    return kind === SEGMENT.load ? [{ ...segment, name: `PT_LOAD#${index}`, type: SECTION_TYPE.progbits, flags }] : [];
  });
  const headers = [BLANK, ...segments.flat()];
  return [...headers, ...dynamicTables(file, headers)];
}

function dynamicTables(file: FileView, headers: readonly SectionHeader[]): SectionHeader[] {
  const wide = file.addressSize;
  const dynamic = headers.find(({ type }) => type === SECTION_TYPE.dynamic);
  const pairs = file.entries(dynamic ?? BLANK, 2 * wide, (at) => [file.number(at), file.number(at + wide)] as const);
  const tags = new Map(pairs.slice(0, pairs.findIndex(([tag]) => tag === TAG.end) >>> 0));
  if (!tags.has(TAG.symtab) || !tags.has(TAG.strtab)) return [];
  const offsetOf = (tag: number): number => {
    const address = tags.get(tag) ?? -1;
    const holder = headers.find((each) => each.flags && address >= each.address && address < each.address + each.size);
    return holder ? holder.offset + address - holder.address : file.corrupt(0, "a dynamic table is in no segment");
  };
  const table = (name: string, type: number, tag: number, size = 0, link = 0): SectionHeader[] =>
    tags.has(tag) && size > 0 ? [{ ...BLANK, name, type, offset: offsetOf(tag), size, link }] : [];
  // Only a hash table says how many symbols there are.
  const count = tags.has(TAG.hash) ? file.number(offsetOf(TAG.hash) + 4, 4) : gnuHashCount(file, offsetOf(TAG.gnuHash));
  const [strings, symbols] = [headers.length, headers.length + 1];
  const pltType = tags.get(TAG.pltKind) === TAG.rel ? SECTION_TYPE.rel : SECTION_TYPE.rela;
  return [
    ...table("DT_STRTAB", SECTION_TYPE.strtab, TAG.strtab, tags.get(TAG.strtabSize) || 1),
    ...table("DT_SYMTAB", SECTION_TYPE.dynsym, TAG.symtab, (count || 1) * symbolLayout(wide).size, strings),
    ...table("DT_RELA", SECTION_TYPE.rela, TAG.rela, tags.get(TAG.relaSize), symbols),
    ...table("DT_REL", SECTION_TYPE.rel, TAG.rel, tags.get(TAG.relSize), symbols),
    ...table("DT_JMPREL", pltType, TAG.plt, tags.get(TAG.pltSize), symbols),
  ];
}

/** The last symbol ends the chain of the highest bucket, and has the low bit of its hash set. */
function gnuHashCount(file: FileView, at: number): number {
  const [bucketCount, firstHashed, filterWords] = [0, 4, 8].map((field) => file.number(at + field, 4));
  const buckets = { offset: at + 16 + filterWords * file.addressSize, size: 4 * bucketCount };
  let last = file.entries(buckets, 4, (each) => file.number(each, 4)).reduce((a, b) => Math.max(a, b), 0);
  if (last < firstHashed) return firstHashed;
  while ((file.number(buckets.offset + buckets.size + 4 * (last - firstHashed), 4) & 1) === 0) last++;
  return last + 1;
}
