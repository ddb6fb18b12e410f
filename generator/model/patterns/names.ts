// Names for rules and moves. Most are anonymous records, whose numbers change as others are added.
import { createHash } from "node:crypto";
import { basename } from "node:path";
import type { Span } from "../../../runtime/diagnostics/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { citation } from "../../../tools/compiler/patterns/tables.ts";
import type { NodePattern, RuleModel, Selection } from "../types/patterns.ts";

/** A longer name is harder to read than a fingerprint. */
const LONGEST_NAME = 64;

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

/**
 * For each item, the first of its candidates that no other item has. If there is none, it is the first with a
 * fingerprint of the item's contents.
 */
export function uniqueNames<T>(
  items: readonly T[],
  candidatesOf: (item: T) => readonly string[],
  contentsOf: (item: T) => unknown,
): string[] {
  const spelt = (name: string): string => name.replace(/\W/g, "_").replace(/^\d/, "_$&");
  const all = items.map((item) => [...new Set(candidatesOf(item).map(spelt))]);
  const counts = new Map<string, number>();
  for (const name of all.flat()) counts.set(name, (counts.get(name) ?? 0) + 1);
  const owners = new Map<string, string>();
  return all.map((candidates, at) => {
    const own = candidates.find((name) => counts.get(name) === 1);
    if (own !== undefined) return own;
    const [stem] = candidates;
    const contents = textOfData(contentsOf(items[at]));
    const name = `${stem}_${fingerprint(contents)}`;
    // Unlike things must never share a name, however unlikely that is.
    return remember(owners, name, () => contents) === contents ? name : `${stem}_${fingerprint(contents, 40)}`;
  });
}

/**
 * A record's name, or else what it matches and what it gives, as `add_i32_to_ADD`. Longer names follow, which add its
 * operands, its guards, its operands' types, or the features that it needs.
 */
export function ruleNameCandidates(rule: RuleModel, features: readonly string[]): string[] {
  const { origin, shape, guards, result, instructions } = rule;
  const made = "op" in result ? result.op : "value" in result ? "imm" : "operand";
  const stem = origin.isAnonymous
    ? [shape.op, shape.type ?? [], "to", instructions.at(-1) ?? made].flat().join("_")
    : origin.record;
  const part = (word: string, words: readonly string[]): string =>
    words.length > 0 ? `_${word}_${words.join("_")}` : "";
  const operands = part("of", [...shape.checks, ...shape.args.flatMap((arg) => wordsOf(arg, false))]);
  const typed = part("of", [...shape.checks, ...shape.args.flatMap((arg) => wordsOf(arg, true))]);
  const guarded = part(
    "if",
    guards.map((guard) => ("op" in guard ? guard.op : "value")),
  );
  const on = part(
    "on",
    features.map((each) => each.replace(/^\+/, "").replace(/^-/, "not_")),
  );
  const longer = [operands, guarded, on, operands + guarded, operands + on, typed, typed + guarded, typed + on];
  return [stem, ...longer.map((suffix) => stem + suffix).filter((name) => name.length <= LONGEST_NAME)];
}

function wordsOf({ op, value, type, args, checks }: NodePattern, hasTypes: boolean): string[] {
  const name = value?.toString().replace("-", "minus") ?? op ?? (hasTypes && type ? [] : "x");
  return [checks, name, hasTypes ? (type ?? []) : [], args.flatMap((arg) => wordsOf(arg, hasTypes))].flat();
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
