// A byte code's record as a table's compound: its text, its operands' types, and where its fields are.
import { memoize } from "../../../runtime/memo.ts";
import { templateParts } from "../../../runtime/text/template.ts";
import { type ByteKind, type ByteRecord, operandsOf } from "../../model/types/bytecode.ts";
import type { OperandKind } from "../../model/types/index.ts";
import type { TableBuilder } from "./builder.ts";
import type { TableChoice, TableField, TableOperand, TableRecord } from "./types.ts";

/** Returns a function that describes a record, and adds its operands' types to the table. */
export function recordDescriber(
  { operandTypes }: TableBuilder,
  plainTypeOf: (kind: OperandKind) => string,
): (record: ByteRecord) => TableRecord {
  const typeOf = memoize((kind: ByteKind): string =>
    kind.type === "field" ? plainTypeOf(kind.operand) : operandTypes.add(kind.name, { choices: choicesOf(kind) }),
  );

  function choicesOf(kind: Exclude<ByteKind, { type: "field" }>): TableChoice[] {
    switch (kind.type) {
      case "choice":
        return kind.alternatives.flatMap(choicesOf);
      case "record":
        return [{ kind: "record", name: kind.name, ...describe(kind) }];
      case "constant":
        return [{ kind: "opaque", name: `${kind.numberType.width}-bit ${kind.fractions ? "number" : "integer"}` }];
      case "reference":
        return [{ kind: "opaque", name: [kind.kind, ...kind.only].join(" ") }];
      case "list": {
        const { item, width, min, max, separator } = kind;
        const count = { kind: "number", width, signed: false, scale: 1, bias: 0, min, max } as const;
        const operands = [
          { name: "count", type: operandTypes.add("count", { choices: [count] }) },
          operandOf("item", item),
        ];
        const fields = [fieldAt("count", 0, width), fieldAt("item", width, shortest(item))];
        const syntax = `\${item}${separator.replaceAll("$", "$$$$")}…`;
        return [{ kind: "record", name: "list", syntax, operands, fields, constants: [] }];
      }
    }
  }

  function operandOf(name: string, kind: ByteKind): TableOperand {
    const fallback = kind.type === "field" ? kind.fallback : undefined;
    return { name, type: typeOf(kind), default: fallback === undefined ? undefined : fallback >>> 0 };
  }

  function describe(record: ByteRecord): TableRecord {
    const fields: TableField[] = [];
    const constants: string[] = [];
    const setApart = new Map<string, TableField>();
    let at = 0;
    for (const field of record.fields) {
      if (field.type === "fixed") constants.push(`${at + field.width - 1}-${at}=${field.value}`);
      if (field.type === "first") setApart.set(field.name, fieldAt(field.name, at, field.width));
      if (field.type !== "operand") {
        at += field.width;
        continue;
      }
      const first = setApart.get(field.name)?.slices ?? [];
      const from = first[0]?.[2] ?? 0;
      const width = shortest(field.kind) - from;
      fields.push({ name: field.name, slices: width > 0 ? [...first, [from, at, width]] : first });
      if (field.flag) constants.push(`${field.name} only with ${field.flag}`);
      else at += width;
    }
    const syntax = templateParts(record.texts[0])
      .map(({ name, text }) => (name === undefined ? text.replaceAll("$", "$$$$") : `\${${name}}`))
      .join("");
    return {
      syntax,
      operands: Array.from(operandsOf(record), ([name, kind]) => operandOf(name, kind)),
      fields,
      constants,
    };
  }

  return describe;
}

function fieldAt(name: string, at: number, width: number): TableField {
  return { name, slices: width > 0 ? [[0, at, width]] : [] };
}

/** In bits. */
function shortest(kind: ByteKind): number {
  if (kind.type === "constant") return kind.numberType.width;
  if (kind.type === "choice") return Math.min(...kind.alternatives.map(shortest));
  if (kind.type === "list") return kind.width + kind.min * shortest(kind.item);
  if (kind.type !== "record") return kind.width;
  let total = 0;
  for (const field of kind.fields) {
    if (field.type === "fixed") total += field.width;
    else if (field.type === "operand" && !field.flag) total += shortest(field.kind);
  }
  return total;
}
