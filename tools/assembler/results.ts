// What an assembled unit becomes: plain bytes, or an object for a linker.

import { remember } from "../../runtime/memo.ts";
import type { ExpressionValue } from "../../runtime/text/expression.ts";
import {
  BINDING,
  type ObjectFile,
  type ObjectRelocation,
  type ObjectSection,
  type ObjectSymbol,
  SECTION_FLAG,
  SECTION_TYPE,
  SPECIAL_SECTION,
  SYMBOL_TYPE,
} from "../elf/types.ts";
import { loadedSections } from "./flat-layout.ts";
import type { OutputSection, PendingRelocation } from "./sections.ts";
import { isTemporary, type SymbolEntry } from "./symbol-table.ts";
import { MOST_FILLED, type TranslationUnit } from "./unit.ts";

export interface Assembly {
  readonly bytes: Uint8Array;
  /** Where each instruction or data directive ends in `bytes`. */
  readonly ends: Uint32Array;
}

/** A section that the linker must retain is an extension of this ABI. */
const GNU_ABI = 3;
const BLANK_SYMBOL = { name: "", value: 0n, size: 0n, binding: BINDING.local, visibility: 0 };

export function plainBytes(unit: TranslationUnit): Assembly {
  const { sections, faults } = unit;
  if (sections.current.start !== undefined) return flatImage(unit);
  const used = sections.all.filter(({ size }) => size > 0);
  const stray = used[1] ?? used.find(({ kind }) => kind.type === SECTION_TYPE.nobits);
  if (stray !== undefined) {
    const message = `plain bytes cannot hold the section '${stray.name}' as well as code: use --format elf`;
    faults.add({ start: stray.at, end: stray.at, message });
  }
  faults.throwIfAny();
  return (used[0] ?? sections.current).buffer.finish();
}

/** The sections one after another, with zeros between them. */
function flatImage(unit: TranslationUnit): Assembly {
  const { sections, faults } = unit;
  const base = sections.all[0].start ?? 0;
  const loaded = loadedSections(unit).filter((section) => section.size > 0 && !isZeros(unit, section));
  const last = loaded.at(-1);
  const size = last ? (last.start ?? 0) + last.size - base : 0;
  const gaps = loaded.reduce((left, section) => left - section.size, size);
  if (last && gaps > MOST_FILLED) {
    const message = `aligning the sections takes more than ${MOST_FILLED >> 20} MiB`;
    faults.add({ start: last.at, end: last.at, message });
  }
  faults.throwIfAny();
  const bytes = new Uint8Array(size);
  const ends = loaded.flatMap(({ buffer, start = 0 }) => {
    const part = buffer.finish();
    bytes.set(part.bytes, start - base);
    return [start - base, ...Array.from(part.ends, (end) => end + start - base)];
  });
  return { bytes, ends: Uint32Array.from(ends.filter((end, index) => end > (ends[index - 1] ?? 0))) };
}

/** Whether a section takes no room in a file. It is a fault if it then holds anything. */
function isZeros({ faults }: TranslationUnit, { name, kind, buffer, relocations, at }: OutputSection): boolean {
  if (kind.type !== SECTION_TYPE.nobits) return false;
  if (relocations.length > 0 || buffer.bytes.subarray(0, buffer.length).some((byte) => byte !== 0))
    faults.add({ start: at, end: at, message: `the section '${name}' can hold only zeros` });
  return true;
}

export function objectFile(unit: TranslationUnit): ObjectFile {
  return new ObjectBuilder(unit).build();
}

function isListed({ name, definedAt, isGiven, binding, visibility, type, values }: SymbolEntry): boolean {
  // A local name for another object's symbol is replaced wherever it is used.
  const base = values.at(-1)?.term?.base;
  if (binding || (base !== undefined && base.section === undefined)) return Boolean(binding);
  return !isTemporary(name) && (definedAt >= 0 || isGiven || visibility !== 0 || type !== undefined);
}

class ObjectBuilder {
  private readonly unit: TranslationUnit;
  private readonly sections = new Map<object, { -readonly [K in keyof ObjectSection]: ObjectSection[K] }>();
  private readonly symbols: ObjectSymbol[] = [];
  private readonly sectionSymbols = new Map<ObjectSection, ObjectSymbol>();

  constructor(unit: TranslationUnit) {
    this.unit = unit;
  }

  build(): ObjectFile {
    const { set, sections, symbols, faults, fileNames, abiVersion, flags, listsAddresses, significant } = this.unit;
    for (const section of sections.all) this.sections.set(section, this.section(section));
    for (const { term } of sections.all.flatMap(({ relocations }) => relocations)) {
      if (term.base && term.suffix && set.objects.threadLocalSuffixes?.includes(term.suffix.toLowerCase()))
        symbols.entry(term.base.name).type = SYMBOL_TYPE.tls_object;
    }
    for (const fileName of fileNames)
      this.add({ ...BLANK_SYMBOL, name: fileName, section: SPECIAL_SECTION.absolute, type: SYMBOL_TYPE.file });
    for (const entry of symbols.entries.values()) if (isListed(entry)) this.symbol(entry);
    for (const source of sections.all) this.addMappingSymbols(source);
    for (const source of sections.all) {
      const relocations = source.relocations.map((relocation) => this.relocation(relocation));
      Object.assign(this.sections.get(source) ?? {}, { relocations });
    }
    for (const source of sections.all) {
      const { group: name } = source.kind;
      if (name !== undefined) Object.assign(this.sections.get(source) ?? {}, { group: this.groupSymbol(name) });
    }
    faults.throwIfAny();
    const isGnu = sections.all.some(({ kind }) => kind.flags & SECTION_FLAG.R);
    const osAbi = set.objects.osAbi || (isGnu ? GNU_ABI : 0);
    return {
      header: { ...set.objects, osAbi, flags, abiVersion, bigEndian: set.conventions.bigEndian },
      sections: [...this.sections.values()],
      symbols: this.symbols,
      significant: listsAddresses ? significant.flatMap((name) => symbols.entries.get(name)?.listed ?? []) : undefined,
    };
  }

  private section(source: OutputSection): ObjectSection {
    const { name, kind, buffer, size, alignment } = source;
    const { dialect, conventions } = this.unit.set;
    return {
      ...kind,
      name,
      size,
      alignment: Math.max(
        alignment,
        kind.flags & SECTION_FLAG.x ? (dialect?.layout?.code?.alignment ?? conventions.wordSize) : 1,
      ),
      content: isZeros(this.unit, source) ? new Uint8Array() : buffer.bytes.subarray(0, buffer.length),
      group: undefined,
      relocations: [],
    };
  }

  private addMappingSymbols(source: OutputSection): void {
    const names = this.unit.set.dialect?.layout?.mapping;
    const section = this.sections.get(source);
    if (names === undefined || section === undefined) return;
    source.mapping.note("padding", source.size, source.size);
    for (const change of source.mapping.changes) {
      const name = change.isCode ? names.code : names.data;
      this.add({
        ...BLANK_SYMBOL,
        name,
        section,
        value: BigInt(change.offset),
        type: SYMBOL_TYPE.notype,
      });
    }
  }

  /** A local address is told from its section's start, unless the linker may move it about or wants its symbol. */
  private relocation({ offset, type, term, keepsSymbol }: PendingRelocation): ObjectRelocation {
    const { base = { name: "", section: undefined, offset: 0n }, value, suffix } = term;
    const section = base.section && this.sections.get(base.section);
    const { set, symbols } = this.unit;
    if (term.base === undefined) return { offset, type, symbol: undefined, addend: value };
    const isDirect =
      (suffix === undefined && !(keepsSymbol && !isTemporary(base.name))) ||
      (suffix !== undefined && set.objects.directSuffixes?.includes(suffix.toLowerCase()));
    // The linker moves a mergeable section's pieces, and must know which one an address was counted from.
    const byName = SECTION_FLAG.T | (value === base.offset ? 0 : SECTION_FLAG.M);
    if (
      section === undefined ||
      (base.name !== "" && (!isDirect || symbols.isPreemptible(term) || section.flags & byName))
    )
      return { offset, type, symbol: this.symbol(symbols.entry(base.name)), addend: value - base.offset };
    const symbol = remember(this.sectionSymbols, section, () =>
      this.add({ ...BLANK_SYMBOL, section, type: SYMBOL_TYPE.section }),
    );
    return { offset, type, symbol, addend: value };
  }

  private add(symbol: ObjectSymbol): ObjectSymbol {
    this.symbols.push(symbol);
    return symbol;
  }

  private symbol(entry: SymbolEntry): ObjectSymbol {
    if (entry.listed) return entry.listed;
    const { name, visibility, common } = entry;
    const term = entry.values.at(-1)?.term;
    const originalName = entry.aliasOf ?? term?.base?.name ?? name;
    const original = originalName === name ? entry : (this.unit.symbols.entries.get(originalName) ?? entry);
    const section = common?.section ?? this.placeOf(entry, term);
    const isThreadLocal = typeof section !== "number" && (section.flags & SECTION_FLAG.T) !== 0;
    const type = isThreadLocal ? SYMBOL_TYPE.tls_object : entry.type || (original.type ?? 0);
    const binding = entry.binding ?? (term === undefined ? BINDING.global : BINDING.local);
    const value = term?.value ?? BigInt(common?.alignment ?? 0);
    const size = this.sizeOf(entry.size ? entry : original);
    entry.listed = this.add({ name, section, value, size, type, binding, visibility });
    return entry.listed;
  }

  /** A name that nothing else uses is the group's own, and not one for the linker to look for. */
  private groupSymbol(name: string): ObjectSymbol {
    const entry = this.unit.symbols.entry(name);
    if (entry.definedAt >= 0) return this.symbol(entry);
    entry.listed ??= this.add({ ...BLANK_SYMBOL, name, section: SPECIAL_SECTION.undefined, type: 0 });
    return entry.listed;
  }

  private placeOf({ name, definedAt: start }: SymbolEntry, term: ExpressionValue | undefined): ObjectSymbol["section"] {
    if (term === undefined) return SPECIAL_SECTION.undefined;
    if (term.base === undefined && term.minus === undefined) return SPECIAL_SECTION.absolute;
    const section = term.minus || term.suffix ? undefined : term.base?.section && this.sections.get(term.base.section);
    if (section !== undefined) return section;
    this.unit.faults.add({ start, end: start, message: `'${name}' must be a number, or an address in this file` });
    return SPECIAL_SECTION.undefined;
  }

  private sizeOf({ size }: SymbolEntry): bigint {
    if (size?.term === undefined) return 0n;
    const { start, end, term } = size;
    if (term.base || term.minus || term.value < 0n)
      this.unit.faults.add({ start, end, message: "a size must be a number, and not a negative one" });
    return term.value;
  }
}
