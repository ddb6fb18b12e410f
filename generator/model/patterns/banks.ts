// Reads the register banks that selection allocates from.
import type { Def, Records } from "../../../dsl/index.ts";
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

/** A bank's prefix is both how its registers are written and the name of their file, so the two must agree. */
export function refuseTwoPrefixes(bank: Def, records: Records): void {
  const prefix = bank.string("Prefix");
  const registers = records.derivedFrom("Register");
  const isNumbered = (text: string): boolean => text.startsWith(prefix) && /^\d+$/.test(text.slice(prefix.length));
  const isWritten = (def: Def): boolean => [def.string("AsmName"), ...def.strings("AltNames")].some(isNumbered);
  const hasAny =
    registers.some(isWritten) || records.derivedFrom("RegisterFile").some((def) => def.string("Prefix") === prefix);
  for (const def of flag(bank, "IsFlag") ? [] : registers) {
    const file = def.get("InFile");
    if (typeof file !== "string") continue;
    const isInFile = file.toLowerCase() === prefix.toLowerCase();
    if (isInFile ? hasAny : !isWritten(def)) continue;
    const message = isInFile
      ? `no register is written as '${prefix}' and a number`
      : `the registers that are written as '${prefix}' and a number are in the file '${file}'`;
    failAt(
      bank,
      "Prefix",
      message,
      { message: `'${def.name}' gets its file`, span: def.spanOf("InFile") },
      { message: "a bank's prefix, its registers' InFile and the start of one of their names must be the same text" },
    );
  }
}
