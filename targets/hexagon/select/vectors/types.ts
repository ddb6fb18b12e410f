// Which registers hold a value of each type.
import { integerType, type Node, type Patterns, type ValueType, withLanes } from "tdgen/runtime/isel";
import { vectorLength } from "../../shuffle/machine.js";

export const vectorOf = (laneBits: number, lanes: number): ValueType => withLanes(integerType(laneBits), lanes);
export const bytesType = (count: number): ValueType => vectorOf(8, count);
export const isConditions = ({ laneBits, lanes }: ValueType): boolean => laneBits === 1 && lanes > 1;
export const hasHvxLanes = ({ laneBits }: ValueType): boolean => laneBits === 8 || laneBits === 16 || laneBits === 32;

const isListed = ({ name, lanes }: ValueType, { table }: Patterns): boolean =>
  lanes > 1 && table.banks.some(({ types }) => types.includes(name));

/** Whether it is kept in vector registers. Any other vector is packed in scalar ones. */
export const isVector = (type: ValueType, patterns: Patterns): boolean => type.laneBits > 1 && isListed(type, patterns);
/** Whether it is kept in a vector predicate, where each lane has the bits of all its bytes. */
export const isMask = (type: ValueType, patterns: Patterns): boolean => type.laneBits === 1 && isListed(type, patterns);

/** Whether instructions work on it as it is: it is integers that fill a vector. */
export function isNative(type: ValueType, patterns: Patterns): boolean {
  return type.bits === 8 * vectorLength(patterns) && hasHvxLanes(type) && !type.isFloat;
}

/** An argument is where the convention has put it. */
export function isInVectors({ op, type, data }: Node, patterns: Patterns): boolean {
  if (op === "argument") return patterns.table.banks[(data as { bank: number }).bank].name === "Vectors";
  return isVector(type, patterns);
}
