import type { CompiledScript } from "./bytecode-cache.ts";
import type { CacheFile } from "./cache-file.ts";
import type { TargetConfig } from "./config.ts";
import type { Manifest } from "./manifest.ts";

export interface GeneratedScript extends CompiledScript {
  /** The files that it was made from. */
  readonly inputs: readonly string[];
  /** Whether it holds code that is neither generated nor shipped with tdgen. */
  readonly hasOwnHooks?: boolean;
}

/** A target whose code has been generated, on disk or in memory. */
export interface Generated {
  readonly config: TargetConfig;
  readonly manifest: Manifest;
  script(module: string): Promise<GeneratedScript>;
  /** Where to keep a processor's places for `explain`, if the code is on disk. */
  placesFile?(id: string): CacheFile;
}
