import { Dag, Def, type Value } from "../../../dsl/index.ts";
import { type Register as RegisterMeaning, registerCalled } from "../../../runtime/operands/meaning.ts";
import type { FeatureSet } from "../records/features.ts";
import { assemblyName, failAt, fieldValue, intIn, intOr } from "../records/record-fields.ts";
import type { NamedValue, Register, RegisterFile } from "../types/index.ts";

const LARGEST_FILE = 1 << 16;

export function readRegister(def: Def): Register {
  return {
    name: assemblyName(def, "AsmName"),
    altNames: def.strings("AltNames").map((name) => assemblyName(def, "AltNames", name)),
    encoding: fieldValue(def, "HWEncoding"),
  };
}

/** The names that these `Name` records give on a processor: each one's own, then those that are only read. */
export function readNames(defs: readonly Def[], features: FeatureSet, runLength = 1): NamedValue[] {
  const present = defs.filter((def) => features.has(def));
  const registers = present.map(readRegister);
  return [
    ...registers.map(({ name, encoding }, index): NamedValue => {
      const isStated = ["InFile", "RegisterCount"].some((field) => present[index].get(field) !== undefined);
      return isStated ? [name, encoding, registerOf(present[index], runLength)] : [name, encoding];
    }),
    ...registers.flatMap(({ altNames, encoding }) => altNames.map((name): NamedValue => [name, encoding])),
  ];
}

/** The run of registers that a `Name` record stands for. */
export function registerOf(def: Def, runLength = 1): RegisterMeaning {
  const count = intOr(def, "RegisterCount", runLength);
  if (def.get("InFile") === undefined) return registerCalled(def.string("AsmName"), count);
  return { file: assemblyName(def, "InFile"), index: intIn(def, "IndexInFile", 0, LARGEST_FILE), count };
}

export function readRegisterFile(def: Def): RegisterFile {
  return {
    prefix: assemblyName(def, "Prefix"),
    count: intIn(def, "Count", 1, LARGEST_FILE),
    encoding: intIn(def, "HWEncoding", 0, 2 ** 30),
  };
}

/** The registers and files of a class, on any processor. */
export function classMembers(registerClass: Def, enclosing: readonly Def[] = []): Def[] {
  if (enclosing.includes(registerClass)) failAt(registerClass, "MemberList", `'${registerClass.name}' contains itself`);
  const expand = (member: Value): Def[] => {
    if (Array.isArray(member)) return member.flatMap(expand);
    if (member instanceof Def && member.isA("RegisterClass"))
      return classMembers(member, [...enclosing, registerClass]);
    if (member instanceof Def && (member.isA("Register") || member.isA("RegisterFile"))) return [member];
    if (member instanceof Dag && member.operator instanceof Def) {
      const [first = [], ...rest] = member.args.map(expand);
      if (member.operator.name === "add") return [...new Set([first, ...rest].flat())];
      if (member.operator.name === "sub") return first.filter((def) => !rest.some((others) => others.includes(def)));
    }
    return failAt(
      registerClass,
      "MemberList",
      "members are registers, files, classes and lists, joined by add and sub",
    );
  };
  return expand(registerClass.dag("MemberList"));
}
