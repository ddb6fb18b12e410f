// From the values of a byte code's operands to what their text means.
import { ChoiceOperand, CountedOperand } from "../../runtime/bytecode/groups.ts";
import { FieldOperand } from "../../runtime/bytecode/leaves.ts";
import { RecordValue } from "../../runtime/bytecode/record-value.ts";
import type { ByteOperand, ByteValue, Named, NameScope } from "../../runtime/bytecode/types.ts";
import { Context, meaningOf } from "../../runtime/operands/operand.ts";
import type { ByteMeaning, ByteMeanings, NameReference } from "./instruction.ts";
import { isList } from "./walk.ts";

export function referenceTo(named: Named, scope: NameScope): NameReference {
  return { kind: named.kind, name: named.name, index: scope.indexOf(named) };
}

export const pathOf = (outer: string, name: string | number): string => (outer === "" ? `${name}` : `${outer}.${name}`);

/** Reads one instruction. */
export class MeaningReader {
  readonly fields: Record<string, number> = {};
  private readonly scope: NameScope;
  private readonly context = new Context();

  constructor(scope: NameScope, address: number) {
    this.scope = scope;
    this.context.address = address;
  }

  operands({ record, values }: RecordValue, path = ""): ByteMeanings {
    return Object.fromEntries(
      record.written.map(({ name, slot, kind, flag }) => [
        name,
        values[flag] === 0 ? null : this.meaning(kind, values[slot], pathOf(path, name)),
      ]),
    );
  }

  private meaning(operand: ByteOperand, value: ByteValue, path: string): ByteMeaning {
    if (value instanceof RecordValue) {
      const { record, values } = value;
      if (operand instanceof ChoiceOperand) this.fields[path] = operand.alternatives.indexOf(record);
      if (record.isBlank) return null;
      const [only] = record.written;
      if (record.isWrapper) return this.meaning(only.kind, values[only.slot], pathOf(path, only.name));
      return { record: record.name, ...this.operands(value, path) };
    }
    if (isList(value) && operand instanceof CountedOperand) {
      return value.map((item, index) => this.meaning(operand.item, item, pathOf(path, index)));
    }
    if (typeof value === "object") return referenceTo(value as Named, this.scope);
    if (!(operand instanceof FieldOperand)) return value;
    this.fields[path] = Number(value) >>> 0;
    return meaningOf(operand.whole, Number(value), this.context) ?? null;
  }
}
