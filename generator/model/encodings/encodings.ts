// Reads where every instruction's bits are. None of this depends on the processor.
import type { Def, Records } from "../../../dsl/index.ts";
import { LONGEST_FORMAT } from "../../../runtime/codec/types.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Findings } from "../../findings.ts";
import { readBitFields } from "../records/bit-fields.ts";
import { failAt, intIn } from "../records/record-fields.ts";
import type { Field, Slice } from "../types/index.ts";
import { readFamilies } from "./families.ts";
import { type EncodingBits, type EncodingTemplate, TemplateBuilder } from "./templates.ts";

export interface Encoding {
  readonly def: Def;
  readonly instruction: Def;
  /** What `instruction` is a variant of, or else `instruction` itself. */
  readonly family: Def;
  readonly opcode: number;
  /** Shared by the encodings that differ only in opcode. */
  readonly template: EncodingTemplate;
}

export function readEncodings(records: Records, bigEndian: boolean, findings: Findings): Encoding[] {
  const builder = new TemplateBuilder(bigEndian);
  const formats = records.derivedFrom("Format").filter((def) => !def.isA("SharedFormat"));
  const allBits = findings.attemptEach(formats, (def) => readEncodingBits(def, builder));
  const singles = allBits.map((encodingBits): Encoding => {
    const { def } = encodingBits;
    const instruction = def.isA("EncodingOf") ? def.def("AliasOf") : def;
    const { opcode, template } = builder.finish(encodingBits);
    return { def, instruction, family: instruction, opcode, template };
  });
  return singles.concat(readFamilies(records, (def) => readSharedTemplate(def, builder), findings));
}

function readEncodingBits(def: Def, builder: TemplateBuilder): EncodingBits {
  const size = intIn(def, "Size", 1, LONGEST_FORMAT);
  const inst = readBitFields(def, "Inst", 8 * size);
  const fields = def.isA("Overlaid")
    ? overlaid(inst.fields, readBitFields(def, "Overlay", 8 * size).fields)
    : inst.fields;
  const ranges = def.assignments("Inst").map(({ bits }) => bits);
  const assigned = ranges.filter((bits) => bits !== undefined);
  return builder.add(def, def.string("FormatName"), size, { fields, mask: inst.mask, match: inst.match }, assigned);
}

function overlaid(fields: readonly Field[], overlay: readonly Field[]): Field[] {
  const slices = new Map<string, Slice[]>();
  for (const field of [...fields, ...overlay]) remember(slices, field.name, () => []).push(...field.slices);
  return Array.from(slices, ([name, all]) => ({ name, slices: all }));
}

function readSharedTemplate(def: Def, builder: TemplateBuilder): EncodingTemplate {
  const encodingBits = readEncodingBits(def, builder);
  const opcode = encodingBits.fields.find(({ name }) => name === "opcode");
  if (opcode === undefined)
    return failAt(def, "Inst", `'${def.name}' is shared, and must place a field called 'opcode'`);
  const bits: number[] = [];
  for (const { from, to, width } of opcode.slices.toSorted((a, b) => a.from - b.from)) {
    if (from !== bits.length) failAt(def, "Inst", "each bit of 'opcode', from bit 0 up, must be placed once");
    for (let bit = 0; bit < width; bit++) bits.push(to + bit);
  }
  return builder.open({ ...encodingBits, fields: encodingBits.fields.filter((field) => field !== opcode) }, bits);
}
