import { existsSync, readFileSync } from "node:fs";
import { Script } from "node:vm";
import * as runtime from "../../runtime/index.ts";
import { keepIfPossible } from "./output-folder.ts";

export interface CompiledScript {
  readonly text: string;
  /** Where to keep V8's bytecode for it, which loads several times as fast as the text compiles. */
  readonly bytecodePath?: string;
}

/** Runs a script made by `compile`, on this copy of the runtime, and returns its default export. */
export function instantiate<T>(
  { text, bytecodePath }: CompiledScript,
  others: Readonly<Record<string, unknown>> = {},
): T {
  const cachedData = bytecodePath !== undefined && existsSync(bytecodePath) ? readFileSync(bytecodePath) : undefined;
  const script = new Script(`(function (module, require) {${text}\n})`, { cachedData });
  const module = { exports: {} as { default: T } };
  script.runInThisContext()(module, (name: string) => others[name] ?? runtime);
  if (bytecodePath !== undefined && script.cachedDataRejected !== false) {
    keepIfPossible(bytecodePath, script.createCachedData());
  }
  return module.exports.default;
}
