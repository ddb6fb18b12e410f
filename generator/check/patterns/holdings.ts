// The ways in which an operand can be given a value: in each of its banks, or as one of the numbers that it holds.
import type { NumberRange, OperandSpec } from "../../../runtime/match/types.ts";
import type { TypedBits } from "../../../tools/compiler/patterns/meaning.ts";
import { type BitVector, number } from "../../../tools/symbolic/expression.ts";
import { allOf, anyOf, apply, choose, equals, not, plus } from "../../../tools/symbolic/simplify.ts";
import { resize, slice } from "../../../tools/symbolic/slices.ts";
import type { OperandHolding } from "./effects.ts";

/** Registers come first, and the last bank before the others, since that is a target's vector bank if it has one. */
export function holdingsOf({ registers, numbers, inline }: OperandSpec): OperandHolding[] {
  return [
    ...registers
      .toSorted((a, b) => b.bank - a.bank)
      .map((choice) => ({ key: `bank ${choice.bank} ${choice.length}`, choice })),
    ...(inline ? [{ key: "inline" }] : []),
    ...numbers.map((range, index) => ({ key: `range ${index}`, range })),
  ];
}

function isWithin(value: BitVector, { min, max, step }: Omit<NumberRange, "literalBits">): BitVector {
  const [least, most] = [min, max].map((bound) => number(bound, value.bits));
  const isPower = (step & (step - 1n)) === 0n;
  const past = plus(value, -min);
  const rest = isPower
    ? apply("and", past, number(step - 1n, value.bits))
    : apply("urem", past, number(step, value.bits));
  return allOf([apply("setle", least, value), apply("setle", value, most), equals(rest, 0)]);
}

/** As `heldNumber`, for a constant that is not known: the number that is written, and whether it is held in this way. */
export function asNumber(
  { inline, numbers }: OperandSpec,
  { range }: OperandHolding,
  { bits }: TypedBits,
): { written: BitVector; fits: BitVector } {
  const size = Math.max(bits.bits, 64) + 1;
  const [unsigned, signed] = [resize(bits, size), resize(bits, size, true)];
  const isInline = anyOf((inline?.integers ?? []).map(([min, max]) => isWithin(signed, { min, max, step: 1n })));
  if (range === undefined) return { written: slice(signed, 0, 64), fits: isInline };
  const holds = (each: NumberRange): BitVector => anyOf([isWithin(unsigned, each), isWithin(signed, each)]);
  const earlier = anyOf([isInline, ...numbers.slice(0, numbers.indexOf(range)).map(holds)]);
  // Where the range is within the signed numbers of the constant's type, the two readings cannot both fit and differ.
  const isSigned = range.max >> BigInt(bits.bits - 1) <= 0n;
  const written = isSigned ? signed : range.min >= 0n ? unsigned : choose(isWithin(unsigned, range), unsigned, signed);
  const skipped = range.literalBits ? range.step.toString(2).length - 1 : 0;
  return { written: resize(slice(written, skipped, 64 - skipped), 64), fits: allOf([holds(range), not(earlier)]) };
}
