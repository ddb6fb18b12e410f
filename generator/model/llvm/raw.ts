// The kinds that show a field's bits as they are, in text that no one can take for LLVM's own.
import { hex } from "../../../runtime/diagnostics/wording.ts";
import { lowBits } from "../types/bits.ts";
import type { CompoundKind, ImmediateKind, KindBase, OperandKind } from "../types/index.ts";

const WORD = { width: 32, exponentBits: 8, fractionBits: 23, integerWidth: 32, rounds: true };

export function widthOf(held: number): number {
  return 32 - Math.clz32(held);
}

/** Sets of bits are told apart in generated names, so that a name means the same on every processor. */
export function shapeOf(held: number): string {
  return (held & (held + 1)) === 0 ? String(widthOf(held)) : `x${(held >>> 0).toString(16)}`;
}

/** Any number whose bits the field holds. */
export function numberKind(base: KindBase, held: number, signed = false, scale = 1, bias = 0): ImmediateKind {
  const width = widthOf(held);
  const ends = signed ? [-(2 ** (width - 1)), held & ~(1 << (width - 1))] : [0, held >>> 0];
  const [min, max] = ends.map((end) => end * scale + bias).sort((a, b) => a - b);
  const gaps = lowBits(width) & ~held;
  return { ...base, type: "immediate", width, signed, scale, bias, min, max, gaps, hex: false, decimalUpTo: -1 };
}

/** `opening(0x1f)`, for any bits or only for these values. */
export function rawKind(base: KindBase, opening: string, held: number, values?: readonly number[]): OperandKind {
  const part = { ...base, name: values ? `${base.name}_values` : `Bits${shapeOf(held)}` };
  const names = values?.map((value) => [hex(value), value] as const);
  const bits: OperandKind = names
    ? { ...part, type: "names", isRegisters: false, names }
    : { ...numberKind(part, held), hex: true };
  return { ...enclosed(base, opening, bits, widthOf(held), "raw"), isNamed: true, tag: "" };
}

/** Other text in the place of a raw operand gets an error that says how to give the operand a meaning. */
export function explained(raw: OperandKind, operand: string): OperandKind {
  const description = `raw<${operand}>(FIELD), until a NumberFor or a HookFor gives '${operand}' a meaning`;
  const { name, origin } = raw;
  return { name, origin, description, type: "oneOf", alternatives: [{ ...raw, name: `${name}_raw` }] };
}

/** `literal(0x3f800000)` where the field holds the marker. */
export function orLiteral(raw: OperandKind, held: number, marker: number): OperandKind {
  const base = { name: `Literal${widthOf(held)}`, origin: raw.origin, description: "" };
  const [min, max] = [0, 2 ** 32 - 1];
  const details = { numberType: WORD, marker, size: 4, min, max, fractions: false, unless: [] };
  const literal = enclosed(base, "literal", { ...base, name: "Word", type: "literal", ...details }, widthOf(held));
  return { ...base, name: `${raw.name}_OrLiteral`, type: "oneOf", alternatives: [literal, raw] };
}

function enclosed(base: KindBase, opening: string, kind: OperandKind, width: number, name = "value"): CompoundKind {
  const operand = { name, kind, isOutput: false, implied: 0 };
  return {
    ...base,
    type: "compound",
    operands: [operand],
    pieces: [
      { type: "text", text: `${opening}(` },
      { type: "operand", operand },
      { type: "text", text: ")" },
    ],
    fields: [{ name, slices: [{ from: 0, to: 0, width }] }],
    match: 0,
    printed: true,
    separators: [" "],
    allIfNone: false,
  };
}
