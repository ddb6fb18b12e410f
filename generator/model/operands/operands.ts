// Reads what each `Operand` record is on one processor. A kind that the processor lacks is undefined.

import type { Def } from "../../../dsl/index.ts";
import { fail } from "../../../runtime/diagnostics/index.ts";
import { readRelocation } from "../objects/objects.ts";
import { readBitFields } from "../records/bit-fields.ts";
import type { FeatureSet, SharedResults } from "../records/features.ts";
import { hookModule } from "../records/hook-module.ts";
import { assemblyText, exportedName, failAt, fieldValue, flag, intIn, originOf } from "../records/record-fields.ts";
import type { KindBase, OperandKind } from "../types/index.ts";
import { scatter } from "../types/values.ts";
import { isChoice, readChoice } from "./choices.ts";
import { readImmediate, readLiteral, readNumberType, requireNumbers } from "./numbers.ts";
import { classMembers, readNames, readRegisterFile } from "./registers.ts";
import { bindOperands, type ListEntry, type ResolvedEntry, readOperandList } from "./syntax.ts";

type Reader = (def: Def, base: KindBase, operands: OperandReader) => OperandKind | undefined;

const DEEPEST = 100;

const READERS: readonly (readonly [className: string, Reader])[] = [
  ["Immediate", readImmediate],
  ["Label", readLabel],
  ["Names", readNamed],
  ["RegisterClass", readRegisterClass],
  ["OneOf", (def, base, operands) => oneOf(base, operands.present(def.defs("Alternatives")))],
  ["Choice", readChoice],
  ["Compound", readCompound],
  ["InlineConstants", readInlineConstants],
  ["Literal", (def, base, operands) => readLiteral(def, base, operands.present(def.defs("Unless")))],
  ["OperandHook", readHook],
];

/** The operands that are one of a set of names, in whose place no address can stand. */
const NO_ADDRESS = ["Names", "RegisterClass", "InlineConstants"];

/** What has been read so far, for all of a target's processors. */
export interface SharedOperands {
  readonly kinds: SharedResults<number, OperandKind | undefined>;
  readonly slots: SharedResults<number, ResolvedEntry | undefined>;
}

export class OperandReader {
  readonly features: FeatureSet;
  private readonly shared: SharedOperands;
  private depth = 0;

  constructor(features: FeatureSet, shared: SharedOperands) {
    this.shared = shared;
    this.features = features;
  }

  kind(def: Def): OperandKind | undefined {
    return this.features.share(this.shared.kinds, def.id, () => {
      if (!this.features.has(def)) return undefined;
      const reader = READERS.find(([className]) => def.isA(className))?.[1];
      if (reader === undefined) {
        const hint = def.isA("Optional") ? "is optional, so it can stand only in an operand list" : "is not an operand";
        return failAt(def, undefined, `'${def.name}' ${hint}`);
      }
      if (this.depth === DEEPEST)
        failAt(def, undefined, `'${def.name}' contains itself, or nests over ${DEEPEST} deep`);
      this.depth++;
      try {
        const name = def.anonymous ? (def.classes.findLast((each) => each !== "Requires") ?? "") : def.name;
        const base = { name, origin: originOf(def), description: def.string("Description") };
        const relocations = NO_ADDRESS.some((each) => def.isA(each)) ? [] : def.defs("Relocations").map(readRelocation);
        if (!def.isA("Immediate") && relocations.some(({ countsFrom }) => countsFrom))
          failAt(def, "Relocations", "only an Immediate can take a function");
        return reader(def, relocations.length === 0 ? base : { ...base, relocations }, this);
      } finally {
        this.depth--;
      }
    });
  }

  present(defs: readonly Def[]): OperandKind[] {
    return defs.flatMap((def) => this.kind(def) ?? []);
  }

  slot({ value: def }: ListEntry): ResolvedEntry | undefined {
    if (typeof def === "number") return { constant: def };
    return this.features.share(this.shared.slots, def.id, () => {
      if (def.isA("Optional")) return this.optionalSlot(def);
      const kind = this.kind(def);
      if (def.isA("Inferred")) return kind ? { kind, isInferred: true } : { constant: 0 };
      return kind && { kind };
    });
  }

  private optionalSlot(def: Def): ResolvedEntry {
    const value = fieldValue(def, "Default");
    const inner = this.features.has(def) ? this.kind(def.def("Inner")) : undefined;
    if (inner === undefined) return { constant: value };
    if (isChoice(inner)) failAt(def, "Inner", "a choice cannot be optional");
    const description = def.string("Description") || inner.description;
    const naming = inner.origin.isAnonymous && !def.anonymous ? { name: def.name, origin: originOf(def) } : {};
    const mandatory = flag(def, "Mandatory");
    const optional = { default: value, alwaysPrinted: mandatory || flag(def, "AlwaysPrinted"), mandatory };
    return { kind: { ...inner, ...naming, description }, optional };
  }
}

function readLabel(def: Def, base: KindBase, operands: OperandReader): OperandKind | undefined {
  const offset = operands.kind(def.def("Offset"));
  if (offset?.type !== "immediate") return undefined;
  return {
    ...base,
    type: "label",
    offset,
    unit: intIn(def, "Unit", 1, 2 ** 20),
    base: def.int("Origin"),
    needsSymbol: def.has("NeedsSymbol") || undefined,
  };
}

function readNamed(def: Def, base: KindBase, { features }: OperandReader): OperandKind | undefined {
  const names = readNames(def.defs("Members"), features);
  const runLength = flag(def, "NamesRegisters") ? 1 : undefined;
  return names.length === 0 ? undefined : { ...base, type: "names", isRegisters: false, runLength, names };
}

function oneOf(base: KindBase, alternatives: readonly OperandKind[]): OperandKind | undefined {
  const choice = alternatives.length > 1 && alternatives.find(isChoice);
  if (choice) fail(`'${choice.name}' is a choice, so it cannot have other alternatives beside it`, base.origin.span);
  if (alternatives.length > 1) return { ...base, type: "oneOf", alternatives };
  const [only] = alternatives;
  if (only === undefined || base.origin.isAnonymous) return only;
  return { ...only, ...base, description: base.description || only.description };
}

function readRegisterClass(def: Def, named: KindBase, { features }: OperandReader): OperandKind | undefined {
  const length = intIn(def, "RunLength", 1, 1024);
  const alignment = intIn(def, "RunAlignment", 1, 1024);
  const base = { ...named, description: named.description || `a register of ${named.name}` };
  const part = { ...base, origin: { ...base.origin, isAnonymous: true } };
  const members = classMembers(def).filter((member) => features.has(member));
  const runs = members
    .filter((member) => member.isA("RegisterFile"))
    .map(readRegisterFile)
    .map((file) => (flag(def, "RunMayOverrun") ? { ...file, count: file.count + length - 1 } : file))
    .filter((file) => file.count >= length)
    .map((file): OperandKind => ({ ...part, type: "registerRun", file, length, alignment }));
  const singles = members.filter((member) => member.isA("Register"));
  const names = readNames(singles, features, length);
  if (names.length > 0) runs.push({ ...part, type: "names", isRegisters: true, runLength: length, names });
  return oneOf(base, runs);
}

function readCompound(def: Def, base: KindBase, reader: OperandReader): OperandKind | undefined {
  const entries = readOperandList(def, "InOperandList");
  const slots = entries.flatMap((entry) => reader.slot(entry) ?? []);
  if (slots.length < entries.length) return undefined;
  if (slots.some((slot) => "kind" in slot && (isChoice(slot.kind) || slot.isInferred)))
    failAt(def, "InOperandList", "only an instruction's own operands can depend on other fields");
  const { fields, match } = readBitFields(def, "Value", 32);
  const parts = { def, text: def.string("AsmString"), entries, format: def, fields };
  const { operands, pieces, constants } = bindOperands(parts, slots);
  return {
    ...base,
    type: "compound",
    operands,
    pieces,
    fields: fields.filter(({ name }) => !constants.has(name)),
    match: fields.reduce((bits, { name, slices }) => bits | scatter(constants.get(name) ?? 0, slices), match[0]),
    printed: flag(def, "Printed"),
    separators: def.strings("Separators").map((text) => assemblyText(def, "Separators", text)),
    allIfNone: flag(def, "AllIfNone"),
    tag: def.get("MeaningTag") === undefined ? undefined : def.string("MeaningTag"),
  };
}

function readInlineConstants(def: Def, base: KindBase, { features }: OperandReader): OperandKind | undefined {
  const numberType = readNumberType(def.def("Type"));
  const names = readNames(def.defs("Members"), features);
  requireNumbers(def, numberType, names);
  return names.length === 0 ? undefined : { ...base, type: "inlineConstants", numberType, names };
}

function readHook(def: Def, base: KindBase): OperandKind {
  const width = intIn(def, "Width", 1, 32);
  return { ...base, type: "hook", module: hookModule(def), exported: exportedName(def), width };
}
