import { basename } from "node:path";
import {
  type CompareOptions,
  type Diff,
  diffTables,
  type EncoderTable,
  formatDiff,
  hasChanges,
  parseTable,
  type ReportOptions,
} from "../../generator/diff/index.ts";
import { formatCodeReport } from "../../generator/diff/report/code.ts";
import type { FileState } from "../../generator/project/input-files.ts";
import type { CacheEntry } from "../../generator/project/target-cache.ts";
import { readInput, readSource, writeOutput } from "../files.ts";
import type { ProcessorOptions } from "../processors.ts";
import { UsageError, wantsColor } from "../report.ts";
import { kept, loadTableText } from "../tables.ts";

interface DiffArguments extends ProcessorOptions, CompareOptions, ReportOptions {
  readonly output?: string;
  readonly exitCode?: boolean;
  readonly code?: string;
  readonly defsym?: readonly string[];
  readonly since?: string;
}

/** What is a file goes by the name alone, so that a file that is called `gfx900` changes nothing. */
const isFile = (side: string): boolean => side === "-" || /[\\/]|\.json$/i.test(side);

interface DiffOutcome {
  readonly text: string;
  readonly differs: boolean;
}

export async function run(sides: readonly string[], given: DiffArguments): Promise<void> {
  const { output, code, since } = given;
  const options = { ...given, color: output === undefined && wantsColor(process.stdout) };
  if (code === undefined && options.defsym) throw new UsageError("--defsym needs --code");
  if ((code ?? since) !== undefined && sides.some(isFile))
    throw new UsageError(`${since === undefined ? "--code" : "--since"} takes processors, and not saved tables`);
  if (since === undefined && sides.length < 2) throw new UsageError("diff needs two processors or tables, or --since");
  const { text, differs } = await (since !== undefined
    ? compareRevisions(since, sides, options)
    : code !== undefined
      ? compareCode(code, sides, options)
      : compareSides(sides, options));
  if (options.exitCode && differs) process.exitCode = 1;
  writeOutput(output, (write) => write(text));
}

function outcomeOf(diff: Diff, options: DiffArguments): DiffOutcome {
  return { text: formatDiff(diff, options), differs: diff.steps.some(({ comparison }) => hasChanges(comparison)) };
}

async function compareRevisions(
  revision: string,
  cpus: readonly string[],
  options: DiffArguments,
): Promise<DiffOutcome> {
  return outcomeOf((await import("../diff/since.ts")).diffSince(revision, cpus, options), options);
}

async function compareCode(path: string, sides: readonly string[], options: DiffArguments): Promise<DiffOutcome> {
  const { format, color, define, td } = options;
  if (sides.length > 2) throw new UsageError("--code compares two processors");
  if (define && td === undefined)
    throw new UsageError("with --code, -D needs --td; for a symbol, use --defsym NAME=VALUE");
  const input = readInput(path);
  const found = await (await import("../diff/code.ts")).findingsIn(input, sides, options);
  const text = formatCodeReport({ file: input.path, before: sides[0], after: sides[1], ...found }, { format, color });
  return { text, differs: found.findings.length > 0 };
}

async function compareSides(sides: readonly string[], options: DiffArguments): Promise<DiffOutcome> {
  const { only, format, all, color } = options;
  if (sides.every(isFile) && (options.td ?? options.includeDir ?? options.define ?? options.mattr) !== undefined)
    throw new UsageError("--td, -I, -D and --mattr are for processors, and these are all saved tables");
  async function compare(): Promise<CacheEntry> {
    const [tables, inputs]: [EncoderTable[], Map<string, FileState>] = [[], new Map()];
    for (const side of sides) {
      const entry = isFile(side) ? undefined : await loadTableText(side, options);
      tables.push(entry ? JSON.parse(entry.text) : savedTable(side));
      // If a file changed between two sides, the earlier state makes the result count as stale.
      for (const state of entry?.inputs ?? []) if (!inputs.has(state.path)) inputs.set(state.path, state);
    }
    const diff = diffTables(tables, options);
    // A misspelt pattern must not pass for "no differences".
    const matched = diff.steps.flatMap(({ pairing, comparison }) => [
      ...Object.values(pairing),
      comparison.notCompared,
    ]);
    if (only && matched.every(({ length }) => length === 0))
      throw new UsageError(`--only ${only.join(" ")} matches no instruction or format`);
    return { text: JSON.stringify(outcomeOf(diff, options)), inputs: [...inputs.values()] };
  }
  const purpose = JSON.stringify({ only, format, all, color });
  return JSON.parse((await (sides.some(isFile) ? compare() : kept(sides, purpose, options, compare))).text);
}

/** It is named for its file too, since the other side is often the same processor. */
function savedTable(path: string): EncoderTable {
  const source = readSource(path);
  const table = parseTable(source);
  return { ...table, processor: `${table.processor} (${basename(source.path)})` };
}
