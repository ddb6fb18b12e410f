// Reads the register banks that selection allocates from.

import type { Def, Records } from "../../../dsl/index.ts";
import type { Register } from "../../../runtime/operands/meaning.ts";
import { registerOf } from "../operands/registers.ts";
import { assemblyName, assemblyText, failAt, flag, intIn } from "../records/record-fields.ts";
import type { NamedBank } from "./operands.ts";

export function readBankBits(def: Def): number {
  return intIn(def, "Bits", 1, 1 << 14);
}

export function readBank(def: Def): NamedBank {
  return {
    name: def.name,
    prefix: assemblyName(def, "Prefix"),
    bits: readBankBits(def),
    runSyntax: assemblyText(def, "RunSyntax"),
    perThread: flag(def, "PerThread"),
    isFlag: flag(def, "IsFlag"),
    holdsBooleans: flag(def, "HoldsBooleans"),
    types: def.defs("Types").map((type) => type.string("TypeName")),
    holdsOnlyTypes: flag(def, "HoldsOnlyTypes") || undefined,
    names: flag(def, "IsFlag") ? def.strings("Names") : [],
  };
}

/** The registers that state their file, by each of their names. */
export function readStatedRegisters(records: Records): Map<string, Register> {
  const stated = records.derivedFrom("Register").filter((def) => def.get("InFile") !== undefined);
  return new Map(stated.flatMap((def) => namesOf(def).map((name) => [name, registerOf(def)])));
}

/** A bank's prefix is how its registers are written. It is easily taken for the name of their file. */
export function refuseFileAsPrefix(bank: Def, records: Records): void {
  const prefix = bank.string("Prefix");
  const registers = records.derivedFrom("Register");
  const member = registers.find((def) => def.get("InFile") === prefix);
  const isNumbered = (name: string): boolean => name.startsWith(prefix) && /^\d+$/.test(name.slice(prefix.length));
  const isWritten =
    registers.flatMap(namesOf).some(isNumbered) ||
    records.derivedFrom("RegisterFile").some((def) => def.string("Prefix") === prefix);
  if (member === undefined || isWritten || flag(bank, "IsFlag")) return;
  failAt(bank, "Prefix", `no register is written as '${prefix}' and a number`, {
    message: `a bank's prefix is how its registers are written, and '${member.name}' is ${namesOf(member).join(" or ")}`,
  });
}

function namesOf(register: Def): string[] {
  return [register.string("AsmName"), ...register.strings("AltNames")];
}
