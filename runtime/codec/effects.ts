// What an instruction reads and writes, and what it does to memory and to the flow of control.
import { hasParts, isRegister, type OperandMeaning, type Register } from "../operands/meaning.ts";
import type { Signature } from "./instruction.ts";

export interface Effects {
  /** Those of its operands, then the implicit ones. A result that keeps part of its old value is read too. */
  readonly reads: readonly Register[];
  readonly writes: readonly Register[];
  readonly loads: boolean;
  readonly stores: boolean;
  readonly branches: boolean;
  readonly calls: boolean;
  readonly returns: boolean;
  /** Whether it ends the program or thread. */
  readonly ends: boolean;
  /** Whether its branch, call, return or end may not happen. */
  readonly isConditional: boolean;
  /** Whether the next instruction may run after it. A call is taken to come back. */
  readonly fallsThrough: boolean;
  /** The address that it branches to or calls, unless that is known only when it runs. */
  readonly target: number | undefined;
}

export type EffectFlag = "loads" | "stores" | "branches" | "calls" | "returns" | "ends" | "isConditional";

type FieldValues = { readonly [name: string]: number };

/** What generated code says about a record. A string is an operand's name. */
export interface EffectsDefinition {
  readonly reads?: readonly (string | Register)[];
  readonly writes?: readonly (string | Register)[];
  readonly flags?: readonly EffectFlag[];
  /** More effects, which depend on the values of fields. */
  readonly cases?: readonly (EffectsDefinition & { holds(fields: FieldValues): boolean })[];
}

export type EffectsByRecord = { readonly [record: string]: EffectsDefinition };

/** `fieldsOf` is called only if some effect depends on the fields. */
export function effectsOf(
  definition: EffectsDefinition,
  operands: Signature["operands"],
  fieldsOf: () => FieldValues,
): Effects {
  const parts = definition.cases ? applicable(definition, fieldsOf()) : [definition];
  const reads: Register[] = [];
  const writes: Register[] = [];
  let flags: readonly EffectFlag[] = [];
  for (const part of parts) {
    for (const each of part.reads ?? []) collectRegisters(typeof each === "string" ? operands[each] : each, reads);
    for (const each of part.writes ?? []) collectRegisters(typeof each === "string" ? operands[each] : each, writes);
    if (part.flags) flags = flags.concat(part.flags);
  }
  const branches = flags.includes("branches");
  const calls = flags.includes("calls");
  const returns = flags.includes("returns");
  const ends = flags.includes("ends");
  const isConditional = flags.includes("isConditional") && (branches || calls || returns || ends);
  return {
    reads,
    writes,
    loads: flags.includes("loads"),
    stores: flags.includes("stores"),
    branches,
    calls,
    returns,
    ends,
    isConditional,
    fallsThrough: isConditional || !(branches || returns || ends),
    target: branches || calls ? targetIn(operands) : undefined,
  };
}

export function applicable(definition: EffectsDefinition, fields: FieldValues): EffectsDefinition[] {
  const { cases = [] } = definition;
  return [definition, ...cases.flatMap((each) => (each.holds(fields) ? applicable(each, fields) : []))];
}

/** Adds each once, without the marks that an operand puts around it. */
function collectRegisters(meaning: OperandMeaning | undefined, found: Register[]): void {
  if (isRegister(meaning)) {
    const { file, index, count } = meaning;
    if (!found.some((other) => other.file === file && other.index === index && other.count === count))
      found.push({ file, index, count });
  } else if (hasParts(meaning)) for (const part of Object.values(meaning)) collectRegisters(part, found);
}

function targetIn(meaning: OperandMeaning): number | undefined {
  if (!hasParts(meaning)) return undefined;
  for (const part of Object.values(meaning)) {
    const target = hasParts(part) && typeof part.target === "number" ? part.target : targetIn(part);
    if (target !== undefined) return target;
  }
  return undefined;
}
