// How assembly text names what a relocation points to.
import type { ElfRelocation, ElfSymbol } from "../elf/reader.ts";
import { BINDING, SYMBOL_TYPE, VISIBILITY } from "../elf/types.ts";
import { isPlainName, type Section } from "./section.ts";

/** A relocation, with a name and an addend that the text can use. */
export interface SymbolReference {
  readonly address: number;
  readonly type: number;
  readonly name: string;
  readonly addend: bigint;
}

export interface RelocationNamer {
  /** `held` is the number in the bytes to be changed, which is the addend of a relocation that has none of its own. */
  of(relocation: ElfRelocation, held?: bigint): SymbolReference | undefined;
  /** Whether an operand would not make it again, since the assembler knows the address. */
  needsDirective?(relocation: ElfRelocation): boolean;
}

export function quoted(name: string): string {
  return isPlainName(name) ? name : `"${name.replace(/["\\]/g, "\\$&")}"`;
}

/** `table@lo+4`, or with a function's name `%lo(table+4)` */
export function expressionOf(name: string, suffix: string, addend: bigint): string {
  if (/^[^@]/.test(suffix)) return `${suffix}(${expressionOf(name, "", addend)})`;
  return `${quoted(name)}${suffix}${addend > 0n ? "+" : ""}${addend === 0n ? "" : addend}`;
}

export class References implements RelocationNamer {
  /** The directives without which the assembler would make other relocations, or none. */
  readonly declarations: string[] = [];
  /** By index, the label at the start of each printed section that relocations count from. */
  readonly startLabels = new Map<number | undefined, string>();
  private readonly names = new Map<ElfSymbol, { readonly name: string; readonly offset: bigint }>();

  /** `labels` are the names that the text of `printed` defines. */
  constructor(all: readonly Section[], printed: readonly Section[], labels: ReadonlySet<string>) {
    const byIndex = new Map(all.map((section) => [section.index, section]));
    const isPrinted = new Set(printed.map(({ index }) => index));
    const taken = new Set(labels);
    for (const { symbol, isApplied } of printed.flatMap(({ relocations = [] }) => relocations)) {
      if (symbol === undefined || isApplied || this.names.has(symbol)) continue;
      const { name, section: index, binding, type, address } = symbol;
      const section = index === undefined ? undefined : byIndex.get(index);
      const isHere = section !== undefined && isPrinted.has(index);
      // An assembler refuses a temporary label that the text does not define.
      const lacksName = type === SYMBOL_TYPE.section || (isHere ? !labels.has(name) : name.startsWith(".L"));
      if (section === undefined || binding !== BINDING.local || !lacksName) {
        this.names.set(symbol, { name, offset: 0n });
        this.declare(symbol, isHere);
        continue;
      }
      if (isHere && !this.startLabels.has(index)) {
        const label = taken.has(`.L${section.name}`) ? `.L${section.name}.${index}` : `.L${section.name}`;
        this.startLabels.set(index, label);
        taken.add(label);
      }
      const start = this.startLabels.get(index) ?? section.name;
      this.names.set(symbol, { name: start, offset: BigInt(address - section.address) });
    }
  }

  of({ address, type, symbol, addend }: ElfRelocation, held = 0n): SymbolReference | undefined {
    const known = symbol && this.names.get(symbol);
    return known && { address, type, name: known.name, addend: known.offset + (addend ?? held) };
  }

  private declare({ name, binding, visibility }: ElfSymbol, isDefined: boolean): void {
    if (binding === BINDING.weak) this.declarations.push(`.weak ${quoted(name)}`);
    else if (binding !== BINDING.local && isDefined) this.declarations.push(`.globl ${quoted(name)}`);
    for (const [directive, value] of Object.entries(VISIBILITY))
      if (value === visibility) this.declarations.push(`.${directive} ${quoted(name)}`);
  }
}
