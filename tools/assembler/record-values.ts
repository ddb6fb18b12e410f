// From the settings that a block gives to its record's bytes: defaults, worked-out fields, limits and bit positions.

import type { Input } from "../../runtime/operands/input.ts";
import { type Fault, LONGEST_QUOTE } from "../../runtime/text/complaints.ts";
import { whyNoNumber } from "../../runtime/text/expression.ts";
import { storeInteger } from "../elf/integers.ts";
import { FLAGS_NAME, type RecordDirective } from "./dialect.ts";
import type { Formulas } from "./formula.ts";
import type { VariableValue } from "./symbol-table.ts";
import type { TranslationUnit } from "./unit.ts";

type Heading = Omit<Fault, "message">;

export class RecordPacker {
  private readonly record: RecordDirective;
  private readonly formulas: Formulas;
  private readonly indexes: ReadonlyMap<string, number>;
  /** By field, the least number that is too large for it. */
  private readonly bounds: readonly bigint[];
  // Of the record being packed: its settings and values by field, and what is wrong with it.
  private given: readonly (VariableValue | undefined)[] = [];
  private readonly values: (bigint | undefined)[];
  private flags = 0n;
  private readonly faults = new Map<number, string | undefined>();
  private readonly valueNamed = (name: string): bigint =>
    this.values[this.indexOf(name)] ?? (name === FLAGS_NAME ? this.flags : 0n);

  constructor(record: RecordDirective, formulas: Formulas) {
    this.record = record;
    this.formulas = formulas;
    this.indexes = new Map(record.fields.map(({ name }, index) => [name, index]));
    this.bounds = record.fields.map(({ width }) => 1n << BigInt(width));
    this.values = record.fields.map(() => undefined);
  }

  /** Undefined, with the faults reported, if a value is wrong. One that the text does not give is blamed on `heading`. */
  pack(unit: TranslationUnit, given: readonly (VariableValue | undefined)[], heading: Heading): Uint8Array | undefined {
    const { faults, record } = this;
    this.given = given;
    this.flags = BigInt(unit.flags);
    this.values.fill(undefined);
    for (let index = 0; index < given.length; index++) this.take(unit.input, index);
    if (faults.size === 0) this.workOut();
    if (faults.size === 0) this.checkLimits();
    for (let index = 0; index < record.fields.length && faults.size === 0; index++) this.checkFit(index);
    if (faults.size === 0) return this.bytes(unit.set.conventions.bigEndian);
    for (const [index, message] of faults) {
      const { start, end } = given[index] ?? heading;
      if (message !== undefined) unit.faults.add({ start, end, message });
    }
    faults.clear();
    return undefined;
  }

  private take(input: Input, index: number): void {
    const { name: directive, prefix, fields } = this.record;
    const value = this.given[index];
    if (value === undefined) {
      if (fields[index].formula === undefined)
        this.faults.set(index, `${directive} needs ${prefix}${fields[index].name}`);
    } else if (value.term === undefined) {
      // Reported when it was evaluated.
      this.faults.set(index, undefined);
    } else if (value.term.base || value.term.minus) {
      const text = input.slice(value.start, Math.min(value.end, value.start + LONGEST_QUOTE));
      this.faults.set(index, `'${text}' ${whyNoNumber(value.term) ?? "is an address, and must be a number"}`);
    } else {
      this.values[index] = value.term.value;
      this.checkFit(index);
    }
  }

  private workOut(): void {
    const { values, faults } = this;
    for (let index = 0; index < values.length && faults.size === 0; index++) {
      const { name, formula } = this.record.fields[index];
      values[index] ??= this.evaluate(formula);
      if (values[index] === undefined)
        faults.set(index, `these settings leave ${name}, which is ${formula}, with no value`);
    }
  }

  private checkLimits(): void {
    for (const { name, least, most, step = 1, reason } of this.record.limits) {
      const value = this.valueNamed(name);
      const low = this.evaluate(least);
      const high = this.evaluate(most);
      if (value >= (low ?? value) && value <= (high ?? value) && value % BigInt(step) === 0n) continue;
      const rule = `${step > 1 ? `a multiple of ${step}, ` : ""}${rangeText(low, high)}${reason ? `, ${reason}` : ""}`;
      this.demand(name, this.record.prefix, rule);
      // A later limit may rest on the value that this one refuses.
      return;
    }
  }

  private checkFit(index: number): void {
    const value = this.values[index] ?? 0n;
    if (value >= 0n && value < this.bounds[index]) return;
    const { name, width, isSetting } = this.record.fields[index];
    this.demand(name, isSetting ? this.record.prefix : "", width === 1 ? "0 or 1" : `0 to ${this.bounds[index] - 1n}`);
  }

  private demand(name: string, prefix: string, rule: string): void {
    const index = this.indexOf(name);
    const verb = this.given[index] ? "is" : "would be";
    this.faults.set(index, `${prefix}${name} ${verb} ${this.valueNamed(name)}, and must be ${rule}`);
  }

  private bytes(bigEndian: boolean): Uint8Array {
    const { size, fields } = this.record;
    const bytes = new Uint8Array(size);
    const part = new Uint8Array(8);
    for (let index = 0; index < fields.length; index++) {
      const { place } = fields[index];
      const value = this.values[index];
      if (place === undefined || !value) continue;
      const { 0: byte, 1: length, 2: low } = place;
      storeInteger(part, 0, length, value << BigInt(low), bigEndian);
      for (let at = 0; at < length; at++) bytes[byte + at] |= part[at];
    }
    return bytes;
  }

  private evaluate(formula: string | undefined): bigint | undefined {
    return formula === undefined ? undefined : this.formulas.evaluate(formula, this.valueNamed);
  }

  /** Past the last field, for a name that is none. */
  private indexOf(name: string): number {
    return this.indexes.get(name) ?? this.values.length;
  }
}

function rangeText(least: bigint | undefined, most: bigint | undefined): string {
  if (most === undefined) return `at least ${least ?? 0}`;
  if (most === (least ?? 0n)) return `${most}`;
  return least === undefined ? `at most ${most}` : `${least} to ${most}`;
}
