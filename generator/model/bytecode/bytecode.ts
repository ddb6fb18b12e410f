// Reads what a `ByteCode` is on one processor.
import { Def, type Records } from "../../../dsl/index.ts";
import { bytecode } from "../../../tools/index.ts";
import type { Findings } from "../../findings.ts";
import { readByteEffects } from "../effects/operands.ts";
import { readNumberType } from "../operands/numbers.ts";
import type { OperandReader } from "../operands/operands.ts";
import type { SharedResults } from "../records/features.ts";
import { assemblyText, exportedName, failAt, fieldValue, flag, intIn } from "../records/record-fields.ts";
import type { ByteCode, ByteHook, ByteInstruction, ByteKind, ByteRecord, Fact } from "../types/bytecode.ts";
import { valuesOf } from "../types/values.ts";
import { checkText, oddBits, opcodeOf, readFields } from "./fields.ts";

export type SharedByteKinds = SharedResults<Def, ByteKind | undefined>;

/** Undefined if the target is not a byte code. */
export function readByteCode(
  records: Records,
  operands: OperandReader,
  shared: SharedByteKinds,
  findings: Findings,
): ByteCode | undefined {
  const [target] = records.derivedFrom("ByteCode");
  if (target === undefined) return undefined;
  const kinds = new KindReader(operands, shared);
  const instructions: ByteInstruction[] = [];
  const absent: ByteCode["absent"][number][] = [];
  for (const def of records.derivedFrom("ByteInstruction")) {
    findings.attempt(() => {
      const record = kinds.kind(def);
      const opcode = opcodeOf(def);
      if (record?.type !== "record") return absent.push([bytecode.mnemonicOf(def.string("AsmString")), opcode]);
      if (oddBits(record) !== 0) failAt(def, "Inst", "an instruction must always be a whole number of bytes");
      const effects = readByteEffects(def, record, operands);
      return instructions.push({ record, opcode, family: def.string("Family"), effects });
    });
  }
  for (const def of records.derivedFrom("LeftOut")) {
    for (const mnemonic of def.strings("Mnemonics")) absent.push([mnemonic, [def.int("Opcode")], def.string("Reason")]);
  }
  const facts: Record<string, Fact[]> = {};
  for (const def of records.derivedFrom("ContainerFact")) {
    facts[def.string("Table")] ??= [];
    if (operands.features.has(def)) facts[def.string("Table")].push(readFact(def));
  }
  return {
    instructions,
    absent,
    facts,
    prefix: target.get("Prefix") === undefined ? undefined : kinds.kind(target.def("Prefix")),
    container: readHook(target, "Container"),
    magic: target.string("Magic"),
    parts: kinds.named(target, "Parts"),
  };
}

function readHook(owner: Def, field: string): ByteHook | undefined {
  if (owner.get(field) === undefined) return undefined;
  const def = owner.def(field);
  const exported = exportedName(def);
  return { module: def.string("Module"), exported };
}

function readFact(def: Def): Fact {
  const isPlain = (value: unknown): value is string | number => typeof value === "string" || typeof value === "number";
  const entries = def.fieldNames
    .filter((field) => field !== "Table" && field !== "Predicates")
    .map((field) => {
      const value = def.get(field);
      if (!isPlain(value) && !(Array.isArray(value) && value.every(isPlain))) {
        failAt(def, field, `${field} must be a number, a string or a list of them`);
      }
      return [field[0].toLowerCase() + field.slice(1), value];
    });
  return Object.fromEntries(entries);
}

class KindReader {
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
        return this.operands.features.has(def) ? this.read(def) : undefined;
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
    const inBytes = fields.flatMap((field) => (field.type === "operand" ? [[field.name, field.kind] as const] : []));
    checkText(def, texts, new Map(inBytes), textOperands, check !== undefined);
    return { type: "record", name, isInstruction: def.isA("ByteInstruction"), texts, fields, textOperands, check };
  }
}
