import { countBefore } from "../../runtime/sorted.ts";

export interface CodeSymbol {
  readonly name: string;
  readonly address: number;
  /** A plain label, as opposed to a function or an object. */
  readonly isLabel: boolean;
}

export interface Section {
  readonly name: string;
  readonly address: number;
  readonly bytes: Uint8Array;
  /** In order of address. */
  readonly symbols: readonly CodeSymbol[];
}

/** The last symbol at or before an address. */
export function symbolBefore({ symbols }: Section, address: number): CodeSymbol | undefined {
  const count = countBefore(symbols, (symbol) => symbol.address <= address);
  return count === 0 ? undefined : symbols[count - 1];
}

/** The names that can stand as labels in assembly text: well-formed, and defined once in all the sections. */
export function usableNames(sections: readonly Section[]): Set<string> {
  const seen = new Set<string>();
  const usable = new Set<string>();
  for (const { name } of sections.flatMap(({ symbols }) => symbols)) {
    if (seen.has(name)) usable.delete(name);
    else if (/^[a-z_.$][\w.$]*$/i.test(name) && name !== ".") usable.add(name);
    seen.add(name);
  }
  return usable;
}
