// What a description in LLVM's classes cannot say about itself, from its own `Supplement` or a shipped one.
import { type Def, evaluate, type Records } from "../../../dsl/index.ts";
import { packageFile } from "../../package/package-files.ts";
import { failAt, flag } from "../records/record-fields.ts";

export interface Supplement {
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
  const [own] = records.derivedFrom("Supplement");
  const isForTarget = (def: Def): boolean => def.string("TargetName") === target.name;
  if (own && !isForTarget(own)) failAt(own, "TargetName", `the target is called '${target.name}'`);
  const shipped = evaluate(packageFile("targets/llvm/supplements.td")).records.derivedFrom("Supplement");
  const def = own ?? shipped.find(isForTarget) ?? shipped[0];
  const byteOrders = def.list("ByteOrders") as readonly (readonly number[])[];
  if (!byteOrders.every((order) => order?.every((_, byte) => order.includes(byte)))) {
    failAt(def, "ByteOrders", "a byte order names each byte of an instruction once, counting from 0");
  }
  const variant = target.defs("AssemblyParserVariants").at(0);
  return {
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
