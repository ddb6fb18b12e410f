// Everything that `tdgen check` reports about a description.
import type { Diagnostic } from "../../runtime/diagnostics/index.ts";
import type { Findings } from "../findings.ts";
import type { Description } from "../model/description.ts";
import { readPlacements } from "../model/placements.ts";
import { findAmbiguousSyntax } from "./ambiguity.ts";
import { findConflicts } from "./conflicts.ts";
import { findOverlappingLets, findUnassignedBits } from "./lets.ts";
import { checkPatterns, type PatternOptions } from "./patterns.ts";
import { findTruncatedValues } from "./truncation.ts";

export interface CheckOptions extends PatternOptions {
  /** Names of findings to leave out, besides those that the description allows. */
  readonly allow?: readonly string[];
}

/** A check returns its findings. It may also add faults that it meets to `findings`, or throw one. */
type DescriptionCheck = (description: Description, findings: Findings, options: CheckOptions) => readonly Diagnostic[];

const CHECKS: readonly DescriptionCheck[] = [
  ({ target }) => findConflicts(target),
  ({ target }) => target.findLostBits?.() ?? [],
  ({ target }) => findAmbiguousSyntax(target),
  ({ target }, _, options) => (target.selection ? checkPatterns(target, target.selection, options) : []),
  ({ records }, findings) => {
    const placements = readPlacements(records, findings);
    return [...findOverlappingLets(placements), ...findUnassignedBits(placements), ...findTruncatedValues(placements)];
  },
];

/** Every fault and finding, in order of position. */
export function checkDescription(
  description: Description,
  findings: Findings,
  options: CheckOptions = {},
): Diagnostic[] {
  const allowed = new Set([...description.allowed, ...(options.allow ?? [])]);
  for (const each of CHECKS) {
    for (const finding of findings.attempt(() => each(description, findings, options)) ?? []) {
      if (!allowed.has(finding.code ?? "")) findings.add(finding);
    }
  }
  const rank = new Map(description.files.map((path, index) => [path, index]));
  const fileOf = ({ span }: Diagnostic): number => rank.get(span?.source.path ?? "") ?? rank.size;
  return findings.all.sort((a, b) => fileOf(a) - fileOf(b) || (a.span?.start ?? 0) - (b.span?.start ?? 0));
}
