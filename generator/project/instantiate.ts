import { compileFunction } from "node:vm";
import * as runtime from "../../runtime/index.ts";

/** Runs a script made by `compile`, on this copy of the runtime, and returns its default export. */
export function instantiate<T>(script: string): T {
  const module = { exports: {} as { default: T } };
  compileFunction(script, ["module", "require"])(module, () => runtime);
  return module.exports.default;
}
