export * from "./diagnostic.ts";
export * from "./source.ts";
export * from "./suggest.ts";
