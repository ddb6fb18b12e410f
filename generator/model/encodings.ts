// Reads where every instruction's bits are. None of this depends on the processor.
import type { Def, Records } from "../../dsl/index.ts";
import { LONGEST_FORMAT } from "../../runtime/codec/types.ts";
import type { Findings } from "../findings.ts";
import { readBitFields } from "./bit-fields.ts";
import { type Draft, type Frame, Framer } from "./frames.ts";
import { intIn } from "./record-fields.ts";

export interface Encoding {
  readonly def: Def;
  readonly instruction: Def;
  readonly predicates: readonly Def[];
  readonly opcode: number;
  /** Shared by the encodings that differ only in opcode. */
  readonly frame: Frame;
}

export function readEncodings(records: Records, bigEndian: boolean, findings: Findings): Encoding[] {
  const framer = new Framer(bigEndian);
  const drafts = records.derivedFrom("Format").flatMap((def) => findings.attempt(() => readDraft(def, framer)) ?? []);
  return drafts.map((draft) => {
    const { def } = draft;
    const instruction = def.isA("EncodingOf") ? def.def("AliasOf") : def;
    const predicates = [...def.defs("Predicates"), ...(instruction === def ? [] : instruction.defs("Predicates"))];
    return { def, instruction, predicates, ...framer.finish(draft) };
  });
}

function readDraft(def: Def, framer: Framer): Draft {
  const size = intIn(def, "Size", 1, LONGEST_FORMAT);
  const inst = readBitFields(def, "Inst", 8 * size);
  const assigned = def.assignments("Inst").flatMap(({ bits }) => (bits ? [bits] : []));
  return framer.draft(def, def.string("FormatName"), size, inst, assigned);
}
