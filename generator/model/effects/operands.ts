// Which operands an instruction reads and writes, for each way to write one.
import type { Def } from "../../../dsl/index.ts";
import { memoizeWeakly } from "../../../runtime/memo.ts";
import type { OperandReader } from "../operands/operands.ts";
import type { ByteKind, ByteRecord } from "../types/bytecode.ts";
import type { ConditionOperand, Effects } from "../types/effects.ts";
import type { Form, Operand, OperandKind } from "../types/index.ts";
import { type EffectOperands, readEffects, statedEffects } from "./effects.ts";

/** `alsoRead` are outputs that are inputs too. */
export function formOperands(
  owner: Def,
  { operands, constants }: Pick<Form, "operands" | "constants">,
  alsoRead: readonly string[] = [],
): EffectOperands {
  const registers = operands.filter(({ kind }) => holdsRegisters(kind));
  const names = (keep: (operand: Operand) => boolean): string[] => registers.filter(keep).map(({ name }) => name);
  return {
    owner,
    named: new Map<string, ConditionOperand | number>([
      ...constants,
      ...operands.map(({ name, implied }) => [name, { name, implied }] as const),
    ]),
    inputs: names(({ name, isOutput }) => !isOutput || alsoRead.includes(name)),
    outputs: names(({ isOutput }) => isOutput),
  };
}

/** Equal for forms of which `formOperands` says the same. */
export function effectOperandsKey({ operands, constants }: Form): string {
  let key = "";
  for (const { name, kind, implied, isOutput } of operands)
    key += ` ${name}${holdsRegisters(kind) ? (isOutput ? ">" : "<") : ":"}${implied}`;
  constants.forEach((value, name) => {
    key += ` ${name}=${value}`;
  });
  return key;
}

/** A byte code's instruction reads every operand that it does not write. */
export function readByteEffects(owner: Def, record: ByteRecord, reader: OperandReader): Effects {
  const fields = record.fields.flatMap((field) => (field.type === "operand" ? [field] : []));
  const named = new Map(fields.map(({ name }) => [name, { name, implied: 0 }]));
  const stated = readEffects(statedEffects(owner), { owner, named, inputs: [], outputs: [] }, reader);
  const inputs = fields.filter(({ name, kind }) => holdsVariables(kind) && !stated.writes.operands.includes(name));
  const operands = [...new Set([...inputs.map(({ name }) => name), ...stated.reads.operands])];
  return { ...stated, reads: { ...stated.reads, operands } };
}

/** Only a hook knows what it holds. */
const holdsRegisters = memoizeWeakly((kind: OperandKind): boolean => {
  if (kind.type === "names") return kind.runLength !== undefined;
  if (kind.type === "oneOf") return kind.alternatives.some(holdsRegisters);
  if (kind.type === "compound") return kind.operands.some((operand) => holdsRegisters(operand.kind));
  return kind.type === "registerRun" || kind.type === "hook";
});

/** Registers, or the names that stand for them in a byte code. */
const holdsVariables = memoizeWeakly((kind: ByteKind): boolean => {
  if (kind.type === "field") return holdsRegisters(kind.operand);
  if (kind.type === "list") return holdsVariables(kind.item);
  if (kind.type === "choice") return kind.alternatives.some(holdsVariables);
  if (kind.type === "record")
    return kind.fields.some((field) => field.type === "operand" && holdsVariables(field.kind));
  return kind.type === "reference";
});
