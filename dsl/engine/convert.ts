// Conversions between bit, bits and int, which the static types have already allowed.

import type { Span } from "../../runtime/diagnostics/index.ts";
import { textOf } from "../syntax/ast.ts";
import { Bits, type RawBit } from "./bits.ts";
import { spend } from "./budget.ts";
import { EvaluationFault } from "./fault.ts";
import { fits, type Integer } from "./integers.ts";
import type { Type } from "./types.ts";
import { isList, type Raw, Unresolved } from "./value.ts";

export function asInteger(value: Raw): Integer | undefined {
  if (typeof value === "number" || typeof value === "bigint") return value;
  return value instanceof Bits ? value.toInteger() : undefined;
}

/** `target` is where the value goes: a type, or the text of a bit range. */
export function misfit(value: Integer, width: number, target: string, span: Span, signed = true): EvaluationFault {
  const size = 1n << BigInt(width);
  const range = value < 0 && signed ? `${-size / 2n} to ${size - 1n}` : `0 to ${size - 1n}`;
  const text = textOf(span);
  const fact = /^[A-Za-z_][\w.]*$/.test(text) ? `${text} is ${value}` : undefined;
  const fault = new EvaluationFault(`${value} does not fit in ${target}, which holds ${range}`, span, fact);
  fault.code = "truncated-value";
  return fault;
}

/** A value of type bit as a member of a bit vector. */
export function toRawBit(value: Raw, span: Span): RawBit {
  if (value === 0 || value === 1 || value === undefined || value instanceof Unresolved) return value;
  if (value instanceof Bits && value.width === 1) return value.raw(0);
  const integer = asInteger(value);
  if (integer === 0 || integer === 1) return integer;
  if (integer === undefined) return new Unresolved("!cast<bit>", [value]);
  throw misfit(integer, 1, "a bit", span, false);
}

export function toBits(value: Raw, width: number, span: Span, target?: { readonly span: Span }): Bits {
  if (value instanceof Bits && value.width === width) return value;
  const integer = asInteger(value);
  if (integer !== undefined) {
    if (fits(integer, width)) return Bits.ofInteger(width, integer);
    throw misfit(integer, width, target ? textOf(target.span) : `bits<${width}>`, span);
  }
  spend(width, span);
  if (value === undefined || (width === 1 && value instanceof Unresolved)) return Bits.filled(width, value);
  return Bits.filled(width, new Unresolved(`!cast<bits<${width}>>`, [value]));
}

const isNumber = (value: Raw): boolean => typeof value === "number";

function convertList(list: readonly Raw[], element: Type, span: Span): readonly Raw[] {
  if (element.kind === "int" && list.every(isNumber)) return list;
  spend(list.length * (1 + (element.width >> 2)), span);
  const items = list.slice();
  for (let at = 0; at < items.length; at++) items[at] = convert(items[at], element, span);
  return items;
}

export function convert(value: Raw, type: Type, span: Span): Raw {
  if (value === undefined) return value;
  switch (type.kind) {
    case "int":
      return asInteger(value) ?? (value instanceof Unresolved ? value : new Unresolved("!cast<int>", [value]));
    case "bit": {
      const bit = toRawBit(value, span);
      if (typeof bit !== "object" || bit instanceof Unresolved) return bit;
      return new Unresolved(`${bit.field}{${bit.index}}`, undefined, bit);
    }
    case "bits":
      return toBits(value, type.width, span);
    case "list":
      return type.numeric && isList(value) ? convertList(value, type.element, span) : value;
    default:
      return value;
  }
}

/** As `convert`, but a field of bits is never `?` as a whole: each of its bits is. */
export function convertForField(value: Raw, type: Type, span: Span): Raw {
  if (type.kind === "bits") return toBits(value, type.width, span);
  const result = convert(value, type, span);
  // Outside a bit vector, an unset bit of a bit vector is just unset.
  return result instanceof Unresolved && result.bit && result.head !== result.bit.field ? undefined : result;
}
