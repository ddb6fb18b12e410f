// Where a record and its values came from. Records keep only links to compiled statements; the rest is found on demand.
import type { Note, Span } from "../../runtime/diagnostics/index.ts";
import type { Assignment, Class } from "./shape.ts";

/** A class, a def or a defm: parents first, then assignments. */
export interface Site {
  readonly span: Span;
  readonly parents: readonly Class[];
  readonly assignments: readonly Assignment[];
}

/** The assignments of a class instance, which has no body. */
export const NO_BODY: readonly Assignment[] = [];

export function isInstance(site: Site): boolean {
  return site.assignments === NO_BODY;
}

/** One run of a defm. */
export interface Expansion {
  readonly site: Site;
  readonly name: string;
  /** The multiclass, where the defm names it. */
  readonly call: Span;
  readonly outer: Expansion | undefined;
}

export function originOf(innermost: Expansion | undefined): Note[] {
  const notes: Note[] = [];
  for (let expansion = innermost; expansion; expansion = expansion.outer) {
    notes.push({ message: `expanded from defm '${expansion.name}'`, span: expansion.site.span });
  }
  return notes;
}

export function assignmentsOf(
  field: string,
  site: Site,
  expansion?: Expansion,
  earlier: Assignment[] = [],
): Assignment[] {
  // A parent that has the field replaces all of its value.
  const parent = site.parents.findLast(({ shape }) => shape.layout.slots.has(field));
  const found = parent ? assignmentsOf(field, parent) : earlier;
  for (const assignment of site.assignments) if (assignment.field === field) found.push(assignment);
  return expansion ? assignmentsOf(field, expansion.site, expansion.outer, found) : found;
}
