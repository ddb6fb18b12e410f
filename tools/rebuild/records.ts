// From a record's bytes back to the block of settings that makes it.

import { remember } from "../../runtime/memo.ts";
import { type BlockField, closerOf, FLAGS_NAME, type RecordDirective } from "../assembler/dialect.ts";
import { Formulas, functionsOf } from "../assembler/formula.ts";
import { loadInteger, sameBytes } from "../elf/integers.ts";
import type { ElfSection, ElfSymbol } from "../elf/reader.ts";
import { SYMBOL_TYPE } from "../elf/types.ts";
import type { RebuiltObject } from "./object.ts";

/** A record in the file: `symbol` names it, and it describes `subject`. */
export interface DescribedSymbol {
  readonly record: RecordDirective;
  readonly section: ElfSection;
  readonly symbol: ElfSymbol;
  readonly subject: ElfSymbol | undefined;
}

type Settings = Map<string, bigint>;

/** A setting that has no bits of its own is looked for below this. */
const LARGEST_SETTING = 1n << 16n;

export function describedSymbols(object: RebuiltObject): DescribedSymbol[] {
  return (object.codec.instructionSet.dialect?.records ?? []).flatMap((record) => {
    const named = object.symbols.filter(
      ({ name, type }) => type === SYMBOL_TYPE.object && name.endsWith(record.suffix),
    );
    const byName = new Map(named.length > 0 ? object.symbols.map((each) => [each.name, each]) : []);
    return named.flatMap((symbol) => {
      const section = object.sectionOf(symbol);
      const at = symbol.address - (section?.address ?? 0);
      if (!object.isGiven(section) || at < 0 || at + record.size > section.bytes.length) return [];
      return { record, section, symbol, subject: byName.get(symbol.name.slice(0, -record.suffix.length)) };
    });
  });
}

export class RecordReader {
  private readonly object: RebuiltObject;
  /** The lines that give the header's flags, on which settings may depend. */
  private readonly heading: string;
  private readonly formulas: Formulas;
  /** Kernels of one library tend to have the same settings. */
  private readonly known = new Map<string, string[] | undefined>();

  constructor(object: RebuiltObject, heading: string) {
    this.object = object;
    this.heading = heading;
    this.formulas = new Formulas(functionsOf(object.codec.instructionSet.dialect?.functions ?? []));
  }

  /** The lines inside the block that gives these bytes, if there is one. */
  settingLines(record: RecordDirective, bytes: Uint8Array): string[] | undefined {
    return remember(this.known, `${record.name} ${bytes}`, () => {
      // Optional settings with no bits, such as reserved registers, may add too much. Then they are turned off.
      const optional = record.fields.filter(({ isSetting, place, formula }) => isSetting && !place && formula);
      const offs = [[], ...optional.map((_, index) => optional.slice(0, index + 1))];
      for (const off of offs) {
        const settings = this.solve(record, bytes, off);
        const lines = record.fields.flatMap(({ name }) =>
          settings.has(name) ? `\t\t${record.prefix}${name} ${settings.get(name)}` : [],
        );
        const text = `${this.heading}\nf:\n.data\n${record.name} f\n${lines.join("\n")}\n${closerOf(record.name)}`;
        const made = this.object.assembled(text)?.sections.find(({ name }) => name === ".data");
        if (made && sameBytes(made.bytes, bytes)) return lines;
      }
      return undefined;
    });
  }

  private solve(record: RecordDirective, bytes: Uint8Array, off: readonly BlockField[]): Settings {
    const stored: Settings = new Map();
    const settings: Settings = new Map(off.map(({ name }) => [name, 0n]));
    for (const { name, place, width, isSetting } of record.fields) {
      if (place === undefined) continue;
      const [byte, size, low] = place;
      const value = BigInt.asUintN(width, loadInteger(bytes, byte, size, this.object.elf.bigEndian) >> BigInt(low));
      (isSetting ? settings : stored).set(name, value);
    }
    for (const { name, isSetting, place, formula } of record.fields)
      if (isSetting && !place && !formula) settings.set(name, this.largest(record, name, settings, stored));
    return settings;
  }

  /** The largest value of a setting that makes no field larger than it is stored. 0 if no field depends on it. */
  private largest(record: RecordDirective, name: string, settings: Settings, stored: Settings): bigint {
    const valuesAt = (value: bigint): Settings => this.valuesOf(record, new Map(settings).set(name, value));
    const [least, most] = [valuesAt(0n), valuesAt(LARGEST_SETTING)];
    const affected = [...stored].filter(([field]) => least.get(field) !== most.get(field));
    if (affected.length === 0) return 0n;
    const limits = record.limits.filter((limit) => limit.name === name);
    const fits = (value: bigint): boolean => {
      const values = valuesAt(value);
      return (
        affected.every(([field, held]) => (values.get(field) ?? 0n) <= held) &&
        limits.every((limit) => limit.most === undefined || value <= this.evaluate(limit.most, values))
      );
    };
    let found = 0n;
    for (let bit = LARGEST_SETTING >> 1n; bit > 0n; bit >>= 1n) if (fits(found + bit)) found += bit;
    for (const { step = 1 } of limits) found -= found % BigInt(step);
    return found;
  }

  /** Completes the settings with every other field. */
  private valuesOf({ fields }: RecordDirective, values: Settings): Settings {
    values.set(FLAGS_NAME, BigInt(this.object.elf.flags));
    for (const { name, formula } of fields)
      if (formula && !values.has(name)) values.set(name, this.evaluate(formula, values));
    return values;
  }

  private evaluate(formula: string, values: Settings): bigint {
    return this.formulas.evaluate(formula, (name) => values.get(name) ?? 0n) ?? 0n;
  }
}
