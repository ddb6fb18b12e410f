// Each section as an assembler made it: with a relocation wherever it holds an address, and a name for each.
import { remember } from "../../runtime/memo.ts";
import type { RelocationNamer, SymbolReference } from "../disassembler/references.ts";
import { relocationName } from "../disassembler/relocation-lines.ts";
import { countBelow, describeAddress } from "../disassembler/section.ts";
import type { ElfRelocation, ElfSection } from "../elf/reader.ts";
import { BINDING, type DataRelocationRule, EXECUTABLE, SECTION_FLAG, SYMBOL_TYPE } from "../elf/types.ts";
import type { CodeReferences } from "./code-references.ts";
import type { Labels, NamedAddress } from "./labels.ts";
import { isWithin, type RebuiltObject } from "./object.ts";
import type { DescribedSymbol } from "./records.ts";

/** Fewer words that look like distances to code are more likely constants. */
const SHORTEST_JUMP_TABLE = 3;

export class Relocations implements RelocationNamer {
  private readonly object: RebuiltObject;
  private readonly labels: Labels;
  private readonly code: CodeReferences;
  private readonly rules: readonly DataRelocationRule[];
  private readonly names = new Map<ElfRelocation, NamedAddress>();
  /** By address, those that stand for what the linker filled in. */
  private readonly restored = new Map<ElfSection, Map<number, { relocation: ElfRelocation; size: number }>>();

  constructor(object: RebuiltObject, labels: Labels, code: CodeReferences, described: readonly DescribedSymbol[]) {
    this.object = object;
    this.labels = labels;
    this.code = code;
    this.rules = object.codec.instructionSet.objects.dataRelocations;
    if (!object.isLinked) {
      this.nameAll(described);
      return;
    }
    const { hasRelativeJumpTables, hasAbsoluteConstants } = object.codec.instructionSet.objects.addresses?.linked ?? {};
    for (const section of object.sections) for (const each of section.relocations) this.restoreListed(section, each);
    for (const each of described) this.restoreLinks(each);
    if (hasRelativeJumpTables) this.restoreJumpTables();
    if (hasAbsoluteConstants && object.elf.type === EXECUTABLE)
      for (const each of object.sections) this.guessWords(each);
  }

  of(relocation: ElfRelocation, held = 0n): SymbolReference | undefined {
    const { address, type, addend } = relocation;
    const named = this.names.get(relocation);
    return named && { address, type, name: named.name, addend: named.addend + (addend === undefined ? held : 0n) };
  }

  /** Otherwise the assembler would count a local symbol from its section, or resolve a branch to it. */
  needsDirective(relocation: ElfRelocation): boolean {
    const { symbol, section } = relocation;
    if (symbol?.binding !== BINDING.local) return false;
    return this.object.mayMove(symbol) || (symbol.section === section && this.code.branches.has(relocation));
  }

  /** The section before linking. */
  unlinked(section: ElfSection): ElfSection {
    if (!this.object.isLinked) return section;
    const restored = [...(this.restored.get(section)?.values() ?? [])];
    const bytes = restored.length > 0 ? section.bytes.slice() : section.bytes;
    for (const { relocation, size } of restored) {
      const at = relocation.address - section.address;
      bytes.fill(0, at, at + size);
    }
    const relocations = restored.map(({ relocation }) => relocation).sort((a, b) => a.address - b.address);
    return { ...section, bytes, relocations };
  }

  /** In a relocatable object. Those of code come first, since they show where the jump tables start. */
  private nameAll(described: readonly DescribedSymbol[]): void {
    const { sections } = this.object;
    const taken = new Map<ElfSection, Set<number>>();
    for (const section of sections.filter(({ isCode }) => isCode)) {
      for (const each of section.relocations) {
        const place = this.name(each, this.code.origins.get(each) ?? each.address);
        if (place) remember(taken, place.section, () => new Set()).add(place.address);
      }
    }
    for (const section of sections.filter(({ isCode }) => !isCode)) {
      const records = described.filter((each) => each.section === section);
      const links = new Map(
        records.flatMap(({ symbol, record }) =>
          record.links.map(({ offset }) => [symbol.address + offset, symbol.address]),
        ),
      );
      let [table, tableEnd] = [-1, -1];
      for (const each of section.relocations) {
        const rule = this.rules.find(({ type, relative }) => relative && type === each.type);
        if (rule && taken.get(section)?.has(each.address)) table = tableEnd = each.address;
        const isInTable = rule !== undefined && each.address === tableEnd;
        if (isInTable) tableEnd += rule.size;
        this.name(each, links.get(each.address) ?? (isInTable ? table : each.address));
      }
    }
  }

  /** Returns the place that it refers to. The addend includes the distance from `origin` to the relocation. */
  private name(relocation: ElfRelocation, origin: number): { section: ElfSection; address: number } | undefined {
    const { object, labels, code } = this;
    const { symbol, addend = 0n } = relocation;
    if (symbol === undefined) return undefined;
    const section = object.sectionOf(symbol);
    const address = symbol.address + Number(addend) - (relocation.address - origin);
    if (symbol.type !== SYMBOL_TYPE.section && symbol.name !== "") {
      this.names.set(relocation, { name: labels.nameOf(symbol), addend });
    } else if (object.isGiven(section)) {
      const start = isWithin(section, address) ? code.startAround(section, address) : section.address;
      this.names.set(relocation, {
        name: labels.localAt(section, start),
        addend: addend + BigInt(symbol.address - start),
      });
    }
    return section && { section, address };
  }

  /** One that the loader applies, or that the linker kept a record of. */
  private restoreListed(section: ElfSection, relocation: ElfRelocation): void {
    const { object } = this;
    const { objects } = object.codec.instructionSet;
    const { address, type, symbol, addend, isApplied } = relocation;
    const rule =
      type === objects.addresses?.linked?.loadType ? this.wordRule() : this.rules.find((each) => each.type === type);
    // In code, the numbers say as much as the records do.
    if (isApplied && (section.isCode || rule === undefined || addend === undefined)) return;
    const offset = addend ?? BigInt.asIntN(8 * (rule?.size ?? 0), object.integerAt(section, address, rule?.size ?? 0));
    const named =
      symbol && symbol.type !== SYMBOL_TYPE.section && (!isApplied || symbol.binding !== BINDING.local)
        ? { name: symbol.name, addend: offset }
        : this.nameIn(symbol && object.sectionOf(symbol), (symbol?.address ?? 0) + Number(offset));
    if (rule && named) this.restore(section, address, rule, named);
    else if (!isApplied)
      object.warn(
        `the dynamic relocation ${relocationName(objects, type)} at ${describeAddress(section, address)} is left out`,
      );
  }

  /** Sections that are not loaded all start at 0. */
  private nameIn(section: ElfSection | undefined, address: number): NamedAddress | undefined {
    if (!this.object.isGiven(section) || section.flags & SECTION_FLAG.a) return this.code.nameAt(address);
    return isWithin(section, address) ? { name: this.labels.localAt(section, address), addend: 0n } : undefined;
  }

  private restoreLinks({ section, symbol, record }: DescribedSymbol): void {
    for (const { offset, type } of record.links) {
      const rule = this.rules.find((each) => each.type === type);
      const address = symbol.address + offset;
      const distance = rule && BigInt.asIntN(8 * rule.size, this.object.integerAt(section, address, rule.size));
      const named = distance === undefined ? undefined : this.code.nameAt(symbol.address + Number(distance));
      if (rule && named) this.restore(section, address, rule, { ...named, addend: named.addend + BigInt(offset) });
      else this.code.reportNumber(section, address);
    }
  }

  /** A table's words lead to statements of the function that takes its address, and it ends where other data starts. */
  private restoreJumpTables(): void {
    const { object, code } = this;
    const rule = this.rules.find(({ relative }) => relative);
    const starts = new Set(code.taken.map(({ address }) => address));
    for (const { section, address: table, user, usedAt } of code.taken) {
      if (rule === undefined || this.restored.get(section)?.has(table) || section.isCode) continue;
      const symbols = object.symbolsIn(user);
      const around = symbols[countBelow(symbols, usedAt + 1) - 1];
      const range = around && usedAt < around.address + around.size ? around : user;
      const targets: number[] = [];
      for (let at = table; at + rule.size <= section.address + section.bytes.length; at += rule.size) {
        const target = table + Number(BigInt.asIntN(8 * rule.size, object.integerAt(section, at, rule.size)));
        const isInside = target >= range.address && target < range.address + range.size;
        if (!isInside || !code.isStart(user, target) || (at > table && starts.has(at))) break;
        targets.push(target);
      }
      for (const [index, target] of targets.length < SHORTEST_JUMP_TABLE ? [] : targets.entries()) {
        const named = { name: this.labels.localAt(user, target), addend: BigInt(index * rule.size) };
        this.restore(section, table + index * rule.size, rule, named);
      }
    }
  }

  private guessWords(section: ElfSection): void {
    const rule = this.wordRule();
    if (rule === undefined || section.isCode || !(section.flags & SECTION_FLAG.a)) return;
    const end = section.address + section.bytes.length - rule.size;
    for (let at = section.address + (-section.address & (rule.size - 1)); at <= end; at += rule.size) {
      const named =
        !this.restored.get(section)?.has(at) && this.code.guess(this.object.integerAt(section, at, rule.size));
      if (named) this.restore(section, at, rule, named);
    }
  }

  /** The rule for a plain address in data. */
  private wordRule(): DataRelocationRule | undefined {
    return this.rules.find(
      ({ size, relative, suffix }) => size === this.object.elf.addressSize && !relative && !suffix,
    );
  }

  private restore(section: ElfSection, address: number, { type, size }: DataRelocationRule, named: NamedAddress): void {
    const relocation = { section: section.index, address, type, symbol: undefined, addend: 0n, isApplied: false };
    this.names.set(relocation, named);
    remember(this.restored, section, () => new Map()).set(address, { relocation, size });
  }
}
