// Reads a directive whose settings fill a record of bits, as one processor has it.
import type { Def, Records } from "../../../dsl/index.ts";
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import {
  type BlockField,
  FLAGS_NAME,
  type RecordDirective,
  type RecordLimit,
} from "../../../tools/assembler/dialect.ts";
import type { Formulas } from "../../../tools/assembler/formula.ts";
import type { FeatureSet } from "../records/features.ts";
import { assemblyName, assemblyText, failAt, flag, intIn } from "../records/record-fields.ts";
import { formulaIn } from "./formulas.ts";
import { directiveName, readRelocation } from "./objects.ts";

const LARGEST_RECORD = 4096;

export function readRecordDirective(
  record: Def,
  all: Records,
  features: FeatureSet,
  formulas: Formulas,
): RecordDirective {
  const parts = (className: string): Def[] => all.derivedFrom(className).filter((def) => def.def("Record") === record);
  const present = (className: string): Def[] => parts(className).filter((def) => features.has(def));
  const size = intIn(record, "Size", 1, LARGEST_RECORD);
  const defs = present("RecordField");
  const own = new Set(defs.map(formulaName));
  const everywhere = [...new Set(parts("RecordField").map(formulaName))];
  const known = [FLAGS_NAME, ...everywhere.filter((name) => !own.has(name))];
  const owners = new Map<string | number, Def>();
  const claim = (key: string | number, def: Def, what: string): void => {
    const other = owners.get(key);
    if (other)
      failAt(def, undefined, `on ${features.processor}, ${what} is taken`, { message: "by", span: other.span });
    owners.set(key, def);
  };
  const isBigEndian = all.derivedFrom("Target").some((target) => flag(target, "BigEndian"));
  const fields = defs.map((def) => {
    const field = readField(def, size, formulaIn(def, "Formula", formulas, known));
    claim(field.name, def, `the name '${field.name}'`);
    known.push(field.name);
    if (field.place === undefined) return field;
    const [first, length, low] = field.place;
    for (let bit = low; bit < low + field.width; bit++) {
      const byte = first + (isBigEndian ? length - 1 - (bit >> 3) : bit >> 3);
      claim(8 * byte + (bit & 7), def, `bit ${bit & 7} of byte ${byte}`);
    }
    return field;
  });
  const settings = fields.filter(({ isSetting }) => isSetting).map(({ name }) => name);
  const written = new Set(parts("RecordSetting").map(formulaName));
  return {
    name: directiveName(record),
    size,
    prefix: assemblyText(record, "Prefix").toLowerCase(),
    suffix: assemblyName(record, "Suffix"),
    protectsSymbol: flag(record, "ProtectsSymbol"),
    fields,
    absent: [...written].filter((name) => !settings.includes(name)),
    limits: present("RecordLimit").map((def) => readLimit(def, settings, formulas, known)),
    links: present("RecordLink").map((def) => ({
      offset: intIn(def, "Byte", 0, size - 1),
      type: readRelocation(def.def("Kind")).type,
    })),
  };
}

function readField(def: Def, recordSize: number, formula: string | undefined): BlockField {
  const field = { name: formulaName(def), isSetting: def.isA("RecordSetting") || undefined, formula };
  if (!field.isSetting && formula === undefined) failAt(def, "Formula", "a field that is no setting needs a formula");
  if (!def.isA("RecordBits")) return { ...field, width: intIn(def, "Width", 1, 64) };
  const size = intIn(def, "Size", 1, Math.min(8, recordSize));
  const high = intIn(def, "High", 0, 8 * size - 1);
  const low = intIn(def, "Low", 0, high);
  return { ...field, width: high - low + 1, place: [intIn(def, "Byte", 0, recordSize - size), size, low] };
}

function readLimit(def: Def, settings: readonly string[], formulas: Formulas, known: readonly string[]): RecordLimit {
  const name = def.string("Name");
  if (!settings.includes(name))
    failAt(def, "Name", `'${name}' is not a setting wherever this limit holds${didYouMean(name, settings)}`);
  const [least, most] = ["Least", "Most"].map((field) => formulaIn(def, field, formulas, known));
  const step = intIn(def, "Step", 1, 2 ** 32);
  return { name, least, most, step: step === 1 ? undefined : step, reason: assemblyText(def, "Reason") || undefined };
}

export function formulaName(def: Def): string {
  const name = def.string("Name");
  return /^[a-z_][a-z\d_]*$/.test(name) ? name : failAt(def, "Name", "the name must be one word in lower case");
}
