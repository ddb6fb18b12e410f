// Joins an instruction's or a compound's three views of its operands: the operand lists, the fields and the text.

import { Bits, Def } from "../../dsl/index.ts";
import { MOST_SLOTS } from "../../runtime/codec/types.ts";
import { didYouMean } from "../../runtime/diagnostics/index.ts";
import { remember } from "../../runtime/memo.ts";
import { operandNames, templateParts } from "../../runtime/text/template.ts";
import { refuse } from "./allowances.ts";
import { heldBits } from "./bits.ts";
import { isChoice, narrow } from "./choices.ts";
import { assemblyText, failAt } from "./record-fields.ts";
import type { Field, Operand, Piece, Syntax } from "./types.ts";
import { commonBits } from "./values.ts";

/** An entry of an operand list, on one processor. */
export type Slot = Pick<Operand, "kind" | "optional" | "isInferred"> | { readonly constant: number };

export interface ListEntry {
  readonly name: string;
  readonly value: Def | number;
  readonly list: string;
}

export interface Binding extends Syntax {
  /** The fields that have no operand. */
  readonly constants: ReadonlyMap<string, number>;
  /** Reads another spelling of the same operands. */
  piecesOf(text: string, field: string): Piece[];
}

export interface Parts {
  /** The record with the operand lists and the text. */
  readonly def: Def;
  readonly text: string;
  readonly entries: readonly ListEntry[];
  /** The record with the fields. */
  readonly format: Def;
  readonly fields: readonly Field[];
}

const defaults = new WeakMap<Def, readonly ListEntry[]>();
const MOST_OPTIONS = 32;

export function readOperandList(def: Def, list: string): ListEntry[] {
  if (!def.has(list)) return [];
  const { args, names } = def.dag(list);
  return args.map((argument, index) => {
    const name = names[index] ?? failAt(def, list, `operand ${index + 1} has no name: write it as Kind:$name`);
    const value = argument instanceof Bits ? numberOf(argument) : argument;
    if (value instanceof Def || (typeof value === "number" && value >= 0 && value < 2 ** 32))
      return { name, value, list };
    return failAt(def, list, `$${name} must be an operand, or a number of up to 32 bits`);
  });
}

function numberOf(bits: Bits): number {
  let value = 0;
  for (let index = 0; index < bits.width; index++) value += Number(bits.bit(index)) * 2 ** index;
  return value;
}

/** `slots` holds what each entry is on this processor. */
export function bindOperands(parts: Parts, slots: readonly Slot[]): Binding {
  const { def, entries, fields } = parts;
  const named = new Map<string, Operand | number>();
  for (const [index, entry] of entries.entries()) {
    if (named.has(entry.name)) failAt(def, entry.list, `two operands are called $${entry.name}`);
    const slot = narrowedSlot(parts, slots, index);
    named.set(entry.name, "constant" in slot ? slot.constant : bindOperand(parts, entry, slot));
  }
  const piecesOf = (text: string, field: string): Piece[] => readPieces(def, field, text, named);
  const pieces = piecesOf(parts.text, "AsmString");
  const inferred = [...named.values()].filter((each) => typeof each === "object").filter((each) => each.isInferred);
  const operands = [...new Set([...pieces.flatMap(operandsIn), ...inferred])];
  if (fields.length + operands.length > MOST_SLOTS) failAt(def, "AsmString", "it has too many fields and operands");
  const constants = new Map<string, number>();
  for (const field of fields) {
    const bound = named.get(field.name) ?? defaultFor(parts, field.name, named.keys());
    if (typeof bound === "number") constants.set(field.name, fitting(parts, field, bound));
    else if (!operands.includes(bound))
      failAt(def, "AsmString", `the text leaves out $${field.name}, which has bits to fill`);
  }
  return { operands, pieces, constants, piecesOf };
}

function operandsIn(piece: Piece): readonly Operand[] {
  if (piece.type === "text") return [];
  return piece.type === "operand" ? [piece.operand] : piece.operands;
}

/** An entry's slot, less the alternatives that the instruction's constant fields rule out. */
function narrowedSlot(parts: Parts, slots: readonly Slot[], index: number): Slot {
  const { def, entries, fields } = parts;
  const slot = slots[index];
  const hasField = (name: string): boolean => fields.some((field) => field.name === name);
  if ("constant" in slot) return slot;
  const { name: own } = entries[index];
  if (slot.isInferred) {
    const needs = (other: Slot): boolean =>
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

function bindOperand(parts: Parts, { name, list }: ListEntry, slot: Exclude<Slot, { constant: number }>): Operand {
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

function defaultFor({ def, format }: Parts, field: string, operands: Iterable<string>): number {
  const value = remember(defaults, format, () => readOperandList(format, "Defaults")).find(
    ({ name }) => name === field,
  )?.value;
  if (typeof value === "number") return value;
  const message = `the field '${field}' has no operand of that name in '${def.name}'${didYouMean(field, operands)}`;
  refuse("unbound-field", [format, def], field, message);
  return 0;
}

function fitting({ def, format }: Parts, { name, slices }: Field, value: number): number {
  if ((value & ~heldBits(slices)) === 0) return value;
  refuse("truncated-value", [format, def], name, `${value >>> 0} does not fit in the field '${name}' of '${def.name}'`);
  return value & heldBits(slices);
}

function readPieces(def: Def, field: string, text: string, named: ReadonlyMap<string, Operand | number>): Piece[] {
  const pieces: Piece[] = [];
  const parts = templateParts(assemblyText(def, field, text));
  for (let index = 0; index < parts.length; index++) {
    const { name, text: literal } = parts[index];
    const last = pieces.at(-1);
    const operand = name === undefined ? undefined : named.get(name);
    if (operand === undefined) {
      if (name !== undefined) {
        refuse("unknown-operand", [def], field, `the text names no operand '${name}'${didYouMean(name, named.keys())}`);
      }
      const before = last?.type === "text" && pieces.pop() ? last.text : "";
      pieces.push({ type: "text", text: before + literal.replaceAll("\t", " ") });
      continue;
    }
    if (typeof operand === "number") {
      // A word that drops out takes one of the blanks around it.
      if (last?.type === "text" && last.text === " " && parts[index + 1]?.text[0] === " ") pieces.pop();
      continue;
    }
    if (operand.isInferred) continue;
    if (operand.optional) appendOption(pieces, operand);
    else pieces.push({ type: "operand", operand });
  }
  if (pieces.some((piece) => operandsIn(piece).length > MOST_OPTIONS)) {
    failAt(def, field, `more than ${MOST_OPTIONS} optional operands stand together`);
  }
  const last = pieces.at(-1);
  if (last?.type === "text" && last.text.trim() === "") pieces.pop();
  return pieces;
}

/** An optional operand brings its own space, so one written before it is dropped. */
function appendOption(pieces: Piece[], operand: Operand): void {
  const before = pieces.at(-1);
  if (before?.type === "text" && before.text.trim() === "") pieces.pop();
  const run = pieces.at(-1);
  const earlier = run?.type === "options" && pieces.pop() ? run.operands : [];
  pieces.push({ type: "options", operands: [...earlier, operand] });
}
