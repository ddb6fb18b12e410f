import { hex } from "../../runtime/diagnostics/wording.ts";
import type { ElfRelocation } from "../elf/reader.ts";

export interface CodeSymbol {
  readonly name: string;
  readonly address: number;
  /** A plain label, as opposed to a function or an object. */
  readonly isLabel: boolean;
}

/** What the disassembler needs of a section. Those of `readElf` have it all. */
export interface Section {
  readonly name: string;
  readonly address: number;
  readonly bytes: Uint8Array;
  /** In order of address. */
  readonly symbols: readonly CodeSymbol[];
  /** If false, the section is passed over. */
  readonly isCode?: boolean;
  /** What symbols know it by. */
  readonly index?: number;
  /** In order of address. */
  readonly relocations?: readonly ElfRelocation[];
}

/** `.text+0x1c` */
export function describeAddress({ name, address: start }: Section, address: number): string {
  return `${name}+${hex(address - start)}`;
}

/** How many of some items, which are in order of address, stand before an address. It is too hot for a callback. */
export function countBelow(items: readonly { readonly address: number }[], address: number): number {
  let low = 0;
  for (let high = items.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (items[middle].address < address) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last symbol at or before an address. */
export function symbolBefore({ symbols }: Section, address: number): CodeSymbol | undefined {
  const count = countBelow(symbols, address + 1);
  return count === 0 ? undefined : symbols[count - 1];
}

/** The relocations from one address up to another. */
export function relocationsBetween({ relocations = [] }: Section, start: number, end: number): ElfRelocation[] {
  const between: ElfRelocation[] = [];
  for (let at = countBelow(relocations, start); at < relocations.length && relocations[at].address < end; at++)
    between.push(relocations[at]);
  return between;
}

/** Whether a name needs no quotes. */
export function isPlainName(name: string): boolean {
  return /^[a-z_.$][\w.$]*$/i.test(name) && name !== ".";
}

/** The names that can stand as labels in assembly text: well-formed, and defined once in all the sections. */
export function usableNames(sections: readonly Section[]): Set<string> {
  const usable = new Set<string>();
  const repeated: string[] = [];
  for (const { symbols } of sections) {
    for (const { name } of symbols) {
      const { size } = usable;
      if (isPlainName(name) && usable.add(name).size === size) repeated.push(name);
    }
  }
  for (const name of repeated) usable.delete(name);
  return usable;
}
