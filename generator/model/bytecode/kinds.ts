// Reads a byte code's operands: fields, references, records, choices and lists.

import { Def } from "../../../dsl/index.ts";
import { templateParts } from "../../../runtime/text/template.ts";
import { readNumberType } from "../operands/numbers.ts";
import type { OperandReader } from "../operands/operands.ts";
import { readRule } from "../operands/rules.ts";
import type { SharedResults } from "../records/features.ts";
import { hookModule } from "../records/hook-module.ts";
import { assemblyText, exportedName, failAt, fieldValue, flag, intIn } from "../records/record-fields.ts";
import { type ByteField, type ByteHook, type ByteKind, type ByteRecord, numberOperands } from "../types/bytecode.ts";
import type { Operand } from "../types/index.ts";
import { valuesOf } from "../types/values.ts";
import { checkText, readFields } from "./fields.ts";

export type SharedByteKinds = SharedResults<Def, ByteKind | undefined>;

export function readHook(owner: Def, field: string): ByteHook | undefined {
  if (owner.get(field) === undefined) return undefined;
  const def = owner.def(field);
  const exported = exportedName(def);
  return { module: hookModule(def), exported };
}

export class KindReader {
  private readonly operands: OperandReader;
  private readonly shared: SharedByteKinds;
  private readonly open = new Set<Def>();

  constructor(operands: OperandReader, shared: SharedByteKinds) {
    this.operands = operands;
    this.shared = shared;
  }

  kind(def: Def): ByteKind | undefined {
    return this.operands.features.share(this.shared, def, () => {
      if (this.open.has(def)) failAt(def, undefined, `'${def.name}' contains itself`);
      this.open.add(def);
      try {
        const kind = this.operands.features.has(def) ? this.read(def) : undefined;
        return kind && { ...kind, isAnonymous: def.anonymous };
      } finally {
        this.open.delete(def);
      }
    });
  }

  /** The operands of a dag such as `(ins Kind:$name)`. */
  named(owner: Def, field: string): Map<string, ByteKind> {
    const { args, names } = owner.dag(field);
    const entries = args.map((value, index) => {
      const kind = value instanceof Def ? this.kind(value) : undefined;
      const name = names[index];
      return kind && name ? ([name, kind] as const) : failAt(owner, field, `${field} is a list of Kind:$name`);
    });
    return new Map(entries);
  }

  private read(def: Def): ByteKind | undefined {
    const name = def.anonymous ? (def.classes.findLast((each) => each !== "Sized") ?? "") : def.name;
    if (def.isA("ByteRecord")) return this.record(def, name);
    if (def.isA("ByteChoice")) {
      const alternatives = def.defs("Alternatives").flatMap((each) => {
        const kind = this.kind(each);
        if (kind === undefined || kind.type === "record") return kind ?? [];
        return kind.type === "choice"
          ? kind.alternatives
          : failAt(def, "Alternatives", "a choice is made of records and choices");
      });
      return alternatives.length === 0 ? undefined : { type: "choice", name, alternatives };
    }
    if (def.isA("ByteConstant")) {
      return { type: "constant", name, numberType: readNumberType(def.def("Type")), fractions: flag(def, "Fractions") };
    }
    if (!def.isA("ByteOperand")) return this.field(def, name);
    const width = intIn(def, "Width", 1, 32);
    if (def.isA("Reference")) {
      const punctuation = def.string("Punctuation");
      return {
        type: "reference",
        name,
        width,
        punctuation,
        kind: def.string("Kind"),
        quoted: flag(def, "Quoted"),
        isVariable: flag(def, "IsVariable"),
        only: def.strings("Only"),
      };
    }
    const item = this.kind(def.def("Item"));
    const [min, max] = ["Min", "Max"].map((bound) => intIn(def, bound, 0, 2 ** width - 1));
    return item && { type: "list", name, item, width, separator: assemblyText(def, "Separator"), min, max };
  }

  private field(def: Def, name: string): ByteKind | undefined {
    const isOptional = def.isA("Optional");
    const operand = this.operands.kind(isOptional ? def.def("Inner") : def);
    if (operand === undefined) return undefined;
    const ownWidth = operand.type === "immediate" ? operand.width : undefined;
    const width = def.has("FieldWidth") ? intIn(def, "FieldWidth", 1, 32) : ownWidth;
    if (width === undefined) return failAt(def, undefined, `'${def.name}' is in a byte code, and needs Sized<width>`);
    const fallback = isOptional ? fieldValue(def, "Default") : undefined;
    const values = valuesOf({ kind: operand, optional: { default: fallback ?? 0, alwaysPrinted: false } });
    if (width < 32 && values.some(({ mask, match }) => (match | ~mask) >>> width !== 0)) {
      failAt(def, "FieldWidth", `'${def.name}' has values that do not fit in ${width} bits`);
    }
    return {
      type: "field",
      name,
      operand: def.string("Description") ? { ...operand, description: def.string("Description") } : operand,
      width,
      fallback,
    };
  }

  private record(def: Def, name: string): ByteRecord | undefined {
    const fields = readFields(def, (operand) => this.kind(operand));
    if (fields === undefined) return undefined;
    const texts = [
      assemblyText(def, "AsmString"),
      ...def.strings("AsmAliases").map((text) => assemblyText(def, "AsmAliases", text)),
    ];
    const textOperands = this.named(def, "TextOperands");
    const check = readHook(def, "Check");
    if (
      texts.some((text) => templateParts(text).some((part) => part.name === "record")) &&
      !def.isA("ByteInstruction")
    ) {
      failAt(def, "AsmString", "an operand here cannot be called $record, which says what record a value is");
    }
    const inBytes = fields.flatMap((field) => (field.type === "operand" ? [[field.name, field.kind] as const] : []));
    checkText(def, texts, new Map(inBytes), textOperands, check !== undefined);
    const { features } = this.operands;
    const numbers = numberOperands(fields);
    const lookUp = (operand: string): Operand | undefined => {
      const found = numbers.find((each) => each.name === operand);
      if (found || !(textOperands.has(operand) || inBytes.some(([other]) => other === operand))) return found;
      return failAt(
        def,
        "Rules",
        `a rule names $${operand}, which is not one number: put the rule on the record that holds one`,
      );
    };
    const present = def.defs("Rules").filter((rule) => features.has(rule));
    const rules = present.map((rule) => readRule(rule, lookUp, this.operands));
    const ownName = def.anonymous ? descriptiveName(name, texts[0], fields) : name;
    return {
      type: "record",
      name: ownName,
      texts,
      fields,
      textOperands,
      check,
      rules,
      isIndirect: flag(def, "IsIndirect"),
    };
  }
}

/** A record with no name is called for its class and for what sets it apart: its words, or else its operands. */
function descriptiveName(className: string, text: string, fields: readonly ByteField[]): string {
  const operands = fields.flatMap((field) => (field.type === "operand" ? field : []));
  if (text === "") return `Absent${fields.reduce((sum, field) => sum + (field.type === "fixed" ? field.width : 0), 0)}`;
  const words = templateParts(text).flatMap((part) => (part.name === undefined && part.text.match(/\w+/g)) || []);
  const [{ kind } = { kind: undefined }] = operands;
  const only = operands.length === 1 && kind ? (kind.type === "reference" ? kind.kind : kind.name).match(/\w+/g) : null;
  return [className, ...(words.length > 0 ? words : (only ?? operands.map(({ name }) => name)))].join("_");
}
