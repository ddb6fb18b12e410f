export { formatExplanation } from "./draw.ts";
export { explain } from "./explain.ts";
export type * from "./types.ts";
