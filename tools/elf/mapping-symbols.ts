// Some targets' objects mark where code and data start with local symbols, whose names may go on to say more.
import { countBefore } from "../../runtime/sorted.ts";

export type MappingNames = { readonly code: string; readonly data: string };
type PlacedName = {
  readonly name: string;
  readonly address: number;
  readonly isLabel: boolean;
  readonly binding?: number;
};

export function isMappingSymbol({ name, isLabel, binding }: PlacedName, names: MappingNames | undefined): boolean {
  return names !== undefined && isLabel && !binding && (name.startsWith(names.code) || isDataName(name, names));
}

const isDataName = (name: string, { data }: MappingNames): boolean => name === data || name.startsWith(`${data}.`);

const ALL_CODE = { isData: false, end: Number.POSITIVE_INFINITY };

/** What the mapping symbols of one section say. */
export class DataMap {
  /** In order of address. */
  readonly marks: readonly { readonly address: number; readonly isData: boolean }[];

  constructor(symbols: readonly PlacedName[], names: MappingNames | undefined) {
    const marks = names ? symbols.filter((each) => isMappingSymbol(each, names)) : [];
    this.marks = names ? marks.map(({ name, address }) => ({ address, isData: isDataName(name, names) })) : [];
  }

  /** What stands at an address, and where the next mark is. */
  at(address: number): { readonly isData: boolean; readonly end: number } {
    if (this.marks.length === 0) return ALL_CODE;
    const count = countBefore(this.marks, (each) => each.address <= address);
    return {
      isData: this.marks[count - 1]?.isData ?? false,
      end: this.marks[count]?.address ?? Number.POSITIVE_INFINITY,
    };
  }
}
