// Instructions whose encoding depends on a `HwMode`.
import type { Def, Records } from "../../../dsl/index.ts";
import type { Availability, Processors } from "../records/features.ts";
import { failAt } from "../records/record-fields.ts";
import { featuresCalled } from "./features.ts";

export interface ModeEncoding {
  /** The record that has `Inst`, `Size` and `DecoderNamespace`. */
  readonly bitsDef: Def;
  /** Set if the instruction has an encoding for each of several modes. */
  readonly mode?: { readonly own: Def; readonly all: readonly Def[] };
}

export function encodingsByMode(def: Def): ModeEncoding[] {
  if (!def.has("EncodingInfos") || def.get("EncodingInfos") === undefined) return [{ bitsDef: def }];
  const choice = def.def("EncodingInfos");
  const [all, encodings] = [choice.defs("Modes"), choice.defs("Objects")];
  if (all.length !== encodings.length) failAt(choice, "Objects", "it needs one encoding for each mode");
  return encodings.map((bitsDef, index) => ({ bitsDef, mode: { own: all[index], all } }));
}

/** Of the modes that hold, the first counts. The default one holds where no other does. */
export function processorsInMode({ mode }: ModeEncoding, records: Records, availability: Availability): Processors {
  if (mode === undefined) return -1n;
  const holds = (def: Def): Processors => {
    // Since LLVM 22 a mode has only predicates.
    if (!def.has("Features")) return availability.of(def);
    const settings = def.string("Features").split(",").filter(Boolean);
    return settings.reduce((all, setting) => {
      const name = setting.replace(/^[+-]/, "");
      const feature = featuresCalled(records, name).at(0) ?? failAt(def, "Features", `unknown feature '${name}'`);
      return all & (setting.startsWith("-") ? ~availability.ofAll([feature]) : availability.ofAll([feature]));
    }, -1n);
  };
  const others = mode.all.filter(({ name }) => name !== "DefaultMode");
  const earlier = others.includes(mode.own) ? others.slice(0, others.indexOf(mode.own)) : others;
  return earlier.reduce((rest, def) => rest & ~holds(def), holds(mode.own));
}
