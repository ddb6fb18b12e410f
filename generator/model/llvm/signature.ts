// An LLVM instruction's operand lists and text, before they meet its fields.
import { Dag, Def } from "../../../dsl/index.ts";
import { memoize } from "../../../runtime/memo.ts";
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
  const entries: LlvmOperandEntry[] = [];
  appendEntries(entries, def.dag("OutOperandList"), true);
  appendEntries(entries, def.dag("InOperandList"), false);
  return entries;
}

function appendEntries(entries: LlvmOperandEntry[], { args, names }: Dag, isOutput: boolean): void {
  for (let index = 0; index < args.length; index++) {
    const argument = args[index];
    const def = argument instanceof Dag ? argument.operator : argument;
    const name = names[index];
    if (!(def instanceof Def) || name === undefined) continue;
    const whole = { name, def, isOutput };
    entries.push(whole);
    if (!(argument instanceof Dag)) continue;
    const parts = def.dag("MIOperandInfo").args;
    argument.names.forEach((partName, at) => {
      const part = parts[at];
      if (partName !== undefined && part instanceof Def) entries.push({ name: partName, def: part, isOutput, whole });
    });
  }
}

/** From each name to the one that `Constraints` says is the same operand. */
export function readTies(def: Def): ReadonlyMap<string, string> {
  return tiesIn(def.string("Constraints"));
}

const tiesIn = memoize((constraints: string) => {
  const ties = new Map<string, string>();
  for (const [, a, b] of constraints.matchAll(/\$([\w.]+)\s*=\s*\$([\w.]+)/g)) ties.set(a, b).set(b, a);
  return ties;
});

/** Equal for instructions that have the same operands. */
export function operandsKey(def: Def): string {
  const [outputs, inputs] = [def.dag("OutOperandList"), def.dag("InOperandList")];
  return `${listKey(outputs)}\n${listKey(inputs)}\n${def.string("Constraints")}\n${def.string("PostEncoderMethod")}`;
}

function listKey({ operator, args, names }: Dag): string {
  let key = operator instanceof Def ? `${operator.id}` : "";
  for (let at = 0; at < args.length; at++) {
    const argument = args[at];
    key += ` ${argument instanceof Dag ? `(${listKey(argument)})` : argument instanceof Def ? argument.id : ""}:${names[at] ?? ""}`;
  }
  return key;
}
