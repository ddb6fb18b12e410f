// The types of a byte code's instructions. A record or a choice that has a name gets a type of that name.
import { memoize, remember } from "../../runtime/memo.ts";
import { operandNames } from "../../runtime/text/template.ts";
import { type ByteKind, type ByteRecord, isWrapper, operandsOf, plainOperand } from "../model/types/bytecode.ts";
import type { Instruction } from "../model/types/index.ts";
import { type Data, identifier, literal, propertyKey } from "./code.ts";
import { meaningType } from "./signatures.ts";

export function byteSignaturesView(records: ReadonlyMap<Instruction, string>): Record<string, Data> {
  const aliases = new Map<string, string>();
  const typeOf = memoize((kind: ByteKind): string => {
    const type = contentsOf(kind);
    const name = `${identifier(kind.name)}Operand`;
    const isPlain = kind.type === "constant" || kind.type === "reference" || /^[\w.]+$/.test(type);
    if (kind.isAnonymous || isPlain || aliases.has(name)) return type;
    aliases.set(name, type);
    return name;
  });

  function contentsOf(kind: ByteKind): string {
    switch (kind.type) {
      case "field":
        return meaningType(plainOperand(kind.name, kind));
      case "constant":
        return [kind.numberType.width > 32 ? "bigint" : "number", ...(kind.fractions ? ["rt.Float"] : [])].join(" | ");
      case "reference":
        return "rt.bytecode.NameReference";
      case "list":
        return `ReadonlyArray<${typeOf(kind.item)}>`;
      case "choice":
        return [...new Set(kind.alternatives.map(typeOf))].join(" | ");
      case "record":
        if (kind.texts[0] === "") return "null";
        if (isWrapper(kind)) return typeOf([...operandsOf(kind).values()][0]);
        return `{ ${[`record: ${literal(kind.name)}`, ...propertiesOf(kind)].join(", ")} }`;
    }
  }

  function propertiesOf(record: ByteRecord): string[] {
    const kinds = operandsOf(record);
    return operandNames(record.texts[0]).map((name) => {
      const kind = kinds.get(name) as ByteKind;
      const isConditional = record.fields.some((each) => each.type === "operand" && each.name === name && each.flag);
      const mark = isConditional || mayBeLeftOut(kind) ? "?" : "";
      return `${propertyKey(name)}${mark}: ${typeOf(kind)}${isConditional ? " | null" : ""}`;
    });
  }

  const groups = new Map<string, { records: string; operands: string }>();
  for (const [{ form }, name] of records) {
    const properties = propertiesOf(form.stream as ByteRecord);
    const operands = properties.length === 0 ? "Record<string, never>" : `{ ${properties.join(", ")} }`;
    remember(groups, operands, () => ({ records: "", operands })).records += `\n      | ${literal(name)}`;
  }
  return { aliases: Array.from(aliases, ([name, type]) => ({ name, type })), groups: [...groups.values()] };
}

function mayBeLeftOut(kind: ByteKind): boolean {
  if (kind.type === "choice") return kind.alternatives.some(mayBeLeftOut);
  return kind.type === "field" ? kind.fallback !== undefined : kind.type === "record" && kind.texts[0] === "";
}
