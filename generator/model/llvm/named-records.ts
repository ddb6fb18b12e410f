// The names that an `AsRecordNames` takes from a description's records. Not every processor has each of them.
import type { Def, Records } from "../../../dsl/index.ts";
import { type Availability, EVERYWHERE, type Processors } from "../records/features.ts";
import { assemblyName, failAt, flag } from "../records/record-fields.ts";
import type { NamedValue } from "../types/index.ts";
import { featuresCalled } from "./features.ts";
import type { Available } from "./processors.ts";

/** Of those for one encoding, the printed one comes first. */
export function readNamedRecords(meaning: Def, records: Records, availability: Availability): Available<NamedValue>[] {
  const isSet = (record: Def, bit: string): boolean => record.has(bit) && flag(record, bit);
  const isSecond = (record: Def): boolean => meaning.strings("OnlyReadIf").some((bit) => isSet(record, bit));
  const featuresIn = meaning.string("FeaturesIn");
  const features = new Map(records.derivedFrom("SubtargetFeature").map((def) => [def.name, def]));

  function processorsWith(record: Def): Processors {
    const text = record.has(featuresIn) ? record.string(featuresIn) : "";
    const needed = (text.match(/\b\w+\b(?!::)/g) ?? []).map(
      (name) => features.get(name) ?? failAt(record, featuresIn, `'${name}' is no SubtargetFeature`),
    );
    const excluding = meaning
      .defs("Exclusions")
      .flatMap((each) => (isSet(record, each.string("Bit")) ? featuresCalled(records, each.string("Feature")) : []));
    return excluding.reduce((rest, feature) => rest & ~availability.ofAll([feature]), availability.ofAll(needed));
  }

  return records
    .derivedFrom(meaning.string("Class"))
    .toSorted((a, b) => Number(isSecond(a)) - Number(isSecond(b)))
    .map((record) => [processorsWith(record), [assemblyName(record, "Name"), record.int("Encoding")]]);
}

/** Divides the processors into groups that have the same names. */
export function groupsByNames(names: readonly Available<NamedValue>[]): Processors[] {
  let groups = [EVERYWHERE];
  for (const owners of new Set(names.map(([processors]) => processors)))
    groups = groups.flatMap((group) => [group & owners, group & ~owners]).filter((group) => group !== 0n);
  return groups;
}
