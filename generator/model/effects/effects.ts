// Reads the effects that a description states, and joins them with what an instruction's operand lists say.
import { Def } from "../../../dsl/index.ts";
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import type { Register } from "../../../runtime/operands/meaning.ts";
import type { OperandReader } from "../operands/operands.ts";
import { registerOf } from "../operands/registers.ts";
import { readCondition } from "../operands/rules.ts";
import { assemblyName, failAt, intIn } from "../records/record-fields.ts";
import type { Accesses, ConditionOperand, EffectCase, EffectFlag, Effects } from "../types/effects.ts";

/** An instruction's operands, however it is written. */
export interface EffectOperands {
  /** The record that errors are reported at. */
  readonly owner: Def;
  /** Each operand, and the value of each field that has none. */
  readonly named: ReadonlyMap<string, ConditionOperand | number>;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

const FIELDS = ["FormatEffects", "Effects", "MoreEffects"];
const FLAGS: ReadonlyMap<string, EffectFlag> = new Map([
  ["ReadsMemory", "loads"],
  ["WritesMemory", "stores"],
  ["Jumps", "branches"],
  ["Calls", "calls"],
  ["Returns", "returns"],
  ["Halts", "ends"],
  ["Conditionally", "isConditional"],
]);

/** The `Effect` records that these records list. */
export function statedEffects(...owners: readonly Def[]): Def[] {
  const stated: Def[] = [];
  for (const owner of owners) for (const field of FIELDS) if (owner.has(field)) stated.push(...owner.defs(field));
  return stated;
}

export function readEffects(stated: readonly Def[], operands: EffectOperands, reader: OperandReader): Effects {
  const present = new Set<Def>();
  const cases: EffectCase[] = [];
  const visit = (def: Def): void => {
    if (present.has(def) || !reader.features.has(def)) return;
    present.add(def);
    if (def.isA("OnlyIf")) cases.push(readCase(def, operands, reader));
    else if (def.isA("EffectSet")) def.defs("Members").forEach(visit);
    else if (!def.isA("Reads") && !def.isA("Writes") && !FLAGS.has(def.libraryName ?? ""))
      failAt(def, undefined, `'${def.name}' is not an effect that tdgen knows: make it an EffectSet of those`);
  };
  stated.forEach(visit);
  const all = [...present];
  const accesses = (className: string, listed: readonly string[]): Accesses =>
    readAccesses(
      all.filter((def) => def.isA(className)),
      listed,
      operands,
      reader,
    );
  return {
    reads: accesses("Reads", operands.inputs),
    writes: accesses("Writes", operands.outputs),
    flags: [...FLAGS].flatMap(([name, flag]) => (all.some((def) => def.libraryName === name) ? [flag] : [])),
    cases,
  };
}

function readCase(def: Def, operands: EffectOperands, reader: OperandReader): EffectCase {
  return {
    condition: readCondition(def, (name) => lookUp(name, def, operands), reader),
    effects: readEffects(def.defs("Members"), { ...operands, inputs: [], outputs: [] }, reader),
  };
}

function readAccesses(
  defs: readonly Def[],
  listed: readonly string[],
  operands: EffectOperands,
  { features }: OperandReader,
): Accesses {
  const names = new Set(listed);
  const registers = new Set<Def>();
  for (const def of defs) {
    const { args, names: argumentNames } = def.dag("Accessed");
    for (const [index, argument] of args.entries()) {
      const name = argumentNames[index];
      if (name !== undefined && argument === undefined) {
        if (typeof lookUp(name, def, operands) !== "number") names.add(name);
        continue;
      }
      for (const register of Array.isArray(argument) ? argument : [argument]) {
        if (
          name !== undefined ||
          !(register instanceof Def) ||
          !(register.isA("Register") || register.isA("StateRegister"))
        )
          return failAt(
            def,
            "Accessed",
            "what is read or written is a register, a list of them, or an operand's $name",
          );
        if (features.has(register)) registers.add(register);
      }
    }
  }
  return { operands: [...names], registers: [...registers].map(implicitRegister) };
}

function implicitRegister(def: Def): Register {
  if (def.isA("Register")) return registerOf(def);
  return { file: assemblyName(def, "File"), index: 0, count: intIn(def, "Count", 1, 2 ** 16) };
}

function lookUp(name: string, effect: Def, { owner, named }: EffectOperands): ConditionOperand | number {
  const found = named.get(name);
  if (found !== undefined) return found;
  const message = `'${owner.name}' has no operand $${name}, which an effect names${didYouMean(name, [...named.keys()])}`;
  return failAt(owner, undefined, message, { message: "the effect is", span: effect.span });
}
