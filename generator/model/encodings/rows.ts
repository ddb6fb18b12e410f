// Turns rows into instructions. Rows that differ only in text and constant bits share a shape.

import type { Def, Records } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Findings } from "../../findings.ts";
import { readEffects, statedEffects } from "../effects/effects.ts";
import { formOperands } from "../effects/operands.ts";
import type { OperandReader } from "../operands/operands.ts";
import { bindOperands } from "../operands/syntax.ts";
import type { Availability, Processors, SharedResults } from "../records/features.ts";
import { hookModule } from "../records/hook-module.ts";
import { exportedName, failAt, flag, originOf } from "../records/record-fields.ts";
import type { BundleHook, Instruction, Layout, Piece, RowExtras, RowShape, Traits } from "../types/index.ts";
import { type Placeholder, readPattern, readPlaceholders, readRowLayout, readRowSyntax } from "./row-syntax.ts";
import { readTraits } from "./traits.ts";

/** What makes a shape on any processor. */
interface Outline {
  readonly layout: Layout;
  readonly placeholders: readonly Placeholder[];
  readonly priority: number;
}

interface Row {
  readonly def: Def;
  readonly use: "instructions" | "spellings" | "parts";
  readonly processors: Processors;
  readonly outline: Outline;
  readonly template: string;
  readonly opcode: number;
}

export class RowReader {
  private readonly findings: Findings;
  private readonly hook: Def | undefined;
  private readonly rows: readonly Row[];
  private readonly layouts = new Map<string, Layout>();
  private readonly outlines = new Map<string, Outline>();
  private readonly shapes: SharedResults<Outline, RowShape | undefined> = new Map();
  private readonly traits: SharedResults<string, Traits> = new Map();
  private readonly instructions: SharedResults<Row, Instruction | undefined> = new Map();

  constructor(records: Records, bigEndian: boolean, availability: Availability, findings: Findings) {
    // A description that does not include rows.td may have classes of its own with these names.
    const defs = records.derivedFrom("Row").filter((def) => def.has("BitPattern"));
    const placeholders = readPlaceholders(defs.length > 0 ? records.derivedFrom("Placeholder") : []);
    const [hook, second] = defs.length > 0 ? records.derivedFrom("Bundles") : [];
    if (second)
      failAt(second, undefined, "a description has one Bundles", { message: "the first is", span: hook.span });
    this.hook = hook;
    this.findings = findings;
    const read = (def: Def): Row => this.readRow(def, placeholders, bigEndian, availability);
    const rows = findings.attemptEach(defs, read);
    const formats = [...new Set(rows.map(({ outline }) => outline.layout.format))];
    const rank = ({ outline }: Row): number => formats.indexOf(outline.layout.format);
    this.rows = rows.sort((a, b) => rank(a) - rank(b) || a.opcode - b.opcode);
  }

  /** What the rows come to on one processor. */
  read(operands: OperandReader): RowExtras & { readonly instructions: Instruction[] } {
    const lists: Record<Row["use"], Instruction[]> = { instructions: [], spellings: [], parts: [] };
    for (const row of this.rows) {
      if (!operands.features.isAmong(row.processors)) continue;
      const instruction = operands.features.share(this.instructions, row, () =>
        this.findings.attempt(() => this.instruction(row, operands)),
      );
      if (instruction) lists[row.use].push(instruction);
    }
    return { ...lists, bundles: this.hook && this.bundleHook(this.hook, operands) };
  }

  private readRow(def: Def, known: ReadonlyMap<string, Placeholder>, bigEndian: boolean, where: Availability): Row {
    const syntax = readRowSyntax(def, known);
    const { template, placeholders } = syntax;
    const pattern = readPattern(def);
    const priority = def.int("Priority");
    const use = def.isA("Spelling") ? "spellings" : flag(def, "IsPart") ? "parts" : "instructions";
    const fields = placeholders.map(({ entry, letter, width }) => entry.name + letter + width);
    const layoutKey = `${def.string("FormatName")} ${pattern.replaceAll("1", "0")} ${fields}`;
    const outline = remember(this.outlines, `${layoutKey} ${placeholders.map(({ def }) => def.id)} ${priority}`, () => {
      const layout = remember(this.layouts, layoutKey, () => readRowLayout(def, pattern, syntax, bigEndian));
      return { layout, placeholders, priority };
    });
    const opcode = Number.parseInt(pattern.replace(/[^1]/g, "0"), 2);
    return { def, use, processors: where.of(def), outline, template, opcode };
  }

  private instruction({ def, outline, template, opcode }: Row, operands: OperandReader): Instruction | undefined {
    const shape = operands.features.share(this.shapes, outline, () =>
      this.findings.attempt(() => this.shape(def, outline, operands)),
    );
    if (shape === undefined) return undefined;
    const pieces: Piece[] = [];
    for (const [index, text] of template
      .replace(/[[\]]/g, "")
      .split(/\$(\d)/)
      .entries()) {
      if (index % 2 === 1) pieces.push({ type: "operand", operand: shape.operands[Number(text)] });
      else if (text !== "") pieces.push({ type: "text", text });
    }
    const { layout, fixed, constants, aliases, priority } = shape;
    const row = { shape, template, traits: this.traitsOf(def, operands) };
    const form = { layout, fixed, constants, aliases, priority, operands: shape.operands, pieces, row };
    const origin = originOf(def);
    const placedBy = () => def.span;
    const traits = [def, ...outline.placeholders.map((each) => each.def)].flatMap((each) => each.defs("Traits"));
    const stated = statedEffects(def, ...traits.filter((trait) => operands.features.has(trait)));
    const inputs = outline.placeholders.filter((each) => flag(each.def, "IsInput")).map(({ entry }) => entry.name);
    const effects = readEffects(stated, formOperands(def, shape, inputs), operands);
    return { origin, encodingOrigin: origin, placedBy, mnemonic: "", originalMnemonic: "", opcode, form, effects };
  }

  private shape(def: Def, { layout, placeholders, priority }: Outline, reader: OperandReader): RowShape {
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
    const { operands, constants } = bindOperands({ def, text, entries, format: def, fields: layout.fields }, slots);
    const roles = placeholders.map((placeholder) => this.traitsOf(placeholder.def, reader));
    return { layout, fixed: { mask: [0], match: [0] }, constants, operands, aliases: [], priority, roles };
  }

  private bundleHook(def: Def, operands: OperandReader): BundleHook {
    const parameters = this.traitsOf(def, operands);
    return { module: hookModule(def), exported: exportedName(def), parameters };
  }

  private traitsOf(owner: Def, operands: OperandReader): Traits {
    const defs = owner.defs("Traits");
    return operands.features.share(this.traits, defs.map(({ id }) => id).join(), () => readTraits(defs, operands));
  }
}
