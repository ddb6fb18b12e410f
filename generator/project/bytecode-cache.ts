import { existsSync, readFileSync } from "node:fs";
import { Script } from "node:vm";
import { keepIfPossible } from "./output-folder.ts";

export interface CompiledScript {
  /** A CommonJS module. */
  readonly text: string;
  readonly filename?: string;
  /** Where to keep V8's bytecode for it, which loads several times as fast as the text compiles. */
  readonly bytecodePath?: string;
}

/** Returns the module's exports. */
export function runScript(
  { text, filename, bytecodePath }: CompiledScript,
  require: (name: string) => unknown,
): unknown {
  const cachedData = bytecodePath !== undefined && existsSync(bytecodePath) ? readFileSync(bytecodePath) : undefined;
  const script = new Script(`(function (module, require, filename) {${text}\n})`, { filename, cachedData });
  if (bytecodePath !== undefined && script.cachedDataRejected !== false) keepBytecode(script, bytecodePath);
  const module = { exports: {} };
  script.runInThisContext()(module, require, filename);
  return module.exports;
}

/** At exit it also holds the functions that ran. But it would be refused next time if V8's flags have changed. */
function keepBytecode(script: Script, path: string): void {
  const { cachedDataVersionTag } = process.getBuiltinModule("node:v8");
  const tag = cachedDataVersionTag();
  const atStart = script.createCachedData();
  process.once("exit", () =>
    keepIfPossible(path, cachedDataVersionTag() === tag ? script.createCachedData() : atStart),
  );
}
