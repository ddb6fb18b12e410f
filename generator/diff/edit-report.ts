// What an edit did to the encodings, in diff's words.
import { firstFew } from "../../runtime/diagnostics/wording.ts";
import { remember } from "../../runtime/memo.ts";
import type { Target } from "../model/types/index.ts";
import { hasChanges } from "./compare/changes.ts";
import { diffTables } from "./compare/diff.ts";
import { changesBetween, missingProcessors, type ProcessorEdit } from "./compare/edits.ts";
import { formatDiff, type ReportOptions } from "./report/report.ts";
import { encoderTable } from "./table/from-model.ts";

const MOST_NAMES = 6;
/** A processor that would bring the instructions compared to more than this is only named, unless it is the first. */
const MOST_COMPARED = 6000;

export function editReport(
  before: Target,
  after: Target,
  { color = false }: Pick<ReportOptions, "color"> = {},
): string {
  const sharers = new Map<string, string[]>();
  const uncompared: string[] = [];
  let compared = 0;
  for (const change of changesBetween(before, after)) {
    const size = change.before.instructions.length + change.after.instructions.length;
    const text = compared === 0 || compared + size <= MOST_COMPARED ? describe(change, color) : undefined;
    if (text !== undefined) compared += size;
    if (text !== "") (text === undefined ? uncompared : remember(sharers, text, () => [])).push(...change.ids);
  }
  const line = (label: string, ids: readonly string[]): string[] =>
    ids.length > 0 ? [`${label}: ${firstFew(ids, MOST_NAMES)}\n`] : [];
  const sections = [
    ...line("processors added", missingProcessors(after, before)),
    ...line("processors removed", missingProcessors(before, after)),
    ...Array.from(sharers, ([text, ids]) => text.replace("before → after", () => firstFew(ids, MOST_NAMES))),
    ...line("also changed", uncompared),
  ];
  return sections.join("\n") || "no encoding changed\n";
}

function describe({ before, after }: ProcessorEdit, color: boolean): string {
  const diff = diffTables([encoderTable(before), encoderTable(after)]);
  return diff.steps.some(({ comparison }) => hasChanges(comparison)) ? formatDiff(diff, { color }) : "";
}
