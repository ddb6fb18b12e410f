import { resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { EvaluateOptions } from "../../dsl/index.ts";
import { OPEN_FIELDS } from "./open-fields.ts";

/** A path in the tdgen package. Every bundle is two folders below its root, as this file is. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function isInPrelude(path: string): boolean {
  const whole = resolve(path);
  return whole === packageFile("targets/prelude.td") || whole.startsWith(packageFile("targets/prelude") + sep);
}

/** Adds the folder of `prelude.td` to the include path, after the user's own. */
export function withPrelude(options: EvaluateOptions): EvaluateOptions {
  const library = {
    root: packageFile("targets/prelude.td"),
    folder: packageFile("targets/prelude"),
    openFields: OPEN_FIELDS,
  };
  return { ...options, includeDirs: [...(options.includeDirs ?? []), packageFile("targets")], library };
}
