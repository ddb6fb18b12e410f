// Strings. As in LLVM, sizes and positions count the bytes of UTF-8, and letter case is that of ASCII.

import type { Span } from "../../runtime/diagnostics/index.ts";
import { spend } from "../engine/budget.ts";
import { asInteger } from "../engine/convert.ts";
import { Def } from "../engine/def.ts";
import { EvaluationFault } from "../engine/fault.ts";
import type { Integer } from "../engine/integers.ts";
import { show, showRecord } from "../engine/show.ts";
import { BIT, INT, STRING } from "../engine/types.ts";
import { asString, CodeString, isList, isResolved, type Raw, Unresolved } from "../engine/value.ts";
import { LIMITS } from "../limits.ts";
import { anything, integer, type Operators, operand, STUCK, strict, string, variadic } from "./operator.ts";
import { withPattern } from "./patterns.ts";

/** Pays for reading a string through. */
function scan(text: string, span: Span): string {
  spend(text.length >> 3, span);
  return text;
}

export function byteLength(text: string, span: Span): number {
  return Buffer.byteLength(scan(text, span));
}

function checkSize(length: number, span: Span): void {
  if (length > LIMITS.stringLength)
    throw new EvaluationFault(`this makes a string of more than ${LIMITS.stringLength} characters`, span);
}

/** `!cast<string>` */
export function toText(value: Raw): Raw {
  if (typeof value === "string" || value instanceof CodeString) return value;
  if (value instanceof Def) return value.name;
  return asInteger(value)?.toString() ?? new Unresolved("!cast<string>", [value]);
}

/** The result is code if either part is. */
export function concatenate(a: Raw, b: Raw, span: Span): Raw {
  const left = asString(a);
  const right = asString(b);
  if (left === undefined || right === undefined) return new Unresolved("!strconcat", [a, b]);
  checkSize(left.length + right.length, span);
  return left === a && right === b ? left + right : new CodeString(left + right);
}

function concatenateAll(values: readonly Raw[], span: Span): Raw {
  let text = values[values.length - 1];
  for (let at = values.length - 2; at >= 0; at--) text = concatenate(values[at], text, span);
  return text;
}

function interleave(span: Span, items: readonly Raw[], separator: string): Raw | typeof STUCK {
  spend(4 * items.length, span);
  const texts = items.map((item) => asString(toText(item)));
  if (texts.includes(undefined)) return STUCK;
  checkSize(
    (texts as string[]).reduce((sum, text) => sum + text.length + separator.length, 0),
    span,
  );
  const text = scan(texts.join(separator), span);
  return items.slice(1).some((item) => item instanceof CodeString) ? new CodeString(text) : text;
}

function checkStart(start: Integer, size: number, span: Span): number {
  if (start < 0 || start > size)
    throw new EvaluationFault(`position ${start} is outside a string of ${size} bytes`, span);
  return Number(start);
}

function substring(span: Span, whole: string | CodeString, start: Integer, length?: Integer): Raw {
  const text = asString(whole) as string;
  const size = byteLength(text, span);
  const from = checkStart(start, size, span);
  if (length !== undefined && length < 0) throw new EvaluationFault(`a string cannot have ${length} bytes`, span);
  const to = length === undefined ? size : Math.min(size, from + Number(length));
  const part = size === text.length ? text.slice(from, to) : Buffer.from(text).toString("utf8", from, to);
  return whole instanceof CodeString ? new CodeString(part) : part;
}

function find(span: Span, text: string, wanted: string, start: Integer = 0): number {
  const size = byteLength(text, span);
  return (size === text.length ? text : Buffer.from(text)).indexOf(wanted, checkStart(start, size, span));
}

function substitute(span: Span, target: Raw, replacement: Raw, subject: Raw): Raw | typeof STUCK {
  if (subject instanceof Def && target instanceof Def && replacement instanceof Def)
    return subject === target ? replacement : subject;
  const from = asString(target);
  const to = asString(replacement);
  const text = asString(subject);
  if (from === undefined || to === undefined || text === undefined) return STUCK;
  if (from === "") throw new EvaluationFault("!subst cannot replace the empty string", span);
  let result = "";
  let done = 0;
  for (let at = scan(text, span).indexOf(from); at >= 0; at = text.indexOf(from, done)) {
    spend(4, span);
    result += text.slice(done, at) + to;
    checkSize(result.length, span);
    done = at + from.length;
  }
  return result + text.slice(done);
}

function changeCase(text: string, change: (ascii: string) => string): string {
  return /[^ -~]/.test(text) ? text.replace(/[ -~]+/g, change) : change(text);
}

export const strings = (): Operators => {
  const textOrCode = operand("a string", [STRING], (value) =>
    typeof value === "string" || value instanceof CodeString ? value : undefined,
  );
  const printables = operand("a list of strings or numbers", [STRING.list, INT.list], (value) =>
    isList(value) ? value : undefined,
  );
  return {
    "!strconcat": variadic(string, STRING, (values, { node }) => concatenateAll(values, node)),
    "!interleave": strict([printables, string], STRING, interleave),
    "!substr": strict([textOrCode, integer, integer], STRING, substring, 1),
    "!find": strict([string, string, integer], INT, find, 1),
    "!tolower": strict([string], STRING, (span, text) => changeCase(scan(text, span), (run) => run.toLowerCase())),
    "!toupper": strict([string], STRING, (span, text) => changeCase(scan(text, span), (run) => run.toUpperCase())),
    "!match": strict([string, string], BIT, (span, text, pattern) =>
      withPattern(pattern, text.length, span, (matcher) => Number(matcher.test(text))),
    ),
    "!subst": strict([anything, anything, anything], (operands) => operands[2].type, substitute),
    "!repr": strict([anything], STRING, (span, value) =>
      isResolved(value) ? scan(value instanceof Def ? showRecord(value) : show(value), span) : STUCK,
    ),
  };
};
