// What LLVM's tools make of an object, so that ours can be compared with llvm-mc's.
import { execFileSync } from "node:child_process";
import { tool } from "./tools.js";

/** Tables whose order is free. What they say is compared by name. */
const TABLES = /^SHT_(?:NULL|STRTAB|SYMTAB|RELA|GROUP|LLVM_ADDRSIG)$/;

/** All that a linker or a loader goes by. */
export function describeObject(file) {
  const parts = ["-h", "--sections", "--section-data", "--symbols", "-r"];
  const read = (...args) => tool("llvm-readobj-22", [...args, file]);
  const [all] = JSON.parse(read("--elf-output-style=JSON", ...parts));
  const { Ident, Type, Machine, Flags } = all.ElfHeader;
  const sections = all.Sections.map(({ Section }) => Section);
  const sorted = (items) => items.map(String).sort();
  return {
    header: { Ident, Type, Machine, Flags },
    sections: sections
      .filter(({ Type }) => !TABLES.test(Type.Name))
      .map(({ Name, Type, Flags, Size, AddressAlignment, EntrySize, SectionData }) => ({
        name: Name.Name,
        kind: [Type.Value, Flags.Value, Size, AddressAlignment, EntrySize].join(" "),
        bytes:
          Buffer.from(SectionData?.Bytes ?? [])
            .toString("hex")
            .match(/.{1,32}/g) ?? [],
      }))
      .sort((a, b) => a.name.localeCompare(b.name)),
    symbols: sorted(
      all.Symbols.map(({ Symbol: { Name, Value, Size, Binding, Type, Other, Section } }) =>
        [Name.Name, Value, Size, Binding.Name, Type.Name, Other.Value, Section.Name].join(" "),
      ),
    ),
    relocations: sorted(
      all.Relocations.flatMap(({ SectionIndex, Relocs }) =>
        Relocs.map(({ Relocation: { Offset, Type, Symbol: target, Addend } }) =>
          [sections[SectionIndex].Name.Name, Offset, Type.Name, target.Name, Addend].join(" "),
        ),
      ),
    ),
    groups: sorted(
      read("--section-groups")
        .split("Group {")
        .slice(1)
        .map((text) => text.match(/\S+(?= \(\d+\)$)|Signature: .*/gm)),
    ),
    significant:
      sections.some(({ Type }) => Type.Name === "SHT_LLVM_ADDRSIG") && read("--addrsig").match(/(?<=Sym: ).*(?= \()/g),
  };
}

export function sectionBytes(file, name = ".text") {
  return execFileSync("llvm-objcopy-22", ["-O", "binary", "-j", name, file, "-"], { maxBuffer: 2 ** 30 });
}

/** Returns the path of the shared object. */
export function linkShared(file, ...options) {
  tool("ld.lld-22", ["-shared", ...options, file, "-o", `${file}.so`]);
  return `${file}.so`;
}
