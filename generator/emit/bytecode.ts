// Declares a byte code's records and operands, a line each.
import { mnemonicOf } from "../../runtime/bytecode/record.ts";
import { remember } from "../../runtime/memo.ts";
import {
  type ByteCode,
  type ByteField,
  type ByteKind,
  type ByteRecord,
  isWrapper,
  operandsOf,
  plainOperand,
  withMnemonic,
} from "../model/types/bytecode.ts";
import type { Conventions, Instruction, Processor } from "../model/types/index.ts";
import { Code, type Data, hex } from "./code.ts";
import type { Declarations, Reference } from "./declarations.ts";
import type { FormEmitter } from "./forms.ts";
import type { ChainModule } from "./module-chain.ts";
import { nameOf, OperandEmitter, renderInstance } from "./operands.ts";
import { declareRules } from "./rules.ts";

type Construction = [className: string, ...args: Data[]];

export class ByteCodeEmitter {
  private readonly declarations: Declarations;
  private readonly hookPath: (module: string) => string;
  private readonly effects: FormEmitter["effects"];
  private readonly operands: OperandEmitter;
  private readonly kinds = new Map<ByteKind, Reference>();

  constructor({ declarations, hookPath, effects }: FormEmitter) {
    this.declarations = declarations;
    this.hookPath = hookPath;
    this.effects = effects;
    this.operands = new OperandEmitter(declarations, hookPath);
  }

  view(processor: Processor, code: ByteCode, conventions: Conventions, module: ChainModule): Record<string, Data> {
    const { comments, ignoreCase, bigEndian } = conventions;
    const name = (kind: ByteKind): string => module.nameOf(this.kind(kind));
    const { container, prefix, absent, magic } = code;
    const { records } = module;
    const inOrder = processor.instructions.toSorted((a, b) => b.form.priority - a.form.priority);
    return {
      lexicon: { comments, ignoreCase },
      bigEndian,
      absent,
      magic,
      namePrefixes: [...code.namePrefixes],
      prefix: prefix && name(prefix),
      container: container && { ...container, module: this.hookPath(container.module) },
      instructions: inOrder.map((instruction) => ({
        name: module.nameOf(
          this.instruction(instruction, records.get(instruction) as string, processor.aliases),
          records.get(instruction),
        ),
        opcode: hex(instruction.opcode, 2 * instruction.form.layout.size),
        mnemonic: instruction.mnemonic,
      })),
      parts: Array.from(code.parts, ([key, kind]) => ({ key, name: name(kind) })),
      facts: Object.entries(code.facts).map(([key, rows]) => ({ key, rows })),
    };
  }

  /** Each other name for its mnemonic adds spellings. */
  private instruction(
    { form, mnemonic, effects }: Instruction,
    name: string,
    aliases: Processor["aliases"],
  ): Reference {
    const record = form.stream as ByteRecord;
    const own = record.texts.filter((text) => mnemonicOf(text) === mnemonic);
    const others = [...aliases].flatMap(([from, to]) =>
      to === mnemonic ? own.map((text) => withMnemonic(text, from)) : [],
    );
    return this.declare(name, () =>
      this.record(
        { ...record, name, texts: [...record.texts, ...others] },
        { format: form.layout.format, effects: this.declarations.use(this.effects(effects)) },
      ),
    );
  }

  private kind(kind: ByteKind): Reference {
    return this.declarations.use(
      remember(this.kinds, kind, () => this.declare(hintOf(kind), () => this.construction(kind))),
    );
  }

  private declare(hint: string, construct: () => Construction): Reference {
    return this.declarations.declare(hint, renderInstance, () => {
      const [className, ...args] = construct();
      return { className: `bytecode.${className}`, args };
    });
  }

  private construction(kind: ByteKind): Construction {
    switch (kind.type) {
      case "field": {
        const { operand, width, name } = kind;
        const reference = this.operands.operand(plainOperand(name, kind));
        const description = operand.description || `a value of ${name || nameOf(operand)}`;
        return ["FieldOperand", reference, width, description];
      }
      case "constant": {
        const { width, exponentBits, fractionBits, integerWidth } = kind.numberType;
        return ["ConstantOperand", width, exponentBits, fractionBits, integerWidth, kind.fractions];
      }
      case "reference": {
        const { punctuation, quoted, isVariable, only } = kind;
        const options = {
          punctuation: punctuation || undefined,
          quoted: quoted || undefined,
          isVariable: isVariable || undefined,
          only: only.length > 0 ? only : undefined,
        };
        return ["ReferenceOperand", kind.kind, kind.width, options];
      }
      case "choice":
        return ["ChoiceOperand", kind.alternatives.map((each) => this.kind(each))];
      case "list":
        return ["CountedOperand", this.kind(kind.item), kind.width, kind.separator, kind.min, kind.max];
      case "record":
        return this.record(kind);
    }
  }

  private record(record: ByteRecord, ofInstruction?: Record<string, Data>): Construction {
    const fields = record.fields.map((field) => this.field(field));
    return ["RecordOperand", record.name, record.texts[0], fields, ...this.options(record, ofInstruction)];
  }

  private field(field: ByteField): Data {
    if (field.type === "fixed") return [field.width === 8 ? new Code(hex(field.value, 2)) : field.value, field.width];
    if (field.type === "first") return ["first", field.name, field.width];
    const kind = this.kind(field.kind);
    return field.flag ? ["when", field.flag, field.name, kind] : { [field.name]: kind };
  }

  private options(record: ByteRecord, ofInstruction?: Record<string, Data>): Data[] {
    const {
      texts: [, ...aliases],
      textOperands,
      check,
      rules,
    } = record;
    const slots = [...operandsOf(record).keys()];
    const options = {
      ...ofInstruction,
      isWrapper: (!ofInstruction && isWrapper(record)) || undefined,
      isIndirect: record.isIndirect || undefined,
      rules:
        rules.length > 0
          ? declareRules(rules, slots, (kind) => this.operands.tally(kind), this.declarations)
          : undefined,
      aliases: aliases.length > 0 ? aliases : undefined,
      textOperands:
        textOperands.size > 0
          ? Object.fromEntries(Array.from(textOperands, ([name, kind]) => [name, this.kind(kind)]))
          : undefined,
      check: check && this.declarations.use(this.operands.hook(check.exported, check, "bytecode.RecordCheck<never>")),
    };
    return Object.values(options).some((value) => value !== undefined) ? [options] : [];
  }
}

/** What generated code calls an operand. One that has no name of its own is called for what it holds. */
function hintOf(kind: ByteKind): string {
  if (kind.type === "field") return `${kind.isAnonymous ? `${nameOf(kind.operand)}_in${kind.width}` : kind.name}Field`;
  if (!kind.isAnonymous || kind.type === "record") return kind.name;
  if (kind.type === "reference") return `${kind.name}_${kind.only[0] ?? kind.kind}_in${kind.width}`;
  if (kind.type === "list") return `${hintOf(kind.item)}_upTo${kind.max}`;
  if (kind.type === "choice") return kind.alternatives.map(hintOf).join("_or_");
  return `${kind.fractions ? "Float" : "Integer"}${kind.numberType.width}`;
}
