import type { CompiledScript } from "./bytecode-cache.ts";
import type { TargetConfig } from "./config.ts";
import type { Manifest } from "./manifest.ts";

/** A target whose code has been generated, on disk or in memory. */
export interface Generated {
  readonly config: TargetConfig;
  readonly manifest: Manifest;
  script(module: string): Promise<CompiledScript>;
  /** Where to keep a processor's places for `explain`, if the code is on disk. */
  placesPath?(id: string): string;
}
