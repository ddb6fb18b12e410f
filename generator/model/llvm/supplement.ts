// What a description in LLVM's classes cannot say about itself, from its own `Supplement` or a shipped one.
import { type Def, evaluate, type Records } from "../../../dsl/index.ts";
import { packageFile } from "../../project/package-files.ts";
import { failAt, flag } from "../record-fields.ts";

export interface Supplement {
  readonly bigEndian: boolean;
  readonly byteOrders: readonly (readonly number[])[];
  readonly decoderOrder: readonly string[];
  readonly skipped: readonly string[];
  readonly chooseOne: readonly (readonly string[])[];
  readonly setByEncoder: readonly number[];
}

const NONE: Supplement = {
  bigEndian: false,
  byteOrders: [],
  decoderOrder: [],
  skipped: [],
  chooseOne: [],
  setByEncoder: [],
};

export function readSupplement(records: Records, target: Def): Supplement {
  const [own] = records.derivedFrom("Supplement");
  const isForTarget = (def: Def): boolean => def.string("TargetName") === target.name;
  if (own && !isForTarget(own)) failAt(own, "TargetName", `the target is called '${target.name}'`);
  const def = own ?? evaluate(packageFile("targets/llvm/supplements.td")).records.defs.find(isForTarget);
  if (def === undefined) return NONE;
  const byteOrders = def.list("ByteOrders") as readonly (readonly number[])[];
  if (!byteOrders.every((order) => order?.every((_, byte) => order.includes(byte)))) {
    failAt(def, "ByteOrders", "a byte order names each byte of an instruction once, counting from 0");
  }
  return {
    bigEndian: flag(def, "BigEndian"),
    byteOrders,
    decoderOrder: def.strings("DecoderOrder"),
    skipped: def.strings("Skipped"),
    chooseOne: def.list("ChooseOne") as readonly (readonly string[])[],
    setByEncoder: def.ints("SetByEncoder"),
  };
}
