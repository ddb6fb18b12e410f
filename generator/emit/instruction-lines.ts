// Each instruction has a line in a processor's table, in its effects and in its types. These are most of what is
// generated, and most processors repeat the lines of another, so a line is written again only if a name in it changes.
import { basename } from "node:path";
import { recordNames } from "../model/encodings/record-names.ts";
import type { Instruction, Processor } from "../model/types/index.ts";
import { type Data, hex, literal, propertyKey } from "./code.ts";
import type { Reference } from "./declarations.ts";
import type { FormEmitter } from "./forms.ts";
import type { ChainModule } from "./module-chain.ts";
import { type SignatureText, signatureOf } from "./signatures.ts";

/** All that the lines need of one instruction, in one place, and the lines as they were last written. */
class InstructionLines {
  readonly instruction: Instruction;
  /** A row that is written as syntax and bits has none. */
  readonly form: Reference | undefined;
  readonly format: string;
  readonly signature: SignatureText;
  effects: Reference | undefined = undefined;
  record = "";
  formName = "";
  effectsName = "";
  tableLine = "";
  effectsLine = "";
  typeLine = "";

  constructor(instruction: Instruction, forms: FormEmitter) {
    const { form } = instruction;
    this.instruction = instruction;
    this.form = form.row ? undefined : forms.form(form);
    this.format = form.layout.format;
    this.signature = signatureOf(form);
  }

  setRecord(record: string): void {
    if (record === this.record) return;
    this.record = record;
    this.formName = this.effectsName = "";
    this.typeLine = flat("\n      | ", literal(record));
  }

  setFormName(name: string): void {
    if (name === this.formName) return;
    const { mnemonic, opcode } = this.instruction;
    this.formName = name;
    this.tableLine = flat(`  [${literal(mnemonic)}, ${hex(opcode, 2)}, f.${name}, `, `${literal(this.record)}],\n`);
  }

  setEffectsName(name: string): void {
    if (name === this.effectsName) return;
    this.effectsName = name;
    this.effectsLine = flat(`  ${propertyKey(this.record)}`, `: f.${name},\n`);
  }
}

/** `+` would make a tree of strings, which each use walks again. */
const flat = (...parts: string[]): string => parts.join("");

export interface LinesView {
  /** The table's rows by format, in an order that makes a plain diff of two generations useful. */
  readonly rowGroups: Data;
  readonly effectsLines: string;
  /** Records whose operands and fields have the same types are listed together. */
  readonly typeGroups: Data;
}

export class LineEmitter {
  private readonly forms: FormEmitter;
  private readonly known = new Map<Instruction, InstructionLines>();

  constructor(forms: FormEmitter) {
    this.forms = forms;
  }

  view(processor: Processor, module: ChainModule): LinesView {
    const defined = this.named(processor, module);
    const { instructions, parts = [] } = processor;
    const listed = [...instructions, ...parts].map((each) => this.known.get(each) as InstructionLines);
    return {
      rowGroups: rowGroups(listed.slice(0, instructions.length)),
      effectsLines: defined.map((lines) => lines.effectsLine).join(""),
      typeGroups: typeGroups(listed),
    };
  }

  /** Declarations are named in order of definition, so that an instruction added later renames none. */
  private named(processor: Processor, module: ChainModule): InstructionLines[] {
    const { forms, known } = this;
    const defined: InstructionLines[] = [];
    recordNames(processor).forEach((record, instruction) => {
      let lines = known.get(instruction);
      if (lines === undefined) {
        lines = new InstructionLines(instruction, forms);
        known.set(instruction, lines);
      }
      lines.setRecord(record);
      if (lines.form) lines.setFormName(module.nameOf(lines.form, record));
      defined.push(lines);
    });
    for (const lines of defined) {
      lines.effects ??= forms.effects(lines.instruction.effects);
      lines.setEffectsName(module.nameOf(lines.effects, lines.record));
    }
    return defined;
  }
}

function rowGroups(listed: readonly InstructionLines[]): Data {
  const groups: InstructionLines[][] = [];
  let group: InstructionLines[] | undefined;
  for (const lines of listed) {
    if (lines.form === undefined) continue;
    if (group?.[0].format !== lines.format) {
      group = [];
      groups.push(group);
    }
    group.push(lines);
  }
  return groups.map((members) => ({
    format: members[0].format,
    file: basename(members[0].instruction.form.layout.origin.span.source.path),
    rows: members.map((lines) => lines.tableLine).join(""),
  }));
}

function typeGroups(listed: readonly InstructionLines[]): Data {
  const groups = new Map<string, InstructionLines[]>();
  for (const lines of listed) {
    const group = groups.get(lines.signature.key);
    if (group) group.push(lines);
    else groups.set(lines.signature.key, [lines]);
  }
  return Array.from(groups.values(), (members) => {
    const { operands, fields } = members[0].signature;
    return { operands, fields, records: members.map((lines) => lines.typeLine).join("") };
  });
}
