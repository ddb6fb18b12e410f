import { basename } from "node:path";
import {
  type CompareOptions,
  diffTables,
  type EncoderTable,
  formatDiff,
  hasChanges,
  parseTable,
  type ReportOptions,
} from "../../generator/diff/index.ts";
import { readSource, writeOutput } from "../files.ts";
import type { ProcessorOptions } from "../processors.ts";
import { UsageError, wantsColor } from "../report.ts";
import { loadTable } from "../tables.ts";

interface DiffArguments extends ProcessorOptions, CompareOptions, ReportOptions {
  readonly output?: string;
  readonly exitCode?: boolean;
}

/** What is a file goes by the name alone, so that a file that is called `gfx900` changes nothing. */
const isFile = (side: string): boolean => side === "-" || /[\\/]|\.json$/i.test(side);

export async function run(sides: readonly string[], options: DiffArguments): Promise<void> {
  const { output, only } = options;
  if (sides.every(isFile) && (options.td ?? options.includeDir ?? options.define ?? options.mattr) !== undefined)
    throw new UsageError("--td, -I, -D and --mattr are for processors, and these are all saved tables");
  const tables: EncoderTable[] = [];
  for (const side of sides) tables.push(isFile(side) ? savedTable(side) : await loadTable(side, options));
  const diff = diffTables(tables, options);
  // A misspelt pattern must not pass for "no differences".
  const matched = diff.steps.flatMap(({ pairing, comparison }) => [...Object.values(pairing), comparison.notCompared]);
  if (only && matched.every(({ length }) => length === 0)) {
    throw new UsageError(`--only ${only.join(" ")} matches no instruction or format`);
  }
  const text = formatDiff(diff, { ...options, color: output === undefined && wantsColor(process.stdout) });
  if (options.exitCode && diff.steps.some(({ comparison }) => hasChanges(comparison))) process.exitCode = 1;
  writeOutput(output, (write) => write(text));
}

/** It is named for its file too, since the other side is often the same processor. */
function savedTable(path: string): EncoderTable {
  const source = readSource(path);
  const table = parseTable(source);
  return { ...table, processor: `${table.processor} (${basename(source.path)})` };
}
