// Moving between a field's value, the bits of `Inst`, and the words that an instruction has in memory.
import { memoizeWeakly } from "../../../runtime/memo.ts";
import { truncate } from "../../../runtime/operands/immediate.ts";
import type { BitPattern, Form, Instruction, Layout, Slice } from "./index.ts";

/** Adds one bit to a list of slices, extending the last where it can. */
export function appendBit(slices: { -readonly [Key in keyof Slice]: number }[], from: number, to: number): void {
  const last = slices.at(-1);
  if (last && last.from + last.width === from && last.to + last.width === to) last.width++;
  else slices.push({ from, to, width: 1 });
}

export function lowBits(width: number): number {
  return truncate(-1, width) >>> 0;
}

/** The bits of a value that these slices hold. */
export function heldBits(slices: readonly Slice[]): number {
  let bits = 0;
  for (const { from, width } of slices) bits |= truncate(-1, width) << from;
  return bits;
}

/** Where a bit of `Inst` is, counting through the instruction's bytes in memory order. */
export function memoryBit({ size, bigEndian }: Pick<Layout, "size" | "bigEndian">, bit: number): number {
  return bigEndian ? 8 * (size - 1 - (bit >> 3)) + (bit & 7) : bit;
}

/** The same slices with `to` in memory order, cut so that none crosses a 32-bit word. */
export function memorySlices(layout: Layout, slices: readonly Slice[]): readonly Slice[] {
  if (!layout.bigEndian && slices.every(({ to, width }) => (to & 31) + width <= 32)) return slices;
  const step = layout.bigEndian ? 8 : 32;
  const parts: Slice[] = [];
  for (const { from, to, width } of slices) {
    for (let done = 0; done < width; ) {
      const part = Math.min(width - done, step - ((to + done) % step));
      parts.push({ from: from + done, to: memoryBit(layout, to + done), width: part });
      done += part;
    }
  }
  return parts;
}

/** A pattern with, in addition, the `known` bits of a field fixed to those of `value`. */
export function withField(
  base: BitPattern,
  layout: Layout,
  slices: readonly Slice[],
  value: number,
  known = -1,
): BitPattern {
  const pattern = { mask: base.mask.slice(), match: base.match.slice() };
  fixField(pattern, layout, slices, value, known);
  return pattern;
}

/** As `withField`, in place. */
export function fixField(
  { mask, match }: { mask: number[]; match: number[] },
  layout: Layout,
  slices: readonly Slice[],
  value: number,
  known = -1,
): void {
  for (const { from, to, width } of memorySlices(layout, slices)) {
    const bits = truncate(known >>> from, width);
    mask[to >> 5] |= bits << to;
    match[to >> 5] |= ((value >>> from) & bits) << to;
  }
}

/** Whether one word can match both. */
export function compatible(a: BitPattern, b: BitPattern): boolean {
  const shared = Math.min(a.mask.length, b.mask.length);
  for (let index = 0; index < shared; index++) {
    if (((a.match[index] ^ b.match[index]) & a.mask[index] & b.mask[index]) !== 0) return false;
  }
  return true;
}

/** All of an instruction's fixed bits, with its opcode. */
export function fixedBits({ form, opcode }: Instruction): BitPattern {
  const { mask, slices } = opcodePlace(form);
  const match = form.fixed.match.slice();
  for (let at = 0; at < slices.length; at++) {
    const { from, to, width } = slices[at];
    match[to >> 5] |= truncate(opcode >>> from, width) << to;
  }
  return { mask, match };
}

/** The bits that are fixed in each instruction of a form, which include its opcode's. */
export function fixedMask({ fixed, layout }: Pick<Form, "fixed" | "layout">): readonly number[] {
  return withField(fixed, layout, layout.opcode, 0).mask;
}

const opcodePlace = memoizeWeakly((form: Form) => ({
  mask: fixedMask(form),
  slices: memorySlices(form.layout, form.layout.opcode),
}));

/** `31-27`, or `16` for one bit. */
export function formatRange(low: number, width: number): string {
  return width === 1 ? `${low}` : `${low + width - 1}-${low}`;
}

export interface LayoutPart extends Slice {
  readonly name: string;
  /** Its name, with the value's own bits where it has only some: `base<6-1>`. */
  readonly label: string;
}

/** Each run of a layout's bits that holds the opcode or a field, highest first. */
export function layoutParts({ opcode, fields }: Layout): LayoutPart[] {
  const parts = [{ name: "opcode", slices: opcode }, ...fields].flatMap(({ name, slices }) =>
    slices.map(({ from, to, width }) => {
      const isWhole = from === 0 && slices.length === 1;
      return { from, to, width, name, label: isWhole ? name : `${name}<${formatRange(from, width)}>` };
    }),
  );
  return parts.sort((a, b) => b.to - a.to);
}
