// The names that the source uses: each symbol's, and labels for the other places that something refers to.
import { remember } from "../../runtime/memo.ts";
import { isTemporary } from "../assembler/symbol-table.ts";
import { countBelow, isPlainName } from "../disassembler/section.ts";
import { LONGEST_LABEL } from "../disassembler/target-names.ts";
import type { ElfSection, ElfSymbol } from "../elf/reader.ts";
import { BINDING, EXECUTABLE, SYMBOL_TYPE } from "../elf/types.ts";
import type { RebuiltObject } from "./object.ts";

export interface NamedAddress {
  readonly name: string;
  readonly addend: bigint;
}

const NO_SYMBOLS: readonly ElfSymbol[] = [];
const newLabels = (): Map<number, string> => new Map();

export class Labels {
  /** The labels for what a copy of the program counter holds. */
  readonly counterValues = new Set<string>();
  private readonly object: RebuiltObject;
  private readonly registerNames: ReadonlySet<string>;
  private readonly taken = new Set<string>();
  private readonly renamed = new Map<ElfSymbol, string>();
  /** By address, the labels that the source adds. */
  private readonly added = new Map<ElfSection, Map<number, string>>();

  constructor(object: RebuiltObject) {
    this.object = object;
    this.registerNames = new Set(object.codec.instructionSet.registerNames.map((name) => name.toLowerCase()));
    const isLocal = ({ binding }: ElfSymbol): boolean => binding === BINDING.local;
    const repeated: ElfSymbol[] = [];
    for (const symbol of object.symbols) if (!isLocal(symbol)) this.taken.add(symbol.name);
    for (const symbol of object.symbols) {
      if (!isLocal(symbol) || symbol.type === SYMBOL_TYPE.file) continue;
      if (this.taken.has(symbol.name)) repeated.push(symbol);
      this.taken.add(symbol.name);
    }
    for (const [index, symbol] of repeated.entries())
      this.renamed.set(symbol, this.unused(`${symbol.name}.${index + 1}`));
    // A temporary name would not reach the object.
    for (const symbol of object.symbols)
      if (isTemporary(symbol.name) && object.mayMove(symbol))
        this.renamed.set(symbol, this.unused(this.nameOf(symbol).slice(1)));
    const [first, ...rest] = repeated.filter(({ name }) => !isTemporary(name));
    if (first === undefined) return;
    const others = rest.length === 0 ? "" : `, and so are ${rest.length} more`;
    object.warn(`a second local symbol '${first.name}' is renamed '${this.nameOf(first)}'${others}`);
  }

  nameOf(symbol: ElfSymbol): string {
    return this.renamed.get(symbol) ?? symbol.name;
  }

  /** A name for exactly this place that no other object can take over. */
  localAt(section: ElfSection, address: number): string {
    const labels = this.addedIn(section);
    const added = labels.get(address);
    if (added !== undefined) return added;
    const here = this.symbolsAt(section, address);
    const local = this.localAmong(here);
    if (local !== undefined) return local;
    const stem = here.length === 0 ? undefined : here.find(({ name }) => this.suitsOperands(name))?.name;
    // A relocatable object's sections all start at 0.
    const lead = this.object.isLinked || section.name === ".text" ? "" : `${section.index}_`;
    const label = this.unused(`.L${stem ?? lead + address.toString(16)}`);
    labels.set(address, label);
    return label;
  }

  /** The same, if it needs no new label. */
  knownAt(section: ElfSection, address: number): string | undefined {
    return this.added.get(section)?.get(address) ?? this.localAmong(this.symbolsAt(section, address));
  }

  /** The same in a linked file, where more symbols will do, and so will a place inside a variable. */
  linkedAt(section: ElfSection, address: number): NamedAddress {
    const symbols = this.object.symbolsIn(section);
    const before = symbols[countBelow(symbols, address + 1) - 1];
    const isInside = (each: ElfSymbol): boolean =>
      each.address === address || (each.type === SYMBOL_TYPE.object && address < each.address + each.size);
    const symbol =
      before &&
      this.symbolsAt(section, before.address).find(
        (each) => this.isFinal(each) && isInside(each) && this.suitsOperands(this.nameOf(each)),
      );
    return symbol
      ? { name: this.nameOf(symbol), addend: BigInt(address - symbol.address) }
      : { name: this.localAt(section, address), addend: 0n };
  }

  /** Whether the linker takes the symbol's address as it is, with no table between. */
  isFinal({ binding, visibility }: ElfSymbol): boolean {
    return binding === BINDING.local || visibility !== 0 || this.object.elf.type === EXECUTABLE;
  }

  /** One that could be a register cannot stand in every operand. */
  suitsOperands(name: string): boolean {
    const isRegister =
      this.registerNames.has(name.toLowerCase().replace(/\d+$/, "#")) || this.registerNames.has(name.toLowerCase());
    return isPlainName(name) && !isRegister && name.length < LONGEST_LABEL / 2;
  }

  /** By address. */
  addedIn(section: ElfSection): Map<number, string> {
    return remember(this.added, section, newLabels);
  }

  symbolsAt(section: ElfSection, address: number): readonly ElfSymbol[] {
    const symbols = this.object.symbolsIn(section);
    const first = countBelow(symbols, address);
    let end = first;
    while (end < symbols.length && symbols[end].address === address) end++;
    return end === first ? NO_SYMBOLS : symbols.slice(first, end);
  }

  private localAmong(symbols: readonly ElfSymbol[]): string | undefined {
    for (const symbol of symbols)
      if (symbol.binding === BINDING.local && this.suitsOperands(this.nameOf(symbol))) return this.nameOf(symbol);
    return undefined;
  }

  private unused(wanted: string): string {
    let name = wanted;
    for (let count = 1; this.taken.has(name); count++) name = `${wanted}.${count}`;
    this.taken.add(name);
    return name;
  }
}
