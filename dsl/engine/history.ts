// Where a record and its values came from. Records keep only links to compiled statements; the rest is found on demand.
import type { Note, Span } from "../../runtime/diagnostics/index.ts";
import type { Application, Assignment } from "./shape.ts";

/** A class, a def or a defm: parents first, then assignments. */
export interface Site {
  readonly span: Span;
  readonly applications: readonly Pick<Application, "target">[];
  readonly assignments: readonly Assignment[];
}

/** One run of a defm. */
export interface Expansion {
  readonly site: Site;
  readonly name: string;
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
  const parent = site.applications.findLast(({ target }) => target.shape.layout.slots.has(field));
  const found = parent ? assignmentsOf(field, parent.target) : earlier;
  for (const assignment of site.assignments) if (assignment.field === field) found.push(assignment);
  return expansion ? assignmentsOf(field, expansion.site, expansion.outer, found) : found;
}
