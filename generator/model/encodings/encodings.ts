// Reads where every instruction's bits are. None of this depends on the processor.
import type { Def, Records } from "../../../dsl/index.ts";
import { LONGEST_FORMAT } from "../../../runtime/codec/types.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Findings } from "../../findings.ts";
import { readBitFields } from "../records/bit-fields.ts";
import { failAt, intIn } from "../records/record-fields.ts";
import type { Field, Slice } from "../types/index.ts";
import { readFamilies } from "./families.ts";
import { type Draft, type Frame, Framer } from "./frames.ts";

export interface Encoding {
  readonly def: Def;
  readonly instruction: Def;
  /** What `instruction` is a variant of, or else `instruction` itself. */
  readonly family: Def;
  readonly opcode: number;
  /** Shared by the encodings that differ only in opcode. */
  readonly frame: Frame;
}

export function readEncodings(records: Records, bigEndian: boolean, findings: Findings): Encoding[] {
  const framer = new Framer(bigEndian);
  const formats = records.derivedFrom("Format").filter((def) => !def.isA("SharedFormat"));
  const drafts = findings.attemptEach(formats, (def) => readDraft(def, framer));
  const singles = drafts.map((draft): Encoding => {
    const { def } = draft;
    const instruction = def.isA("EncodingOf") ? def.def("AliasOf") : def;
    const { opcode, frame } = framer.finish(draft);
    return { def, instruction, family: instruction, opcode, frame };
  });
  return singles.concat(readFamilies(records, (def) => readSharedFrame(def, framer), findings));
}

function readDraft(def: Def, framer: Framer): Draft {
  const size = intIn(def, "Size", 1, LONGEST_FORMAT);
  const inst = readBitFields(def, "Inst", 8 * size);
  const fields = def.isA("Overlaid")
    ? overlaid(inst.fields, readBitFields(def, "Overlay", 8 * size).fields)
    : inst.fields;
  const ranges = def.assignments("Inst").map(({ bits }) => bits);
  const assigned = ranges.filter((bits) => bits !== undefined);
  return framer.draft(def, def.string("FormatName"), size, { fields, mask: inst.mask, match: inst.match }, assigned);
}

function overlaid(fields: readonly Field[], overlay: readonly Field[]): Field[] {
  const slices = new Map<string, Slice[]>();
  for (const field of [...fields, ...overlay]) remember(slices, field.name, () => []).push(...field.slices);
  return Array.from(slices, ([name, all]) => ({ name, slices: all }));
}

function readSharedFrame(def: Def, framer: Framer): Frame {
  const draft = readDraft(def, framer);
  const opcode = draft.fields.find(({ name }) => name === "opcode");
  if (opcode === undefined)
    return failAt(def, "Inst", `'${def.name}' is shared, and must place a field called 'opcode'`);
  const bits: number[] = [];
  for (const { from, to, width } of opcode.slices.toSorted((a, b) => a.from - b.from)) {
    if (from !== bits.length) failAt(def, "Inst", "each bit of 'opcode', from bit 0 up, must be placed once");
    for (let bit = 0; bit < width; bit++) bits.push(to + bit);
  }
  return framer.open({ ...draft, fields: draft.fields.filter((field) => field !== opcode) }, bits);
}
