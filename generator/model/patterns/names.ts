// Names for rules and moves. Most are anonymous records, whose numbers change as others are added.
import { createHash } from "node:crypto";
import { basename } from "node:path";
import type { Span } from "../../../runtime/diagnostics/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { citation } from "../../../tools/compiler/patterns/tables.ts";
import type { RuleModel, Selection } from "../types/patterns.ts";

export function textOfData(value: unknown): string {
  return JSON.stringify(value, (_, each) => (typeof each === "bigint" ? `${each}n` : each));
}

/** A suffix that tells a value from the others of its name, wherever it stands among them. */
export function fingerprint(value: unknown, digits = 8): string {
  return createHash("sha1").update(textOfData(value)).digest("hex").slice(0, digits);
}

export function fileOf({ source }: Span): string {
  return basename(source.path);
}

/** Each item's stem, and a fingerprint of its contents where several have that stem. */
export function uniqueNames<T>(
  items: readonly T[],
  stemOf: (item: T) => string,
  contentsOf: (item: T) => unknown,
): string[] {
  const stems = items.map((item) => stemOf(item).replace(/\W/g, "_").replace(/^\d/, "_$&"));
  const counts = new Map<string, number>();
  for (const stem of stems) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  const owners = new Map<string, string>();
  return stems.map((stem, at) => {
    if (counts.get(stem) === 1) return stem;
    const contents = textOfData(contentsOf(items[at]));
    const name = `${stem}_${fingerprint(contents)}`;
    // Unlike things must never share a name, however unlikely that is.
    return remember(owners, name, () => contents) === contents ? name : `${stem}_${fingerprint(contents, 40)}`;
  });
}

/** A record's name, or else what it matches and what it gives, as `add_i32_to_ADD`. */
export function ruleStem({ origin, shape, result, instructions }: RuleModel): string {
  if (!origin.isAnonymous) return origin.record;
  const made = "op" in result ? result.op : "value" in result ? "imm" : "operand";
  return [shape.op, shape.type ?? [], "to", instructions.at(-1) ?? made].flat().join("_");
}

/** From how generated code cites each rule and move to its `file:line`. */
export function linesOf({ rules, ruleNames, moves }: Selection): Map<string, string> {
  const lines = new Map<string, string>();
  const note = (cited: string, span: Span): string =>
    remember(lines, cited, () => `${fileOf(span)}:${span.source.locate(span.start).line}`);
  for (const [at, { origin }] of rules.entries()) note(citation(fileOf(origin.span), ruleNames[at]), origin.span);
  for (const [{ origin }, span] of moves) note(origin, span);
  return lines;
}
