// Reads where every instruction's bits are. None of this depends on the processor.
import type { Def, Records } from "../../dsl/index.ts";
import { LONGEST_FORMAT } from "../../runtime/codec/types.ts";
import { remember } from "../../runtime/memo.ts";
import type { Findings } from "../findings.ts";
import { type BitFields, readBitFields } from "./bit-fields.ts";
import { appendBit, memoryBit } from "./bits.ts";
import { intIn, originOf } from "./record-fields.ts";
import type { BitPattern, Layout, Slice } from "./types.ts";

export interface Encoding {
  readonly def: Def;
  readonly instruction: Def;
  readonly predicates: readonly Def[];
  readonly opcode: number;
  /** Shared by the encodings that differ only in opcode. */
  readonly frame: Frame;
}

export interface Frame {
  readonly layout: Layout;
  /** Without the opcode. */
  readonly fixed: BitPattern;
}

interface Draft extends BitFields {
  readonly def: Def;
  readonly format: string;
  readonly size: number;
  /** The ranges that a `let` filled with a constant. */
  readonly constants: readonly { readonly range: Range; readonly value: number }[];
}

interface Range {
  readonly bits: readonly number[];
  /** The constants that it holds anywhere in its format. */
  readonly values: Set<number>;
}

export function readEncodings(records: Records, bigEndian: boolean, findings: Findings): Encoding[] {
  const ranges = new Map<string, Range>();
  const drafts = records.derivedFrom("Format").flatMap((def) => findings.attempt(() => readDraft(def, ranges)) ?? []);
  const layouts = new Map<string, Layout>();
  const frames = new Map<string, Frame>();
  return drafts.map((draft) => {
    const { def, format, size, fields } = draft;
    const { bits, value } = opcodeOf(draft);
    const layoutKey = `${format} ${size} ${bits} ${JSON.stringify(fields)}`;
    const mask = [...draft.mask];
    for (const bit of bits) mask[bit >> 5] &= ~(1 << bit);
    const match = draft.match.map((word, index) => word & mask[index]);
    const frame = remember(frames, `${layoutKey} ${mask} ${match}`, () => {
      const layout = remember(layouts, layoutKey, () => {
        const opcode: Slice[] = [];
        for (const [from, to] of bits.entries()) appendBit(opcode, from, to);
        const span = def.assignments("Inst").find((assignment) => assignment.bits)?.span ?? def.span;
        return { format, origin: { ...originOf(def), span }, size, bigEndian, opcode, fields };
      });
      return { layout, fixed: { mask: inMemoryOrder(layout, mask), match: inMemoryOrder(layout, match) } };
    });
    const instruction = def.isA("EncodingOf") ? def.def("AliasOf") : def;
    const predicates = [...def.defs("Predicates"), ...(instruction === def ? [] : instruction.defs("Predicates"))];
    return { def, instruction, predicates, opcode: value, frame };
  });
}

function readDraft(def: Def, ranges: Map<string, Range>): Draft {
  const format = def.string("FormatName");
  const size = intIn(def, "Size", 1, LONGEST_FORMAT);
  const { fields, mask, match } = readBitFields(def, "Inst", 8 * size);
  const constants: { range: Range; value: number }[] = [];
  for (const { bits } of def.assignments("Inst")) {
    if (bits === undefined || bits.length > 31 || !bits.every((bit) => (mask[bit >> 5] >>> bit) & 1)) continue;
    const range = remember(ranges, `${format} ${bits}`, () => ({
      bits: bits.toSorted((a, b) => a - b),
      values: new Set<number>(),
    }));
    const value = range.bits.reduce((sum, bit, index) => sum | (((match[bit >> 5] >>> bit) & 1) << index), 0);
    range.values.add(value);
    constants.push({ range, value });
  }
  return { def, format, size, fields, mask, match, constants };
}

/** A description does not say which constant is the opcode. It is the one that takes the most values in the format. */
function opcodeOf({ constants }: Draft): { bits: readonly number[]; value: number } {
  let best = { bits: [] as readonly number[], value: 0, spread: 1 };
  for (const { range, value } of constants) {
    const spread = range.values.size;
    const isWiderTie = spread === best.spread && spread > 1 && range.bits.length > best.bits.length;
    if (spread > best.spread || isWiderTie) best = { bits: range.bits, value, spread };
  }
  return best;
}

function inMemoryOrder(layout: Layout, words: readonly number[]): number[] {
  const moved = words.map(() => 0);
  for (let bit = 0; bit < 8 * layout.size; bit += 8) {
    const to = memoryBit(layout, bit);
    moved[to >> 5] |= ((words[bit >> 5] >>> bit) & 0xff) << to;
  }
  return moved;
}
