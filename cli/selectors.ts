import { createRequire } from "node:module";
import type * as RuleLines from "../generator/explain/rule-lines.ts";
import { savedLines, saveLines } from "../generator/explain/saved-lines.ts";
import type { Generated } from "../generator/project/generated.ts";
import { SELECTORS } from "../generator/project/manifest.ts";
import { instantiateSelectors } from "../generator/project/selectors.ts";
import { DiagnosticError, type Selector, withLines } from "../tools/compiler/index.ts";
import { findGenerated, type ProcessorOptions, scriptOf } from "./processors.ts";
import { UsageError } from "./report.ts";

/** Runs `use` with a processor's selector. What it cites of the description, it cites by file and line. */
export async function withSelector(
  cpu: string,
  options: ProcessorOptions & { readonly explain?: boolean },
  use: (selector: Selector) => Promise<void>,
): Promise<void> {
  const { target, processor } = await findGenerated(cpu, options, "selectors");
  if (!target.manifest.selects) throw new UsageError(`the description of ${processor.name} has no patterns`);
  const selector = instantiateSelectors(await scriptOf(target, SELECTORS))[processor.id];
  try {
    await use(options.explain ? selector.citing(loadLines(target)) : selector);
  } catch (failure) {
    const cites =
      failure instanceof DiagnosticError && failure.diagnostics.some(({ message }) => message.includes("#"));
    if (!cites) throw failure;
    const lines = loadLines(target);
    throw new DiagnosticError(
      failure.diagnostics.map((each) => ({ ...each, message: withLines(each.message, lines) })),
    );
  }
}

function loadLines(target: Generated): ReadonlyMap<string, string> {
  const file = target.placesFile?.(`${SELECTORS}.rules`);
  const saved = file && savedLines(file);
  if (saved) return saved;
  // The bundle of `isel` has no generator, so that it starts quickly.
  const { readLines } = createRequire(import.meta.url)("./rule-lines.js") as typeof RuleLines;
  const lines = readLines(target.config);
  if (file && lines.size > 0) saveLines(file, lines);
  return lines;
}
