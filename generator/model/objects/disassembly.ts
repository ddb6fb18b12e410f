// Reads the records of prelude/disassembly.td.

import type { Def, Records } from "../../../dsl/index.ts";
import type {
  BankSwitch,
  BitsTest,
  DisassemblyRules,
  FeatureSource,
  LengthRule,
} from "../../../runtime/codec/disassembly-rules.ts";
import { LONGEST_FORMAT } from "../../../runtime/codec/types.ts";
import type { AddressRules } from "../../../tools/elf/address-rules.ts";
import { onlyOne } from "../records/identity.ts";
import { failAt, flag, intIn } from "../records/record-fields.ts";

/** `present` gives the records of a class that the processor has. */
export function readDisassemblyRules(present: (className: string) => Def[]): DisassemblyRules {
  const bankSwitches = present("BankSwitch").map(readBankSwitch);
  // A description that does not include prelude/layout.td may have a class of this name.
  const farJumps = present("FarJump")
    .filter((def) => def.has("FarStart"))
    .map((def) => ({ start: def.def("FarStart").name, shift: intIn(def, "Shift", 0, 31), jump: def.def("Jump").name }));
  return {
    lengths: present("InstructionLength").map(readLength),
    ignoredFields: present("IgnoredFields").flatMap((def) =>
      def.strings("Formats").map((format) => [format, ...def.strings("Fields")] as const),
    ),
    featureSources: present("FeatureSource").map(readFeatureSource),
    ...(bankSwitches.length > 0 && { bankSwitches }),
    ...(farJumps.length > 0 && { farJumps }),
  };
}

export function readAddressRules(records: Records): AddressRules {
  const linked = onlyOne(records, "LinkedAddresses");
  return {
    sequences: records.derivedFrom("AddressSequence").map((def) => ({
      starts: def.strings("Starts"),
      parts: def.defs("Parts").map((part) => ({
        instructions: part.strings("Instructions"),
        shift: intIn(part, "Shift", 0, 63),
        suffix: part.string("Suffix"),
        slotSuffix: part.string("SlotSuffix"),
      })),
    })),
    relative: records.derivedFrom("RelativeConstant").map((def) => ({
      instructions: def.strings("Instructions"),
      suffix: def.string("Suffix"),
      isFromEnd: flag(def, "FromEnd"),
    })),
    linked: linked && {
      loadType: linked.int("LoadType"),
      slotTypes: linked.ints("SlotTypes"),
      slotOffsetSuffix: linked.string("SlotOffsetSuffix"),
      hasAbsoluteConstants: flag(linked, "AbsoluteConstants"),
      hasRelativeJumpTables: flag(linked, "RelativeJumpTables"),
    },
  };
}

function readLength(def: Def): LengthRule {
  const size = intIn(def, "Size", 1, LONGEST_FORMAT);
  const tests = def.defs("Tests").map((test): BitsTest => {
    const [high, low, value] = [test.int("High"), test.int("Low"), test.int("Value")];
    if (low < 0 || high < low || high >= 8 * size || high - low >= 32)
      failAt(def, "Tests", `bits ${high} to ${low} are not up to 32 bits of an instruction of ${size} bytes`);
    if (value < 0 || value >= 2 ** (high - low + 1))
      failAt(def, "Tests", `${value} does not fit in bits ${high} to ${low}`);
    return [high, low, value];
  });
  return [size, ...tests];
}

function readBankSwitch(def: Def): BankSwitch {
  const [setter, prefix] = [def.def("Setter"), def.string("Prefix")];
  if (!/^\w+$/.test(prefix)) failAt(def, "Prefix", "a register's prefix is made of letters, digits and _");
  const banks = def.defs("Banks").map((bits) => {
    const high = intIn(bits, "High", 0, 30);
    const [fields, formats] = [bits.strings("Fields"), bits.strings("Formats")];
    return { high, low: intIn(bits, "Low", 0, high), fields, formats, after: bits.string("After") };
  });
  return { record: setter.name, prefix, size: intIn(def, "Size", 1, 2 ** 20), banks };
}

function readFeatureSource(def: Def): FeatureSource {
  const feature = def.def("Feature").string("Name");
  if (def.isA("FeatureInNote")) return { kind: "note", feature, key: def.string("Key"), value: def.int("Value") };
  if (!def.isA("FeatureInSymbol")) failAt(def, undefined, "use one of the prelude's subclasses of FeatureSource");
  const [bit, value] = [intIn(def, "Position", 0, 2 ** 30), intIn(def, "Value", 0, 1)];
  return { kind: "symbol", feature, suffix: def.string("Suffix"), bit, value };
}
