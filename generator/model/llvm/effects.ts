// An LLVM instruction's effects, from its operand lists, ties and flags.
import type { Def } from "../../../dsl/index.ts";
import { registerCalled } from "../../../runtime/operands/meaning.ts";
import { flag } from "../records/record-fields.ts";
import type { Accesses, EffectFlag, Effects } from "../types/effects.ts";
import type { Operand } from "../types/index.ts";
import type { OperandKinds } from "./operands.ts";
import { readEntries, readTies } from "./signature.ts";

export function readLlvmEffects(def: Def, operands: readonly Operand[], kinds: OperandKinds): Effects {
  const ties = readTies(def);
  const encoded = new Set(operands.map(({ name }) => name));
  const entries = readEntries(def);
  const accesses = (isOutput: boolean, implicit: string): Accesses => {
    const names = new Set<string>();
    // One that only C++ can name goes by its record.
    const listed = def.has(implicit) ? def.defs(implicit) : [];
    const registers = listed.map((each) => ({ name: each.string("AsmName") || each.name }));
    for (const entry of entries) {
      const members = entry.isOutput === isOutput ? kinds.registersOf(entry.def) : undefined;
      if (members === undefined) continue;
      // Of two tied operands, only one has a field.
      const name = encoded.has(entry.name) ? entry.name : ties.get(entry.name);
      if (name !== undefined && encoded.has(name)) names.add(name);
      else if (members.length === 1 && members[0].name !== "") registers.push(members[0]);
    }
    return { operands: [...names], registers: registers.map(({ name }) => registerCalled(name)) };
  };
  return { reads: accesses(false, "Uses"), writes: accesses(true, "Defs"), flags: readFlags(def), cases: [] };
}

function readFlags(def: Def): EffectFlag[] {
  // `mayLoad` and `mayStore` are unset where LLVM infers them from a pattern.
  const is = (field: string): boolean => def.has(field) && def.get(field) !== undefined && flag(def, field);
  const returns = is("isReturn");
  const branches = (is("isBranch") || is("isIndirectBranch")) && !returns;
  const flags: readonly (readonly [EffectFlag, boolean])[] = [
    ["loads", is("mayLoad")],
    ["stores", is("mayStore")],
    ["branches", branches],
    ["calls", is("isCall")],
    ["returns", returns],
    ["ends", is("isBarrier") && !branches && !returns && !is("isCall")],
    ["isConditional", (branches || returns) && !is("isBarrier")],
  ];
  return flags.flatMap(([name, isSet]) => (isSet ? [name] : []));
}
