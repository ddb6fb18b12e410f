// An LLVM instruction's effects, from its operand lists, ties and flags.

import type { Def } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { type Register, registerCalled } from "../../../runtime/operands/meaning.ts";
import { flag } from "../records/record-fields.ts";
import type { Accesses, EffectFlag, Effects } from "../types/effects.ts";
import type { Operand } from "../types/index.ts";
import type { OperandKinds } from "./operands.ts";
import { type LlvmOperandEntry, readEntries, readTies } from "./signature.ts";

/** Instructions with the same effects share one object. */
export function llvmEffectsReader(kinds: OperandKinds): (def: Def, operands: readonly Operand[]) => Effects {
  const known = new Map<string, Effects>();
  const registersCalled = (names: readonly string[]): Register[] => names.map((name) => registerCalled(name));
  return (def, operands) => {
    const entries = readEntries(def);
    const reads = readAccesses(def, entries, false, operands, kinds);
    const writes = readAccesses(def, entries, true, operands, kinds);
    const flags = readFlags(def);
    const key = [reads.operands, reads.registers, writes.operands, writes.registers, flags]
      .map((names) => names.join("\n"))
      .join("\0");
    return remember(known, key, () => ({
      reads: { operands: reads.operands, registers: registersCalled(reads.registers) },
      writes: { operands: writes.operands, registers: registersCalled(writes.registers) },
      flags,
      cases: [],
    }));
  };
}

/** The names of the operands and registers that are read, or of those that are written. */
function readAccesses(
  def: Def,
  entries: readonly LlvmOperandEntry[],
  isOutput: boolean,
  encoded: readonly Operand[],
  kinds: OperandKinds,
): Record<keyof Accesses, string[]> {
  const isEncoded = (wanted: string): boolean => encoded.some(({ name }) => name === wanted);
  const implicit = isOutput ? "Defs" : "Uses";
  const operands: string[] = [];
  // One that only C++ can name goes by its record.
  const registers = def.has(implicit) ? def.defs(implicit).map((each) => each.string("AsmName") || each.name) : [];
  for (const entry of entries) {
    const members = entry.isOutput === isOutput ? kinds.registersOf(entry.def) : undefined;
    if (members === undefined) continue;
    // Of two tied operands, only one has a field.
    const name = isEncoded(entry.name) ? entry.name : readTies(def).get(entry.name);
    if (name === undefined || !isEncoded(name)) {
      if (members.length === 1 && members[0].name !== "") registers.push(members[0].name);
    } else if (!operands.includes(name)) operands.push(name);
  }
  return { operands, registers };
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
