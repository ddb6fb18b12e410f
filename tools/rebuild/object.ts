// The file being rebuilt: which sections the source must give, and what lies at an address.

import type { Instruction, Undecoded } from "../../runtime/codec/instruction.ts";
import type { Packet } from "../../runtime/codec/packet.ts";
import { unlessFaulty } from "../../runtime/diagnostics/index.ts";
import type { Sink } from "../../runtime/text/writer.ts";
import type { InstructionSet } from "../assembler/instruction-set.ts";
import type { CodecParts } from "../disassembler/code-printer.ts";
import type { DisassembleOptions } from "../disassembler/disassembler.ts";
import { countBelow, type Section } from "../disassembler/section.ts";
import { loadInteger } from "../elf/integers.ts";
import { DataMap, isMappingSymbol } from "../elf/mapping-symbols.ts";
import { type ElfFile, type ElfSection, type ElfSymbol, readElf } from "../elf/reader.ts";
import { RELOCATABLE, SECTION_FLAG, SECTION_TYPE, SYMBOL_TYPE } from "../elf/types.ts";

type PlacedBytes = Pick<Section, "address" | "bytes">;

/** What rebuilding uses of a codec. */
export interface RebuildCodec extends CodecParts {
  readonly instructionSet: InstructionSet;
  assembleObject(source: string): Uint8Array;
  disassemble(code: Uint8Array): string;
  disassembleTo(sink: Sink, code: readonly Section[], options: DisassembleOptions): void;
  instructions(code: PlacedBytes): Generator<Instruction | Undecoded>;
  packets(code: PlacedBytes): Generator<Packet | Undecoded>;
}

const { symtab, strtab, rela, rel, crel, group, symtab_shndx, addrsig, dynsym, dynamic } = SECTION_TYPE;
const [HASH, GNU_HASH] = [5, 0x6ffffff6];
/** Their contents come from other directives. */
const DERIVED_TYPES = [
  0,
  symtab,
  strtab,
  rela,
  rel,
  crel,
  group,
  symtab_shndx,
  addrsig,
  dynsym,
  dynamic,
  HASH,
  GNU_HASH,
];
const LINKERS_OWN =
  /^\.(?:got|got\.plt|plt|relro_padding|eh_frame_hdr|gnu\.version(?:_[dr])?|interp|note\.gnu\.build-id|relr\.dyn)$/;

export class RebuiltObject {
  readonly elf: ElfFile;
  readonly codec: RebuildCodec;
  readonly isLinked: boolean;
  /** Whether the linker may shorten its code, which relocations with no symbol allow. */
  private readonly mayShrink: boolean;
  /** Those that the source gives. The assembler and the linker make the rest. */
  readonly sections: readonly ElfSection[];
  /** All but those of sections, and mapping symbols. A thread-local one has its address, as others do. */
  readonly symbols: readonly ElfSymbol[];
  readonly warn: (message: string) => void;
  private readonly given: ReadonlySet<ElfSection>;
  private readonly loaded: readonly ElfSection[];
  private readonly bySection = new Map<number | undefined, ElfSymbol[]>();

  constructor(elf: ElfFile, codec: RebuildCodec, warn: (message: string) => void) {
    this.elf = elf;
    this.codec = codec;
    this.warn = warn;
    this.isLinked = elf.type !== RELOCATABLE;
    this.sections = elf.sections.filter(
      ({ name, type }) => !DERIVED_TYPES.includes(type) && !(this.isLinked && LINKERS_OWN.test(name)),
    );
    this.mayShrink =
      !this.isLinked &&
      elf.sections.some(({ isCode, relocations }) => isCode && relocations.some(({ symbol }) => !symbol));
    this.given = new Set(this.sections);
    this.loaded = elf.sections
      .filter(
        ({ flags, size, type }) =>
          flags & SECTION_FLAG.a && size > 0 && !(flags & SECTION_FLAG.T && type === SECTION_TYPE.nobits),
      )
      .sort((a, b) => a.address - b.address);
    const threadBase = this.isLinked ? (elf.sections.find(({ flags }) => flags & SECTION_FLAG.T)?.address ?? 0) : 0;
    const mapping = codec.instructionSet.dialect?.layout?.mapping;
    const used = new Set(mapping && elf.relocations.map(({ symbol }) => symbol));
    this.symbols = elf.symbols
      .filter(({ type, name }) => type !== SYMBOL_TYPE.section && name !== "")
      .filter((each) => !isMappingSymbol(each, mapping) || used.has(each))
      .map((each) =>
        threadBase && each.type === SYMBOL_TYPE.tls_object ? { ...each, address: each.address + threadBase } : each,
      );
    for (const { index } of this.sections) this.bySection.set(index, []);
    for (const symbol of this.symbols) if (this.isPlaced(symbol)) this.bySection.get(symbol.section)?.push(symbol);
    for (const symbols of this.bySection.values()) symbols.sort((a, b) => a.address - b.address);
  }

  isGiven(section: ElfSection | undefined): section is ElfSection {
    return section !== undefined && this.given.has(section);
  }

  sectionOf({ section }: ElfSymbol): ElfSection | undefined {
    return section === undefined ? undefined : this.elf.sections[section - 1];
  }

  /** Whether the linker may move it within its section, so that relocations must name it and not the section. */
  mayMove(symbol: ElfSymbol): boolean {
    return this.mayShrink && this.sectionOf(symbol)?.isCode === true;
  }

  /** Whether a label can define it. */
  isPlaced(symbol: ElfSymbol): boolean {
    const section = this.sectionOf(symbol);
    return this.isGiven(section) && isWithin(section, symbol.address);
  }

  dataMapOf({ symbols, isCode }: ElfSection): DataMap {
    return new DataMap(isCode ? symbols : [], this.codec.instructionSet.dialect?.layout?.mapping);
  }

  /** In order of address. */
  symbolsIn({ index }: ElfSection): readonly ElfSymbol[] {
    return this.bySection.get(index) ?? [];
  }

  /** In a linked file, the section that holds an address, or else ends at it. */
  sectionAt(address: number): ElfSection | undefined {
    const section = this.loaded[countBelow(this.loaded, address + 1) - 1];
    return section && isWithin(section, address) ? section : undefined;
  }

  integerAt(section: ElfSection, address: number, size: number): bigint {
    return loadInteger(section.bytes, address - section.address, size, this.elf.bigEndian);
  }

  /** What some text assembles to, if it does. Text that stands for bytes is tried in this way before it is trusted. */
  assembled(text: string): ElfFile | undefined {
    return unlessFaulty(() => readElf(this.codec.assembleObject(text)));
  }

  comment(text: string): string {
    return `${this.codec.instructionSet.conventions.comments[0]} ${text}`;
  }
}

/** Its end counts, since a label may stand there. */
export function isWithin({ address: start, size }: ElfSection, address: number): boolean {
  return address >= start && address <= start + size;
}
