// Turns rows into instructions. Rows that differ only in text and constant bits share a shape.

import type { Def, Records } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Findings } from "../../findings.ts";
import { readEffects, statedEffects } from "../effects/effects.ts";
import { formOperands } from "../effects/operands.ts";
import type { OperandReader } from "../operands/operands.ts";
import { readRule } from "../operands/rules.ts";
import { bindOperands } from "../operands/syntax.ts";
import type { Availability, Processors, SharedResults } from "../records/features.ts";
import { hookModule } from "../records/hook-module.ts";
import { onlyOne } from "../records/identity.ts";
import { exportedName, failAt, flag, originOf } from "../records/record-fields.ts";
import type { BundleHook, Instruction, Layout, Piece, RowExtras, SharedRowForm, Traits } from "../types/index.ts";
import type { Mnemonics } from "./mnemonics.ts";
import { mnemonicOfRow, withMnemonic } from "./row-mnemonics.ts";
import {
  type Placeholder,
  readPattern,
  readPlaceholders,
  readRowAliases,
  readRowLayout,
  readRowSyntax,
} from "./row-syntax.ts";
import { readTraits } from "./traits.ts";

/** What makes a shape on any processor. */
interface RowSignature {
  readonly layout: Layout;
  readonly placeholders: readonly Placeholder[];
  readonly priority: number;
  readonly rules: readonly Def[];
}

interface ParsedRow {
  readonly def: Def;
  readonly use: "instructions" | "spellings" | "parts";
  readonly processors: Processors;
  readonly signature: RowSignature;
  readonly template: string;
  readonly mnemonic: string;
  readonly aliases: readonly string[];
  readonly opcode: number;
}

export class RowReader {
  private readonly findings: Findings;
  private readonly hook: Def | undefined;
  private readonly rows: readonly ParsedRow[];
  private readonly layouts = new Map<string, Layout>();
  private readonly signatures = new Map<string, RowSignature>();
  private readonly shapes: SharedResults<RowSignature, SharedRowForm | undefined> = new Map();
  private readonly traits: SharedResults<string, Traits> = new Map();
  private readonly instructions: SharedResults<ParsedRow, Instruction | undefined> = new Map();

  constructor(records: Records, bigEndian: boolean, availability: Availability, findings: Findings) {
    // A description that does not include rows.td may have classes of its own with these names.
    const defs = records.derivedFrom("Row").filter((def) => def.has("BitPattern"));
    const placeholders = readPlaceholders(defs.length > 0 ? records.derivedFrom("Placeholder") : []);
    this.hook = defs.length > 0 ? onlyOne(records, "Bundles") : undefined;
    this.findings = findings;
    const read = (def: Def): ParsedRow => this.readRow(def, placeholders, bigEndian, availability);
    const rows = findings.attemptEach(defs, read);
    const formats = [...new Set(rows.map(({ signature }) => signature.layout.format))];
    const rank = ({ signature }: ParsedRow): number => formats.indexOf(signature.layout.format);
    this.rows = rows.sort((a, b) => rank(a) - rank(b) || a.opcode - b.opcode);
  }

  /** What the rows come to on one processor. */
  read(operands: OperandReader, mnemonics: Mnemonics): RowExtras & { readonly instructions: Instruction[] } {
    const lists: Record<ParsedRow["use"], Instruction[]> = { instructions: [], spellings: [], parts: [] };
    for (const row of this.rows) {
      if (!operands.features.isAmong(row.processors)) continue;
      const instruction = operands.features.share(this.instructions, row, () =>
        this.findings.attempt(() => this.instruction(row, operands)),
      );
      if (instruction === undefined) continue;
      const mnemonic = mnemonics.current(row.mnemonic);
      const renamed = (template: string): string => withMnemonic(template, row.mnemonic, mnemonic);
      const current = mnemonic === row.mnemonic ? instruction : respelt(instruction, renamed(row.template), mnemonic);
      lists[row.use].push(current);
      for (const alias of row.aliases) lists.spellings.push(respelt(current, renamed(alias)));
    }
    const named = [...lists.instructions, ...lists.spellings];
    for (const [alias, mnemonic] of mnemonics.finish()) {
      for (const each of named) {
        const text = each.form.row?.mnemonic === mnemonic ? each.form.row.template : "";
        const other = withMnemonic(text, mnemonic, alias);
        if (other !== text) lists.spellings.push(respelt(each, other));
      }
    }
    return { ...lists, bundles: this.hook && this.bundleHook(this.hook, operands) };
  }

  private readRow(
    def: Def,
    known: ReadonlyMap<string, Placeholder>,
    bigEndian: boolean,
    where: Availability,
  ): ParsedRow {
    const syntax = readRowSyntax(def, known);
    const { template, placeholders } = syntax;
    const pattern = readPattern(def);
    const priority = def.int("Priority");
    const use = def.isA("Spelling") ? "spellings" : flag(def, "IsPart") ? "parts" : "instructions";
    const rules = def.defs("Rules");
    const aliases = readRowAliases(def, syntax, known);
    if (use === "parts" && aliases.length > 0) failAt(def, "AsmAliases", "a part of a bundle has only one syntax");
    const target = placeholders.find((each) => flag(each.def, "IsTarget"));
    if (target && !this.hook)
      failAt(target.def, "IsTarget", "only a bundle hook can make a number a target: use a Label");
    const fields = placeholders.map(({ entry, letter, width }) => entry.name + letter + width);
    const layoutKey = `${def.string("FormatName")} ${pattern.replaceAll("1", "0")} ${fields}`;
    const signature = remember(
      this.signatures,
      `${layoutKey} ${placeholders.map(({ def }) => def.id)} ${priority} ${rules.map(({ id }) => id)}`,
      () => {
        const layout = remember(this.layouts, layoutKey, () => readRowLayout(def, pattern, syntax, bigEndian));
        return { layout, placeholders, priority, rules };
      },
    );
    const opcode = Number.parseInt(pattern.replace(/[^1]/g, "0"), 2);
    const mnemonic = def.string("Mnemonic") || mnemonicOfRow(template);
    return { def, use, processors: where.of(def), signature, template, mnemonic, aliases, opcode };
  }

  private instruction(
    { def, signature, template, mnemonic, opcode }: ParsedRow,
    operands: OperandReader,
  ): Instruction | undefined {
    const shape = operands.features.share(this.shapes, signature, () =>
      this.findings.attempt(() => this.shape(def, signature, operands)),
    );
    if (shape === undefined) return undefined;
    const { roles: _, ...shared } = shape;
    const spells = def.isA("Spelling") ? originOf(def.def("Spells")) : undefined;
    const row = { shape, mnemonic, spells, template, traits: this.traitsOf(def, operands) };
    const form = { ...shared, pieces: piecesOfRow(template, shape), row };
    const origin = originOf(def);
    const placedBy = () => def.span;
    const traits = [def, ...signature.placeholders.map((each) => each.def)].flatMap((each) => each.defs("Traits"));
    const stated = statedEffects(def, ...traits.filter((trait) => operands.features.has(trait)));
    const inputs = signature.placeholders.filter((each) => flag(each.def, "IsInput")).map(({ entry }) => entry.name);
    const effects = readEffects(stated, formOperands(def, shape, inputs), operands);
    return { origin, encodingOrigin: origin, placedBy, mnemonic: "", originalMnemonic: "", opcode, form, effects };
  }

  private shape(
    def: Def,
    { layout, placeholders, priority, rules: stated }: RowSignature,
    reader: OperandReader,
  ): SharedRowForm {
    const entries = placeholders.map(({ entry }) => entry);
    const slots = entries.map((entry) => {
      const slot = reader.slot(entry);
      if (slot !== undefined && "kind" in slot && slot.optional === undefined) return slot;
      const { processor } = reader.features;
      return failAt(
        def,
        "AsmString",
        `${entry.name} must be an operand that ${processor} has, and not an optional one`,
      );
    });
    const text = entries.map(({ name }) => `\${${name}}`).join();
    const { operands: bound, constants } = bindOperands(
      { def, text, entries, format: def, fields: layout.fields },
      slots,
    );
    const operands = bound.map((operand, slot) =>
      flag(placeholders[slot].def, "IsTarget") ? { ...operand, isTarget: true } : operand,
    );
    const lookUp = (name: string) => operands.find((operand) => operand.name === name);
    const present = stated.filter((rule) => reader.features.has(rule)).map((rule) => readRule(rule, lookUp, reader));
    const rules = present.length > 0 ? present : undefined;
    const roles = placeholders.map((placeholder) => this.traitsOf(placeholder.def, reader));
    return { layout, fixed: { mask: [0], match: [0] }, constants, operands, aliases: [], priority, rules, roles };
  }

  private bundleHook(def: Def, operands: OperandReader): BundleHook {
    const parameters = this.traitsOf(def, operands);
    const effects = (mark: Def) =>
      readEffects(statedEffects(mark), { owner: mark, named: new Map(), inputs: [], outputs: [] }, operands);
    const marks = new Map(def.defs("Marks").map((mark) => [mark.string("Text"), effects(mark)]));
    return {
      module: hookModule(def),
      exported: exportedName(def),
      parameters,
      marks,
      bundleBits: def.int("BundleBits"),
    };
  }

  private traitsOf(owner: Def, operands: OperandReader): Traits {
    const defs = owner.defs("Traits");
    return operands.features.share(this.traits, defs.map(({ id }) => id).join(), () => readTraits(defs, operands));
  }
}

function piecesOfRow(template: string, { operands }: SharedRowForm): Piece[] {
  const parts = template.replace(/[[\]]/g, "").split(/\$(\w+)/);
  return parts.flatMap((text, index): Piece[] => {
    const operand = index % 2 === 1 ? operands.find(({ name }) => name === text) : undefined;
    if (operand) return [{ type: "operand", operand }];
    return text === "" ? [] : [{ type: "text", text }];
  });
}

/** The same bits with another text. */
function respelt(instruction: Instruction, template: string, mnemonic?: string): Instruction {
  const { form } = instruction;
  if (form.row === undefined) return instruction;
  const row = { ...form.row, template, mnemonic: mnemonic ?? form.row.mnemonic };
  return { ...instruction, form: { ...form, pieces: piecesOfRow(template, row.shape), row } };
}
