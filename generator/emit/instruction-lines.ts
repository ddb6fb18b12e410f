// Each instruction has a line in a processor's table, in its effects and in its types. These are most of what is
// generated, and most processors repeat the lines of another, so a line is written again only if a name in it changes.
import { basename } from "node:path";
import { remember } from "../../runtime/memo.ts";
import type { RecordNames } from "../model/encodings/record-names.ts";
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
  /** The same object wherever the text is the same. */
  readonly signature: SignatureText;
  readonly effects: Reference;
  /** The last module whose processor has it. */
  listedIn: ChainModule | undefined = undefined;
  /** The `records` of the module that last named it. */
  namedFor: RecordNames | undefined = undefined;
  record = "";
  formName = "";
  effectsName = "";
  tableLine = "";
  effectsLine = "";
  typeLine = "";

  constructor(instruction: Instruction, forms: FormEmitter, signatures: Map<string, SignatureText>) {
    const { form } = instruction;
    this.instruction = instruction;
    this.form = form.row ? undefined : forms.form(form);
    this.format = form.layout.format;
    const signature = signatureOf(form);
    this.signature = remember(signatures, signature.key, () => signature);
    this.effects = forms.effects(instruction.effects);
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
  private readonly signatures = new Map<string, SignatureText>();

  constructor(forms: FormEmitter) {
    this.forms = forms;
  }

  view({ instructions, parts = [] }: Processor, module: ChainModule): LinesView {
    const create = (each: Instruction): InstructionLines => new InstructionLines(each, this.forms, this.signatures);
    const listed = instructions.concat(parts).map((each) => remember(this.known, each, create));
    for (const lines of listed) lines.listedIn = module;
    const defined: InstructionLines[] = [];
    for (const instruction of module.records.keys()) {
      const lines = this.known.get(instruction);
      if (lines?.listedIn === module) defined.push(lines);
    }
    nameDeclarations(defined, module);
    return {
      rowGroups: rowGroups(listed.slice(0, instructions.length)),
      effectsLines: defined.map((lines) => lines.effectsLine).join(""),
      typeGroups: typeGroups(listed),
    };
  }
}

/** Declarations are named in order of definition, so that an instruction added later renames none. */
function nameDeclarations(defined: readonly InstructionLines[], module: ChainModule): void {
  const unnamed = defined.filter(({ namedFor }) => namedFor !== module.records);
  for (const lines of unnamed) {
    lines.namedFor = module.records;
    lines.setRecord(module.records.get(lines.instruction) as string);
    if (lines.form) lines.setFormName(module.nameOf(lines.form, lines.record));
  }
  for (const lines of unnamed) lines.setEffectsName(module.nameOf(lines.effects, lines.record));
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
  const groups = new Map<SignatureText, InstructionLines[]>();
  for (const lines of listed) {
    const group = groups.get(lines.signature);
    if (group) group.push(lines);
    else groups.set(lines.signature, [lines]);
  }
  return Array.from(groups, ([{ operands, fields }, members]) => ({
    operands,
    fields,
    records: members.map((lines) => lines.typeLine).join(""),
  }));
}
