export { type LineResult, SourceLines } from "./source-lines.ts";
