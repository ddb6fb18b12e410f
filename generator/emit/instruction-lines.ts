// Each instruction has a line in a processor's table, in its effects and in its types. These are most of what is
// generated, and most processors repeat the lines of another, so a line is written again only if a name in it changes.
import { basename } from "node:path";
import { memoizeWeakly, remember } from "../../runtime/memo.ts";
import type { RecordNames } from "../model/encodings/record-names.ts";
import type { Instruction, Layout, Processor } from "../model/types/index.ts";
import { commentText, type Data, hex, literal, propertyKey } from "./code.ts";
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
  /** The comment that it stands under if it is the first of its format. */
  readonly heading: string;
  /** The same object wherever the text is the same. */
  readonly signature: SignatureText;
  readonly effects: Reference;
  /** The `records` of the module that last named it. */
  namedFor: RecordNames | undefined = undefined;
  /** Its place among those, which are in order of definition. */
  rank = 0;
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
    this.heading = headingOf(form.layout);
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

const headingOf = memoizeWeakly(({ format, origin }: Layout) =>
  flat("  // ", commentText(`${format}, from ${basename(origin.span.source.path)}`), "\n"),
);

export interface LinesView {
  /** The table's rows by format, in an order that makes a plain diff of two generations useful. */
  readonly rows: string;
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
    const { records } = module;
    const listed = instructions.concat(parts).map((each) => this.known.get(each) ?? this.add(each));
    const unnamed = listed.filter(({ namedFor }) => namedFor !== records);
    const ranks = ranksIn(records);
    for (const lines of unnamed) lines.rank = ranks.get(lines.instruction) as number;
    nameDeclarations(byRank(unnamed, ranks.size), module);
    return {
      rows: tableRows(listed.slice(0, instructions.length)),
      effectsLines: byRank(listed, ranks.size).reduce((text, lines) => text + lines.effectsLine, ""),
      typeGroups: typeGroups(listed),
    };
  }

  private add(instruction: Instruction): InstructionLines {
    const lines = new InstructionLines(instruction, this.forms, this.signatures);
    this.known.set(instruction, lines);
    return lines;
  }
}

const ranksIn = memoizeWeakly((records: RecordNames) => new Map(Array.from(records.keys(), (each, at) => [each, at])));

function byRank(all: readonly InstructionLines[], count: number): InstructionLines[] {
  const sorted = new Array<InstructionLines | undefined>(count).fill(undefined);
  for (let at = 0; at < all.length; at++) sorted[all[at].rank] = all[at];
  return sorted.filter((lines) => lines !== undefined);
}

/** Declarations are named in order of definition, so that an instruction added later renames none. */
function nameDeclarations(unnamed: readonly InstructionLines[], module: ChainModule): void {
  for (const lines of unnamed) {
    lines.namedFor = module.records;
    lines.setRecord(module.records.get(lines.instruction) as string);
    if (lines.form) lines.setFormName(module.nameOf(lines.form, lines.record));
  }
  for (const lines of unnamed) lines.setEffectsName(module.nameOf(lines.effects, lines.record));
}

function tableRows(listed: readonly InstructionLines[]): string {
  let text = "";
  let format: string | undefined;
  for (let at = 0; at < listed.length; at++) {
    const lines = listed[at];
    if (lines.form === undefined) continue;
    if (lines.format !== format) text += lines.heading;
    format = lines.format;
    text += lines.tableLine;
  }
  return text;
}

function typeGroups(listed: readonly InstructionLines[]): Data {
  const groups = new Map<SignatureText, { operands: string; fields: string; records: string }>();
  for (let at = 0; at < listed.length; at++) {
    const { signature, typeLine } = listed[at];
    const group = groups.get(signature);
    if (group) group.records += typeLine;
    else groups.set(signature, { operands: signature.operands, fields: signature.fields, records: typeLine });
  }
  return [...groups.values()];
}
