import { createRequire } from "node:module";
import type * as RuleLines from "../generator/explain/rule-lines.ts";
import { savedLines, saveLines } from "../generator/explain/saved-lines.ts";
import type { Generated } from "../generator/project/generated.ts";
import { instantiate } from "../generator/project/instantiate.ts";
import { SELECTION_TABLE } from "../generator/project/manifest.ts";
import { instantiateSelection } from "../generator/project/selectors.ts";
import { DiagnosticError, type SelectionTable, Selector, withLines } from "../tools/compiler/index.ts";
import { type bytecode, Codec } from "../tools/index.ts";
import { findGenerated, type ProcessorOptions, scriptOf } from "./processors.ts";
import { UsageError } from "./report.ts";

/** Runs `use` with a processor's selector and codec. What it cites of the description, it cites by file and line. */
export async function withSelector(
  cpu: string,
  options: ProcessorOptions & { readonly explain?: boolean },
  use: (selector: Selector, codec: Codec | bytecode.ByteCodec) => void,
): Promise<void> {
  const { target, processor } = await findGenerated(cpu, options, "selectors");
  if (!target.manifest.selects) throw new UsageError(`the description of ${processor.name} has no patterns`);
  const codec = instantiate<Codec | bytecode.ByteCodec>(await scriptOf(target, processor.module)).named(processor.name);
  const table = instantiateSelection<SelectionTable>(await scriptOf(target, SELECTION_TABLE));
  const selector = new Selector(table, { ...processor, codec: codec instanceof Codec ? codec : undefined });
  // A function's "target-features" may ask for another mode of the processor. Few do, so its codec waits until then.
  for (const mode of target.manifest.processors) {
    if (mode.name !== processor.name || mode.id === processor.id) continue;
    const script = await scriptOf(target, mode.module);
    selector.addMode(() => ({ ...mode, codec: instantiate<Codec>(script).named(mode.name) }));
  }
  try {
    use(options.explain ? selector.citing(loadLines(target)) : selector, codec);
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
  const file = target.placesFile?.(SELECTION_TABLE);
  const saved = file && savedLines(file);
  if (saved) return saved;
  // The bundle of `isel` has no generator, so that it starts quickly.
  const { readLines } = createRequire(import.meta.url)("./rule-lines.js") as typeof RuleLines;
  const lines = readLines(target.config);
  if (file && lines.size > 0) saveLines(file, lines);
  return lines;
}
