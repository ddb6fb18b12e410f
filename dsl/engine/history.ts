// Where a record and its values came from. Records keep only links to compiled statements; the rest is found on demand.
import type { Note, Span } from "../../runtime/diagnostics/index.ts";
import type { Assignment, Class } from "./prototype.ts";

/** A class, a def or a defm: parents first, then assignments. */
export interface DefinitionSite {
  readonly span: Span;
  readonly parents: readonly Class[];
  readonly assignments: readonly Assignment[];
}

/** The assignments of a class instance, which has no body. */
export const NO_BODY: readonly Assignment[] = [];

export function isInstance(site: DefinitionSite): boolean {
  return site.assignments === NO_BODY;
}

/** One run of a defm. */
export interface DefmExpansion {
  readonly site: DefinitionSite;
  readonly name: string;
  /** The multiclass, where the defm names it. */
  readonly call: Span;
  readonly outer: DefmExpansion | undefined;
}

export function originOf(innermost: DefmExpansion | undefined): Note[] {
  const notes: Note[] = [];
  for (let expansion = innermost; expansion; expansion = expansion.outer) {
    notes.push({ message: `expanded from defm '${expansion.name}'`, span: expansion.site.span });
  }
  return notes;
}

export function assignmentsOf(
  field: string,
  site: DefinitionSite,
  expansion?: DefmExpansion,
  earlier: Assignment[] = [],
): Assignment[] {
  // A parent that has the field replaces all of its value.
  const { parents, assignments } = site;
  let last = parents.length - 1;
  while (last >= 0 && parents[last].prototype.layout.slotOf(field) === undefined) last--;
  const found = last >= 0 ? assignmentsOf(field, parents[last]) : earlier;
  for (let at = 0; at < assignments.length; at++) if (assignments[at].field === field) found.push(assignments[at]);
  return expansion ? assignmentsOf(field, expansion.site, expansion.outer, found) : found;
}
