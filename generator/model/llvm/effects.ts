// An LLVM instruction's effects, from its operand lists, ties and flags.

import type { Def } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { registerCalled } from "../../../runtime/operands/meaning.ts";
import { flag } from "../records/record-fields.ts";
import type { Accesses, EffectFlag, Effects } from "../types/effects.ts";
import type { Operand } from "../types/index.ts";
import type { OperandKinds } from "./operands.ts";
import { readEntries, readTies } from "./signature.ts";
import type { LlvmSyntax } from "./syntax.ts";

type AccessedNames = Record<keyof Accesses, string[]>;

/** What follows from the operand lists, and so is the same for all instructions of a form. */
interface OperandAccesses {
  readonly reads: AccessedNames;
  readonly writes: AccessedNames;
  readonly key: string;
}

/** Instructions with the same effects share one object. */
export function llvmEffectsReader(kinds: OperandKinds): (def: Def, form: LlvmSyntax) => Effects {
  const byForm = new Map<LlvmSyntax, OperandAccesses>();
  const byKey = new Map<string, Effects>();
  return (def, form) => {
    const { reads, writes, key } = remember(byForm, form, () => readOperandAccesses(def, form.operands, kinds));
    const [uses, defs, flags] = [implicitRegisters(def, "Uses"), implicitRegisters(def, "Defs"), readFlags(def)];
    return remember(byKey, `${key}\0${uses.join("\n")}\0${defs.join("\n")}\0${flags}`, () => ({
      reads: withRegisters(reads, uses),
      writes: withRegisters(writes, defs),
      flags,
      cases: [],
    }));
  };
}

/** One that only C++ can name goes by its record. */
function implicitRegisters(def: Def, field: string): string[] {
  return def.has(field) ? def.defs(field).map((each) => each.string("AsmName") || each.name) : [];
}

function withRegisters({ operands, registers }: AccessedNames, implicit: readonly string[]): Accesses {
  return { operands, registers: [...implicit, ...registers].map((name) => registerCalled(name)) };
}

function readOperandAccesses(def: Def, encoded: readonly Operand[], kinds: OperandKinds): OperandAccesses {
  const isEncoded = (wanted: string): boolean => encoded.some(({ name }) => name === wanted);
  const reads: AccessedNames = { operands: [], registers: [] };
  const writes: AccessedNames = { operands: [], registers: [] };
  for (const entry of readEntries(def)) {
    const members = kinds.registersOf(entry.def);
    if (members === undefined) continue;
    const { operands, registers } = entry.isOutput ? writes : reads;
    // Of two tied operands, only one has a field.
    const name = isEncoded(entry.name) ? entry.name : readTies(def).get(entry.name);
    if (name === undefined || !isEncoded(name)) {
      if (members.length === 1 && members[0].name !== "") registers.push(members[0].name);
    } else if (!operands.includes(name)) operands.push(name);
  }
  return { reads, writes, key: JSON.stringify([reads, writes]) };
}

function readFlags(def: Def): EffectFlag[] {
  // `mayLoad` and `mayStore` are unset where LLVM infers them from a pattern.
  const is = (field: string): boolean => def.has(field) && def.get(field) !== undefined && flag(def, field);
  const returns = is("isReturn");
  const branches = (is("isBranch") || is("isIndirectBranch")) && !returns;
  const flags: EffectFlag[] = [];
  if (is("mayLoad")) flags.push("loads");
  if (is("mayStore")) flags.push("stores");
  if (branches) flags.push("branches");
  if (is("isCall")) flags.push("calls");
  if (returns) flags.push("returns");
  if (is("isBarrier") && !branches && !returns && !is("isCall")) flags.push("ends");
  if ((branches || returns) && !is("isBarrier")) flags.push("isConditional");
  return flags;
}
