// What an edit did to the encodings, in diff's words.
import { diffTables, encoderTable, formatDiff, hasChanges } from "../../generator/diff/index.ts";
import type { Instruction, Processor, Target } from "../../generator/model/types.ts";
import { remember } from "../../runtime/memo.ts";

const MOST_NAMES = 6;

export function editReport(before: Target, after: Target, color: boolean): string {
  const sections: string[] = [];
  const missing = (from: Target, among: Target): string[] =>
    from.processors.filter(({ id }) => !among.processors.some((other) => other.id === id)).map(({ id }) => id);
  for (const [verb, ids] of [
    ["added", missing(after, before)],
    ["removed", missing(before, after)],
  ] as const) {
    if (ids.length > 0) sections.push(`processors ${verb}: ${ids.join(", ")}\n`);
  }
  const sharers = new Map<string, string[]>();
  const texts = new Map<readonly Instruction[], Map<readonly Instruction[], string>>();
  for (const processor of after.processors) {
    const earlier = before.processors.find(({ id }) => id === processor.id);
    if (earlier === undefined) continue;
    const ofEarlier = remember(texts, earlier.instructions, () => new Map<readonly Instruction[], string>());
    const text = remember(ofEarlier, processor.instructions, () => changes(earlier, processor, color));
    if (text !== "") remember(sharers, text, () => []).push(processor.id);
  }
  for (const [text, ids] of sharers) {
    const names =
      ids.slice(0, MOST_NAMES).join(", ") + (ids.length > MOST_NAMES ? ` and ${ids.length - MOST_NAMES} more` : "");
    sections.push(text.replace("before → after", () => names));
  }
  return sections.join("\n") || "no encoding changed\n";
}

function changes(before: Processor, after: Processor, color: boolean): string {
  const diff = diffTables([encoderTable({ ...before, name: "before" }), encoderTable({ ...after, name: "after" })]);
  return diff.steps.some(({ comparison }) => hasChanges(comparison)) ? formatDiff(diff, { color }) : "";
}
