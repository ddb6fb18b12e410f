import { existsSync } from "node:fs";
import { Findings } from "../findings.ts";
import { linesOf } from "../model/patterns/names.ts";
import type { TargetConfig } from "../project/config.ts";
import { describe, evaluate } from "../project/load.ts";

/** The lines of the rules that a description has now, and its files. Any other rule is cited by its name. */
export function readLines(config: TargetConfig): { files: readonly string[]; lines: Map<string, string> } {
  const { files = [], target } =
    (existsSync(config.input) && describe(evaluate(config.input, config), new Findings(), config)) || {};
  return { files, lines: target?.selection ? linesOf(target.selection) : new Map() };
}
