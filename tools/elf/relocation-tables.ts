// The three layouts of a table of relocations: RELA, REL, and LLVM's compact CREL.
import type { FileView } from "./file-view.ts";
import type { SectionHeader } from "./section-headers.ts";
import { SECTION_TYPE } from "./types.ts";

export interface RelocationEntry {
  readonly offset: number;
  readonly type: number;
  readonly symbolIndex: number;
  readonly addend: bigint | undefined;
}

/** Empty for a section of any other type. */
export function relocationEntries(file: FileView, table: SectionHeader): RelocationEntry[] {
  if (table.type === SECTION_TYPE.crel) return compactEntries(file, table);
  if (table.type !== SECTION_TYPE.rela && table.type !== SECTION_TYPE.rel) return [];
  const wide = file.addressSize;
  const hasAddends = table.type === SECTION_TYPE.rela;
  const [lowAt, highAt] = wide === 4 || file.littleEndian ? [0, 4] : [4, 0];
  return file.entries(table, (hasAddends ? 3 : 2) * wide, (at) => {
    const low = file.number(at + wide + lowAt, 4);
    return {
      offset: file.number(at),
      type: wide === 4 ? low & 0xff : low,
      symbolIndex: wide === 4 ? low >>> 8 : file.number(at + wide + highAt, 4),
      addend: hasAddends ? file.signed(at + 2 * wide) : undefined,
    };
  });
}

/** Each entry holds, in LEB128, how it differs from the one before. Its low bits say which fields do. */
function compactEntries(file: FileView, table: SectionHeader): RelocationEntry[] {
  const bytes = file.content(table);
  const addressBits = 8 * file.addressSize;
  let at = 0;
  const next = (isSigned: boolean): bigint => {
    let value = 0n;
    for (let bits = 7; bits <= 70 && at < bytes.length; bits += 7) {
      value |= BigInt(bytes[at] & 0x7f) << BigInt(bits - 7);
      if (bytes[at++] < 0x80) return isSigned ? BigInt.asIntN(bits, value) : value;
    }
    return file.corrupt(table.offset + at, "a number has no end");
  };
  const header = next(false);
  const hasAddends = (header & 4n) !== 0n;
  const entries: RelocationEntry[] = [];
  let [offset, symbolIndex, type, addend] = [0n, 0, 0, 0n];
  while (entries.length < header >> 3n) {
    const step = next(false);
    offset = BigInt.asUintN(addressBits, offset + ((step >> (hasAddends ? 3n : 2n)) << (header & 3n)));
    if (step & 1n) symbolIndex += Number(next(true));
    if (step & 2n) type += Number(next(true));
    if (hasAddends && step & 4n) addend = BigInt.asIntN(addressBits, addend + next(true));
    entries.push({ offset: Number(offset), type, symbolIndex, addend: hasAddends ? addend : undefined });
  }
  return entries;
}
