// Reads where the bits of LLVM's instructions are. Every bit ends up fixed or in a field, so that none is lost.
import type { Def, Records } from "../../../dsl/index.ts";
import { LONGEST_FORMAT } from "../../../runtime/codec/types.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import type { Findings } from "../../findings.ts";
import { type EncodingBits, type EncodingTemplate, TemplateBuilder } from "../encodings/templates.ts";
import { fieldCalled, type OpenField } from "../records/bit-fields.ts";
import { flag, intIn } from "../records/record-fields.ts";
import { appendBit } from "../types/bits.ts";
import { encodingsByMode, type ModeEncoding } from "./modes.ts";
import type { Supplement } from "./supplement.ts";

/** The field of the bits that `Inst` leaves unset, and that of those that `SoftFail` lets differ. */
export const UNSET = "unset";
const SOFT_FAIL = "softfail";

export interface LlvmEncoding extends ModeEncoding {
  readonly def: Def;
  readonly namespace: string;
  readonly opcode: number;
  readonly template: EncodingTemplate;
  /** The fields that are no operand's, and their usual values. */
  readonly spare: ReadonlyMap<string, number>;
  /** The bit of `Inst` that each bit of the layout is. */
  readonly order: readonly number[];
}

/** The instructions that LLVM's disassembler knows, once for each encoding. */
export function decodableInstructions(records: Records, { skipped }: Supplement): (ModeEncoding & { def: Def })[] {
  return records
    .derivedFrom("Instruction")
    .filter((def) => !flag(def, "isPseudo") && !flag(def, "isCodeGenOnly") && !flag(def, "isAsmParserOnly"))
    .flatMap((def) => encodingsByMode(def).map(({ bitsDef, mode }) => ({ def, bitsDef, mode })))
    .filter(
      ({ bitsDef }) =>
        bitsDef.has("Inst") &&
        bitsDef.typeOf("Inst").startsWith("bits") &&
        bitsDef.int("Size") > 0 &&
        !skipped.includes(bitsDef.string("DecoderNamespace")),
    );
}

/** `isReversed` says that bit 0 of `Inst` is the most significant. */
export function readEncodings(
  records: Records,
  supplement: Supplement,
  isReversed: boolean,
  findings: Findings,
): LlvmEncoding[] {
  const builder = new TemplateBuilder(supplement.bigEndian, true);
  const orders = new Map<number, BitOrder>();
  const allBits = findings.attemptEach(decodableInstructions(records, supplement), (source) => {
    const def = source.bitsDef;
    const trailing = trailingOperands(source.def, supplement);
    const padded = (trailing.length + 3) & ~3;
    const size = intIn(def, "Size", 1, LONGEST_FORMAT - padded) + padded;
    const { width } = def.bits("Inst");
    const order = remember(orders, size + 256 * width, () => bitOrder(size, isReversed ? width : 0, supplement));
    const bits = readEncodingBits(def, order, trailing, builder, records);
    return bits && { bits, order: order.order, source };
  });
  return allBits
    .filter((each) => each !== undefined)
    .map(({ bits: { encodingBits, spare = NO_SPARE }, order, source: { def, bitsDef, mode } }) => {
      const { opcode, template } = builder.finish(encodingBits);
      return { def, bitsDef, mode, namespace: bitsDef.string("DecoderNamespace"), opcode, template, spare, order };
    });
}

function trailingOperands(def: Def, { trailingOperands: known }: Supplement): string[] {
  return def.dag("InOperandList").names.filter((name): name is string => known.has(name ?? "") && !def.has(name ?? ""));
}

interface BitOrder {
  readonly order: readonly number[];
  /** Where these bits of `Inst` are in the layout. */
  place(bits: readonly number[]): readonly number[];
}

function bitOrder(size: number, reversedWidth: number, { byteOrders }: Supplement): BitOrder {
  const bytes = byteOrders.find(({ length }) => length === size);
  const order = Array.from({ length: 8 * size }, (_, position) => {
    const bit = bytes ? 8 * bytes[position >> 3] + (position & 7) : position;
    return bit < reversedWidth ? reversedWidth - 1 - bit : bit;
  });
  const place = (bits: readonly number[]): number[] => bits.map((bit) => order.indexOf(bit)).filter((at) => at >= 0);
  return { order, place: memoize(place) };
}

const NO_SPARE: ReadonlyMap<string, number> = new Map();

function readEncodingBits(
  def: Def,
  { order, place }: BitOrder,
  trailing: readonly string[],
  builder: TemplateBuilder,
  records: Records,
): { encodingBits: EncodingBits; spare?: LlvmEncoding["spare"] } | undefined {
  const bits = def.bits("Inst");
  const softFail = def.has("SoftFail") ? def.bits("SoftFail") : undefined;
  const soft = softFail?.value === 0 ? undefined : softFail;
  const mask: number[] = new Array((order.length + 31) >> 5).fill(0);
  const match = mask.slice();
  const fields: OpenField[] = [];
  let spare: Map<string, number> | undefined;
  const counts = { [UNSET]: 0, [SOFT_FAIL]: 0 };
  let last: OpenField | undefined;
  const add = (field: string, index: number, position: number): string => {
    const name = index < 32 ? field : `${field}_${index & ~31}`;
    if (last?.name !== name) last = fieldCalled(name, fields);
    appendBit(last.slices, index & 31, position);
    return name;
  };
  const end = 8 * def.int("Size");
  for (let position = 0; position < order.length; position++) {
    const index = order[position];
    const bit = index < bits.width && position < end ? bits.bit(index) : undefined;
    if (position >= end && position < end + 8 * trailing.length) {
      add(trailing[(position - end) >> 3], position & 7, position);
    } else if (typeof bit === "object" && bit.field !== "Inst") {
      add(bit.field, bit.index, position);
    } else if (typeof bit === "number" && !(soft && index < soft.width && soft.bit(index) === 1)) {
      mask[position >> 5] |= 1 << position;
      match[position >> 5] |= bit << position;
    } else {
      const field = typeof bit === "number" ? SOFT_FAIL : UNSET;
      const count = counts[field]++;
      const name = add(field, count, position);
      spare ??= new Map();
      spare.set(name, (spare.get(name) ?? 0) | (bit === 1 ? 1 << count : 0));
    }
  }
  if (counts[UNSET] === order.length) return undefined;
  const assignments = def.assignments("Inst").filter((assignment) => assignment.bits);
  // A format is named for the last class that lays out any of its bits.
  const placing = assignments.findLast((assignment) => records.classOf(assignment));
  const format = (placing && records.classOf(placing)) ?? "Inst";
  const ranges = assignments.map((assignment) => place(assignment.bits ?? []));
  return { encodingBits: builder.add(def, format, order.length >> 3, { fields, mask, match }, ranges), spare };
}
