// Joins an instruction's or a compound's three views of its operands: the operand lists, the fields and the text.

import { Bits, Def } from "../../../dsl/index.ts";
import { MOST_SLOTS } from "../../../runtime/codec/types.ts";
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import { memoizeWeakly } from "../../../runtime/memo.ts";
import { operandNames } from "../../../runtime/text/template.ts";
import { refuse } from "../records/allowances.ts";
import { failAt } from "../records/record-fields.ts";
import { heldBits } from "../types/bits.ts";
import type { Field, Operand, Syntax } from "../types/index.ts";
import { commonBits } from "../types/values.ts";
import { isChoice, narrow } from "./choices.ts";
import { type OperandsByName, operandsIn, readPieces } from "./pieces.ts";

/** An entry of an operand list, on one processor. */
export type ResolvedEntry = Pick<Operand, "kind" | "optional" | "isInferred"> | { readonly constant: number };

export interface ListEntry {
  readonly name: string;
  readonly value: Def | number;
  readonly list: string;
}

export interface BoundOperands extends Syntax {
  /** The fields that have no operand. */
  readonly constants: ReadonlyMap<string, number>;
  /** For reading another spelling of the same operands. */
  readonly named: OperandsByName;
}

export interface OperandSource {
  /** The record with the operand lists and the text. */
  readonly def: Def;
  readonly text: string;
  readonly entries: readonly ListEntry[];
  /** The record with the fields. */
  readonly format: Def;
  readonly fields: readonly Field[];
}

const defaultsOf = memoizeWeakly((format: Def) => readOperandList(format, "Defaults"));

export function readOperandList(def: Def, list: string): ListEntry[] {
  if (!def.has(list)) return [];
  const { args, names } = def.dag(list);
  return args.map((argument, index) => {
    const name = names[index] ?? failAt(def, list, `operand ${index + 1} has no name: write it as Kind:$name`);
    const value = argument instanceof Bits ? numberOf(argument) : argument;
    if (value instanceof Def || (typeof value === "number" && value >= -(2 ** 31) && value < 2 ** 32))
      return { name, value, list };
    return failAt(def, list, `$${name} must be an operand, or a number of up to 32 bits`);
  });
}

export function numberOf(bits: Bits): number {
  let value = 0;
  for (let index = 0; index < bits.width; index++) value += Number(bits.bit(index)) * 2 ** index;
  return value;
}

/** `slots` holds what each entry is on this processor. */
export function bindOperands(parts: OperandSource, slots: readonly ResolvedEntry[]): BoundOperands {
  const { def, entries, fields } = parts;
  const named = new Map<string, Operand | number>();
  for (let index = 0; index < entries.length; index++) {
    const entry = entries[index];
    if (named.has(entry.name)) failAt(def, entry.list, `two operands are called $${entry.name}`);
    const slot = slots[index];
    const narrowed =
      "kind" in slot && (slot.isInferred || isChoice(slot.kind)) ? narrowedSlot(parts, slots, index) : slot;
    named.set(entry.name, "constant" in narrowed ? narrowed.constant : bindOperand(parts, entry, narrowed));
  }
  const pieces = readPieces(def, "AsmString", parts.text, named);
  const operands: Operand[] = [];
  for (const piece of pieces) {
    if (piece.type !== "text") for (const each of operandsIn(piece)) if (!operands.includes(each)) operands.push(each);
  }
  for (const each of named.values()) if (typeof each === "object" && each.isInferred) operands.push(each);
  if (fields.length + operands.length > MOST_SLOTS) failAt(def, "AsmString", "it has too many fields and operands");
  const constants = new Map<string, number>();
  for (const field of fields) {
    const bound = named.get(field.name) ?? defaultFor(parts, field.name, named.keys());
    if (typeof bound === "number") constants.set(field.name, fitting(parts, field, bound));
    else if (!operands.includes(bound))
      failAt(def, "AsmString", `the text leaves out $${field.name}, which has bits to fill`);
  }
  return { operands, pieces, constants, named };
}

/** An entry's slot, less the alternatives that the instruction's constant fields rule out. */
function narrowedSlot(parts: OperandSource, slots: readonly ResolvedEntry[], index: number): ResolvedEntry {
  const { def, entries, fields } = parts;
  const slot = slots[index];
  const hasField = (name: string): boolean => fields.some((field) => field.name === name);
  if ("constant" in slot) return slot;
  const { name: own } = entries[index];
  if (slot.isInferred) {
    const needs = (other: ResolvedEntry): boolean =>
      "kind" in other && isChoice(other.kind) && other.kind.choice.keys.some(({ name }) => name === own);
    const isKey =
      hasField(own) && slots.some((other, place) => needs(other) && needs(narrowedSlot(parts, slots, place)));
    return isKey ? slot : { constant: 0 };
  }
  if (!isChoice(slot.kind)) return slot;
  const fixed = slot.kind.choice.keys.map(({ name }) => {
    const key = slots[entries.findIndex((entry) => entry.name === name)];
    if (key === undefined) return defaultFor(parts, name, []);
    return "constant" in key ? key.constant : hasField(name) ? undefined : 0;
  });
  const kind = narrow(slot.kind, fixed);
  if (kind !== undefined && isChoice(kind) && !hasField(own))
    failAt(def, entries[index].list, `$${own} is a choice, and no field has its name`);
  return kind ? { kind } : { constant: 0 };
}

function bindOperand(
  parts: OperandSource,
  { name, list }: ListEntry,
  slot: Exclude<ResolvedEntry, { constant: number }>,
): Operand {
  const field = parts.fields.find((each) => each.name === name);
  const held = heldBits(field?.slices ?? []);
  const common = commonBits(slot);
  const lost = ~common.mask & ~held;
  if (lost !== 0 && (field || operandNames(parts.text).includes(name))) {
    const where = { message: `the bits are laid out by '${parts.format.name}'`, span: parts.format.span };
    const message = field
      ? `bit ${31 - Math.clz32(lost & -lost)} of $${name} is encoded nowhere, and ${slot.kind.name} needs it`
      : `$${name} is encoded nowhere: no field has its name${didYouMean(
          name,
          parts.fields.map((each) => each.name),
        )}`;
    refuse(
      "unencoded-operand",
      [parts.def, parts.format],
      list,
      message,
      ...(parts.format === parts.def ? [] : [where]),
    );
  }
  const implied = common.match & ~held;
  const optional = slot.optional && { ...slot.optional, default: slot.optional.default & ~implied };
  return { name, kind: slot.kind, optional, implied, isInferred: slot.isInferred, isOutput: list === "OutOperandList" };
}

function defaultFor({ def, format }: OperandSource, field: string, operands: Iterable<string>): number {
  const value = defaultsOf(format).find(({ name }) => name === field)?.value;
  if (typeof value === "number") return value;
  const message = `the field '${field}' has no operand of that name in '${def.name}'${didYouMean(field, operands)}`;
  refuse("unbound-field", [format, def], field, message);
  return 0;
}

function fitting({ def, format }: OperandSource, { name, slices }: Field, value: number): number {
  const held = heldBits(slices);
  if ((value & ~held) === 0) return value < 0 ? value >>> 0 : value;
  // A negative number fits if the bits above the field only repeat its sign.
  const sign = 31 - Math.clz32(held);
  if (value < 0 && held !== 0 && value >> sign === -1 && (value & ~held & (2 ** sign - 1)) === 0) return value & held;
  refuse("truncated-value", [format, def], name, `${value} does not fit in the field '${name}' of '${def.name}'`);
  return value & heldBits(slices);
}
