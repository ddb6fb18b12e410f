// The report of `diff --code`. It is never cut.
import { count, printable, styled } from "../../../runtime/diagnostics/wording.ts";
import type { CodeReview } from "../code/findings.ts";
import { groupBy } from "../table/collections.ts";
import { htmlFindings } from "./html.ts";
import { codeCell, plain, table } from "./markdown.ts";

export interface CodeReport extends CodeReview {
  readonly file: string;
  readonly before: string;
  readonly after: string;
}

export function formatCodeReport(
  report: CodeReport,
  { format = "text", color = false }: { format?: "text" | "json" | "markdown" | "html"; color?: boolean },
): string {
  if (format === "json") return `${JSON.stringify(report, null, 2)}\n`;
  const { file, before, after, findings } = report;
  const title = `${file}, ${before} → ${after}`;
  const kinds = Array.from(
    groupBy(findings, ({ kind }) => kind),
    ([kind, { length }]) => `${length} ${kind}`,
  );
  const summary = `of ${count(report.count, "instruction")}, ${kinds.join(", ") || "none needs a change"}`;
  if (format === "html") return htmlFindings(title, `O${summary.slice(1)}.`, after, findings);
  if (format === "markdown") {
    const rows = findings.map(({ place, kind, text, message }) => [plain(place), kind, codeCell(text), plain(message)]);
    const body = rows.length > 0 ? `\n${table(["Where", "What", "Instruction", `On ${plain(after)}`], rows)}\n` : "";
    return `## ${plain(title)}\n\nO${summary.slice(1)}.\n${body}`;
  }
  const paint = (style: string, text: string): string => styled(color ? style : "", printable(text));
  const lines = findings.map(
    ({ place, kind, text, message }) =>
      `${paint("1", `${place}:`)} ${printable(text)}\n  ${paint(kind === "renamed" ? "33" : "31", `${kind}:`)} ${printable(message)}\n`,
  );
  return `${paint("1", title)}: ${summary}\n${lines.length > 0 ? "\n" : ""}${lines.join("")}`;
}
