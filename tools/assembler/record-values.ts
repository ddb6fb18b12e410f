// From the settings that a block gives to its record's bytes: defaults, worked-out fields, limits and bit positions.

import { type Fault, LONGEST_QUOTE } from "../../runtime/text/complaints.ts";
import { whyNoNumber } from "../../runtime/text/expression.ts";
import { storeInteger } from "../elf/writer.ts";
import { type BlockField, FLAGS_NAME, type RecordDirective } from "./dialect.ts";
import type { Formulas } from "./formula.ts";
import type { VariableValue } from "./symbol-table.ts";
import type { TranslationUnit } from "./unit.ts";

/** Undefined, with the faults reported, if a value is wrong. One that the text does not give is blamed on `heading`. */
export function packRecord(
  { input, faults, flags, set }: TranslationUnit,
  { name: directive, prefix, size, fields, limits }: RecordDirective,
  formulas: Formulas,
  given: ReadonlyMap<string, VariableValue>,
  heading: Omit<Fault, "message">,
): Uint8Array | undefined {
  const values = new Map([[FLAGS_NAME, BigInt(flags)]]);
  const evaluate = (formula: string): bigint | undefined =>
    formulas.evaluate(formula, (name) => values.get(name) ?? 0n);
  const blamed = new Set<string>();
  const blame = (name: string, message: string): void => {
    const { start, end } = given.get(name) ?? heading;
    if (!blamed.has(name)) faults.add({ start, end, message });
    blamed.add(name);
  };
  const demand = (name: string, rule: string, label = prefix + name): void =>
    blame(name, `${label} ${given.has(name) ? "is" : "would be"} ${values.get(name)}, and must be ${rule}`);
  const demandFit = ({ name, width, isSetting }: BlockField): void => {
    const value = values.get(name) ?? 0n;
    if (value === 0n || BigInt.asUintN(width, value) === value) return;
    demand(name, width === 1 ? "0 or 1" : `0 to ${2n ** BigInt(width) - 1n}`, isSetting ? undefined : name);
  };

  for (const field of fields) {
    const value = given.get(field.name);
    if (value === undefined) {
      if (field.formula === undefined) blame(field.name, `${directive} needs ${prefix}${field.name}`);
    } else if (value.term === undefined) {
      // Reported when it was evaluated.
      blamed.add(field.name);
    } else if (value.term.base || value.term.minus) {
      const text = input.slice(value.start, Math.min(value.end, value.start + LONGEST_QUOTE));
      blame(field.name, `'${text}' ${whyNoNumber(value.term) ?? "is an address, and must be a number"}`);
    } else {
      values.set(field.name, value.term.value);
      demandFit(field);
    }
  }
  if (blamed.size > 0) return undefined;

  for (const { name, formula = "" } of fields) {
    const value = values.get(name) ?? evaluate(formula);
    if (value === undefined)
      return void blame(name, `these settings leave ${name}, which is ${formula}, with no value`);
    values.set(name, value);
  }
  for (const { name, least, most, step = 1, reason } of limits) {
    const value = values.get(name) ?? 0n;
    const [low, high] = [least, most].map((formula) => (formula === undefined ? undefined : evaluate(formula)));
    if (value >= (low ?? value) && value <= (high ?? value) && value % BigInt(step) === 0n) continue;
    // A later limit may rest on the value that this one refuses.
    demand(name, `${step > 1 ? `a multiple of ${step}, ` : ""}${rangeText(low, high)}${reason ? `, ${reason}` : ""}`);
    return undefined;
  }
  for (const field of fields) if (blamed.size === 0) demandFit(field);
  if (blamed.size > 0) return undefined;

  const bytes = new Uint8Array(size);
  const part = new Uint8Array(8);
  for (const { name, place } of fields) {
    const value = values.get(name);
    if (place === undefined || !value) continue;
    const [byte, length, low] = place;
    storeInteger(part, 0, length, value << BigInt(low), set.conventions.bigEndian);
    for (let index = 0; index < length; index++) bytes[byte + index] |= part[index];
  }
  return bytes;
}

function rangeText(least: bigint | undefined, most: bigint | undefined): string {
  if (most === undefined) return `at least ${least ?? 0}`;
  if (most === (least ?? 0n)) return `${most}`;
  return least === undefined ? `at most ${most}` : `${least} to ${most}`;
}
