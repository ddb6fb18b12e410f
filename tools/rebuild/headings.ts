// The directives that give the file's header and each section's, and reports of what they cannot give.
import { hex } from "../../runtime/diagnostics/wording.ts";
import { remember } from "../../runtime/memo.ts";
import { usualKind } from "../assembler/sections.ts";
import { quoted } from "../disassembler/references.ts";
import type { ElfSection } from "../elf/reader.ts";
import { EXECUTABLE, SECTION_FLAG, SECTION_TYPE } from "../elf/types.ts";
import type { Labels } from "./labels.ts";
import type { RebuiltObject } from "./object.ts";

const TYPES = new Map<number, string>(
  (["progbits", "nobits", "note", "init_array", "fini_array"] as const).map((name) => [SECTION_TYPE[name], name]),
);
/** The tags of the dynamic section that come from the linker's options. */
const LINKER_OPTIONS = new Map([
  [1, "the libraries that it needs"],
  [14, "its -soname"],
  [15, "its -rpath"],
  [29, "its -rpath"],
]);
const OPTIONAL_SECTIONS = /^\.(?:gnu\.version_d|interp|note\.gnu\.build-id|relr\.dyn)$/;

export function fileHeading(object: RebuiltObject): string[] {
  const { elf, codec } = object;
  const lines = codec.instructionSet.objects.directives.flatMap((directive) => {
    if (directive.kind === "processor") {
      const options = directive.options.filter(([, mask, flags]) => (elf.flags & mask) === flags).map(([text]) => text);
      return `\t${directive.name} "${directive.prefixes[0]}${codec.instructionSet.name}${options.join("")}"`;
    }
    const version = directive.kind === "abiVersion" ? elf.abiVersion - directive.bias : 0;
    const isKnown = directive.kind === "abiVersion" && version >= directive.first && version <= directive.last;
    return isKnown ? `\t${directive.name} ${version}` : [];
  });
  const usable = object.assembled(lines.join("\n")) ? lines : lines.filter((line) => object.assembled(line));
  const made = object.assembled(usable.join("\n"));
  const fields = { machine: "machine", flags: "flags", osAbi: "OS ABI", abiVersion: "ABI version" } as const;
  const isRetained = elf.sections.some(({ flags }) => flags & SECTION_FLAG.R);
  for (const field of Object.keys(fields) as (keyof typeof fields)[]) {
    if (made === undefined || made[field] === elf[field] || (field === "osAbi" && isRetained && !made.osAbi)) continue;
    object.warn(`the header has ${fields[field]} ${hex(elf[field])}, and the source gives ${hex(made[field])}`);
  }
  if (made && made.addressSize !== elf.addressSize)
    object.warn(`the file is ELF${8 * elf.addressSize}, and the source gives ELF${8 * made.addressSize}`);
  return usable;
}

/** What only the linker's options can give. */
export function reportLinkerOptions(object: RebuiltObject): void {
  const { elf } = object;
  const lost = new Set<string>();
  for (const section of elf.sections) {
    if (OPTIONAL_SECTIONS.test(section.name)) lost.add(`the section '${section.name}'`);
    for (let at = 0; section.type === SECTION_TYPE.dynamic && at < section.bytes.length; at += 2 * elf.addressSize) {
      const option = LINKER_OPTIONS.get(Number(object.integerAt(section, section.address + at, elf.addressSize)));
      if (option) lost.add(option);
    }
  }
  const startsAsUsual = elf.symbols.some(({ name, address }) => name === "_start" && address === elf.entry);
  if (elf.type === EXECUTABLE && !startsAsUsual) lost.add(`its entry point, ${hex(elf.entry)}`);
  for (const each of lost) object.warn(`the source does not give ${each}: that is for the linker's options`);
}

export class SectionHeadings {
  private readonly object: RebuiltObject;
  /** By the index of each member, the name of its group. */
  private readonly groups = new Map<number, string>();
  private readonly uses = new Map<string, { count: number }>();

  constructor(object: RebuiltObject, labels: Labels) {
    this.object = object;
    for (const group of object.elf.sections.filter(({ type }) => type === SECTION_TYPE.group)) {
      const signature = object.elf.symbols[group.info - 1];
      const word = (at: number): number => Number(object.integerAt(group, group.address + at, 4));
      if (signature === undefined) continue;
      if (word(0) !== 1) object.warn(`the group '${signature.name}' becomes a COMDAT group`);
      for (let at = 4; at < group.bytes.length; at += 4) this.groups.set(word(at), labels.nameOf(signature));
    }
  }

  lines(section: ElfSection): string[] {
    const { object } = this;
    const { name, type, entrySize, alignment } = section;
    const group = this.groups.get(section.index);
    // Merging a second time could move what the first time has placed.
    const ignored =
      (object.isLinked ? SECTION_FLAG.M | SECTION_FLAG.S : 0) | (group === undefined ? SECTION_FLAG.G : 0);
    const flags = (section.flags & ~ignored) >>> 0;
    const letters = Object.entries(SECTION_FLAG).filter(
      ([letter, flag]) => flags & flag && (letter !== "M" || entrySize),
    );
    const usual = usualKind(name);
    const use = remember(this.uses, `${name}\0${group}`, () => ({ count: 0 }));
    const tail = [
      ...(flags & SECTION_FLAG.M && entrySize ? [entrySize] : []),
      ...(group === undefined ? [] : [quoted(group), "comdat"]),
      ...(use.count++ > 0 ? ["unique", use.count - 1] : []),
    ];
    const textOf = (kind: string): string =>
      `\t.section ${[quoted(name), `"${letters.map(([letter]) => letter).join("")}"`, `@${kind}`, ...tail].join(",")}`;
    const isUsual = type === usual.type && flags === usual.flags && tail.length === 0;
    let line = isUsual
      ? `\t${name === ".text" ? "" : ".section "}${quoted(name)}`
      : textOf(TYPES.get(type) ?? hex(type));
    if (!isUsual && !TYPES.has(type) && !object.assembled(line)) {
      object.warn(`the section '${name}' loses its type, ${hex(type)}`);
      line = textOf("progbits");
    }
    const given = letters.reduce((all, [, flag]) => all | flag, usual.flags) >>> 0;
    if (given !== flags)
      object.warn(`the section '${name}' has flags ${hex(flags)}, and the source gives ${hex(given)}`);
    return alignment > 1 ? [line, alignmentLine(alignment)] : [line];
  }
}

export function alignmentLine(alignment: number): string {
  return `\t.p2align ${Math.floor(Math.log2(alignment))}`;
}
