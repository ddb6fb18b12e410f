import type { Detail } from "../compare/changes.ts";
import { groupBy } from "../table/collections.ts";

/** A labelled list, such as the instructions that a format gains. */
export interface List {
  readonly label: string;
  readonly tone: "added" | "removed" | "changed";
  /** Words that stand before the items. */
  readonly lead?: string;
  readonly items: readonly string[];
  /** What the items put in words, if they do not name their instructions. */
  readonly details?: readonly Detail[];
}

/** The list, unless it is empty. */
export function list(label: string, items: readonly string[], lead?: string, details?: readonly Detail[]): List[] {
  const tone = label.endsWith("added") ? "added" : label.endsWith("removed") ? "removed" : "changed";
  return items.length > 0 ? [{ label, tone, lead, items, details }] : [];
}

/**
 * Lays a report out with each list cut to the most that lets the whole fit, though never to less than `least`.
 * A report that fits is not cut at all.
 */
export function fitted<Result>(
  layOut: (limit: number) => Result,
  fits: (result: Result) => boolean,
  least: number,
): Result {
  const whole = layOut(Number.POSITIVE_INFINITY);
  if (fits(whole)) return whole;
  let limit = least;
  while (fits(layOut(Math.ceil(limit * 1.3)))) limit = Math.ceil(limit * 1.3);
  return layOut(limit);
}

const SHORTEST_SERIES = 8;

/** Many names that differ only in their numbers become one item, such as `v0 … v255 (256)`. */
export function series(names: readonly string[]): string[] {
  return [...groupBy(names, (name) => name.replace(/\d+/g, "0")).values()].flatMap((alike) =>
    alike.length < SHORTEST_SERIES ? alike : `${alike[0]} … ${alike.at(-1)} (${alike.length})`,
  );
}
