// Cuts an instruction's bits into fields, and says what each means.

import type { Entry } from "../../runtime/codec/decoder.ts";
import { hex } from "../../runtime/diagnostics/wording.ts";
import { Optional } from "../../runtime/operands/options.ts";
import { bitAt, bitMap, type FieldPlacement, renumber, setBits, valueIn } from "./bit-map.ts";
import type { Speller } from "./speller.ts";
import type { ExplainedField, FieldPiece, Place } from "./types.ts";

export interface FieldSource {
  /** In bytes, without a literal. */
  readonly size: number;
  /** The bytes as given, which may be too few. */
  readonly given: Uint8Array;
  /** The same, or the nearest that decode. */
  readonly valid: Uint8Array;
  readonly bigEndian: boolean;
  readonly placeOf: (bit: number) => Place | undefined;
}

export interface Subject extends FieldSource {
  readonly entry: Entry;
  readonly speller: Speller;
}

export function explainFields(subject: Subject): ExplainedField[] {
  const { entry, valid, speller } = subject;
  const { layout, operands } = entry.form;
  const map = bitMap(layout);
  const fields = [describe(subject, "opcode", "opcode", map.opcode, entry.mnemonic)];
  for (const [slot, placement] of map.fields.entries()) {
    const [operand, value] = [operands[slot], valueIn(valid, placement)];
    const isLeftOut = operand instanceof Optional && value === operand.default && !operand.alwaysPrinted;
    const meaning = !operand ? "no operand" : isLeftOut ? "left out" : speller.operand(operand, slot);
    fields.push(describe(subject, operand ? "operand" : "constant", layout.fields[slot], placement, meaning));
  }
  const taken = new Set([map.opcode, ...map.fields].flat().map(([, position]) => position));
  const fixed = new Set(setBits(entry.mask));
  const loose = looseFields(subject, taken, (position) => (fixed.has(position) ? "fixed" : "reserved"));
  return [...inOrder([...fields, ...loose]), ...literalField(subject)];
}

export function inOrder(fields: readonly ExplainedField[]): ExplainedField[] {
  const top = ({ pieces }: ExplainedField): number => Math.max(...pieces.map(({ high }) => high));
  return fields
    .filter(({ pieces }) => pieces.length > 0)
    .sort((a, b) => (top(a) >> 5) - (top(b) >> 5) || top(b) - top(a));
}

/** The runs of bits that are in no field. Each statement of the description starts a new one. */
export function looseFields(
  subject: FieldSource,
  taken: ReadonlySet<number>,
  roleOf: (position: number) => ExplainedField["role"],
): ExplainedField[] {
  const { size, bigEndian, placeOf } = subject;
  const runs: number[][] = [];
  let previous: string | undefined;
  for (let bit = size * 8 - 1; bit >= 0; bit--) {
    const position = renumber(bit, size, bigEndian);
    const key = taken.has(position) ? undefined : JSON.stringify([roleOf(position), bit >> 5, placeOf(bit)]);
    if (key !== undefined && key !== previous) runs.push([]);
    if (key !== undefined) runs[runs.length - 1].push(position);
    previous = key;
  }
  return runs.map((run) => {
    const placement = run.map((position, index) => [run.length - 1 - index, position] as const);
    const role = roleOf(run[0]);
    return describe(subject, role, "", placement, role === "bundle" ? "set by the bundle" : role);
  });
}

function literalField(subject: Subject): ExplainedField[] {
  const { entry, valid, given, bigEndian } = subject;
  const start = entry.form.layout.size;
  const bytes = Array.from(valid.subarray(start), (_, index) => given.at(start + index));
  if (bytes.length === 0) return [];
  const ordered = bigEndian ? bytes : bytes.toReversed();
  const written = (base: number, width: number): string =>
    ordered.map((byte) => byte?.toString(base).padStart(width, "0") ?? "?".repeat(width)).join("");
  const pieces = [{ high: valid.length * 8 - 1, low: start * 8, from: 0, digits: written(2, 8) }];
  return [{ role: "literal", name: "literal", pieces, value: `0x${written(16, 2)}`, meaning: "", places: [] }];
}

export function describe(
  { size, given, valid, bigEndian, placeOf }: FieldSource,
  role: ExplainedField["role"],
  name: string,
  placement: FieldPlacement,
  meaning: string,
): ExplainedField {
  const pieces: FieldPiece[] = [];
  const places = new Map<string, Place>();
  for (const [from, position] of placement) {
    const bit = renumber(position, size, bigEndian);
    const digit = position < given.length * 8 ? `${bitAt(given, position)}` : "?";
    const last = pieces.at(-1)?.low === bit + 1 && pieces.at(-1)?.from === from + 1 ? pieces.pop() : undefined;
    pieces.push({ high: last?.high ?? bit, low: bit, from, digits: (last?.digits ?? "") + digit });
    const place = placeOf(bit);
    if (place) places.set(JSON.stringify(place), place);
  }
  const isCutOff = pieces.some(({ digits }) => digits.includes("?"));
  const [value, wanted] = [given, valid].map((bytes) => numberText(valueIn(bytes, placement) >>> 0, name === ""));
  return {
    role,
    name,
    pieces,
    value: isCutOff ? "?" : value,
    expected: isCutOff || value === wanted ? undefined : wanted,
    meaning: isCutOff ? "past the end" : meaning,
    places: [...places.values()],
  };
}

/** Opcodes and registers are known by their decimal numbers, and patterns of bits are not. */
function numberText(value: number, isPattern: boolean): string {
  return value > (isPattern ? 9 : 1023) ? hex(value) : `${value}`;
}
