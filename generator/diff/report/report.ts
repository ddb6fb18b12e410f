import type { Diff } from "../diff.ts";
import { htmlReport } from "./html.ts";
import { markdownReport } from "./markdown.ts";
import { type TextOptions, textReport } from "./text.ts";

export interface ReportOptions extends TextOptions {
  readonly format?: "text" | "json" | "markdown" | "html";
}

export function formatDiff(diff: Diff, options: ReportOptions = {}): string {
  switch (options.format ?? "text") {
    case "text":
      return textReport(diff, options);
    case "json":
      return jsonReport(diff);
    case "markdown":
      return markdownReport(diff, options);
    case "html":
      return htmlReport(diff);
  }
}

function jsonReport({ processors, steps, matrix }: Diff): string {
  const comparisons = steps.map(({ comparison }) => comparison);
  return `${JSON.stringify(matrix ? { processors, steps: comparisons, matrix } : comparisons[0], null, 2)}\n`;
}
