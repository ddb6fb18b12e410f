import type { Diff } from "../compare/diff.ts";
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
  const isPair = matrix === undefined && comparisons[0].processors === undefined;
  return `${JSON.stringify(isPair ? comparisons[0] : { processors, steps: comparisons, matrix }, null, 2)}\n`;
}
