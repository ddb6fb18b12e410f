export * from "../runtime/diagnostics/index.ts";
