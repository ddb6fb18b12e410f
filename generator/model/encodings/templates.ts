// Groups encodings by their template: the fields and constant bits that are left when the opcode is taken out.
import type { Def } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import type { BitFields } from "../records/bit-fields.ts";
import { originOf } from "../records/record-fields.ts";
import { appendBit, lowBits, memoryBit } from "../types/bits.ts";
import type { BitPattern, Field, Layout, Slice } from "../types/index.ts";

export interface EncodingTemplate {
  readonly layout: Layout;
  /** Without the opcode. */
  readonly fixed: BitPattern;
}

export interface EncodingBits extends BitFields {
  readonly def: Def;
  readonly format: string;
  readonly size: number;
  /** The ranges that a `let` filled with a constant. */
  readonly constants: readonly ConstantRange[];
}

interface ConstantRange {
  readonly bits: readonly number[];
  readonly key: string;
  /** The constants that it holds anywhere in its format. */
  readonly values: Set<number>;
}

/** By their bits and, to find them sooner, by the list that holds those. */
type ConstantRanges = Map<string | readonly number[], ConstantRange>;

const NO_OPCODE: ConstantRange = { bits: [], key: "", values: new Set([0]) };

/** Every encoding must be added before any is finished, because the opcode is found by comparing them. */
export class TemplateBuilder {
  private readonly bigEndian: boolean;
  /** By format. */
  private readonly ranges = new Map<string, ConstantRanges>();
  private readonly layouts = new Map<string, { layout: Layout; templates: Map<string, EncodingTemplate> }>();
  private readonly namesLayouts: boolean;

  /** Where a format has many layouts, `namesLayouts` names each for its first record. */
  constructor(bigEndian: boolean, namesLayouts = false) {
    this.namesLayouts = namesLayouts;
    this.bigEndian = bigEndian;
  }

  /** `assigned` holds the bits of each `let`. */
  add(def: Def, format: string, size: number, inst: BitFields, assigned: readonly (readonly number[])[]): EncodingBits {
    const { fields, mask, match } = inst;
    const ranges = remember(this.ranges, format, (): ConstantRanges => new Map());
    const constants: ConstantRange[] = [];
    for (const bits of assigned) {
      if (bits.length > 31 || valueIn(bits, mask) !== lowBits(bits.length)) continue;
      const range = ranges.get(bits) ?? addRange(ranges, bits);
      range.values.add(valueIn(range.bits, match));
      constants.push(range);
    }
    return { def, format, size, fields, mask, match, constants };
  }

  /** The template of a format that leaves its opcode open, in these bits, from the lowest up. */
  open(encodingBits: EncodingBits, bits: readonly number[]): EncodingTemplate {
    return this.finish(encodingBits, { bits, key: `${bits}`, values: new Set() }).template;
  }

  finish(encodingBits: EncodingBits, range = opcodeOf(encodingBits)): { opcode: number; template: EncodingTemplate } {
    const { format, size, fields } = encodingBits;
    const { layout, templates } = remember(this.layouts, `${format} ${size} ${range.key} ${fieldsKey(fields)}`, () => ({
      layout: this.layout(encodingBits, range),
      templates: new Map<string, EncodingTemplate>(),
    }));
    const mask = [...encodingBits.mask];
    for (const bit of range.bits) mask[bit >> 5] &= ~(1 << bit);
    const match = encodingBits.match.map((word, index) => word & mask[index]);
    const template = remember(templates, `${mask} ${match}`, () => ({
      layout,
      fixed: { mask: inMemoryOrder(layout, mask), match: inMemoryOrder(layout, match) },
    }));
    return { opcode: valueIn(range.bits, encodingBits.match), template };
  }

  private layout({ def, format, size, fields }: EncodingBits, { bits }: ConstantRange): Layout {
    const opcode: Slice[] = [];
    for (const [from, to] of bits.entries()) appendBit(opcode, from, to);
    const span = def.assignments("Inst").find((assignment) => assignment.bits)?.span ?? def.span;
    const name = this.namesLayouts && !def.anonymous ? `${def.name}_layout` : undefined;
    return { name, format, origin: { ...originOf(def), span }, size, bigEndian: this.bigEndian, opcode, fields };
  }
}

function addRange(ranges: ConstantRanges, bits: readonly number[]): ConstantRange {
  const range = remember(ranges, `${bits}`, (): ConstantRange => {
    const sorted = bits.toSorted((a, b) => a - b);
    return { bits: sorted, key: `${sorted}`, values: new Set() };
  });
  ranges.set(bits, range);
  return range;
}

function valueIn(bits: readonly number[], words: readonly number[]): number {
  let value = 0;
  for (let at = 0; at < bits.length; at++) value |= ((words[bits[at] >> 5] >>> bits[at]) & 1) << at;
  return value;
}

/** A description does not say which constant is the opcode. It is the one that takes the most values in the format. */
function opcodeOf({ constants }: EncodingBits): ConstantRange {
  let best = NO_OPCODE;
  for (const range of constants) {
    const [spread, most] = [range.values.size, best.values.size];
    if (spread > most || (spread === most && spread > 1 && range.bits.length > best.bits.length)) best = range;
  }
  return best;
}

function fieldsKey(fields: readonly Field[]): string {
  const parts: (string | number)[] = [];
  for (const { name, slices } of fields) {
    parts.push(name);
    for (const { from, to, width } of slices) parts.push((to << 12) | (from << 6) | width);
  }
  return parts.join();
}

function inMemoryOrder(layout: Layout, words: readonly number[]): number[] {
  const moved = words.map(() => 0);
  for (let bit = 0; bit < 8 * layout.size; bit += 8) {
    const to = memoryBit(layout, bit);
    moved[to >> 5] |= ((words[bit >> 5] >>> bit) & 0xff) << to;
  }
  return moved;
}
