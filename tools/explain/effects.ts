// An instruction's effects, in words.

import type { Effects } from "../../runtime/codec/effects.ts";
import { hex } from "../../runtime/diagnostics/wording.ts";
import type { Register } from "../../runtime/operands/meaning.ts";
import type { ByteEffects, NameReference } from "../bytecode/instruction.ts";
import type { ExplainedEffects } from "./types.ts";

/** `registerNames` are the table's, in which a `#` stands for any number. */
export function explainEffects(effects: Effects | ByteEffects, registerNames: readonly string[]): ExplainedEffects {
  const spell = (register: Register | NameReference): string => {
    if ("name" in register) return register.name;
    const { file, index, count } = register;
    if (count > 1) return `${file}[${index}:${index + count - 1}]`;
    if (registerNames.includes(`${file}#`) || registerNames.includes(file + index)) return file + index;
    const hasParts = index > 0 || registerNames.some((name) => name.startsWith(`${file}_`));
    return hasParts ? `${file}[${index}]` : file;
  };
  const { reads, writes, loads, stores, branches, calls, returns, ends, isConditional, target } = effects;
  const flow = (verb: string, always: string): string => (isConditional ? `may ${verb}` : always);
  const targets = "targets" in effects ? effects.targets : target === undefined ? [] : [target];
  const place = (each: number | NameReference): string => (typeof each === "object" ? each.name : hex(each));
  const where = targets.map(place).join(" or ") || "a computed address";
  const actions = [
    loads && "loads",
    stores && "stores",
    branches && `${flow("branch", "branches")} to ${where}`,
    calls && `${flow("call", "calls")} ${where}`,
    returns && flow("return", "returns"),
    ends && flow("end the program", "ends the program"),
  ];
  return { reads: reads.map(spell), writes: writes.map(spell), actions: actions.filter((each) => each !== false) };
}

/** One line, or none if it has no effect. */
export function effectLines({ reads, writes, actions }: ExplainedEffects): string[] {
  const listed = (verb: string, names: readonly string[]): string[] =>
    names.length > 0 ? [`${verb} ${names.join(", ")}`] : [];
  const parts = [...listed("reads", reads), ...listed("writes", writes), ...actions];
  return parts.length > 0 ? [parts.join("; ")] : [];
}
