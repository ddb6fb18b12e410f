export * from "../dsl/index.ts";
export * from "../runtime/diagnostics/index.ts";
