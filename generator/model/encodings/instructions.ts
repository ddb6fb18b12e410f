// Turns candidates into one processor's instructions. Those that differ only in name and opcode share a form.
import type { Def } from "../../../dsl/index.ts";
import type { Findings } from "../../findings.ts";
import { readEffects } from "../effects/effects.ts";
import { effectOperandsKey, formOperands } from "../effects/operands.ts";
import type { OperandReader } from "../operands/operands.ts";
import { readPieces } from "../operands/pieces.ts";
import { readRule } from "../operands/rules.ts";
import { bindOperands } from "../operands/syntax.ts";
import type { SharedResults } from "../records/features.ts";
import { failAt } from "../records/record-fields.ts";
import { fixField } from "../types/bits.ts";
import type { Effects } from "../types/effects.ts";
import type { BitPattern, Form, Instruction, Operand } from "../types/index.ts";
import type { Candidate, Candidates, FormKey, StatedEffects } from "./candidates.ts";
import type { Mnemonics } from "./mnemonics.ts";
import type { EncodingTemplate } from "./templates.ts";

export interface SharedForms {
  /** Undefined for one whose fault has been reported. */
  readonly results: SharedResults<FormKey, Form | undefined>;
  readonly effects: SharedResults<StatedEffects, Effects | undefined>;
  /** Many forms differ in nothing that their effects depend on. */
  readonly alike: SharedResults<string, Effects>;
  /** The instruction that each candidate last became. Most are the same on the next processor. */
  readonly latest: (Instruction | undefined)[];
}

export function readInstructions(
  { all, processorSets, processorSetAt, formCount, effectsCount }: Candidates,
  operands: OperandReader,
  mnemonics: Mnemonics,
  { results, effects: sharedEffects, alike, latest }: SharedForms,
  findings: Findings,
): Instruction[] {
  const { features } = operands;
  const isPresent = processorSets.map((processors) => features.isAmong(processors));
  const forms = new Array<Form | undefined>(formCount).fill(undefined);
  const allEffects = new Array<Effects | undefined>(effectsCount).fill(undefined);
  const formOf = (candidate: Candidate): Form | undefined =>
    features.share(results, candidate.formKey, () => findings.attempt(() => readForm(candidate, operands)));
  const effectsOf = ({ stated, encoding, formKey }: Candidate): Effects | undefined =>
    features.share(sharedEffects, stated, () => {
      // Asking for the form here makes the result depend on the predicates that the form does.
      const form = features.share(results, formKey, () => forms[formKey.id]);
      return form && findings.attempt(() => effectsOfForm(stated, encoding.family, form));
    });
  const effectsOfForm = ({ list, defs }: StatedEffects, owner: Def, form: Form): Effects =>
    features.share(alike, list + effectOperandsKey(form), () => readEffects(defs, formOperands(owner, form), operands));
  const instructions: Instruction[] = [];
  for (let at = 0; at < all.length; at++) {
    if (!isPresent[processorSetAt[at]]) continue;
    const { formKey, stated, opcode, origin, encodingOrigin, placedBy, stem, mnemonic: originalMnemonic } = all[at];
    forms[formKey.id] ??= formOf(all[at]);
    const form = forms[formKey.id];
    if (form === undefined) continue;
    allEffects[stated.id] ??= effectsOf(all[at]);
    const effects = allEffects[stated.id];
    if (effects === undefined) continue;
    const current = mnemonics.current(stem);
    const mnemonic = current === stem ? originalMnemonic : current + originalMnemonic.slice(stem.length);
    let instruction = latest[at];
    if (instruction?.form !== form || instruction.effects !== effects || instruction.mnemonic !== mnemonic)
      instruction = { origin, encodingOrigin, placedBy, mnemonic, originalMnemonic, opcode, form, effects };
    latest[at] = instruction;
    instructions.push(instruction);
  }
  return instructions;
}

function readForm({ encoding: { def: format, instruction: def }, formKey }: Candidate, reader: OperandReader): Form {
  const { template, syntax } = formKey;
  const { text, entries, priority } = syntax;
  const { layout } = template;
  const { features } = reader;
  const slots = entries.map(
    (entry) =>
      reader.slot(entry) ??
      failAt(def, entry.list, `$${entry.name} can have no value on ${features.processor}, which has this instruction`),
  );
  const parts = { def, text, entries, format, fields: layout.fields };
  const { operands, pieces, constants, named } = bindOperands(parts, slots);
  const lookUp = (name: string): Operand | number | undefined =>
    operands.find((operand) => operand.name === name) ?? constants.get(name);
  const rules = syntax.rules.filter((rule) => features.has(rule)).map((rule) => readRule(rule, lookUp, reader));
  return {
    layout,
    fixed: withConstants(template, constants),
    constants,
    operands,
    pieces,
    aliases: syntax.aliases.map((alias) => readPieces(def, "AsmAliases", alias, named)),
    priority,
    suffix: formKey.suffix || undefined,
    rules: rules.length > 0 ? rules : undefined,
  };
}

/** A field with no operand fixes its bits, except those that an operand's field overlays. */
function withConstants({ layout, fixed }: EncodingTemplate, constants: ReadonlyMap<string, number>): BitPattern {
  const closed = { mask: fixed.mask.slice(), match: fixed.match.slice() };
  const open = { mask: fixed.mask.map(() => 0), match: fixed.match.slice() };
  for (const { name, slices } of layout.fields) {
    const value = constants.get(name);
    fixField(value === undefined ? open : closed, layout, slices, value ?? 0);
  }
  for (let word = 0; word < open.mask.length; word++) {
    closed.mask[word] &= ~open.mask[word];
    closed.match[word] &= ~open.mask[word];
  }
  return closed;
}
