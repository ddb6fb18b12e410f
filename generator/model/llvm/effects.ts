// An LLVM instruction's effects, from its operand lists, ties and flags.

import type { Def } from "../../../dsl/index.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import { registerCalled } from "../../../runtime/operands/meaning.ts";
import { flag } from "../records/record-fields.ts";
import type { Accesses, EffectFlag, Effects } from "../types/effects.ts";
import type { OperandKinds } from "./operands.ts";
import type { LlvmSyntax } from "./syntax.ts";

/** Instructions with the same effects share one object. */
export function llvmEffectsReader(kinds: OperandKinds): (def: Def, form: LlvmSyntax) => Effects {
  const byKey = new Map<string, Effects>();
  const keyOf = memoize((form: LlvmSyntax) => accessedIn(form, kinds).map(accessKey).join());
  return (def, form) => {
    const [uses, defs, flags] = [implicitRegisters(def, "Uses"), implicitRegisters(def, "Defs"), readFlags(def)];
    return remember(byKey, `${keyOf(form)}\0${uses.join("\n")}\0${defs.join("\n")}\0${flags}`, () => {
      const accessed = accessedIn(form, kinds);
      return { reads: accesses(accessed, false, uses), writes: accesses(accessed, true, defs), flags, cases: [] };
    });
  };
}

/** An operand that holds a register, or else the one register that an operand with no field can be. */
interface Accessed {
  readonly name: string;
  readonly isOperand: boolean;
  readonly isOutput: boolean;
}

const accessKey = ({ name, isOperand, isOutput }: Accessed): string => `${+isOperand}${+isOutput}${name} `;

function accessedIn({ entries, ties, operands }: LlvmSyntax, kinds: OperandKinds): Accessed[] {
  const encoded = (wanted?: string): string | undefined => operands.find(({ name }) => name === wanted)?.name;
  const accessed: Accessed[] = [];
  for (const { name, def, isOutput } of entries) {
    const members = kinds.registersOf(def);
    if (members === undefined) continue;
    // Of two tied operands, only one has a field.
    const operand = encoded(name) ?? encoded(ties.get(name));
    if (operand !== undefined) accessed.push({ name: operand, isOperand: true, isOutput });
    else if (members.length === 1 && members[0].name !== "")
      accessed.push({ name: members[0].name, isOperand: false, isOutput });
  }
  return accessed;
}

function accesses(accessed: readonly Accessed[], isOutput: boolean, implicit: readonly string[]): Accesses {
  const names = (isOperand: boolean): string[] =>
    accessed.filter((each) => each.isOutput === isOutput && each.isOperand === isOperand).map(({ name }) => name);
  const registers = [...implicit, ...names(false)].map((name) => registerCalled(name));
  return { operands: [...new Set(names(true))], registers };
}

/** One that only C++ can name goes by its record. */
function implicitRegisters(def: Def, field: string): string[] {
  return def.has(field) ? def.defs(field).map((each) => each.string("AsmName") || each.name) : [];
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
