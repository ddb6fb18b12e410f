// A byte code's effects: those of any instruction, with variables beside registers and labels beside addresses.
import type { CountedOperand } from "../../runtime/bytecode/groups.ts";
import { ReferenceOperand } from "../../runtime/bytecode/leaves.ts";
import { RecordValue } from "../../runtime/bytecode/record-value.ts";
import type { ByteOperand, ByteValue, Named, NameScope } from "../../runtime/bytecode/types.ts";
import { applicable, effectsOf } from "../../runtime/codec/effects.ts";
import type { MeaningParts } from "../../runtime/operands/meaning.ts";
import type { ByteEffects, NameReference } from "./instruction.ts";
import { MeaningReader, referenceTo } from "./meanings.ts";
import { isList } from "./walk.ts";

interface Use {
  readonly reference: NameReference;
  readonly role: "variable" | "address" | "label";
}

export function byteEffectsOf(node: RecordValue, scope: NameScope, address: number): ByteEffects {
  const { record, values } = node;
  const definition = record.effects ?? {};
  const fields = Object.fromEntries(Array.from(record.slots, ([name, slot]) => [name, numberFor(values[slot])]));
  const operands = new MeaningReader(scope, address).operands(node) as MeaningParts;
  const common = effectsOf(definition, operands, () => fields);
  const parts = applicable(definition, fields);

  function usesIn(operand: ByteOperand, value: ByteValue, isAddress: boolean): Use[] {
    if (typeof value !== "object") return [];
    if (isList(value)) return value.flatMap((item) => usesIn((operand as CountedOperand).item, item, isAddress));
    if (value instanceof RecordValue) {
      const { written, isIndirect } = value.record;
      return written.flatMap(({ kind, slot }) => usesIn(kind, value.values[slot], isAddress || isIndirect));
    }
    const isVariable = operand instanceof ReferenceOperand && operand.isVariable;
    return [
      {
        reference: referenceTo(value as Named, scope),
        role: isVariable ? (isAddress ? "address" : "variable") : "label",
      },
    ];
  }

  const uses = (access: "reads" | "writes"): Use[] =>
    record.written
      .filter(({ name }) => parts.some((part) => part[access]?.includes(name)))
      .flatMap(({ kind, slot }) => usesIn(kind, values[slot], false));
  const [read, written] = [uses("reads"), uses("writes")];
  const labels = common.branches || common.calls ? withRole(read, "label") : [];
  const targets = common.target === undefined ? labels : [common.target];
  return {
    ...common,
    reads: [
      ...withRole([...read, ...written.filter(({ role }) => role === "address")], "variable", "address"),
      ...common.reads,
    ],
    writes: [...withRole(written, "variable"), ...common.writes],
    target: targets.length === 1 ? targets[0] : undefined,
    targets,
  };
}

/** Each once. */
function withRole(uses: readonly Use[], ...roles: Use["role"][]): NameReference[] {
  const references = uses.filter(({ role }) => roles.includes(role)).map(({ reference }) => reference);
  return [...new Map(references.map((each) => [`${each.index} ${each.kind}`, each])).values()];
}

/** In a condition, an operand that is not a number counts as 1 if it is there. */
function numberFor(value: ByteValue): number {
  if (typeof value !== "object") return Number(value) >>> 0;
  return Number(isList(value) ? value.length > 0 : !(value instanceof RecordValue && value.record.isBlank));
}
