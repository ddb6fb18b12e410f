// Reads what a description says about object files: relocations, directives and the ELF header.

import type { Def, Records } from "../../../dsl/index.ts";
import type { ObjectConventions, ProcessorOption, RelocationRule, TargetDirective } from "../../../tools/elf/types.ts";
import { onlyOne } from "../records/identity.ts";
import { assemblyName, failAt, fieldValue, flag, intIn } from "../records/record-fields.ts";
import { readAddressRules } from "./disassembly.ts";
import { readDwarf } from "./dwarf.ts";
import { readDifferences, readFixup } from "./fixups.ts";

export const NO_OBJECTS: ObjectConventions = {
  machine: 0,
  addressSize: 4,
  osAbi: 0,
  abiVersion: 0,
  padding: 0,
  flags: [],
  dataRelocations: [],
  directives: [],
};

export function readObjectConventions(records: Records, target: Def): ObjectConventions {
  const bits = target.int("ElfClass");
  if (bits !== 32 && bits !== 64) failAt(target, "ElfClass", "ElfClass must be 32 or 64");
  const flags = records.derivedFrom("Processor").map((def) => [def.string("Name"), def.int("ElfFlags")] as const);
  const names = onlyOne(records, "RelocationNames");
  const inOperands = records.derivedFrom("Relocation").filter((def) => !def.isA("DataRelocation"));
  return {
    machine: intIn(target, "ElfMachine", 0, 0xffff),
    addressSize: bits / 8,
    addresses: readAddressRules(records),
    osAbi: intIn(target, "ElfOsAbi", 0, 255),
    abiVersion: intIn(target, "ElfAbiVersion", 0, 255),
    padding: fieldValue(target, "CodePadding") >>> 0,
    paddingLead: target.ints("CodePaddingLead"),
    commasAreOptional: flag(target, "CommasAreOptional"),
    shiftKeepsSign: flag(target, "ShiftKeepsSign"),
    alignIsExponent: flag(target, "AlignIsExponent") || undefined,
    listsAddressFirst: flag(target, "ListsAddressFirst") || undefined,
    commonAlignmentIsExponent: flag(target, "CommonAlignmentIsExponent"),
    directSuffixes: target.strings("DirectSuffixes").map((suffix) => suffix.toLowerCase()),
    threadLocalSuffixes: target.strings("ThreadLocalSuffixes").map((suffix) => suffix.toLowerCase()),
    omitsFileSymbols: flag(target, "OmitsFileSymbols"),
    flags: [...new Map(flags)].filter(([, value]) => value !== 0),
    dataRelocations: records.derivedFrom("DataRelocation").map((def) => ({
      ...readRelocation(def),
      size: intIn(def, "Size", 1, 8),
      relative: flag(def, "Relative"),
    })),
    differenceRelocations: readDifferences(records),
    relocationNames: { prefix: names?.string("Prefix") ?? "", names: names?.strings("Names") ?? [] },
    relocationSuffixes: inOperands.map(readRelocation).map(({ type, suffix }) => [type, suffix] as const),
    dwarf: readDwarf(records),
    sectionFlags: records
      .derivedFrom("SectionFlag")
      .map((def) => [assemblyName(def, "Letter"), intIn(def, "Value", 1, 2 ** 31)] as const),
    directives: records.derivedFrom("Directive").map((def) => readDirective(def, records)),
  };
}

export function readRelocation(def: Def): RelocationRule {
  if (def.isA("Fixup") && def.has("Applies")) return readFixup(def);
  const suffix = def.string("Suffix");
  if (!/^(?:@\w+)*$/.test(suffix)) failAt(def, "Suffix", "a relocation's suffix is made of words that each follow @");
  const distanceSize = intIn(def, "DistanceSize", 0, 8);
  return {
    type: intIn(def, "Type", 0, 2 ** 31),
    suffix,
    offset: def.int("Offset"),
    ...(distanceSize > 0 && { distanceSize }),
    ...(flag(def, "AfterMinus") && { isAfterMinus: true }),
    namesStart: def.has("NamesStart") || undefined,
  };
}

export function directiveName(def: Def, field = "AsmName"): string {
  const name = def.string(field).toLowerCase();
  return /^\.[\w.]+$/.test(name) ? name : failAt(def, field, "a directive's name is a dot and a word");
}

function readOption(def: Def): ProcessorOption {
  const setting = def.string("FeatureSetting");
  if (!/^(?:[+-][^,]+)?$/.test(setting)) failAt(def, "FeatureSetting", "a setting is + or - and a feature's name");
  return [assemblyName(def, "Text"), fieldValue(def, "Mask"), fieldValue(def, "Flags"), setting];
}

function readDirective(def: Def, records: Records): TargetDirective {
  const name = directiveName(def);
  if (def.isA("DataDirective")) return { name, kind: "data", size: intIn(def, "Size", 1, 8) };
  if (def.isA("HintDirective")) return { name, kind: "hint" };
  if (def.isA("ProcessorDirective")) {
    const prefixes = [def.string("Prefix"), ...def.strings("OtherPrefixes")];
    return { name, kind: "processor", prefixes, options: records.derivedFrom("ProcessorOption").map(readOption) };
  }
  if (def.isA("CommonDirective")) {
    const [sectionIndex, alignment] = [intIn(def, "SectionIndex", 0xff00, 0xfffe), intIn(def, "Alignment", 1, 2 ** 30)];
    return { name, kind: "common", sectionIndex, alignment };
  }
  if (def.isA("AbiVersionDirective"))
    return { name, kind: "abiVersion", first: def.int("First"), last: def.int("Last"), bias: def.int("Bias") };
  if (!def.isA("AttributeDirective")) failAt(def, undefined, "use one of the prelude's subclasses of Directive");
  const [vendor, section] = [assemblyName(def, "Vendor"), assemblyName(def, "Section")];
  return { name, kind: "attribute", vendor, section, sectionType: intIn(def, "SectionType", 1, 2 ** 32 - 1) };
}
