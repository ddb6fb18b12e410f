// The processor features that an object's code was compiled for, where the header does not hold them.
import type { FeatureSource } from "../../runtime/codec/disassembly-rules.ts";
import { messagePack } from "./message-pack.ts";
import type { ElfFile } from "./reader.ts";
import { SECTION_TYPE } from "./types.ts";

/** By function, the feature that the object states for it. What a note says of the whole file is under "". */
export function statedFeatures(elf: ElfFile, sources: readonly FeatureSource[]): Map<string, string> {
  const stated = new Map<string, string>();
  for (const source of sources) {
    if (source.kind !== "symbol") continue;
    for (const { name, address, section } of elf.symbols) {
      if (section === undefined || !name.endsWith(source.suffix)) continue;
      const holder = elf.sections[section - 1];
      const byte = holder?.bytes[address - holder.address + (source.bit >> 3)];
      if (byte !== undefined && ((byte >> (source.bit & 7)) & 1) === source.value)
        stated.set(name.slice(0, name.length - source.suffix.length), source.feature);
    }
  }
  if (stated.size > 0) return stated;
  const notes = elf.sections.filter(({ type }) => type === SECTION_TYPE.note);
  const noted = sources.filter((source) => {
    if (source.kind !== "note") return false;
    // A map's entry is its packed key and then its packed value, at any depth.
    const entry = [...messagePack(new TextEncoder().encode(source.key)), ...messagePack(BigInt(source.value))];
    return notes.some(({ bytes }) => bytes.some((_, at) => entry.every((byte, index) => bytes[at + index] === byte)));
  });
  return noted.length === 1 ? stated.set("", noted[0].feature) : stated;
}
