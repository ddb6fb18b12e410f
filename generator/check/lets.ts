// Findings about the `let`s that lay out an encoding. Each is reported once, however many records inherit it.
import type { Assignment } from "../../dsl/index.ts";
import type { Diagnostic, Span } from "../../runtime/diagnostics/index.ts";
import { remember } from "../../runtime/memo.ts";
import type { Placement } from "../model/placements.ts";
import type { Origin } from "../model/types/index.ts";
import { allows, formatBits, seenIn, textOf, warning } from "./finding.ts";

/** Bits that nothing sets, not even to `?`. They are reported where the layout ends. */
export function findUnassignedBits(placements: readonly Placement[]): Diagnostic[] {
  const groups = new Map<Assignment | Origin, Map<string, Origin[]>>();
  for (const { origin, assignments, unset } of placements) {
    if (unset.length === 0 || allows("unassigned-bits", origin)) continue;
    const missing = unset.filter((bit) => !assignments.some((assignment) => covers(assignment, bit)));
    if (missing.length === 0) continue;
    const place = assignments.findLast(({ bits }) => bits) ?? origin;
    const byBits = remember(groups, place, () => new Map<string, Origin[]>());
    remember(byBits, formatBits(missing), (): Origin[] => []).push(origin);
  }
  return [...groups].flatMap(([place, byBits]) =>
    Array.from(byBits, ([bits, origins]) => {
      const range = rangeLike(place.span, "Inst", bits);
      const message = `${range} is neither fixed, an operand's nor declared reserved`;
      const advice = { message: `if that is meant, add: let ${range} = ?;` };
      return warning("unassigned-bits", message, place.span, seenIn(origins), advice);
    }),
  );
}

/** In the brackets that the description uses there. */
function rangeLike(span: Span, field: string, bits: string): string {
  return textOf(span).includes("{") ? `${field}{${bits}}` : `${field}<${bits}>`;
}

function covers({ bits, valueSpan }: Assignment, bit: number): boolean {
  return bits ? bits.includes(bit) : textOf(valueSpan) !== "?";
}

/** Two `let`s of one body that set the same bit. A subclass that overrides its parent is normal. */
export function findOverlappingLets(placements: readonly Placement[]): Diagnostic[] {
  const seen = new Set<Assignment>();
  const found: Diagnostic[] = [];
  for (const { origin, width, assignments } of placements) {
    if (allows("overlapping-let", origin)) continue;
    for (const [index, later] of assignments.entries()) {
      if (seen.has(later)) continue;
      seen.add(later);
      for (const earlier of assignments.slice(0, index)) {
        const shared = earlier.body === later.body ? sharedBits(earlier, later, width) : [];
        if (shared.length === 0) continue;
        const message = `${rangeLike(later.span, later.field, formatBits(shared))} is set twice in one body, and the first value is lost`;
        found.push(warning("overlapping-let", message, later.span, { message: "the first is", span: earlier.span }));
      }
    }
  }
  return found;
}

/** It is usual to clear a range, or to start from a pattern for the whole word, and then to fill in part of it. */
function sharedBits({ bits: first, valueSpan }: Assignment, { bits: second }: Assignment, width: number): number[] {
  if (first === undefined || second === undefined) return [];
  const shared = second.filter((bit) => first.includes(bit));
  const fillsPart = shared.length === second.length && shared.length < first.length;
  return fillsPart && (first.length >= width || /^(\?|0[bx]?0*)$/.test(textOf(valueSpan))) ? [] : shared;
}
