// How a value lies in registers. Only conditions are not simply their low bits.
import { integerType, type ValueType } from "../../../runtime/match/value-type.ts";
import { frozen, resized, type TypedBits, typedBits, type World } from "../../../tools/compiler/patterns/meaning.ts";
import type { BitVector } from "../../../tools/symbolic/expression.ts";
import { elementAt, withElementAt } from "../../../tools/symbolic/places.ts";
import { apply } from "../../../tools/symbolic/simplify.ts";
import { fill, join, resize, slice, split } from "../../../tools/symbolic/slices.ts";

export interface RegisterHolder {
  readonly bits: number;
  /** Set if it has a bit for each lane of a wave, to the lane that is meant. */
  readonly lane: BitVector | undefined;
  /** Whether an `i1` in it is 0 or 1. */
  readonly isBoolean: boolean;
  /** Whether a vector of conditions fills it, so that each lane may have several bits, which are equal. */
  readonly isSpread: boolean;
}

const isSpread = ({ laneBits, lanes }: ValueType, holder: RegisterHolder): boolean =>
  holder.isSpread && laneBits === 1 && lanes > 1 && holder.bits % lanes === 0;

/** What registers hold when a value is in them. */
export function inRegisters(value: TypedBits, holder: RegisterHolder, world: World): BitVector {
  const { type } = value;
  const bits = frozen(value, world);
  if (isSpread(type, holder)) return join(split(bits, 1).map((lane) => fill(lane, holder.bits / type.lanes)));
  if (type.bits === 1 && holder.lane) return withElementAt(world.garbage(holder.bits), holder.lane, bits);
  if (type.bits === 1 && holder.isBoolean) return resize(bits, holder.bits);
  return resized(typedBits(type, bits), integerType(holder.bits), world).bits;
}

/** The value that registers hold. A condition that they do not hold as they should is poison. */
export function fromRegisters(bits: BitVector, holder: RegisterHolder, type: ValueType, world: World): TypedBits {
  const isPlain = type.laneBits !== 1 || (type.lanes > 1 && !isSpread(type, holder));
  if (isPlain || (type.lanes === 1 && !holder.lane && !holder.isBoolean))
    return resized(typedBits(integerType(bits.bits), bits), type, world);
  if (type.lanes === 1 && holder.lane) return typedBits(type, elementAt(bits, holder.lane, 1));
  const parts = split(bits, holder.bits / type.lanes);
  const lanes = parts.map((part) => slice(part, 0, 1));
  const poison = parts.map((part, at) => apply("setne", part, resize(lanes[at], part.bits, type.lanes > 1)));
  return typedBits(type, join(lanes), { poison: join(poison) });
}
