// Declares a byte code's records and operands, a line each.
import { remember } from "../../runtime/memo.ts";
import type { ByteCode, ByteField, ByteKind, ByteRecord } from "../model/types/bytecode.ts";
import type { Conventions } from "../model/types/index.ts";
import { Code, type Data, hex } from "./code.ts";
import type { Declarations, Reference } from "./declarations.ts";
import type { ChainModule } from "./module-chain.ts";
import { nameOf, OperandEmitter, renderInstance } from "./operands.ts";

export class ByteCodeEmitter {
  private readonly declarations: Declarations;
  private readonly hookPath: (module: string) => string;
  private readonly operands: OperandEmitter;
  private readonly kinds = new Map<ByteKind, Reference>();

  constructor(declarations: Declarations, hookPath: (module: string) => string) {
    this.declarations = declarations;
    this.hookPath = hookPath;
    this.operands = new OperandEmitter(declarations, hookPath);
  }

  view(code: ByteCode, { comments, ignoreCase, bigEndian }: Conventions, module: ChainModule): Record<string, Data> {
    const name = (kind: ByteKind): string => module.nameOf(this.kind(kind));
    const { container, prefix, absent, magic } = code;
    return {
      lexicon: { comments, ignoreCase },
      bigEndian,
      absent,
      magic,
      prefix: prefix && name(prefix),
      container: container && { ...container, module: this.hookPath(container.module) },
      instructions: code.instructions.map(({ record, opcode }) => ({
        name: name(record),
        opcode: hex(opcode[0], 2),
        text: record.texts[0],
      })),
      parts: Array.from(code.parts, ([key, kind]) => ({ key, name: name(kind) })),
      facts: Object.entries(code.facts).map(([key, rows]) => ({ key, rows })),
    };
  }

  private kind(kind: ByteKind): Reference {
    const declare = (): Reference =>
      this.declarations.declare(kind.type === "field" ? `${kind.name}Field` : kind.name, renderInstance, () => {
        const [className, ...args] = this.construction(kind);
        return { className: `bytecode.${className}`, args };
      });
    return this.declarations.use(remember(this.kinds, kind, declare));
  }

  private construction(kind: ByteKind): [className: string, ...args: Data[]] {
    switch (kind.type) {
      case "field": {
        const { operand, width, fallback, name } = kind;
        const reference = this.operands.operand({ name, kind: operand, isOutput: false, implied: 0 });
        const description = operand.description || `a value of ${name || nameOf(operand)}`;
        return ["ByteField", reference, width, description, ...(fallback === undefined ? [] : [fallback])];
      }
      case "constant": {
        const { width, exponentBits, fractionBits, integerWidth } = kind.numberType;
        return ["ByteConstant", width, exponentBits, fractionBits, integerWidth, kind.fractions];
      }
      case "reference": {
        const { punctuation, quoted, only } = kind;
        const options = { punctuation, quoted, only: only.length > 0 ? only : undefined };
        return ["Reference", kind.kind, kind.width, options];
      }
      case "choice":
        return ["Choice", kind.alternatives.map((each) => this.kind(each))];
      case "list":
        return ["Counted", this.kind(kind.item), kind.width, kind.separator, kind.min, kind.max];
      case "record":
        return [
          "Shape",
          kind.name,
          kind.texts[0],
          kind.fields.map((field) => this.field(field)),
          ...this.options(kind),
        ];
    }
  }

  private field(field: ByteField): Data {
    if (field.type === "fixed") return [field.width === 8 ? new Code(hex(field.value, 2)) : field.value, field.width];
    if (field.type === "first") return ["first", field.name, field.width];
    const kind = this.kind(field.kind);
    return field.flag ? ["when", field.flag, field.name, kind] : { [field.name]: kind };
  }

  private options({ texts: [, ...aliases], textOperands, check, isInstruction }: ByteRecord): Data[] {
    const options = {
      isInstruction: isInstruction || undefined,
      aliases: aliases.length > 0 ? aliases : undefined,
      textOperands:
        textOperands.size > 0
          ? Object.fromEntries(Array.from(textOperands, ([name, kind]) => [name, this.kind(kind)]))
          : undefined,
      check: check && this.declarations.use(this.operands.hook(check.exported, check, "bytecode.RecordCheck<never>")),
    };
    return Object.values(options).some(Boolean) ? [options] : [];
  }
}
