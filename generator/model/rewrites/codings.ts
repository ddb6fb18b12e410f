import type { CodedRange, NumberCoding } from "../../../runtime/codec/rewrites.ts";
import type { Operand, OperandKind } from "../types/index.ts";
import { valuesOf } from "../types/values.ts";

/** How an operand's field holds the number that rewrites pass on. */
export function codingOf({ kind, implied }: Pick<Operand, "kind" | "implied">): NumberCoding {
  return { ranges: rangesOf(kind), implied: implied || undefined, isLabel: kind.type === "label" || undefined };
}

function rangesOf(kind: OperandKind): CodedRange[] | undefined {
  if (kind.type === "immediate") {
    const { min, max, width, signed, scale, bias } = kind;
    // Where either sign is read, a field's bits stand for the number that is printed, so that range comes first.
    const [a, b] = (signed ? [-(2 ** (width - 1)), 2 ** (width - 1) - 1] : [0, 2 ** width - 1]).map(
      (held) => held * scale + bias,
    );
    const printed: CodedRange = [Math.max(min, Math.min(a, b)), Math.min(max, Math.max(a, b)), width, scale, bias];
    return printed[0] === min && printed[1] === max ? [printed] : [printed, [min, max, width, scale, bias]];
  }
  if (kind.type === "label") {
    const { offset, unit, base } = kind;
    const reach = 2 ** (offset.width - 1) * unit;
    return [[base - reach, base + reach - unit, offset.width, unit, base]];
  }
  const parts = kind.type === "oneOf" ? kind.alternatives.map(rangesOf) : [undefined];
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

export function canHold(operand: Operand, number: number): boolean {
  const { kind } = operand;
  if (kind.type === "immediate" && (((number - kind.bias) / kind.scale) & (kind.gaps ?? 0)) !== 0) return false;
  const { ranges } = codingOf(operand);
  if (ranges === undefined) return valuesOf(operand).some(({ mask, match }) => (number & mask) === match);
  return ranges.some(([min, max, , scale, bias]) => number >= min && number <= max && (number - bias) % scale === 0);
}

/** Operands of one sort can pass their numbers to each other. */
export function sortOf(kind: OperandKind): string {
  if (kind.type === "label") return "a label";
  if (rangesOf(kind)) return "a number";
  return isNamed(kind) ? "a register or a name" : `a ${kind.name}`;
}

function isNamed(kind: OperandKind): boolean {
  return kind.type === "oneOf" ? kind.alternatives.some(isNamed) : kind.type === "names" || kind.type === "registerRun";
}
