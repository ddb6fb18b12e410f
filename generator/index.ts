export * from "../dsl/index.ts";
export * from "../runtime/diagnostics/index.ts";
export { type EmitOptions, emitTarget, type GeneratedFiles } from "./emit/target.ts";
export { loadTarget } from "./load.ts";
export type * as model from "./model/types.ts";
export { precompile } from "./project/compile-cache.ts";
export type { TargetConfig } from "./project/config.ts";
export { generate } from "./project/generate.ts";
export { loadCodecs } from "./project/in-memory.ts";
