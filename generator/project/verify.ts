// Proves generated code current by generating it again. It is bundled apart, since a command seldom needs it.
import { unlessFaulty } from "../../runtime/diagnostics/index.ts";
import type { GeneratedFiles } from "../emit/target.ts";
import type { TargetConfig } from "./config.ts";
import { generate } from "./generate.ts";
import type { InputFiles } from "./input-files.ts";
import { loadTarget } from "./load.ts";
import { planChanges } from "./output-folder.ts";

/** Whether `tdgen gen` would succeed and change nothing. The description's files are added to `sources`. */
export function isCurrent(config: TargetConfig, { readFile }: InputFiles): boolean {
  const files = (): GeneratedFiles => generate(config, loadTarget(config.input, { ...config, readFile }));
  return unlessFaulty(() => planChanges(config.output, files()))?.length === 0;
}
