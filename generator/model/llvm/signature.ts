// An LLVM instruction's operand lists and text, before they meet its fields.
import { Dag, Def } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { assemblyText } from "../records/record-fields.ts";

export interface LlvmOperandEntry {
  readonly name: string;
  readonly def: Def;
  readonly isOutput: boolean;
  /** The operand that it is a part of, as `$base` is in `(Address $base, $offset):$address`. */
  readonly whole?: LlvmOperandEntry;
}

/** The text in its first variant, with single spaces. A backslash still stands before what it quotes. */
export function readText(def: Def): string {
  const written = def.string("AsmString");
  const variant = written.includes("{") ? written.replace(VARIANTS, firstVariant) : written;
  return assemblyText(def, "AsmString", variant.replace(/\s+/g, " ").trim()) || def.name;
}

const VARIANTS = /\\.|\$\$|\$\{[^}]*\}|\{((?:\\.|\$\{[^}]*\}|[^|}])*)(?:\\.|\$\{[^}]*\}|[^}])*\}?/gs;

function firstVariant(whole: string, first: string | undefined): string {
  return first ?? whole;
}

export function readEntries(def: Def): LlvmOperandEntry[] {
  return [...readList(def.dag("OutOperandList"), true), ...readList(def.dag("InOperandList"), false)];
}

function readList({ args, names }: Dag, isOutput: boolean): LlvmOperandEntry[] {
  return args.flatMap((argument, index) => {
    const def = argument instanceof Dag ? argument.operator : argument;
    const name = names[index];
    if (!(def instanceof Def) || name === undefined) return [];
    const whole = { name, def, isOutput };
    if (!(argument instanceof Dag)) return [whole];
    const parts = def.dag("MIOperandInfo").args;
    const named = argument.names.flatMap((partName, at) => {
      const part = parts[at];
      return partName !== undefined && part instanceof Def ? [{ name: partName, def: part, isOutput, whole }] : [];
    });
    return [whole, ...named];
  });
}

/** From each name to the one that `Constraints` says is the same operand. */
export function readTies(def: Def): Map<string, string> {
  const ties = new Map<string, string>();
  for (const [, a, b] of def.string("Constraints").matchAll(/\$([\w.]+)\s*=\s*\$([\w.]+)/g)) ties.set(a, b).set(b, a);
  return ties;
}

const listKeys = new WeakMap<Dag, string>();

/** Equal for instructions that have the same operands. */
export function operandsKey(def: Def): string {
  const [outputs, inputs] = [def.dag("OutOperandList"), def.dag("InOperandList")];
  return `${listKey(outputs)}\n${listKey(inputs)}\n${def.string("Constraints")}\n${def.string("PostEncoderMethod")}`;
}

function listKey(list: Dag): string {
  return remember(listKeys, list, () => {
    const kinds = list.args.map((argument) =>
      argument instanceof Dag ? `(${listKey(argument)})` : argument instanceof Def ? argument.name : "",
    );
    return `${list.operator instanceof Def ? list.operator.name : ""} ${kinds} ${list.names}`;
  });
}
