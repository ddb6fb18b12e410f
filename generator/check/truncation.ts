// A range can drop the top of a number with no error, as `let Inst<3-0> = op<3-0>` does when op is 31.
import type { NumberSlice } from "../../dsl/index.ts";
import type { Diagnostic, Span } from "../../runtime/diagnostics/index.ts";
import { remember } from "../../runtime/memo.ts";
import type { Placement } from "../model/placements.ts";
import type { Origin } from "../model/types/index.ts";
import { allows, seenIn, textOf, warning } from "./finding.ts";

/** Numbers with a set bit above all that any range of the record takes from them. */
export function findTruncatedValues(placements: readonly Placement[]): Diagnostic[] {
  const groups = new Map<Span, { first: NumberSlice; origins: Origin[] }>();
  for (const { origin, assignments, slices } of placements) {
    if (allows("truncated-value", origin)) continue;
    for (const slice of slices) {
      const { span, value, top } = slice;
      if (value < 2 ** (top + 1) || slices.some((other) => other.value === value && other.top > top)) continue;
      const isPlaced = assignments.some(
        ({ valueSpan }) => valueSpan.source === span.source && valueSpan.start === span.start,
      );
      if (isPlaced) remember(groups, span, () => ({ first: slice, origins: [] as Origin[] })).origins.push(origin);
    }
  }
  return Array.from(groups, ([span, { first, origins }]) => {
    const message = `${textOf(span)} cuts off ${first.value}, whose higher bits are encoded nowhere`;
    return warning("truncated-value", message, span, seenIn([...new Set(origins)]));
  });
}
