// Reads what a `ByteCode` is on one processor.
import type { Def, Records } from "../../../dsl/index.ts";
import { mnemonicOf } from "../../../runtime/bytecode/record.ts";
import type { Findings } from "../../findings.ts";
import type { Mnemonics } from "../encodings/mnemonics.ts";
import type { OperandReader } from "../operands/operands.ts";
import { failAt } from "../records/record-fields.ts";
import type { ByteCode, Fact } from "../types/bytecode.ts";
import type { Instruction } from "../types/index.ts";
import { opcodeOf } from "./fields.ts";
import { readByteInstruction } from "./instructions.ts";
import { KindReader, readHook, type SharedByteKinds } from "./kinds.ts";

/** A target that is not a byte code has neither. */
export function readByteCode(
  records: Records,
  operands: OperandReader,
  mnemonics: Mnemonics,
  shared: SharedByteKinds,
  findings: Findings,
): { byteCode?: ByteCode; instructions: Instruction[] } {
  const [target] = records.derivedFrom("ByteCode");
  const [stray] = (target ? ["Instruction", "Row"] : ["ByteInstruction", "LeftOut"]).flatMap((className) =>
    records.hasClass(className) ? records.derivedFrom(className).slice(0, 1) : [],
  );
  if (stray && target) failAt(stray, undefined, "the target is a ByteCode, so its instructions are ByteInstructions");
  if (stray) failAt(stray, undefined, "this is part of a byte code, so the target must be a ByteCode");
  if (target === undefined) return { instructions: [] };
  const kinds = new KindReader(operands, shared);
  const instructions: Instruction[] = [];
  const absent: ByteCode["absent"][number][] = [];
  for (const def of records.derivedFrom("ByteInstruction")) {
    findings.attempt(() => {
      const record = kinds.kind(def);
      const opcode = opcodeOf(def);
      if (record?.type === "record") instructions.push(readByteInstruction(def, record, mnemonics, operands));
      else absent.push([mnemonicOf(def.string("AsmString")), opcode]);
    });
  }
  for (const def of records.derivedFrom("LeftOut")) {
    for (const mnemonic of def.strings("Mnemonics")) absent.push([mnemonic, [def.int("Opcode")], def.string("Reason")]);
  }
  const facts: Record<string, Fact[]> = {};
  for (const def of records.derivedFrom("ContainerFact")) {
    facts[def.string("Table")] ??= [];
    if (operands.features.has(def)) facts[def.string("Table")].push(readFact(def));
  }
  const byteCode = {
    namePrefixes: readNamePrefixes(records),
    absent,
    facts,
    prefix: target.get("Prefix") === undefined ? undefined : kinds.kind(target.def("Prefix")),
    container: readHook(target, "Container"),
    magic: target.string("Magic"),
    parts: kinds.named(target, "Parts"),
  };
  return { byteCode, instructions };
}

function readNamePrefixes(records: Records): Map<string, string> {
  const prefixes = new Map<string, string>();
  for (const def of records.derivedFrom("NamePrefix")) {
    const [kind, prefix] = [def.string("Kind"), def.string("Prefix")];
    if (!/^[a-z_](\w*[a-z_])?$/i.test(prefix))
      failAt(def, "Prefix", "a prefix is a word that starts and ends with no digit");
    if (prefixes.has(kind)) failAt(def, undefined, `'${kind}' already has a prefix`);
    prefixes.set(kind, prefix);
  }
  return prefixes;
}

function readFact(def: Def): Fact {
  const isPlain = (value: unknown): value is string | number => typeof value === "string" || typeof value === "number";
  const entries = def.fieldNames
    .filter((field) => field !== "Table" && field !== "Predicates")
    .map((field) => {
      const value = def.get(field);
      if (!isPlain(value) && !(Array.isArray(value) && value.every(isPlain))) {
        failAt(def, field, `${field} must be a number, a string or a list of them`);
      }
      return [field[0].toLowerCase() + field.slice(1), value];
    });
  return Object.fromEntries(entries);
}
