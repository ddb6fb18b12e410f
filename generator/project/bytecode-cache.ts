import { Script } from "node:vm";
import { type CacheFile, readCacheFile, writeCacheFile } from "./cache-file.ts";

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
  // V8 checks no more of the text than its length, and trusts the bytecode itself.
  const file = bytecodePath === undefined ? undefined : { path: bytecodePath, key: text };
  const cachedData = file && readCacheFile(file);
  const script = new Script(`(function (module, require, filename) {${text}\n})`, { filename, cachedData });
  if (file && script.cachedDataRejected !== false) keepBytecode(script, file);
  const module = { exports: {} };
  script.runInThisContext()(module, require, filename);
  return module.exports;
}

/** At exit it also holds the functions that ran. But it would be refused next time if V8's flags have changed. */
function keepBytecode(script: Script, file: CacheFile): void {
  const { cachedDataVersionTag } = process.getBuiltinModule("node:v8");
  const tag = cachedDataVersionTag();
  const atStart = script.createCachedData();
  process.once("exit", () =>
    writeCacheFile(file, cachedDataVersionTag() === tag ? script.createCachedData() : atStart),
  );
}
