import * as runtime from "../../tools/index.ts";
import { type CompiledScript, runScript } from "./bytecode-cache.ts";

/** Runs a script made by `compile`, on this copy of the runtime, and returns its default export. */
export function instantiate<T>(script: CompiledScript, others: Readonly<Record<string, unknown>> = {}): T {
  return (runScript(script, (name) => others[name] ?? runtime) as { default: T }).default;
}
