// What a description in LLVM's classes cannot say about itself, from its own `Supplement` or a shipped one.

import { type Def, evaluate, type Records } from "../../../dsl/index.ts";
import type { ObjectConventions } from "../../../tools/elf/types.ts";
import { packageFile } from "../../package/package-files.ts";
import { onlyOne } from "../records/identity.ts";
import { assemblyName, failAt, flag } from "../records/record-fields.ts";
import type { OptionWord } from "../types/rewrites.ts";

export interface Supplement {
  /** `OperandMeaning` records, the first that fits first. */
  readonly meanings: readonly Def[];
  readonly registerNameIndex: string;
  readonly comments: readonly string[];
  readonly listing: Pick<ObjectConventions, "listsAddressFirst" | "listsOffsets">;
  readonly options: readonly OptionWord[];
  readonly bigEndian: boolean;
  readonly byteOrders: readonly (readonly number[])[];
  readonly decoderOrder: readonly string[];
  readonly overlapping: readonly string[];
  readonly skipped: readonly string[];
  /** From a decoder namespace to the names of the features of which it needs one. */
  readonly gates: ReadonlyMap<string, readonly string[]>;
  /** From a decoder method to the values that it takes. */
  readonly restrictions: ReadonlyMap<string, readonly number[]>;
  readonly literal: { readonly type: string; readonly holderType: string; readonly marker: number };
  readonly rawOperands: readonly string[];
  readonly registerPrefix: string;
  readonly chooseOne: readonly (readonly string[])[];
  readonly trailingOperands: ReadonlySet<string>;
  readonly encoderBits: readonly number[];
  readonly encoderOperands: readonly string[];
}

export function readSupplement(records: Records, target: Def): Supplement {
  const own = onlyOne(records, "Supplement");
  const isForTarget = (def: Def): boolean => def.string("TargetName") === target.name;
  if (own && !isForTarget(own)) failAt(own, "TargetName", `the target is called '${target.name}'`);
  const shipped = evaluate(packageFile("targets/llvm/supplements.td")).records.derivedFrom("Supplement");
  const usual = shipped.find(isForTarget) ?? shipped[0];
  const def = own ?? usual;
  const byteOrders = def.list("ByteOrders") as readonly (readonly number[])[];
  if (!byteOrders.every((order) => order?.every((_, byte) => order.includes(byte)))) {
    failAt(def, "ByteOrders", "a byte order names each byte of an instruction once, counting from 0");
  }
  const variant = target.defs("AssemblyParserVariants").at(0);
  // A description's own supplement keeps the shipped one's text unless it says otherwise.
  const saying = (field: string): Def => (def.get(field) === undefined ? usual : def);
  const says = (field: string): boolean => saying(field).get(field) !== undefined;
  const isSet = (field: string): true | undefined => (says(field) && flag(saying(field), field)) || undefined;
  const words = (field: string): string[] | undefined =>
    says(field)
      ? saying(field)
          .strings(field)
          .map((word) => assemblyName(saying(field), field, word))
      : undefined;
  const switches = words("CompressionWords") ?? ["nocompress", "compress"];
  if (switches.length !== 2) failAt(def, "CompressionWords", "give one word for off, and one for on");
  const directive = ".option";
  return {
    meanings: [...new Set([def, usual])].flatMap((each) => each.defs("Meanings")),
    registerNameIndex: says("RegisterNameIndex") ? saying("RegisterNameIndex").string("RegisterNameIndex") : "",
    comments: [...(words("Comments") ?? []), "//"],
    listing: { listsAddressFirst: isSet("ListsAddressFirst"), listsOffsets: isSet("ListsOffsets") },
    options: [
      ...switches.map((word, isOn) => ({ directive, word, compresses: isOn === 1 })),
      { directive, word: "push", stack: "save" },
      { directive, word: "pop", stack: "restore" },
    ],
    bigEndian: flag(def, "BigEndian"),
    byteOrders,
    decoderOrder: def.strings("DecoderOrder"),
    overlapping: def.strings("Overlapping"),
    skipped: def.strings("Skipped"),
    gates: new Map(
      def.defs("Gates").flatMap((gate) => gate.strings("Namespaces").map((name) => [name, gate.strings("Features")])),
    ),
    restrictions: new Map(def.defs("Restrictions").map((each) => [each.string("Method"), each.ints("Values")])),
    literal: {
      type: def.string("LiteralType"),
      holderType: def.string("LiteralHolderType"),
      marker: def.int("LiteralMarker"),
    },
    rawOperands: def.strings("RawOperands"),
    registerPrefix: (def.get("RegisterPrefix") === undefined ? variant : def)?.string("RegisterPrefix") ?? "",
    chooseOne: def.list("ChooseOne") as readonly (readonly string[])[],
    trailingOperands: new Set(def.strings("TrailingOperands")),
    encoderBits: def.ints("EncoderBits"),
    encoderOperands: def.strings("EncoderOperands"),
  };
}
