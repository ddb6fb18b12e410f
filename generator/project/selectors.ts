import * as runtime from "../../tools/compiler/index.ts";
import type { CompiledScript } from "./bytecode-cache.ts";
import { instantiate } from "./instantiate.ts";

/** Runs the script of a target's selectors, or of their table. It has a file of its own so that the other commands do not load them. */
export function instantiateSelection<T>(script: CompiledScript): T {
  return instantiate(script, { "tdgen/runtime/isel": runtime });
}
