import { Findings } from "../findings.ts";
import { linesOf } from "../model/patterns/names.ts";
import type { TargetConfig } from "../project/config.ts";
import { describe, evaluate } from "../project/load.ts";

/** The lines of the rules that a description has now. */
export function readLines(config: TargetConfig): Map<string, string> {
  const selection = describe(evaluate(config.input, config), new Findings(), config)?.target.selection;
  return selection ? linesOf(selection) : new Map();
}
