import { SELECTORS } from "../generator/project/manifest.ts";
import { instantiateSelectors } from "../generator/project/selectors.ts";
import type { Selector } from "../tools/compiler/index.ts";
import { findGenerated, type ProcessorOptions } from "./processors.ts";
import { UsageError } from "./report.ts";

export async function loadSelector(cpu: string, options: ProcessorOptions): Promise<Selector> {
  const { target, processor } = await findGenerated(cpu, options);
  if (!target.manifest.selects) throw new UsageError(`the description of ${processor.name} has no patterns`);
  return instantiateSelectors(await target.script(SELECTORS))[processor.id];
}
