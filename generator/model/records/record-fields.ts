// Checked reading of the record fields that several readers share.
import type { Def } from "../../../dsl/index.ts";
import { type Diagnostic, DiagnosticError, error, type Note, type Span } from "../../../runtime/diagnostics/index.ts";
import { isInPrelude } from "../../package/package-files.ts";
import type { Origin } from "../types/index.ts";

const LONGEST_TEXT = 500;

export function originOf(def: Def): Origin {
  return {
    record: def.name,
    order: def.id,
    span: def.span,
    isAnonymous: def.anonymous,
    allowed: allowedBy(def),
    expansions: () => def.origin,
  };
}

const NONE: readonly string[] = [];

/** The findings that a record allows in itself. */
export function allowedBy(def: Def): readonly string[] {
  return def.has("AllowedFindings") ? def.strings("AllowedFindings") : NONE;
}

export function failAt(def: Def, field: string | undefined, message: string, ...notes: Note[]): never {
  throw new DiagnosticError([errorAt(def, field, message, ...notes)]);
}

/** An error where a field got its value, or at the record if the prelude only passed the value on. */
export function errorAt(def: Def, field: string | undefined, message: string, ...notes: Note[]): Diagnostic {
  const span = field === undefined ? undefined : def.spanOf(field);
  if (span === undefined || isInPrelude(span.source.path)) return error(message, def.span, ...notes, ...def.origin);
  return error(message, span, ...notes, { message: `in '${def.name}', defined`, span: def.span }, ...def.origin);
}

export function intIn(def: Def, field: string, min: number, max: number): number {
  const value = def.int(field);
  return value >= min && value <= max
    ? value
    : failAt(def, field, `${field} is ${value}, and must be ${min} to ${max}`);
}

export function intOr(def: Def, field: string, otherwise: number): number {
  return def.get(field) === undefined ? otherwise : def.int(field);
}

export function flag(def: Def, field: string): boolean {
  return def.int(field) !== 0;
}

/** A field value: 32 bits, given as a signed or an unsigned number. */
export function fieldValue(def: Def, field: string): number {
  return intIn(def, field, -(2 ** 31), 2 ** 32 - 1) | 0;
}

/** Text that will be printed and read as assembly. */
export function assemblyText(def: Def, field: string, text = def.string(field)): string {
  if (/[^\t -~]/.test(text)) failAt(def, field, `${field} must be printable ASCII on one line`);
  if (text.length > LONGEST_TEXT) failAt(def, field, `${field} is longer than ${LONGEST_TEXT} characters`);
  return text;
}

/** One token of assembly, such as a register's name. */
export function assemblyName(def: Def, field: string, text = def.string(field)): string {
  if (text === "" || text !== text.trim())
    failAt(def, field, `${field} must not be empty, or start or end with a space`);
  return assemblyText(def, field, text);
}

/** What a hook is exported as. */
export function exportedName(def: Def): string {
  const name = def.string("Export");
  return /^[a-z_$][\w$]*$/i.test(name) ? name : failAt(def, "Export", "a hook's export must be an identifier");
}

/** The last assignment that covers a bit of a field, from the field's name to the end of the value. */
export function assignmentOfBit(def: Def, field: string, bit: number): Span | undefined {
  const assignment = def.assignments(field).findLast(({ bits }) => bits?.includes(bit) ?? true);
  return assignment && { ...assignment.span, end: Math.max(assignment.span.end, assignment.valueSpan.end) };
}
